#include "model/curve_keys.hpp"

#include "model/fields.hpp"
#include "model/values.hpp"

#include <algorithm>
#include <cmath>

namespace motes::editor {
namespace {

void collect_dots(const JsonValue& value, const std::string& path, std::size_t part,
                  std::vector<KeyDot>& dots) {
    if (value.type == JsonValue::Type::number) dots.push_back({path, part, value.as_number()});
    if (form_of(value) > Form::range) return;
    for (std::size_t i = 0; i < value.children.size(); ++i) {
        const JsonValue& child = value.children[i];
        child.key.empty() ? collect_dots(child, element_path(path, i), i, dots)
                          : collect_dots(child, member_path(path, child.key), part, dots);
    }
}

std::vector<CurvePreset>
parse_presets(std::initializer_list<std::pair<std::string_view, const char*>> texts) {
    std::vector<CurvePreset> presets;
    for (const auto& [name, keys] : texts)
        presets.push_back(
            {name, JsonValue::object().put("curve", EffectText::parse(keys)->root())});
    return presets;
}

/// Each number of `peak` times a factor, within the field's range if it is a key's.
JsonValue times(std::vector<double> peak, double factor, double least, double most) {
    for (double& number : peak)
        number =
            std::clamp(round_to_decimal(number * factor, std::abs(number) / 1000), least, most);
    return from_numbers(peak);
}

void collect_curves(const JsonValue& value, const std::string& path, const FieldInfo& field,
                    std::vector<std::string>& found) {
    if (form_of(value) == Form::curve) {
        if (!is_gradient(value, field)) found.push_back(path);
        return;
    }
    for (std::size_t i = 0; i < value.children.size(); ++i) {
        const JsonValue& child = value.children[i];
        collect_curves(child,
                       child.key.empty() ? element_path(path, i) : member_path(path, child.key),
                       field, found);
    }
}

} // namespace

std::vector<JsonValue>& keys_of(JsonValue& curve) {
    return curve.find("curve")->children;
}

const std::vector<JsonValue>& keys_of(const JsonValue& curve) {
    return curve.find("curve")->children;
}

double time_of(const JsonValue& key) {
    return key.children[0].as_number();
}

std::vector<KeyDot> dots_of(const JsonValue& key) {
    std::vector<KeyDot> dots;
    collect_dots(key.children[1], "", 0, dots);
    return dots;
}

bool is_gradient(const JsonValue& curve, const FieldInfo& field) {
    return field.parts == FieldInfo::Parts::color ||
           std::ranges::any_of(keys_of(curve), [&](const JsonValue& key) {
               const JsonValue* low = key.children[1].find("min");
               return is_color(low != nullptr ? *low : key.children[1], field);
           });
}

JsonValue edge_of(JsonValue curve, std::string_view end) {
    for (JsonValue& key : keys_of(curve)) {
        if (const JsonValue* edge = key.children[1].find(end)) key.children[1] = JsonValue(*edge);
    }
    return curve;
}

void set_key_time(JsonValue& curve, std::size_t key, double time) {
    std::vector<JsonValue>& keys = keys_of(curve);
    if (key > 0) time = std::max(time, time_of(keys[key - 1]));
    if (key + 1 < keys.size()) time = std::min(time, time_of(keys[key + 1]));
    keys[key].children[0] = JsonValue::number(time);
}

void set_slope(JsonValue& curve, std::size_t key, std::optional<Side> side, std::size_t part,
               double slope) {
    if (!has_tangents(keys_of(curve)[key])) give_tangents(curve, key);
    for (const Side each : {Side::in, Side::out}) {
        std::vector<double> slopes = slope_at(curve, key, each);
        if (side.value_or(each) != each || part >= slopes.size()) continue;
        for (double& other : slopes) other = round_to_decimal(other, std::abs(other) / 1000);
        slopes[part] = slope;
        keys_of(curve)[key].children[2].put(name_of(each), from_numbers(slopes));
    }
}

bool remove_key(JsonValue& curve, std::size_t key) {
    std::vector<JsonValue>& keys = keys_of(curve);
    if (keys.size() == 1) return false;
    keys.erase(keys.begin() + static_cast<std::ptrdiff_t>(key));
    return true;
}

const std::vector<CurvePreset>& curve_presets() {
    static const std::vector<CurvePreset> presets = parse_presets({
        {"Level", "[[0, 1], [1, 1]]"},
        {"Rise", "[[0, 0], [1, 1]]"},
        {"Fall", "[[0, 1], [1, 0]]"},
        {"Rise fast", R"([[0, 0, {"out": 3}], [1, 1, {"in": 0}]])"},
        {"Rise late", R"([[0, 0, {"out": 0}], [1, 1, {"in": 3}]])"},
        {"Fall fast", R"([[0, 1, {"out": -3}], [1, 0, {"in": 0}]])"},
        {"Fall late", R"([[0, 1, {"out": 0}], [1, 0, {"in": -3}]])"},
        {"Bell", R"([[0, 0, "smooth"], [0.5, 1, "smooth"], [1, 0]])"},
        {"Fade in and out", "[[0, 0], [0.15, 1], [0.7, 1], [1, 0]]"},
        {"Pop", R"([[0, 0, "out"], [0.12, 1, "smooth"], [0.3, 0.75, "in"], [1, 0]])"},
        {"Flicker", "[[0, 1], [0.15, 0.4], [0.3, 0.9], [0.5, 0.25], [0.7, 0.6], [1, 0]]"},
    });
    return presets;
}

const std::vector<CurvePreset>& gradient_presets() {
    static const std::vector<CurvePreset> presets = parse_presets({
        {"Fade out", R"([[0, "#ffffff"], [1, "#ffffff00"]])"},
        {"Fire",
         R"([[0, [2.5, 1.9, 1, 1]], [0.3, [1.8, 0.7, 0.1, 1]], [0.7, "#b01e05a0"], [1, "#20050000"]])"},
        {"Smoke", R"([[0, "#403c3800"], [0.15, "#5a5652c0"], [1, "#a0a0a000"]])"},
        {"Ice", R"([[0, [1.6, 1.9, 2, 1]], [0.4, "#60c8ff"], [1, "#1040ff00"]])"},
        {"Poison", R"([[0, "#e8ff80"], [0.4, "#50d020"], [1, "#10401000"]])"},
        {"Arcane", R"([[0, [2, 1.5, 2, 1]], [0.4, "#b040ff"], [1, "#3010a000"]])"},
        {"Rainbow",
         R"([[0, "#ff4040"], [0.25, "#ffe040"], [0.5, "#40ff70"], [0.75, "#40a0ff"], [1, "#c050ff"]])"},
    });
    return presets;
}

JsonValue with_preset(const JsonValue& value, const JsonValue& preset, const FieldInfo& field) {
    JsonValue curve = preset;
    const JsonValue* over = value.find("over");
    if (over != nullptr) curve.put("over", *over);
    const double first = over != nullptr ? time_of(keys_of(value).front()) : 0;
    const double span =
        over != nullptr ? std::max(time_of(keys_of(value).back()) - first, 1e-3) : 1;
    std::vector<double> peak = numbers_of(in_form(value, Form::constant, field));
    if (peak.empty()) peak = numbers_of(plain_constant(field));
    if (peak == std::vector{0.0}) peak = {1};
    const bool is_shape = !is_gradient(preset, {.parts = FieldInfo::Parts::tint});
    for (JsonValue& key : keys_of(curve)) {
        key.children[0] =
            JsonValue::number(round_to_decimal(first + span * time_of(key), span / 1000));
        if (!is_shape) continue;
        key.children[1] = times(peak, key.children[1].as_number(), field.min, field.max);
        if (!has_tangents(key)) continue;
        for (JsonValue& slope : std::vector(key.children[2].children))
            key.children[2].put(slope.key,
                                times(peak, slope.as_number() / span, -HUGE_VAL, HUGE_VAL));
    }
    return curve;
}

std::vector<std::string> curves_within(const EffectText& text, std::string_view path) {
    std::vector<std::string> found;
    for (const std::string& field : fields_of_kind(text, {FieldInfo::Kind::value}, path))
        collect_curves(*text.root().find(field), field, *field_at(text, field), found);
    return found;
}

} // namespace motes::editor
