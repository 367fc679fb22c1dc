#pragma once

#include "core/snapshot/outline.hpp"

#include <cstdint>
#include <string_view>

// A snapshot of version 1 has no outlines. Those of the presets that came with it are made here, so
// that it still opens when a preset has changed.
namespace motes::detail {

struct ReleasedPreset {
    std::uint64_t fingerprint = 0;
    std::string_view name{};
    std::string_view text{};

    [[nodiscard]] Result<Outline> outline() const;

    /// Of the preset that has this name now.
    [[nodiscard]] Result<std::uint64_t> present_fingerprint() const;
};

/// Null if no preset of 0.1.0 had it.
[[nodiscard]] const ReleasedPreset* find_released_preset(std::uint64_t fingerprint);

} // namespace motes::detail
