#include "core/effect/validate_value.hpp"

#include "core/effect/fields.hpp"
#include "core/effect/suggest.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

using Form = Value::Form;

Finding validate_expression(std::string_view text) {
    if (text.size() > limits::expression_bytes) {
        return refuse(fmt::format("the expression is longer than the limit of {} bytes",
                                  limits::expression_bytes));
    }
    // With an operator in it, it is an expression that starts with a colour.
    if (text.starts_with('#') && text.find_first_of("+-*/.[") == std::string_view::npos) {
        return refuse(fmt::format("{} is not a colour; write #rgb, #rgba, #rrggbb or #rrggbbaa in "
                                  "hexadecimal digits",
                                  quote(text)));
    }
    return {};
}

Finding validate_key_count(std::size_t count, std::string_view what, std::string_view item) {
    if (count == 0) return refuse(fmt::format("a {} needs at least one {}", what, item));
    if (count <= limits::keys) return {};
    return within(limits::keys, refuse(fmt::format("the {} has more than the limit of {} {}s", what,
                                                   limits::keys, item)));
}

Finding validate_ease(Ease ease) {
    if (static_cast<std::size_t>(ease) < fields::eases.size()) return {};
    return refuse("the curve has an ease that does not exist");
}

Finding validate_slope(std::string_view side, const std::vector<float>& slope) {
    if (slope.size() > 4)
        return within(side,
                      refuse(fmt::format("a slope has at most 4 parts, not {}", slope.size())));
    for (const float part : slope) {
        if (auto found = within(side, validate_number(part, {.name = side}))) return found;
    }
    return {};
}

Finding validate_key_shape(const KeyShape& shape) {
    if (!shape.ease) {
        const Finding found = validate_slope("in", shape.in);
        return found ? found : validate_slope("out", shape.out);
    }
    if (shape.in.empty() && shape.out.empty()) return validate_ease(*shape.ease);
    return refuse("a key has an ease or tangents, and not both");
}

/// Walks the nested forms of one field's value.
class FormValidator {
public:
    FormValidator(const Field& field, const ValueRules& rules) : field_(field), rules_(rules) {}

    [[nodiscard]] Finding any(const Value& value, std::size_t depth) const {
        if (depth > limits::nesting) {
            return refuse(fmt::format("values nest deeper than the limit of {}", limits::nesting));
        }
        if (value.form == Form::text) {
            if (auto found = validate_expression(value.text)) return found;
        }
        if (rules_.constant && value.form != Form::number && value.form != Form::vector) {
            return refuse(fmt::format("{} must be a constant: a number, a vector or a colour",
                                      quote(field_.name)));
        }
        switch (value.form) {
        case Form::unset: break;
        case Form::number: return validate_number(value.number, field_);
        case Form::text: return {};
        case Form::vector: return vector(value, depth + 1);
        case Form::range: return range(value, depth + 1);
        case Form::choice: return within("choose", choice(value, depth + 1));
        case Form::curve: return curve(value, depth + 1);
        }
        return refuse(fmt::format("{} has no value", quote(field_.name)));
    }

private:
    [[nodiscard]] Finding parts(const Value& value, std::size_t depth) const {
        for (std::size_t i = 0; i < value.parts.size(); ++i) {
            if (auto found = within(i, any(value.parts[i], depth))) return found;
        }
        return {};
    }

    [[nodiscard]] Finding vector(const Value& value, std::size_t depth) const {
        const std::size_t size = value.parts.size();
        if (size < 2 || size > 4) {
            return refuse(fmt::format("a vector has 2 to 4 parts, not {}", size));
        }
        if (size == 2 && field_.type == FieldType::vector && !rules_.flat) {
            return refuse(fmt::format(R"({} needs 3 parts; 2 will do only with "dimensions": 2)",
                                      quote(field_.name)));
        }
        for (std::size_t i = 0; i < size; ++i) {
            if (value.parts[i].form != Form::vector) continue;
            return within(i, refuse("a part of a vector is one number, not another vector"));
        }
        return parts(value, depth);
    }

    [[nodiscard]] Finding range(const Value& value, std::size_t depth) const {
        if (value.parts.size() != 2) return refuse("a range needs a 'min' and a 'max'");
        if (auto found = within("min", any(value.parts[0], depth))) return found;
        return within("max", any(value.parts[1], depth));
    }

    [[nodiscard]] Finding choice(const Value& value, std::size_t depth) const {
        if (auto found = validate_key_count(value.parts.size(), "choice", "option")) return found;
        return parts(value, depth);
    }

    [[nodiscard]] Finding curve(const Value& value, std::size_t depth) const {
        if (auto found = within("curve", keys(value, depth))) return found;
        if (auto found = within("ease", validate_ease(value.ease))) return found;
        if (value.text.empty() && !rules_.no_curve_time.empty()) {
            return refuse(std::string(rules_.no_curve_time));
        }
        return within("over", validate_expression(value.text));
    }

    [[nodiscard]] Finding keys(const Value& value, std::size_t depth) const {
        if (auto found = validate_key_count(value.parts.size(), "curve", "key")) return found;
        if (value.times.size() != value.parts.size()) {
            return refuse("a curve needs one time for each key");
        }
        if (value.key_shapes.size() > value.parts.size()) {
            return refuse("the curve has an ease or tangents for a key that it lacks");
        }
        for (std::size_t i = 0; i < value.parts.size(); ++i) {
            Finding found = within(0, key_time(value.times, i));
            if (!found) found = within(1, any(value.parts[i], depth));
            if (!found) found = within(2, validate_key_shape(value.key_shape(i)));
            if (found) return within(i, std::move(found));
        }
        return {};
    }

    static Finding key_time(const std::vector<float>& times, std::size_t i) {
        if (!std::isfinite(times[i])) return refuse("a key's time must be a finite number");
        if (i == 0 || times[i] >= times[i - 1]) return {};
        return refuse(fmt::format("a curve's keys must be in order of time, but {} comes after {}",
                                  times[i], times[i - 1]));
    }

    const Field& field_;
    const ValueRules& rules_;
};

} // namespace

Finding validate_number(double number, const Field& field) {
    const auto must_be = [&](std::string_view need) {
        return refuse(fmt::format("{} must be {}, not {}", quote(field.name), need,
                                  static_cast<float>(number)));
    };
    if (!std::isfinite(number)) return must_be("a finite number");
    if (number >= field.min && number <= field.max) return {};
    if (field.max == unbounded) return must_be(fmt::format("at least {}", field.min));
    if (field.min == -unbounded) return must_be(fmt::format("at most {}", field.max));
    return must_be(fmt::format("from {} to {}", field.min, field.max));
}

Finding validate_length(const Field& field, std::size_t length) {
    if (static_cast<float>(length) <= field.max) return {};
    return refuse(fmt::format("{} has {} entries, more than the limit of {}", quote(field.name),
                              length, field.max));
}

Finding validate_value(const Value& value, const Field& field, const ValueRules& rules) {
    if (field.type == FieldType::flag) {
        if (value == Value(false) || value == Value(true)) return {};
        return refuse(fmt::format("{} must be true or false", quote(field.name)));
    }
    if (field.type == FieldType::word || field.type == FieldType::name) {
        if (value.form != Form::text) {
            return refuse(fmt::format("{} must be a {}", quote(field.name),
                                      field.type == FieldType::word ? "word" : "name"));
        }
        const bool known = std::ranges::find(field.words, value.text) != field.words.end();
        if (known || field.type == FieldType::name) return {};
        return refuse(unknown_name(field.name, value.text, field.words));
    }
    return FormValidator(field, rules).any(value, 1);
}

} // namespace motes::detail
