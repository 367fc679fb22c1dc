#include "core/effect/write_value.hpp"

#include "core/effect/fields.hpp"

#include <cmath>
#include <optional>

namespace motes::detail {
namespace {

using Form = Value::Form;

/// "#rrggbb" or "#rrggbbaa", if that reads back as exactly this value.
std::optional<std::string> exact_hex(const Value& value) {
    if (value.parts.size() != 4) return std::nullopt;
    constexpr std::string_view digits = "0123456789abcdef";
    std::string hex = "#";
    for (const Value& part : value.parts) {
        if (part.form != Form::number || part.number < 0 || part.number > 1) return std::nullopt;
        const auto byte = static_cast<std::size_t>(std::lround(part.number * 255));
        hex += {digits[byte / 16], digits[byte % 16]};
    }
    if (hex.ends_with("ff")) hex.resize(7);
    return Value(hex) == value ? std::optional(hex) : std::nullopt;
}

Json write_parts(const Value& value, const Field& field) {
    Json list = Json::list();
    for (const Value& part : value.parts) list.children.push_back(write(part, field));
    return list;
}

Json write_slope(const std::vector<float>& slope) {
    Json list = Json::list();
    for (const float part : slope) list.children.push_back(Json::number(part));
    return slope.size() == 1 ? list.children[0] : list;
}

Json write_key_shape(const KeyShape& shape) {
    if (shape.ease) return write(*shape.ease, fields::curve_ease);
    Json tangents = Json::object();
    if (!shape.in.empty()) tangents.add("in", write_slope(shape.in));
    if (!shape.out.empty()) tangents.add("out", write_slope(shape.out));
    return tangents;
}

Json write_curve(const Value& value, const Field& field) {
    Json keys = Json::list();
    for (std::size_t i = 0; i < value.parts.size(); ++i) {
        Json& key = keys.children.emplace_back(Json::list({Json::number(value.times[i])}));
        key.children.push_back(write(value.parts[i], field));
        if (const KeyShape shape = value.key_shape(i); shape != KeyShape{})
            key.children.push_back(write_key_shape(shape));
    }
    Json curve = Json::object();
    curve.add("curve", std::move(keys));
    if (value.ease != Ease::linear) curve.add("ease", write(value.ease, fields::curve_ease));
    if (!value.text.empty()) curve.add("over", Json::string(value.text));
    return curve;
}

} // namespace

Json write(float number, const Field& /*field*/) {
    return Json::number(number);
}

Json write(std::int32_t number, const Field& /*field*/) {
    return Json::number(static_cast<float>(number)); // Its range is far inside a float's.
}

Json write(std::uint32_t number, const Field& /*field*/) {
    return Json::integer(number);
}

Json write(bool flag, const Field& /*field*/) {
    return Json::boolean(flag);
}

Json write(const std::string& text, const Field& /*field*/) {
    return Json::string(text);
}

Json write(const Value& value, const Field& field) {
    if (field.type == FieldType::flag) return Json::boolean(value.number != 0);
    Json object = Json::object();
    switch (value.form) {
    case Form::unset: return {.text = "null"};
    case Form::number: return Json::number(value.number);
    case Form::text: return Json::string(value.text);
    case Form::vector:
        if (const auto hex = exact_hex(value)) return Json::string(*hex);
        return write_parts(value, field);
    case Form::range:
        object.add("min", write(value.parts[0], field)).add("max", write(value.parts[1], field));
        break;
    case Form::choice: object.add("choose", write_parts(value, field)); break;
    case Form::curve: return write_curve(value, field);
    }
    return object;
}

} // namespace motes::detail
