#pragma once

#include <cstdint>

namespace motes::detail {

/// While it lives, this thread rounds to nearest, keeps subnormal numbers and traps nothing,
/// whatever the host has chosen. Games often flush subnormals, which would change our results.
class StandardFloatMode {
public:
    StandardFloatMode();
    ~StandardFloatMode();
    StandardFloatMode(const StandardFloatMode&) = delete;
    StandardFloatMode& operator=(const StandardFloatMode&) = delete;

private:
    std::uint64_t saved_;
};

} // namespace motes::detail
