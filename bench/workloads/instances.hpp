#pragma once

#include "workloads/playback.hpp"

#include <motes/world.hpp>

#include <string>

namespace motes::bench {

inline constexpr std::size_t usual_instances = 100;

/// Plays instances in rows of ten, which go round in circles if they emit by distance. If the
/// effect ends by itself, they start again together, and a span holds only whole plays.
Playback play_instances(const CompiledEffect& effect, std::size_t instances, const Camera& camera,
                        const std::string& simd);

} // namespace motes::bench
