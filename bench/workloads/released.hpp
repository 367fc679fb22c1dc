#pragma once

#include "effects.hpp"

#include <array>
#include <cstdint>
#include <string_view>

// The benchmark plays the presets as 0.1.0 had them, so that every revision does the same work.
namespace motes::bench {

struct ReleasedPreset {
    std::uint64_t fingerprint;
    std::string_view name;
    std::string_view text;
};

// Defines `released`.
#include "../../src/core/snapshot/released_presets.inc"

inline CompiledEffect load_released(std::string_view name) {
    for (const ReleasedPreset& preset : released) {
        if (preset.name == name) return value_or_throw(read_effect(preset.text));
    }
    throw std::runtime_error("0.1.0 had no preset " + std::string(name));
}

} // namespace motes::bench
