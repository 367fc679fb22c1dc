#include "model/diagnostics.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace motes::editor {

Color overdraw_color(int layers) {
    // Whole levels of an 8-bit picture, so that no layer is lost to rounding.
    const auto level = [&](int step) {
        return std::min(static_cast<float>(layers * step) / 255, 1.0F);
    };
    return {level(32), level(10), level(3), 1};
}

DrawList Overdraw::of(const DrawList& list) {
    static const Texture white{"builtin:white", source_id("builtin:white")};
    const auto one_layer = pack_color(overdraw_color(1));
    batches_.clear();
    records_.resize(list.batches.size());
    for (const Batch& batch : list.batches) {
        std::vector<std::byte>& bytes = records_[batches_.size()];
        const auto* first = static_cast<const std::byte*>(batch.data);
        bytes.assign(first, first + batch.count * batch.stride);
        for (const VertexAttribute& attribute : record_attributes(batch.layout, batch.size_unit)) {
            for (std::size_t at = attribute.offset; at < bytes.size(); at += batch.stride) {
                const std::size_t size = attribute.type == AttributeType::float16 ? 2 : 4;
                if (attribute.name == "color")
                    std::memcpy(&bytes[at], &one_layer, sizeof one_layer);
                if (attribute.name == "erosion") std::memset(&bytes[at], 0, size);
            }
        }
        batches_.push_back({.texture = &white,
                            .blend = blend::add,
                            .size_unit = batch.size_unit,
                            .layout = batch.layout,
                            .data = bytes.data(),
                            .stride = batch.stride,
                            .count = batch.count,
                            .material = {.cull = batch.material.cull, .fog = 0},
                            .mesh = batch.mesh});
    }
    return {batches_};
}

std::vector<EmitterCost> costs_of(const Profile& profile) {
    const std::vector<Profile::Track>& tracks = profile.tracks();
    std::vector<EmitterCost> costs;
    float busy_frames = 0;
    for (std::size_t frame = 0; !tracks.empty() && frame < tracks[0].live.size(); ++frame) {
        const auto is_live = [&](const Profile::Track& track) { return track.live[frame] > 0; };
        busy_frames += std::ranges::any_of(tracks, is_live) ? 1.0F : 0.0F;
    }
    for (const Profile::Track& track : tracks) {
        const float sum =
            std::accumulate(track.microseconds.begin(), track.microseconds.end(), 0.0F);
        costs.push_back(
            {costs.size(), sum / std::max(busy_frames, 1.0F), std::ranges::max(track.live)});
    }
    std::ranges::sort(
        costs, {}, [](const EmitterCost& one) { return std::pair(-one.microseconds, one.entry); });
    for (EmitterCost& cost : costs)
        cost.share = cost.microseconds / std::max(costs[0].microseconds, 1e-6F);
    return costs;
}

Color cost_color(float share) {
    return {std::min(0.2F + 1.7F * share, 1.0F), std::min(0.85F, 1.6F - 1.4F * share), 0.2F, 1};
}

} // namespace motes::editor
