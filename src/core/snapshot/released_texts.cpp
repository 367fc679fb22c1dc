#include "core/snapshot/released_presets.hpp"

#include <algorithm>
#include <array>

namespace motes::detail {
namespace {

// Defines `released`.
#include "core/snapshot/released_presets.inc"

} // namespace

const ReleasedPreset* find_released_preset(std::uint64_t fingerprint) {
    const auto found = std::ranges::find(released, fingerprint, &ReleasedPreset::fingerprint);
    return found != released.end() ? &*found : nullptr;
}

} // namespace motes::detail
