#include "core/draw/frame_history.hpp"

#include "core/memory/exceptions.hpp"

#include <algorithm>
#include <bit>

namespace motes::detail {

void FrameHistory::add(const InstanceState& instance) {
    const MotionInputs& inputs = instance.motion->inputs;
    const auto pose = std::bit_cast<std::array<float, pose_size>>(instance.motion->shown);
    const Entry& entry = latest_.entries.emplace_back(
        Entry{instance.handle.id, instance.effect, inputs.teleports, inputs.shift,
              latest_.values.size(), pose_size + instance.parameters.size()});
    for (int copy = 0; copy < 2; ++copy) {
        latest_.values.insert(latest_.values.end(), pose.begin(), pose.end());
        latest_.values.insert(latest_.values.end(), instance.parameters.begin(),
                              instance.parameters.end());
    }
    const auto old = std::ranges::lower_bound(older_.entries, entry.handle, {}, &Entry::handle);
    const std::uint64_t frames = latest_.frame - older_.frame;
    if (frames > 1 || old == older_.entries.end() || old->handle != entry.handle ||
        old->effect != entry.effect || old->count != entry.count)
        return;
    // Every move of an instance whose time stands still counts as a teleport.
    if (old->teleports != entry.teleports && instance.pace() != 0) return;
    float* const previous = &latest_.values[entry.first];
    std::copy_n(&older_.values[old->first + frames * old->count], old->count, previous);
    previous[0] += entry.shift.x - old->shift.x;
    previous[1] += entry.shift.y - old->shift.y;
    previous[2] += entry.shift.z - old->shift.z;
}

void FrameHistory::update(Instances& instances, std::uint64_t frame) {
    std::swap(latest_, older_);
    latest_.entries.clear();
    latest_.values.clear();
    latest_.frame = frame;
    undo_on_throw([&] { instances.for_each([&](const InstanceState& it) { add(it); }); },
                  [&] { latest_.entries.clear(); });
    const Entry* next = latest_.entries.data();
    instances.for_each(
        [&](InstanceState& it) { it.drawing.previous = &latest_.values[next++->first]; });
    std::ranges::sort(latest_.entries, {}, &Entry::handle);
}

} // namespace motes::detail
