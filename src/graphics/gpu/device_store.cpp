#include "graphics/gpu/device_store.hpp"

#include <algorithm>
#include <bit>

namespace motes::detail {
namespace {

std::size_t tiles_for(std::size_t rows) {
    return (rows + tile_rows - 1) / tile_rows;
}

} // namespace

std::size_t DeviceStore::max_room(const Device& device) const {
    return device.most_bytes() / tile_bytes() * tile_rows;
}

Status DeviceStore::make_room(Device& device, std::size_t needed, std::size_t preferred) {
    const std::size_t most = max_room(device);
    if (room_ != 0 && room_ >= std::max(needed, std::min(preferred, most))) return {};
    preferred = std::max({needed, preferred, std::size_t{1}});
    const std::size_t tiles =
        tiles_for(std::max(needed, std::min(preferred + preferred / 4, most)));

    DeviceArray rows;
    DeviceArray holes;
    next_ = {};
    Status status = device.reserve(rows, std::max<std::size_t>(tiles, 1) * tile_bytes());
    if (status) status = device.reserve(holes, tiles * 2 * sizeof(std::uint32_t));
    if (!status) return status;
    device.gpu().write(*holes.buffer, std::vector<std::byte>(holes.bytes));
    if (room_ != 0) {
        device.gpu().copy(*rows_.buffer, *rows.buffer, rows_.bytes);
        device.gpu().copy(*tiles_.buffer, *holes.buffer, tiles_.bytes);
    }
    rows_ = std::move(rows);
    tiles_ = std::move(holes);
    room_ = tiles * tile_rows;
    return device.reserve(next_, rows_.bytes);
}

void DeviceStore::upload(Device& device, ParticleRows from) {
    if (from.count == 0) return;
    std::vector<float> words(tiles_for(from.count) * tile_rows * columns_);
    for (std::size_t row = 0; row < from.count; ++row) {
        for (std::uint32_t column = 0; column < columns_; ++column)
            words[word_of(column, row)] = from[row][column];
    }
    device.gpu().write(*rows_.buffer, std::as_bytes(std::span(words)));
}

bool DeviceStore::download(Device& device, std::size_t rows, ParticleList& to,
                           BlockPool& pool) const {
    if (rows == 0) return true;
    if (rows > room_ || !to.reserve(rows, pool)) return false;
    std::vector<float> words(tiles_for(rows) * tile_rows * columns_);
    device.gpu().read(*rows_.buffer, std::as_writable_bytes(std::span(words)));
    for (std::size_t row = 0; row < rows; ++row) {
        if (std::bit_cast<std::uint32_t>(words[word_of(slot::age, row)]) == hole_mark) continue;
        const ParticleRow kept = to.append(1)[0];
        for (std::uint32_t column = 0; column < columns_; ++column)
            kept[column] = words[word_of(column, row)];
    }
    to.release_spare(pool);
    return true;
}

void DeviceStore::bind_for_step(Launch& launch) {
    bind(launch, binding::source);
    std::swap(rows_, next_);
    bind(launch, binding::target);
}

void DeviceStore::bind(Launch& launch, std::size_t binding) const {
    launch.buffers[binding] = rows_.get();
    launch.buffers[binding::side] = tiles_.get();
}

} // namespace motes::detail
