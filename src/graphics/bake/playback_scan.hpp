#pragma once

#include "graphics/bake/pre_simulation.hpp"
#include "graphics/bake/quad_sampler.hpp"

#include <optional>
#include <vector>

namespace motes::bake {

/// What playing an effect through has shown.
struct PlaybackScan {
    /// When there is most to see: at the height of an effect that ends, or once a lasting one has
    /// built up. Nothing if no particle showed.
    std::optional<double> best_time{};
    std::vector<SampledQuad>
        quads{}; ///< From all of that time, each counted by its share of the time.
};

/// Looks at the first 10 to 60 seconds, or fewer for an effect of very many particles.
[[nodiscard]] PlaybackScan scan_playback(const Take& take, const View& direction,
                                         const ShouldContinue& should_continue = {});

} // namespace motes::bake
