#include "core/program/functions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace motes::detail {
namespace {

using Arguments = std::span<const Real>;

template <Real (*function)(Real)>
Parts unary(Call& call) {
    return partwise(call, [](Arguments a) { return function(a[0]); });
}

template <Real (*function)(Real, Real)>
Parts binary(Call& call) {
    return partwise(call, [](Arguments a) { return function(a[0], a[1]); });
}

template <Real (*function)(Real, Real, Real)>
Parts ternary(Call& call) {
    return partwise(call, [](Arguments a) { return function(a[0], a[1], a[2]); });
}

// clang-format off
Real sin(Real x) { return sin_cos(x).sin; }
Real cos(Real x) { return sin_cos(x).cos; }
Real tan(Real x) { return sin(x) / cos(x); }
Real asin(Real x) { return atan2(x, sqrt((1.0F - x) * (1.0F + x))); }
Real acos(Real x) { return atan2(sqrt((1.0F - x) * (1.0F + x)), x); }
Real tanh(Real x) { return 1.0F - 2.0F / (exp(2.0F * x) + 1.0F); }
Real exp2(Real x) { return exp(x * 0.69314718F); }
Real log2(Real x) { return log(x) * 1.44269504F; }
Real inverse_sqrt(Real x) { return 1.0F / sqrt(x); }
Real sign(Real x) { return if_less(x, 0.0F, -1.0F, if_less(0.0F, x, 1.0F, 0.0F)); }
Real ceil(Real x) { return -floor(-x); }
Real round(Real x) { return floor(x + 0.5F); }
Real trunc(Real x) { return if_less(x, 0.0F, ceil(x), floor(x)); }
Real fract(Real x) { return x - floor(x); }
Real radians(Real x) { return x * radians_per_degree; }
Real degrees(Real x) { return x * (180 / pi); }
Real step(Real edge, Real x) { return if_less(x, edge, 0.0F, 1.0F); }
// clang-format on

Real smoothstep(Real low, Real high, Real x) {
    return smooth(apply<Op::ramp>(x, low, 1.0F / (high - low))[0]);
}

Parts atan(Call& call) {
    return partwise(call, [](Arguments a) { return atan2(a[0], a.size() == 2 ? a[1] : 1.0F); });
}

Real sum(const Parts& parts) {
    Real total;
    for (std::size_t i = 0; i < parts.size; ++i) total = total + parts.at[i];
    return total;
}

Parts dot_product(Call& call) {
    return sum(partwise(call, [](Arguments a) { return a[0] * a[1]; }));
}

/// The length of one argument, or of the difference of two.
Parts norm(Call& call) {
    return sqrt(sum(partwise(call, [](Arguments a) {
        const Real part = a.size() == 2 ? a[0] - a[1] : a[0];
        return part * part;
    })));
}

Parts normalize(Call& call) {
    const Real scale = inverse_or_zero(norm(call).at[0]);
    return partwise(call, [&](Arguments a) { return a[0] * scale; });
}

Parts reflect(Call& call) {
    const Real twice = 2.0F * dot_product(call).at[0];
    return partwise(call, [&](Arguments a) { return a[0] - twice * a[1]; });
}

Parts cross_product(Call& call) {
    for (const Parts& argument : call.arguments) {
        if (argument.size != 3 && !(call.flat && argument.size == 2)) {
            call.error = fmt::format("takes vectors of 3, not {}", argument.kind());
        }
    }
    return cross(call.arguments[0].vector(), call.arguments[1].vector());
}

template <std::size_t size>
Parts construct(Call& call) {
    std::vector<Real> given;
    for (const Parts& argument : call.arguments) {
        given.insert(given.end(), argument.at.begin(), argument.at.begin() + argument.size);
    }
    const bool enough_in_one = call.arguments.size() == 1 && given.size() > size;
    if (given.size() == 1) given.resize(size, Real(given[0]));
    if (given.size() != size && !enough_in_one) {
        call.error = fmt::format("takes {} parts in all, not {}", size, given.size());
        return {};
    }
    Parts result;
    result.size = size;
    std::copy_n(given.begin(), size, result.at.begin());
    return result;
}

Parts random_draw(Call& call) {
    if (call.arguments.empty()) return call.draw();
    if (call.arguments.size() == 1) {
        call.error = "takes no argument, or two: the least and the greatest";
        return {};
    }
    return partwise(call,
                    [&](Arguments a) { return multiply_add(a[1] - a[0], call.draw(), a[0]); });
}

Parts random_at(Call& call) {
    return partwise(call, [&](Arguments a) {
        const Real x = if_less(0.0F, abs(a[0]), a[0], 0.0F); // The bits of -0 would hash apart.
        return random(hash(x, call.draw()), 0x6a09e667U);
    });
}

/// Blends random heights at the whole numbers on both sides of each coordinate.
Real value_noise(Arguments coordinates, Real key) {
    if (coordinates.empty()) return multiply_add(random(key, 0x51ed270bU), 2.0F, -1.0F);
    const Real above = floor(coordinates[0]) + 1.0F;
    const Real below = above - 1.0F; // Never -0, whose bits would hash to another height.
    const Real low = value_noise(coordinates.subspan(1), hash(below, key));
    const Real high = value_noise(coordinates.subspan(1), hash(above, key));
    return mix(low, high, smooth(coordinates[0] - below));
}

Parts noise(Call& call) {
    const Parts& point = call.arguments[0];
    return value_noise({point.at.data(), point.size}, integer(0x2545f491U));
}

constexpr Function table[] = {
    {{"sin(x)", "The sine of an angle in radians."}, 1, 1, unary<sin>},
    {{"cos(x)", "The cosine."}, 1, 1, unary<cos>},
    {{"tan(x)", "The tangent."}, 1, 1, unary<tan>},
    {{"asin(x)", "The angle with this sine."}, 1, 1, unary<asin>},
    {{"acos(x)", "The angle with this cosine."}, 1, 1, unary<acos>},
    {{"atan(y, x)", "The angle of the point (x, y); x is 1 if left out."}, 1, 2, atan},
    {{"tanh(x)", "The hyperbolic tangent."}, 1, 1, unary<tanh>},
    {{"radians(x)", "From degrees."}, 1, 1, unary<radians>},
    {{"degrees(x)", "From radians."}, 1, 1, unary<degrees>},
    {{"exp(x)", "e to the power x."}, 1, 1, unary<exp>},
    {{"log(x)", "The natural logarithm."}, 1, 1, unary<log>},
    {{"exp2(x)", "2 to the power x."}, 1, 1, unary<exp2>},
    {{"log2(x)", "The logarithm to base 2."}, 1, 1, unary<log2>},
    {{"pow(x, y)", "x to the power y. A negative x needs a constant, whole y."}, 2, 2, binary<pow>},
    {{"sqrt(x)", "The square root."}, 1, 1, unary<sqrt>},
    {{"inversesqrt(x)", "1 / sqrt(x)."}, 1, 1, unary<inverse_sqrt>},
    {{"abs(x)", "x without its sign."}, 1, 1, unary<abs>},
    {{"sign(x)", "-1, 0 or 1."}, 1, 1, unary<sign>},
    {{"floor(x)", "Rounds down."}, 1, 1, unary<floor>},
    {{"ceil(x)", "Rounds up."}, 1, 1, unary<ceil>},
    {{"round(x)", "Rounds to the nearest whole number, and halves up."}, 1, 1, unary<round>},
    {{"trunc(x)", "Rounds toward 0."}, 1, 1, unary<trunc>},
    {{"fract(x)", "x - floor(x)."}, 1, 1, unary<fract>},
    {{"mod(x, y)", "x - y * floor(x / y); also written x % y."}, 2, 2, binary<modulo>},
    {{"min(a, b)", "The smaller."}, 2, 2, binary<min>},
    {{"max(a, b)", "The larger."}, 2, 2, binary<max>},
    {{"clamp(x, low, high)", "x, held between the two."}, 3, 3, ternary<clamp>},
    {{"mix(a, b, t)", "From a at t = 0 to b at t = 1."}, 3, 3, ternary<mix>},
    {{"step(edge, x)", "0 below the edge, and 1 from it on."}, 2, 2, binary<step>},
    {{"smoothstep(low, high, x)", "Eases from 0 to 1 between the two."}, 3, 3, ternary<smoothstep>},
    {{"length(v)", "The length of a vector."}, 1, 1, norm},
    {{"distance(a, b)", "length(a - b)."}, 2, 2, norm},
    {{"dot(a, b)", "The dot product."}, 2, 2, dot_product},
    {{"cross(a, b)", "The cross product."}, 2, 2, cross_product},
    {{"normalize(v)", "v at length 1; a zero vector stays zero."}, 1, 1, normalize},
    {{"reflect(v, normal)", "v after a bounce off a plane with this unit normal."}, 2, 2, reflect},
    {{"vec2(x, y)", "A vector from numbers and shorter vectors."}, 1, 2, construct<2>},
    {{"vec3(x, y, z)", "A vector of three components. A single number fills all three."},
     1,
     3,
     construct<3>},
    {{"vec4(r, g, b, a)", "A vector of four components, or a colour. `#ff8800` is one too."},
     1,
     4,
     construct<4>},
    {{"random(min, max)", "A random value that is fixed for each particle; from 0 to 1 with no "
                          "arguments. Each use is independent."},
     0,
     2,
     random_draw},
    {{"random_at(x)", "As `random()`, but different for each x: `random_at(time)` changes in each "
                      "step, and `random_at(floor(age * 10))` ten times a second."},
     1,
     1,
     random_at},
    {{"noise(x)",
      "Smooth noise between -1 and 1, of a number or a vector. Its features are about 1 apart."},
     1,
     1,
     noise},
};

} // namespace

std::span<const Function> functions() {
    return table;
}

Parts partwise(Call& call, const std::function<Real(std::span<const Real>)>& each) {
    const Parts& largest = *std::ranges::max_element(call.arguments, {}, &Parts::size);
    for (const Parts& argument : call.arguments) {
        const bool in_plane = call.flat && argument.size == 2 && largest.size == 3;
        if (argument.size != 1 && argument.size != largest.size && !in_plane) {
            call.error = fmt::format("cannot join {} and {}", argument.kind(), largest.kind());
            return {};
        }
    }
    Parts result;
    result.size = largest.size;
    std::vector<Real> parts;
    for (std::size_t i = 0; i < result.size; ++i) {
        parts.clear();
        for (const Parts& a : call.arguments) parts.push_back(a.at[a.size == 1 ? 0 : i]);
        result.at[i] = each(parts);
    }
    return result;
}

Real modulo(Real x, Real divisor) {
    return x - divisor * floor(x / divisor);
}

} // namespace motes::detail
