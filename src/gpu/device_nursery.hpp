#pragma once

#include "gpu/device.hpp"

#include <cstdint>
#include <vector>

namespace motes::detail {

/// The buffer in which an instance's litters wait to be born: see shaders/children.hpp. It holds
/// nothing from one step to the next.
class DeviceNursery {
public:
    explicit DeviceNursery(std::size_t emitters) : wishes_(emitters), cradles_(emitters) {}

    /// Says for how many children of an emitter it must have room, and how many litters may come.
    void expect(std::size_t emitter, std::uint32_t children, std::uint64_t litters) {
        wishes_[emitter] = {children, litters};
    }

    /// Grows to hold those. Room for litters ends at the driver's limit.
    Status make_room(Device& device);

    [[nodiscard]] std::uint32_t room_for_children(std::size_t emitter) const {
        return cradles_[emitter].ticket_room;
    }
    [[nodiscard]] const Gpu::Buffer* buffer() const { return array_.get(); }
    [[nodiscard]] std::size_t bytes() const { return array_.bytes; }

private:
    struct Wish {
        std::uint32_t children = 0;
        std::uint64_t litters = 0;
    };

    std::vector<std::optional<Wish>> wishes_; ///< None for an emitter that has no parents.
    std::vector<Cradle> cradles_;
    DeviceArray array_;
};

} // namespace motes::detail
