#include "core/draw/instance_sort.hpp"

#include <algorithm>

namespace motes::detail {

void InstanceSort::sort(std::span<InstanceState*> instances, const Frustum& frustum,
                        InstanceOrder order) {
    if (order == InstanceOrder::by_effect || instances.size() < 2) return;
    bool shows = false;
    for_each_effect(instances, [&](std::span<InstanceState* const> some) {
        for (const EmitterProgram& emitter : some[0]->effect->emitters)
            emitter.for_each_style(false,
                                   [&](const Style& it) { shows = shows || depends_on_order(it); });
    });
    if (!shows) return;

    entries_.clear();
    std::uint32_t effect = 0;
    for_each_effect(instances, [&](std::span<InstanceState* const> some) {
        const bool has_depth =
            order == InstanceOrder::far_to_near ||
            (order == InstanceOrder::automatic && (!some[0]->is_flat() || frustum.eye().w != 0));
        for (InstanceState* it : some) {
            const DrawSettings& drawing = it->drawing;
            const float nearness = has_depth ? frustum.nearness(it->motion->target.position) : 0;
            entries_.push_back({it, drawing.serial, sort_key(nearness + 0.0F),
                                sort_key(drawing.sort_key + 0.0F),
                                static_cast<std::uint32_t>(drawing.layer) ^ 0x80000000U, effect});
        }
        ++effect;
    });
    sort_.by(entries_, [](const Entry& it) { return static_cast<std::uint32_t>(it.serial); });
    sort_.by(entries_,
             [](const Entry& it) { return static_cast<std::uint32_t>(it.serial >> 32U); });
    sort_.by(entries_, &Entry::depth);
    sort_.by(entries_, &Entry::key);

    // In 3D, instances of one effect at one depth, and any at one place, lie in each other. So they
    // share a rank, and with that batches.
    std::uint32_t rank = 0;
    const Entry* last = entries_.data();
    for (const Entry& it : entries_) {
        const bool are_level = order != InstanceOrder::as_played && it.depth == last->depth &&
                               it.key == last->key && !it.instance->is_flat() &&
                               !last->instance->is_flat();
        const bool ties =
            are_level && (it.effect == last->effect || it.instance->motion->target.position ==
                                                           last->instance->motion->target.position);
        it.instance->drawing.rank = rank += ties ? 0 : 1;
        last = &it;
    }
    sort_.by(entries_, &Entry::layer);
    sort_.by(entries_, &Entry::effect);
    std::ranges::transform(entries_, instances.begin(), &Entry::instance);
}

} // namespace motes::detail
