// Elementary functions from operations that round alike everywhere: the C library's differ between
// platforms. Each is a Taylor series on a reduced argument, good to a few units in the last place.

struct SinCos {
    Real sin;
    Real cos;
};

MOTES_INLINE SinCos sin_cos(Real radians) {
    const Real quarters = floor(radians * 0.63661975F + 0.5F);
    // A quarter turn is split in three, so that the first two products are exact.
    const Real reduced = ((radians - quarters * 1.5703125F) - quarters * 4.837512969970703e-4F) -
                         quarters * 7.549789954891882e-8F;
    // Huge angles have lost their phase, and the clamp keeps their result in range.
    const Real r = clamp(reduced, -0.8F, 0.8F);
    const Real rr = r * r;
    const Real s =
        r + r * rr * (-1.0F / 6 + rr * (1.0F / 120 + rr * (-1.0F / 5040 + rr * (1.0F / 362880))));
    const Real c =
        1.0F + rr * (-0.5F + rr * (1.0F / 24 + rr * (-1.0F / 720 + rr * (1.0F / 40320))));
    const Real halves = floor(quarters * 0.5F);
    const Real sign = 1.0F - 2.0F * (halves - 2.0F * floor(halves * 0.5F));
    const Real even = halves * 2.0F;
    return {sign * if_equal(quarters, even, s, c), sign * if_equal(quarters, even, c, 0.0F - s)};
}

MOTES_INLINE Real atan2(Real y, Real x) {
    constexpr float pi = 3.14159265F;
    const Real steep = max(abs(x), abs(y));
    const Real ratio = min(abs(y), abs(x)) / if_equal(steep, 0.0F, 1.0F, steep);
    const Real t = if_less(ratio, 0.41421356F, ratio, (ratio - 1.0F) / (ratio + 1.0F));
    const Real tt = t * t;
    const Real tail = 1.0F / 9 + tt * (-1.0F / 11 + tt * (1.0F / 13 + tt * (-1.0F / 15)));
    const Real series = t + t * tt * (-1.0F / 3 + tt * (0.2F + tt * (-1.0F / 7 + tt * tail)));
    const Real octant = if_less(ratio, 0.41421356F, series, series + pi / 4);
    const Real quadrant = if_less(abs(x), abs(y), pi / 2 - octant, octant);
    const Real half = if_less(x, 0.0F, pi - quadrant, quadrant);
    return if_less(y, 0.0F, 0.0F - half, half);
}

// The natural logarithm of 2, split so that its product with an exponent is exact.
inline constexpr float ln2_high = 0.693359375F;
inline constexpr float ln2_low = -2.12194440e-4F;

/// 0 below e^-86, which keeps slow subnormal numbers out; infinite above e^88.3.
MOTES_INLINE Real exp(Real x) {
    const Real bounded = clamp(x, -86.0F, 88.5F);
    const Real n = floor(bounded * 1.44269504F + 0.5F);
    const Real r = (bounded - n * ln2_high) - n * ln2_low;
    const Real tail = 1.0F / 24 + r * (1.0F / 120 + r * (1.0F / 720 + r * (1.0F / 5040)));
    const Real series = 1.0F + (r + r * r * (0.5F + r * (1.0F / 6 + r * tail)));
    // Adding 2^23 leaves the biased exponent in the lowest bits.
    const Real power = from_bits(shift_left<23>(to_bits(n + (8388608.0F + 127.0F))));
    return if_less(x, -86.0F, 0.0F, series * power);
}

MOTES_INLINE Real log(Real x) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    constexpr std::uint32_t root_half = 0x3f3504f3;
    const Bits shifted = to_bits(x) + (0x3f800000U - root_half);
    const Real n = to_real(shift_right<23>(shifted)) - 127.0F;
    const Real mantissa = from_bits((shifted & 0x7fffffU) + root_half);
    const Real s = (mantissa - 1.0F) / (mantissa + 1.0F);
    const Real ss = s * s;
    const Real series =
        2.0F * s + s * ss * (2.0F / 3 + ss * (0.4F + ss * (2.0F / 7 + ss * (2.0F / 9))));
    const Real finite = n * ln2_high + (series + n * ln2_low);
    const Real outside = if_equal(x, 0.0F, -infinity, std::numeric_limits<float>::quiet_NaN());
    return if_less(0.0F, x, if_less(x, infinity, finite, x), outside);
}

/// A permutation of the 32-bit integers in which each bit of the input flips half of the output.
MOTES_INLINE Bits scramble(Bits x) {
    x = (x ^ shift_right<16>(x)) * 0x7feb352dU;
    x = (x ^ shift_right<15>(x)) * 0x846ca68bU;
    return x ^ shift_right<16>(x);
}
