#include "graphics/gpu/device_sort.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

/// Enough to fill a GPU, and few enough for one group to sum their counts.
constexpr std::size_t max_strips = 512;
constexpr std::size_t min_strip = 4 * std::size_t{tile_rows};

static_assert(sort_digits == tile_rows, "an invocation looks after each digit");

} // namespace

std::size_t records_bytes(std::size_t units, std::size_t size) {
    return records_header * sizeof(float) + units * size * sizeof(Words4);
}

Status reserve_with_spare(Device& device, DeviceArray& array, std::size_t bytes) {
    if (array.bytes >= bytes) return {};
    const std::size_t generous = std::min(bytes + bytes / 4, device.most_bytes());
    return device.reserve(array, std::max(bytes, generous / sizeof(Words4) * sizeof(Words4)));
}

Status DeviceSort::prepare(Device& device, std::size_t units, std::size_t size) {
    Status status = reserve_with_spare(device, records_, records_bytes(units, size));
    for (DeviceArray& keys : keys_) {
        if (status) status = reserve_with_spare(device, keys, units * 2 * sizeof(std::uint32_t));
    }
    if (status) status = device.reserve(places_, max_strips * sort_digits * sizeof(std::uint32_t));
    for (const UtilityKernel utility : sort_utilities) {
        if (status) status = device.prepare(utility);
    }
    return status;
}

void DeviceSort::run(Device& device, std::size_t units, std::size_t size,
                     const Gpu::Buffer& sorted) const {
    const std::size_t strips = std::min(units / min_strip + 1, max_strips);
    Launch launch{
        {.count = static_cast<std::uint32_t>(strips), .size = static_cast<std::uint32_t>(size)}};
    launch.buffers[binding::tallies] = records_.get();
    launch.buffers[binding::side] = places_.get();
    for (std::uint32_t byte = 0; byte < sizeof(std::uint32_t); ++byte) {
        launch.arguments.piece = byte;
        launch.buffers[binding::source] = keys_[byte % 2].get();
        launch.buffers[binding::target] = keys_[1 - byte % 2].get();
        device.run(UtilityKernel::count_digits, launch, strips * tile_rows);
        device.run(UtilityKernel::place_digits, launch);
        device.run(UtilityKernel::scatter_keys, launch, strips * tile_rows);
    }
    launch.buffers[binding::source] = keys_[0].get();
    launch.buffers[binding::target] = &sorted;
    device.run(UtilityKernel::gather_units, launch, units * size);
}

} // namespace motes::detail
