#pragma once

#include "graphics/gpu/device.hpp"

#include <cstdint>
#include <vector>

namespace motes::detail {

/// The buffer in which an instance's requests wait to be born: see shaders/children.hpp. It holds
/// nothing from one step to the next.
class DeviceSpawnQueue {
public:
    explicit DeviceSpawnQueue(std::size_t emitters) : demands_(emitters), layouts_(emitters) {}

    /// Says for how many children of an emitter it must have room, and how many requests may come.
    void expect(std::size_t emitter, std::uint32_t children, std::uint64_t requests) {
        demands_[emitter] = {children, requests};
    }

    /// Grows to hold those. Room for requests ends at the driver's limit.
    Status make_room(Device& device);

    [[nodiscard]] std::uint32_t room_for_children(std::size_t emitter) const {
        return layouts_[emitter].ticket_room;
    }
    [[nodiscard]] const Gpu::Buffer* buffer() const { return array_.get(); }
    [[nodiscard]] std::size_t bytes() const { return array_.bytes; }

private:
    struct Demand {
        std::uint32_t children = 0;
        std::uint64_t requests = 0;
    };

    std::vector<std::optional<Demand>> demands_; ///< None for an emitter that has no parents.
    std::vector<QueueLayout> layouts_;
    DeviceArray array_;
};

} // namespace motes::detail
