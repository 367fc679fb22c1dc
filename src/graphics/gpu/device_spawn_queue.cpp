#include "graphics/gpu/device_spawn_queue.hpp"

#include <algorithm>
#include <bit>

namespace motes::detail {

Status DeviceSpawnQueue::make_room(Device& device) {
    constexpr std::uint64_t min_requests = 4096;
    const auto queues = static_cast<std::size_t>(
        std::ranges::count_if(demands_, [](const auto& demand) { return demand.has_value(); }));
    bool has_grown = false;
    std::size_t vectors = layouts_.size();
    for (std::size_t i = 0; i < layouts_.size(); ++i) {
        const std::optional<Demand>& demand = demands_[i];
        if (!demand) continue;
        const std::uint64_t preferred = std::bit_ceil(std::max(demand->requests, min_requests));
        const std::size_t most =
            device.most_bytes() / (2 * queues * request_vectors * sizeof(Words4));
        const std::uint32_t requests =
            std::min({at_most_32_bits(preferred), at_most_32_bits(most), demand->children});
        QueueLayout& queue = layouts_[i];
        has_grown =
            has_grown || requests > queue.request_room || demand->children > queue.ticket_room;
        queue.request_room = std::max(queue.request_room, requests);
        queue.ticket_room = demand->children;
        queue.requests = at_most_32_bits(vectors);
        vectors += queue.request_room * request_vectors;
        queue.tickets = at_most_32_bits(vectors);
        vectors += queue.ticket_room;
    }
    if (!has_grown) return {};
    Status room = device.reserve(array_, vectors * sizeof(Words4));
    if (room) device.gpu().write(*array_.buffer, std::as_bytes(std::span(layouts_)));
    return room;
}

} // namespace motes::detail
