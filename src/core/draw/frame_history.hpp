#pragma once

#include "core/memory/array.hpp"
#include "core/world/instances.hpp"

#include <cstdint>

namespace motes::detail {

/// Remembers the poses and the parameters that the lists of the last frame showed, for motion
/// vectors.
class FrameHistory {
public:
    /// Sets each instance's `DrawSettings::previous`, until the next call. One that is new, or
    /// that no list with motion vectors saw in the frame before, gets its present values.
    void update(Instances& instances, std::uint64_t frame);

private:
    struct Entry {
        std::uint64_t handle = 0;
        const EffectProgram* effect = nullptr;
        std::uint32_t teleports = 0;
        Vec3 shift{};
        std::size_t first = 0; ///< Of its values of the frame before. Those of this one follow.
        std::size_t count = 0;
    };

    struct Record {
        Array<Entry> entries; ///< By handle.
        Array<float> values;
        std::uint64_t frame = 0;
    };

    void add(const InstanceState& instance);

    Record latest_;
    Record older_;
};

} // namespace motes::detail
