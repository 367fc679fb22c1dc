// The kernel of colour spaces. It has no guard: each target's namespace includes it.

MOTES_INLINE Real linear_of(Real srgb) {
    const Real curved = exp(2.4F * log(max((srgb + 0.055F) * (1 / 1.055F), 0.05F)));
    return if_less_equal(srgb, 0.04045F, srgb * (1 / 12.92F), curved);
}

// The straight colour is converted, so the alpha is taken out first. A colour that glows, or adds
// light, is greater than its alpha; its own brightness then stands for that, which keeps its hue.
MOTES_INLINE Outputs<4> linear_color(Real r, Real g, Real b, Real a) {
    const Real weight = max(max(a, min(max(max(r, g), b), 1.0F)), 1e-12F);
    const Real inverse = 1.0F / weight;
    return {linear_of(r * inverse) * weight, linear_of(g * inverse) * weight,
            linear_of(b * inverse) * weight, a};
}

/// From bits 13 to 27, as `half_bits` leaves them.
MOTES_INLINE Real float_of_half(Bits bits) {
    const Real value = from_bits((bits & 0x0fffe000U) + 0x38000000U);
    return if_less(value, 0x1p-14F, value * 2.0F - 0x1p-14F, value);
}

template <std::size_t words>
void linearize_words(std::byte* colors, std::size_t stride, std::size_t count) {
    constexpr std::size_t most = 64;
    alignas(64) float arrays[words][most]{};
    for (std::size_t first = 0; first < count; first += most, colors += most * stride) {
        const std::size_t some = std::min(most, count - first);
        for (std::size_t i = 0; i < some; ++i) {
            for (std::size_t word = 0; word < words; ++word)
                std::memcpy(&arrays[word][i], colors + i * stride + 4 * word, 4);
        }
        for (std::size_t i = 0; i < some; i += lanes) {
            if constexpr (words == 2) {
                const Bits low = to_bits(load(arrays[0] + i));
                const Bits high = to_bits(load(arrays[1] + i));
                const auto [c] = linear_color(
                    float_of_half(shift_left<13>(low)), float_of_half(shift_right<3>(low)),
                    float_of_half(shift_left<13>(high)), float_of_half(shift_right<3>(high)));
                store(half_pair(c[0], c[1]), arrays[0] + i);
                store(from_bits(shift_right<13>(half_bits(c[2])) ^ (high & 0xffff0000U)),
                      arrays[1] + i);
            } else {
                const auto [c] = linear_color(load(arrays[0] + i), load(arrays[1] + i),
                                              load(arrays[2] + i), load(arrays[3] + i));
                for (std::size_t word = 0; word < 3; ++word)
                    store(min(c[word], std::numeric_limits<float>::max()), arrays[word] + i);
            }
        }
        for (std::size_t i = 0; i < some; ++i) {
            for (std::size_t word = 0; word < words; ++word)
                std::memcpy(colors + i * stride + 4 * word, &arrays[word][i], 4);
        }
    }
}

inline void linearize(std::byte* colors, std::size_t stride, std::size_t count,
                      AttributeType type) {
    (type == AttributeType::float16 ? linearize_words<2> : linearize_words<4>)(colors, stride,
                                                                               count);
}

inline constexpr ColorKernels table{&linearize};
