#pragma once

#include <motes/compiled_effect.hpp>
#include <motes/result.hpp>

#include <span>
#include <string_view>

namespace motes {

/// An effect that is built into the library.
struct Preset {
    std::string_view name{};
    std::string_view text{}; ///< The preset's effect file, with comments.
};

/// All the built-in effects, in order of name.
[[nodiscard]] std::span<const Preset> presets();

/// Compiles a built-in effect, such as "fire". An unknown name is an error that suggests the
/// nearest.
Result<CompiledEffect> load_preset(std::string_view name);

} // namespace motes
