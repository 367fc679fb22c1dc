#pragma once

#include "model/profile.hpp"

#include <motes/draw_list.hpp>

#include <cstddef>
#include <vector>

// The viewport's pictures of what an effect costs.
namespace motes::editor {

/// The colour of a pixel that so many particles cover: from dark red through yellow to white.
[[nodiscard]] Color overdraw_color(int layers);

/// Turns a draw list into one whose particles each add the colour of one layer to every pixel that
/// they cover, clear ones too.
class Overdraw {
public:
    /// It is valid until the next call, and while the given list is.
    [[nodiscard]] DrawList of(const DrawList& list);

private:
    std::vector<std::vector<std::byte>> records_;
    std::vector<Batch> batches_;
};

struct EmitterCost {
    std::size_t entry = 0;
    float microseconds = 0; ///< The mean of the frames in which the effect has particles.
    float max_live = 0;
    float share = 0; ///< Of the costliest one's time.
};

/// The costliest first.
[[nodiscard]] std::vector<EmitterCost> costs_of(const Profile& profile);

/// From green for a share of 0 to red for 1.
[[nodiscard]] Color cost_color(float share);

} // namespace motes::editor
