#pragma once

#include "core/world/particle_list.hpp"
#include "graphics/gpu/device.hpp"

namespace motes::detail {

/// The particles of one emitter in one instance, on the GPU. Only its `Tally` there says how many
/// rows are in use.
class DeviceStore {
public:
    explicit DeviceStore(std::uint32_t columns = 1) : columns_(columns) {}

    /// In rows.
    [[nodiscard]] std::size_t room() const { return room_; }
    [[nodiscard]] std::size_t max_room(const Device& device) const;
    [[nodiscard]] std::size_t bytes() const { return rows_.bytes + next_.bytes + tiles_.bytes; }

    /// Makes room for `needed` rows, and as far as the driver's limit allows for `preferred`. If it
    /// fails, the particles can still be downloaded, but not stepped.
    Status make_room(Device& device, std::size_t needed, std::size_t preferred);

    /// Into an empty one that has room.
    void upload(Device& device, ParticleRows from);

    /// Adds those of the first rows that are no holes to a list. False if there is no memory.
    [[nodiscard]] bool download(Device& device, std::size_t rows, ParticleList& to,
                                BlockPool& pool) const;

    /// Binds the rows for a step to read, and others for it to write, which then are the rows.
    void bind_for_step(Launch& launch);
    /// Binds the rows to be read, or to be written.
    void bind(Launch& launch, std::size_t binding) const;

private:
    [[nodiscard]] std::size_t tile_bytes() const { return sizeof(float) * tile_rows * columns_; }
    [[nodiscard]] std::size_t word_of(std::uint32_t column, std::size_t row) const {
        const auto [first, stride] = place_in_tile(column, columns_);
        return row / tile_rows * tile_rows * columns_ + first + row % tile_rows * stride;
    }

    std::uint32_t columns_;
    std::size_t room_ = 0;
    DeviceArray rows_;
    DeviceArray next_;
    DeviceArray tiles_; ///< Two words for each: see shaders::compact.
};

} // namespace motes::detail
