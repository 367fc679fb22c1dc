#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace motes::detail {

/// The balls of one emitter. Every array can be read and written for a vector past its end.
struct Crowd {
    std::size_t count = 0;
    bool flat = false; ///< They are discs: z is ignored, and their push along it is not written.
    std::array<const float*, 3> position{};
    /// A ball whose radius or position is not finite, or whose radius is negative, touches nothing.
    const float* radius = nullptr;
    const float* id = nullptr; ///< Integers in floats' bits, all different.

    /// For each ball, the sum over those that it overlaps of the depth of the overlap times the
    /// unit vector away from the other. Two on one point part in a direction hashed from their ids.
    std::array<float*, 3> push{};
    float* touches = nullptr; ///< How many it overlaps: at most `limits::contacts`.
};

/// Finds which balls overlap, through a grid.
class Contacts {
public:
    /// `simd` is the name of one of `supported_kernels()`. All give the same bits.
    explicit Contacts(std::string_view simd);

    /// Fills in `push` and `touches`. False if there is no memory.
    [[nodiscard]] bool find(const Crowd& crowd);

private:
    std::vector<std::uint32_t> order_;
};

} // namespace motes::detail
