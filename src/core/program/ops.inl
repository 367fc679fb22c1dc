// What each op means, once for every number type. Multiply and add stay separate throughout: a
// fused operation rounds once, and not every target has one.

template <Op>
struct Tag {};

template <std::size_t count>
struct Outputs {
    Real at[count];
};

// clang-format off
MOTES_INLINE Real body(Tag<Op::copy>, Real a) { return a; }
MOTES_INLINE Real body(Tag<Op::add>, Real a, Real b) { return a + b; }
MOTES_INLINE Real body(Tag<Op::subtract>, Real a, Real b) { return a - b; }
MOTES_INLINE Real body(Tag<Op::multiply>, Real a, Real b) { return a * b; }
MOTES_INLINE Real body(Tag<Op::divide>, Real a, Real b) { return a / b; }
MOTES_INLINE Real body(Tag<Op::min>, Real a, Real b) { return min(a, b); }
MOTES_INLINE Real body(Tag<Op::max>, Real a, Real b) { return max(a, b); }
MOTES_INLINE Real body(Tag<Op::abs>, Real a) { return abs(a); }
MOTES_INLINE Real body(Tag<Op::sqrt>, Real a) { return sqrt(a); }
MOTES_INLINE Real body(Tag<Op::floor>, Real a) { return floor(a); }
MOTES_INLINE Real body(Tag<Op::atan2>, Real y, Real x) { return atan2(y, x); }
MOTES_INLINE Real body(Tag<Op::exp>, Real a) { return exp(a); }
MOTES_INLINE Real body(Tag<Op::log>, Real a) { return log(a); }
MOTES_INLINE Real body(Tag<Op::if_less>, Real a, Real b, Real x, Real y) { return if_less(a, b, x, y); }
MOTES_INLINE Real body(Tag<Op::if_less_equal>, Real a, Real b, Real x, Real y) { return if_less_equal(a, b, x, y); }
MOTES_INLINE Real body(Tag<Op::if_equal>, Real a, Real b, Real x, Real y) { return if_equal(a, b, x, y); }
// clang-format on

/// Exactly `a` at 0, and exactly `b` at 1.
MOTES_INLINE Real body(Tag<Op::mix>, Real a, Real b, Real t) {
    return a * (1.0F - t) + b * t;
}

MOTES_INLINE Outputs<4> body(Tag<Op::mix_colors>, Real r, Real g, Real b, Real a, Real to_r,
                             Real to_g, Real to_b, Real to_a, Real t) {
    constexpr Tag<Op::mix> mix;
    return {body(mix, r, to_r, t), body(mix, g, to_g, t), body(mix, b, to_b, t),
            body(mix, a, to_a, t)};
}

/// Rises from 0 at `start` to 1. A NaN gives 0.
MOTES_INLINE Real body(Tag<Op::ramp>, Real x, Real start, Real slope) {
    return min(max((x - start) * slope, 0.0F), 1.0F);
}

/// From 0 at birth to 1 at death. The age is in steps. A NaN gives 1.
MOTES_INLINE Real body(Tag<Op::life_share>, Real age, Real life, Real step_rate) {
    return min(age / (life * step_rate), 1.0F);
}

MOTES_INLINE Outputs<2> body(Tag<Op::sin_cos>, Real radians) {
    const SinCos result = sin_cos(radians);
    return {result.sin, result.cos};
}

/// The inputs and the output are integers, held in a float's bits.
MOTES_INLINE Real body(Tag<Op::hash>, Real key, Real salt) {
    return from_bits(scramble(to_bits(key) ^ to_bits(salt)));
}

/// From two integers to a number from 0 up to, but not including, 1.
MOTES_INLINE Real body(Tag<Op::random>, Real key, Real salt) {
    return to_real(shift_right<8>(scramble(to_bits(key) ^ to_bits(salt)))) * 0x1p-24F;
}

/// From an integer to a number. It wraps where floats stop counting exactly.
MOTES_INLINE Real body(Tag<Op::count_of>, Real integer) {
    return to_real(to_bits(integer) & 0xffffffU);
}

/// The direction, which is zero for a zero vector, and the length.
MOTES_INLINE Outputs<4> body(Tag<Op::normalize>, Real x, Real y, Real z) {
    const Real size = length({x, y, z});
    const Real divisor = if_less(size, 1e-18F, std::numeric_limits<float>::infinity(), size);
    return {x / divisor, y / divisor, z / divisor, size};
}

MOTES_INLINE Outputs<3> body(Tag<Op::rotate>, Real qx, Real qy, Real qz, Real qw, Real x, Real y,
                             Real z) {
    const Vector axis{qx, qy, qz};
    const Vector twice = cross(axis, {x, y, z}) * 2.0F;
    const Vector turned = Vector{x, y, z} + (twice * qw + cross(axis, twice));
    return {turned.x, turned.y, turned.z};
}

/// Turns a point by a quaternion, scales it, and moves it to an origin.
MOTES_INLINE Outputs<3> body(Tag<Op::transform>, Real qx, Real qy, Real qz, Real qw, Real scale,
                             Real ox, Real oy, Real oz, Real x, Real y, Real z) {
    const Outputs<3> turned = body(Tag<Op::rotate>{}, qx, qy, qz, qw, x, y, z);
    return {turned.at[0] * scale + ox, turned.at[1] * scale + oy, turned.at[2] * scale + oz};
}

/// Where a unit quaternion turns the x, y and z axes to.
MOTES_INLINE Outputs<9> body(Tag<Op::axes>, Real x, Real y, Real z, Real w) {
    const Vector twice{x + x, y + y, z + z};
    const Vector squares{x * twice.x, y * twice.y, z * twice.z};
    const Vector products{y * twice.z, z * twice.x, x * twice.y};
    const Vector turns = twice * w;
    return {1.0F - (squares.y + squares.z), products.z + turns.z,
            products.y - turns.y,           products.z - turns.z,
            1.0F - (squares.z + squares.x), products.x + turns.x,
            products.y + turns.y,           products.x - turns.x,
            1.0F - (squares.x + squares.y)};
}

/// From pose `a` to pose `b`, each a position, a quaternion and a scale. The quaternions are less
/// than a right angle apart.
MOTES_INLINE Outputs<8> body(Tag<Op::blend_poses>, Real t, Real ax, Real ay, Real az, Real ai,
                             Real aj, Real ak, Real aw, Real as, Real bx, Real by, Real bz, Real bi,
                             Real bj, Real bk, Real bw, Real bs) {
    const Real back = 1.0F - t;
    const Vector to{bx, by, bz};
    const Vector position = to + (Vector{ax, ay, az} - to) * back;
    const Vector axis = Vector{bi, bj, bk} + Vector{ai - bi, aj - bj, ak - bk} * back;
    const Real w = bw + (aw - bw) * back;
    const Real unit = 1.0F / sqrt(dot(axis, axis) + w * w);
    return {position.x,    position.y,    position.z, axis.x * unit,
            axis.y * unit, axis.z * unit, w * unit,   bs + (as - bs) * back};
}

/// The unit vector that leans from a unit axis by the angle whose cosine is 1 - `drop`, and is
/// turned about that axis by `radians`.
MOTES_INLINE Outputs<3> body(Tag<Op::scatter>, Real x, Real y, Real z, Real drop, Real radians) {
    // Two axes across the first, with no direction at which they break down.
    const Real sign = if_less(z, 0.0F, -1.0F, 1.0F);
    const Real a = -1.0F / (sign + z);
    const Real b = x * y * a;
    const Vector first{1.0F + sign * x * x * a, sign * b, 0.0F - sign * x};
    const Vector second{b, sign + y * y * a, 0.0F - y};
    const SinCos turn = sin_cos(radians);
    const Real lean = sqrt(max(drop * (2.0F - drop), 0.0F));
    const Vector result =
        Vector{x, y, z} * (1.0F - drop) + (first * turn.cos + second * turn.sin) * lean;
    return {result.x, result.y, result.z};
}

/// Two parabolas that pass for a sixteenth of a sine, with a period of 1.
MOTES_INLINE Real swell(Real cycles) {
    const Real t = cycles - floor(cycles) - 0.5F;
    return t * (0.5F - abs(t));
}

MOTES_INLINE Outputs<2> body(Tag<Op::curl_2d>, Real x, Real y, Real time) {
    Outputs<2> sum{0.0F, 0.0F};
    for (const Wave& wave : waves_2d) {
        const Real height = swell(x * wave.number[0] + y * wave.number[1] + time * wave.drift);
        sum = {sum.at[0] + height * wave.push[0], sum.at[1] + height * wave.push[1]};
    }
    return sum;
}

MOTES_INLINE Outputs<3> body(Tag<Op::curl_3d>, Real x, Real y, Real z, Real time) {
    Vector sum{0.0F, 0.0F, 0.0F};
    for (const Wave& wave : waves_3d) {
        const Vector number{wave.number[0], wave.number[1], wave.number[2]};
        const Real height = swell(dot({x, y, z}, number) + time * wave.drift);
        sum = sum + Vector{wave.push[0], wave.push[1], wave.push[2]} * height;
    }
    return {sum.x, sum.y, sum.z};
}

/// The terms of the exact solution of dv/dt = a - rate v over `dt`: e^(-rate dt), its integral, and
/// the integral of that. Weak drag takes a series, as the closed forms cancel there.
MOTES_INLINE Outputs<3> body(Tag<Op::drag_terms>, Real rate, Real dt) {
    const Real z = rate * dt;
    const Real w = min(0.5F, z);
    const Real tail = 1.0F / 720 - w * (1.0F / 5040 - w * (1.0F / 40320 - w * (1.0F / 362880)));
    const Real weak2 = 0.5F - w * (1.0F / 6 - w * (1.0F / 24 - w * (1.0F / 120 - w * tail)));
    const Real weak1 = 1.0F - w * weak2;
    if (all(z < 0.5F)) [[likely]]
        return {1.0F - w * weak1, weak1 * dt, weak2 * dt * dt};
    const Real s = max(0.5F, z);
    const Real decay = exp(0.0F - s);
    const Real strong1 = (1.0F - decay) / s;
    const Real strong2 = (1.0F - strong1) / s;
    return {if_less(z, 0.5F, 1.0F - w * weak1, decay), if_less(z, 0.5F, weak1, strong1) * dt,
            if_less(z, 0.5F, weak2, strong2) * dt * dt};
}

/// A velocity after a step. The sum with a tiny number rounds away what drag has left of it, before
/// that turns subnormal and slow.
MOTES_INLINE Real settled(Real decayed, Real gained) {
    return (decayed + (gained + 0x1p-32F)) - 0x1p-32F;
}

/// The position and the age after a step, from an acceleration and `Op::drag_terms`. Last comes the
/// life left, in steps: not above 0 for a particle whose time is up, and NaN for
/// one whose position is not finite.
MOTES_INLINE Outputs<5> body(Tag<Op::extrapolate>, Real x, Real y, Real z, Real vx, Real vy,
                             Real vz, Real age, Real life, Real ax, Real ay, Real az, Real once,
                             Real twice, Real step_rate, Real steps) {
    const Vector p = Vector{x, y, z} + (Vector{vx, vy, vz} * once + Vector{ax, ay, az} * twice);
    const Real older = age + steps;
    const Real taint = (p.x + p.y + p.z) * 0.0F;
    return {p.x, p.y, p.z, older,
            (life * step_rate - older) - static_cast<float>(step_tolerance) + taint};
}

/// `Op::extrapolate`, with the velocity after the position.
MOTES_INLINE Outputs<8> body(Tag<Op::move>, Real x, Real y, Real z, Real vx, Real vy, Real vz,
                             Real age, Real life, Real ax, Real ay, Real az, Real decay, Real once,
                             Real twice, Real step_rate, Real steps) {
    const Outputs<5> then = body(Tag<Op::extrapolate>{}, x, y, z, vx, vy, vz, age, life, ax, ay, az,
                                 once, twice, step_rate, steps);
    return {then.at[0],
            then.at[1],
            then.at[2],
            settled(vx * decay, ax * once),
            settled(vy * decay, ay * once),
            settled(vz * decay, az * once),
            then.at[3],
            then.at[4]};
}

/// The velocity of a point of something that turns and grows about its origin.
MOTES_INLINE Outputs<3> body(Tag<Op::point_velocity>, Real wx, Real wy, Real wz, Real growth,
                             Real x, Real y, Real z) {
    const Vector velocity = cross({wx, wy, wz}, {x, y, z}) + Vector{x, y, z} * growth;
    return {velocity.x, velocity.y, velocity.z};
}

/// Tells a steady shift of position from a jump: one that is longer than `allowed`, two steps at
/// the particle's own velocity, and 8 recent shifts together. Gives the shift's velocity, the
/// longest recent shift, and 1 for a jump or else 0. A particle's first shift may span less than a
/// step, so there the last velocity stays.
MOTES_INLINE Outputs<5> body(Tag<Op::judge_shift>, Real x, Real y, Real z, Real vx, Real vy,
                             Real vz, Real last_x, Real last_y, Real last_z, Real recent, Real age,
                             Real allowed, Real step_rate, Real fading) {
    const Real distance = length({x, y, z});
    const Real usual = allowed + length({vx, vy, vz}) * (2.0F / step_rate) + recent * 8.0F;
    const Vector velocity = if_less(age, 1.0F, Vector{last_x, last_y, last_z},
                                    Vector{x, y, z} * if_less(usual, distance, 0.0F, step_rate));
    // The least keeps it from fading into subnormal numbers, which are slow.
    return {velocity.x, velocity.y, velocity.z, max(distance, max(recent * fading, 1e-20F)),
            if_less(usual, distance, 1.0F, 0.0F)};
}

/// A half float in bits 13 to 28. It is clamped to what a half holds, and a NaN gives 0.
MOTES_INLINE Bits half_bits(Real x) {
    constexpr std::uint32_t zero = 0x38000000U - 0x1000U; // The exponents' bias, and rounding.
    return to_bits(min(max(x, std::bit_cast<float>(zero)), 65504.0F)) + (0U - zero);
}

MOTES_INLINE Real half_pair(Real low, Real high) {
    return from_bits(shift_right<13>(half_bits(low)) ^
                     (shift_left<3>(half_bits(high)) & 0xffff0000U));
}

/// `atan2` in degrees, to within 0.0002 of one, with half as long a chain of operations.
MOTES_INLINE Real rough_degrees(Real y, Real x) {
    const Real t = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), 1e-30F);
    const Real tt = t * t;
    const Real fourth = tt * tt;
    const Real octant =
        t * ((57.294476F - tt * 19.057921F) + fourth * (11.089223F - tt * 6.671112F) +
             fourth * fourth * (3.016813F - tt * 0.671575F));
    const Real quadrant = if_less(abs(x), abs(y), 90.0F - octant, octant);
    const Real half = if_less(x, 0.0F, 180.0F - quadrant, quadrant);
    return if_less(y, 0.0F, 0.0F - half, half);
}

/// How a camera sees a particle move: the degrees from the picture's up, and the speed in the
/// camera's plane that looks the same. The camera is its right, up and back, and its eye.
MOTES_INLINE Outputs<2> body(Tag<Op::course>, Real x, Real y, Real z, Real vx, Real vy, Real vz,
                             Real rx, Real ry, Real rz, Real ux, Real uy, Real uz, Real bx, Real by,
                             Real bz, Real ex, Real ey, Real ez, Real ew) {
    const Vector velocity{vx, vy, vz};
    const Vector back{bx, by, bz};
    const Vector toward = Vector{ex, ey, ez} - Vector{x, y, z} * ew;
    const Vector seen =
        velocity - toward * (dot(velocity, back) * inverse_or_zero(dot(toward, back)));
    const Real left = 0.0F - dot(seen, {rx, ry, rz});
    const Real up = dot(seen, {ux, uy, uz});
    const Real speed = sqrt(left * left + up * up);
    return {if_less(0.0F, speed, rough_degrees(left, up), 0.0F), speed};
}

/// Two words of two half floats each. As floats, both are finite.
MOTES_INLINE Outputs<2> body(Tag<Op::pack_color>, Real r, Real g, Real b, Real a) {
    return {half_pair(r, g), half_pair(b, a)};
}

/// The words of a `Billboard`. One that would not be finite is empty. The colour is multiplied by
/// the larger of its alpha and `min_weight`.
MOTES_INLINE Outputs<record_words> body(Tag<Op::sprite>, Real x, Real y, Real z, Real wide,
                                        Real high, Real degrees, Real r, Real g, Real b, Real a,
                                        Real min_weight) {
    Real width = max(wide, 0.0F);
    Real height = if_less(0.0F, wide, high, 0.0F);
    Real radians = degrees * 0.017453292F;
    const Real taint = ((x + y) + (z + radians) + (width + height)) * 0.0F;
    if (!all(equal(taint, 0.0F))) [[unlikely]] {
        x = if_equal(taint, 0.0F, x, 0.0F);
        y = if_equal(taint, 0.0F, y, 0.0F);
        z = if_equal(taint, 0.0F, z, 0.0F);
        width = if_equal(taint, 0.0F, width, 0.0F);
        height = if_equal(taint, 0.0F, height, 0.0F);
        radians = if_equal(taint, 0.0F, radians, 0.0F);
    }
    const Real alpha = min(max(a, 0.0F), 1.0F);
    const Real weight = max(alpha, min_weight);
    return {x,
            y,
            z,
            width,
            height,
            radians,
            half_pair(r * weight, g * weight),
            half_pair(b * weight, alpha)};
}

/// `Op::sprite` for the common particle whose growth and colour each follow one line over its life,
/// given as a start and a change. The share of its life comes from an op of its own: behind a
/// division, the rest of this would wait too long for one vector to overlap with the next.
MOTES_INLINE Outputs<record_words> body(Tag<Op::fading_sprite>, Real x, Real y, Real z, Real t,
                                        Real size, Real degrees, Real growth, Real dgrowth, Real r,
                                        Real dr, Real g, Real dg, Real b, Real db, Real a, Real da,
                                        Real aspect, Real min_weight) {
    const Real width = size * (growth + dgrowth * t);
    return body(Tag<Op::sprite>{}, x, y, z, width, width * aspect, degrees, r + dr * t, g + dg * t,
                b + db * t, a + da * t, min_weight);
}

// A fused op is the bodies of its two parts, which may be fused themselves.
template <Op op, class... Inputs>
    requires(is_fused(op))
MOTES_INLINE auto body(Tag<op>, Inputs... given);

template <Fusion fusion, std::size_t... inner, std::size_t... outer>
MOTES_INLINE auto fused_body(const Real* inputs, std::index_sequence<inner...>,
                             std::index_sequence<outer...>) {
    const Real result = body(Tag<fusion.inner>{}, inputs[inner]...);
    const Real* others = inputs + sizeof...(inner);
    return body(
        Tag<fusion.outer>{},
        (outer == fusion.input ? result : others[outer - (outer > fusion.input ? 1 : 0)])...);
}

template <Op op, class... Inputs>
    requires(is_fused(op))
MOTES_INLINE auto body(Tag<op>, Inputs... given) {
    constexpr Fusion fusion = fusion_of(op);
    static_assert(fusion.fused == op);
    const Real inputs[] = {given...};
    return fused_body<fusion>(inputs, std::make_index_sequence<signature(fusion.inner).inputs>(),
                              std::make_index_sequence<signature(fusion.outer).inputs>());
}
