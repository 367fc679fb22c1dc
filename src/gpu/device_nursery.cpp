#include "gpu/device_nursery.hpp"

#include <algorithm>
#include <bit>

namespace motes::detail {

Status DeviceNursery::make_room(Device& device) {
    constexpr std::uint64_t least_litters = 4096;
    const auto broods = static_cast<std::size_t>(
        std::ranges::count_if(wishes_, [](const auto& wish) { return wish.has_value(); }));
    bool has_grown = false;
    std::size_t vectors = cradles_.size();
    for (std::size_t i = 0; i < cradles_.size(); ++i) {
        const std::optional<Wish>& wish = wishes_[i];
        if (!wish) continue;
        const std::uint64_t wished = std::bit_ceil(std::max(wish->litters, least_litters));
        const std::size_t most =
            device.most_bytes() / (2 * broods * litter_vectors * sizeof(Words4));
        const std::uint32_t litters =
            std::min({at_most_32_bits(wished), at_most_32_bits(most), wish->children});
        Cradle& cradle = cradles_[i];
        has_grown =
            has_grown || litters > cradle.litter_room || wish->children > cradle.ticket_room;
        cradle.litter_room = std::max(cradle.litter_room, litters);
        cradle.ticket_room = wish->children;
        cradle.litters = at_most_32_bits(vectors);
        vectors += cradle.litter_room * litter_vectors;
        cradle.tickets = at_most_32_bits(vectors);
        vectors += cradle.ticket_room;
    }
    if (!has_grown) return {};
    Status room = device.reserve(array_, vectors * sizeof(Words4));
    if (room) device.gpu().write(*array_.buffer, std::as_bytes(std::span(cradles_)));
    return room;
}

} // namespace motes::detail
