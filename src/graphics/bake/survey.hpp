#pragma once

#include "graphics/bake/pre_simulation.hpp"
#include "graphics/bake/spots.hpp"

#include <optional>
#include <vector>

namespace motes::bake {

/// What playing an effect through has shown.
struct Survey {
    /// When there is most to see: at the height of an effect that ends, or once a lasting one has
    /// built up. Nothing if no particle showed.
    std::optional<double> best_time{};
    std::vector<Spot> spots{}; ///< From all of that time, each counted by its share of the time.
};

/// Looks at the first 10 to 60 seconds, or fewer for an effect of very many particles.
[[nodiscard]] Survey survey(const Take& take, const View& direction, const GoOn& go_on = {});

} // namespace motes::bake
