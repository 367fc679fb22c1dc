#pragma once

#include <cstdint>

namespace motes::detail {

/// What an emitter's programs do beyond its file, for the host's sake. Each set of these has a
/// variant of the programs, so that no instance pays for what it does not use.
struct Features {
    bool open = false; ///< It stores all that the host can give.
    bool tinted = false;
    bool mirrored = false;
    bool stretched = false;
    bool scales_forces = false;
    bool host_mesh = false;
    bool wind = false;
    std::uint8_t force_fields = 0; ///< How many it has room for.

    bool operator==(const Features&) const = default;
};

} // namespace motes::detail
