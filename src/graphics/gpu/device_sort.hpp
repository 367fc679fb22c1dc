#pragma once

#include "graphics/gpu/device.hpp"

namespace motes::detail {

inline constexpr std::array sort_utilities{UtilityKernel::count_digits, UtilityKernel::place_digits,
                                           UtilityKernel::scatter_keys,
                                           UtilityKernel::gather_units};

/// Puts draw records on the GPU in the order of their keys. Those with equal keys keep theirs.
class DeviceSort {
public:
    /// Makes room for up to this many units, each of `size` vectors of four words.
    Status prepare(Device& device, std::size_t units, std::size_t size);

    /// Where they are to be packed, and their keys.
    [[nodiscard]] const Gpu::Buffer* records() const { return records_.get(); }
    [[nodiscard]] const Gpu::Buffer* keys() const { return keys_[0].get(); }

    void run(Device& device, std::size_t units, std::size_t size, const Gpu::Buffer& sorted) const;

private:
    DeviceArray records_;
    std::array<DeviceArray, 2> keys_;
    DeviceArray places_;
};

/// Of a buffer of draw records.
[[nodiscard]] std::size_t records_bytes(std::size_t units, std::size_t size);

/// Like `Device::reserve`, with some to spare if it must grow and the driver's limit allows.
Status reserve_with_spare(Device& device, DeviceArray& array, std::size_t bytes);

} // namespace motes::detail
