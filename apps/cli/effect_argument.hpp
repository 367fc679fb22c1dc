#pragma once

#include "commands.hpp"

#include <motes/compiled_effect.hpp>
#include <motes/result.hpp>
#include <motes/value.hpp>

#include <span>
#include <string>

namespace motes::cli {

/// True if an EFFECT argument means a file: one of that name exists, or it reads as a path.
/// Otherwise it means a preset.
[[nodiscard]] bool names_file(const std::string& argument);

/// Loads the file, of any format, or the preset. Prints its warnings, but not the error.
Result<CompiledEffect> open_effect(const std::string& argument, const ImageFolders& images);

/// Says why the effect cannot take one of the values of --set. That is a wrong call.
Status check_parameters(const CompiledEffect& effect, std::span<const NamedValue> parameters);

/// Fails as `check_parameters` does. An effect that needs to move and has no velocity gets a loop.
Result<bake::Take> take_for(const CompiledEffect& effect, const TakeFlags& flags);

/// Gives an error about a field of the effect the name that the user knows the effect by.
[[nodiscard]] Error in_effect(Error error, const std::string& argument);

} // namespace motes::cli
