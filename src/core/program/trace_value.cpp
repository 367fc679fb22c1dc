#include "core/program/trace_value.hpp"

#include "core/effect/suggest.hpp"
#include "core/program/tokens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace motes::detail {
namespace {

bool has_expression(const Value& value) {
    return value.form == Value::Form::text || std::ranges::any_of(value.parts, has_expression);
}

bool jumps(float start, float end, Ease ease) {
    return ease == Ease::step || end - start < 1e-30F;
}

/// How far a curve has passed from its key at `start` to the one at `end`, from 0 to 1.
Real progress(Real t, float start, float end, Ease ease) {
    if (jumps(start, end, ease)) return if_less(t, end, 0.0F, 1.0F);
    const bool whole_life =
        start == 0 && end == 1 && t.source() && t.source()->op == Op::life_share;
    const Real x = whole_life ? t : apply<Op::ramp>(t, start, 1 / (end - start))[0];
    switch (ease) {
    case Ease::smooth: return smooth(x);
    case Ease::in: return x * x;
    case Ease::out: return x * (2.0F - x);
    default: return x;
    }
}

/// Mixes a curve's next key into its value so far. Parts that the key does not change stay.
Parts toward(Parts parts, const Parts& last, const Parts& next, Real weight) {
    const auto changes = [&](std::size_t i) { return !next.at[i].same_as(last.at[i]); };
    if (parts.size == 4 && weight.varies() && changes(0) && changes(1) && changes(2)) {
        const auto [r, g, b, a] = parts.at;
        const auto [to_r, to_g, to_b, to_a] = next.at;
        parts.at = apply<Op::mix_colors>(r, g, b, a, to_r, to_g, to_b, to_a, weight);
        if (!changes(3)) parts.at[3] = a;
        return parts;
    }
    for (std::size_t i = 0; i < parts.size; ++i) {
        if (changes(i)) parts.at[i] = mix(parts.at[i], next.at[i], weight);
    }
    return parts;
}

/// The slopes with which an ease starts and ends, as multiples of a straight line's.
std::array<float, 2> end_slopes(Ease ease) {
    switch (ease) {
    case Ease::smooth: return {0, 0};
    case Ease::in: return {0, 2};
    case Ease::out: return {2, 0};
    default: return {1, 1};
    }
}

/// The way from one key of a curve to the next.
struct KeySpan {
    KeySpan(const Value& curve, std::size_t first)
        : start(curve.times[first]), end(curve.times[first + 1]),
          tangents{curve.key_shape(first).out, curve.key_shape(first + 1).in} {
        const bool is_sloped = curve.ease == Ease::step && !tangents[0].empty();
        ease = curve.key_shape(first).ease.value_or(is_sloped ? Ease::linear : curve.ease);
    }

    [[nodiscard]] bool is_bent() const {
        return !jumps(start, end, ease) && (!tangents[0].empty() || !tangents[1].empty());
    }

    /// What the tangents add to the eased value of one part, at the share `x` of the way. Each
    /// ease is itself a cubic, so the sum is the Hermite spline.
    [[nodiscard]] Real bend(std::size_t part, Real change, Real x) const {
        std::array<Real, 2> excess{};
        for (std::size_t side = 0; side < 2; ++side) {
            const std::vector<float>& slope = tangents[side];
            const bool is_still_alpha = part == 3 && change.is(0);
            if (slope.size() == 1 ? is_still_alpha : part >= slope.size()) continue;
            excess[side] = slope[slope.size() == 1 ? 0 : part] * (end - start) -
                           change * end_slopes(ease)[side];
        }
        return multiply_add(x, -(excess[0] + excess[1]), excess[0]) * (x * (1.0F - x));
    }

    float start;
    float end;
    std::array<std::vector<float>, 2> tangents; ///< At its start and at its end.
    Ease ease = Ease::linear;
};

class ValueTracer {
public:
    ValueTracer(const Field& field, Scope& scope)
        : field_(field), scope_(scope), tracer_(scope.tracer()) {}

    Parts trace(const Value& value, FieldType type, const Place& place) {
        if (!tracer_.enter(place)) return {};
        const Parts parts = trace_form(value, type, place);
        tracer_.leave();
        return fit(parts, type, place);
    }

private:
    Parts trace_form(const Value& value, FieldType type, const Place& place) {
        switch (value.form) {
        case Value::Form::vector: return vector(value, place);
        case Value::Form::text: return expression(value.text, type, place);
        case Value::Form::range: return range(value, type, place);
        case Value::Form::choice: return choice(value, type, place);
        case Value::Form::curve: return curve(value, type, place);
        default: return Real(value.number);
        }
    }

    /// A lone unknown word where a colour goes, such as "red" or "ff8800", is meant as one.
    Parts expression(std::string_view text, FieldType type, const Place& place) {
        const Token word = next_token(text, 0);
        const bool lone_word = word.type == Token::Type::name && word.text == text;
        if ((type == FieldType::color || type == FieldType::tint) && lone_word &&
            !scope_.variable(text) && !nearest_name(text, scope_.known_names())) {
            tracer_.fail(place, fmt::format("{} is not a colour or a name that is known here; "
                                            "write a colour as '#ff8800' or [1, 0.5, 0]",
                                            quote(text)));
        }
        return trace_expression(text, place, scope_);
    }

    Parts fit(Parts parts, FieldType type, const Place& place) {
        if (type == FieldType::any || (type == FieldType::number && parts.size == 1)) return parts;
        if (type == FieldType::pair && parts.size == 2) return parts;
        if (type == FieldType::vector && (parts.size == 3 || (parts.size == 2 && tracer_.flat()))) {
            return parts.vector();
        }
        if (type == FieldType::tint && parts.size == 1) {
            parts = Vector{parts.at[0], parts.at[0], parts.at[0]};
        }
        if ((type == FieldType::color || type == FieldType::tint) && parts.size >= 3) {
            if (parts.size == 3) parts.at[3] = 1.0F;
            parts.size = 4;
            return parts;
        }
        const std::string_view wanted = type == FieldType::number   ? "a number"
                                        : type == FieldType::pair   ? "two parts"
                                        : type == FieldType::vector ? "a vector of 3"
                                                                    : "a colour";
        tracer_.fail(place, fmt::format("{} needs {} here, and this is {}", quote(field_.name),
                                        wanted, parts.kind()));
        return {};
    }

    /// The value's parts, which stand side by side and so have one size.
    template <class Suffix>
    std::vector<Parts> alternatives(const Value& value, FieldType type, const Place& place,
                                    Suffix suffix) {
        std::vector<Parts> found;
        for (std::size_t i = 0; i < value.parts.size(); ++i) {
            const Place inner = place.inner(suffix(i));
            found.push_back(trace(value.parts[i], type, inner));
            if (found[i].size != found[0].size) {
                tracer_.fail(inner, fmt::format("this is {} and the first is {}; make them alike",
                                                found[i].kind(), found[0].kind()));
            }
        }
        return found;
    }

    Parts vector(const Value& value, const Place& place) {
        Parts parts;
        parts.size = value.parts.size();
        for (std::size_t i = 0; i < parts.size; ++i) {
            const Place inner = place.inner(fmt::format("[{}]", i));
            parts.at[i] = trace(value.parts[i], FieldType::number, inner).at[0];
        }
        return parts;
    }

    Parts range(const Value& value, FieldType type, const Place& place) {
        const std::vector<Parts> ends = alternatives(
            value, type, place, [](std::size_t i) { return i == 0 ? ".min" : ".max"; });
        Parts parts = ends[0];
        const bool is_color = parts.size == 4;
        for (std::size_t i = 0; i < parts.size; ++i) {
            const Real draw = scope_.draw(place, is_color ? 0 : i);
            parts.at[i] = multiply_add(ends[1].at[i] - ends[0].at[i], draw, ends[0].at[i]);
        }
        return parts;
    }

    Parts choice(const Value& value, FieldType type, const Place& place) {
        const std::vector<Parts> options = alternatives(
            value, type, place, [](std::size_t i) { return fmt::format(".choose[{}]", i); });
        const Real draw = scope_.draw(place, 0);
        Parts parts = options[0];
        for (std::size_t option = 1; option < options.size() && tracer_.spend(place); ++option) {
            const float share = static_cast<float>(option) / static_cast<float>(options.size());
            for (std::size_t i = 0; i < parts.size; ++i) {
                parts.at[i] = if_less(draw, share, parts.at[i], options[option].at[i]);
            }
        }
        return parts;
    }

    // Each key is mixed into the last. For the few keys that curves have, that beats a look-up.
    Parts curve(const Value& value, FieldType type, const Place& place) {
        const std::vector<Parts> keys = alternatives(
            value, type, place, [](std::size_t i) { return fmt::format(".curve[{}][1]", i); });
        const Real t = value.text.empty() ? scope_.curve_time() : over(value.text, place);
        Parts parts = keys[0];
        check_slopes(value, parts, place);
        const std::size_t sloped = type == FieldType::vector && tracer_.flat() ? 2 : parts.size;
        for (std::size_t key = 1; key < keys.size() && tracer_.spend(place); ++key) {
            const KeySpan span(value, key - 1);
            parts = toward(parts, keys[key - 1], keys[key],
                           progress(t, span.start, span.end, span.ease));
            if (!span.is_bent()) continue;
            const Real x = progress(t, span.start, span.end, Ease::linear);
            for (std::size_t i = 0; i < sloped; ++i) {
                const Real first = keys[key - 1].at[i];
                const Real change =
                    first.same_as(keys[key].at[i]) ? Real(0) : keys[key].at[i] - first;
                parts.at[i] = parts.at[i] + span.bend(i, change, x);
            }
        }
        return parts;
    }

    /// A colour's slope may leave out alpha, and a 2D vector's z.
    void check_slopes(const Value& curve, const Parts& key, const Place& place) {
        const bool may_be_short = key.size == 4 || (key.size == 3 && tracer_.flat());
        for (std::size_t i = 0; i < curve.key_shapes.size(); ++i) {
            const KeyShape& shape = curve.key_shapes[i];
            for (const auto& [side, size] :
                 {std::pair{"in", shape.in.size()}, {"out", shape.out.size()}}) {
                if (size <= 1 || size == key.size || (may_be_short && size + 1 == key.size))
                    continue;
                tracer_.fail(
                    place.inner(fmt::format(".curve[{}][2].{}", i, side)),
                    fmt::format("the slope has {} parts, and its key is {}", size, key.kind()));
            }
        }
    }

    Real over(std::string_view text, const Place& curve) {
        const Place place = curve.inner(".over");
        const Parts parts = trace_expression(text, place, scope_);
        if (parts.size != 1) {
            tracer_.fail(place, fmt::format("'over' needs a number, and this is {}", parts.kind()));
        }
        return parts.at[0];
    }

    const Field& field_;
    Scope& scope_;
    Tracer& tracer_;
};

} // namespace

Parts trace_value(const Value& value, const Field& field, const Place& place, Scope& scope) {
    Parts parts = ValueTracer(field, scope).trace(value, field.type, place);
    // Validation has checked the constants, and nothing else leaves their range.
    if (!has_expression(value) && !value.has_tangents()) return parts;
    for (std::size_t i = 0; i < parts.size; ++i) {
        if (field.min == 0) {
            parts.at[i] = at_least_zero(parts.at[i]);
        } else if (field.min > -unbounded) {
            parts.at[i] = max(field.min, parts.at[i]);
        }
        if (field.max < unbounded) parts.at[i] = min(field.max, parts.at[i]);
    }
    return parts;
}

} // namespace motes::detail
