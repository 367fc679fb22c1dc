#pragma once

#include <motes/compiled_effect.hpp>
#include <motes/result.hpp>

#include <filesystem>
#include <string>
#include <vector>

// The library motes::import.
namespace motes {

struct Imported {
    /// An ordinary effect. `source()` gives it as data, to change or to save.
    CompiledEffect effect;
    std::string format{};          ///< "motes" or "cocos".
    std::vector<Error> warnings{}; ///< What could not be kept as it was, each with its place.
};

/// Loads an effect file of any format that motes reads, told by its content, and checks that its
/// textures decode. A 2D effect from another tool keeps pixels as its units, with +y up and its
/// emitter at the origin.
Result<Imported> import_effect(const std::filesystem::path& file);

} // namespace motes
