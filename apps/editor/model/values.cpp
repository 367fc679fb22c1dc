#include "model/values.hpp"

#include <motes/value.hpp>

#include <fmt/ranges.h>

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::editor {
namespace {

/// The constant that stands best for a value of any form.
JsonValue constant_for(const JsonValue& value, const FieldInfo& field) {
    switch (form_of(value)) {
    case Form::constant: return value;
    case Form::choice: return constant_for(value.find("choose")->children.front(), field);
    case Form::range:
        if (const auto middle = numbers_of(value); !middle.empty()) {
            return is_color(*value.find("min"), field) ? *value.find("min") : from_numbers(middle);
        }
        return constant_for(*value.find("min"), field);
    case Form::curve: {
        const auto height = [](const JsonValue& key) {
            return std::abs(key.children[1].as_number());
        };
        const auto& keys = value.find("curve")->children;
        return constant_for(std::ranges::max_element(keys, {}, height)->children[1], field);
    }
    case Form::expression: break;
    }
    // An expression that starts with a number, as "30 * heat" does, is likely to be near it.
    double number = 0;
    const char* text = value.text.data();
    const bool leads =
        fast_float::from_chars(text, text + value.text.size(), number).ec == std::errc{};
    if (leads && field.parts == FieldInfo::Parts::number && std::isfinite(number)) {
        return JsonValue::number(std::clamp<double>(number, field.min, field.max));
    }
    const bool plain = field.initial && form_of(*field.initial) == Form::constant;
    return plain ? *field.initial : plain_constant(field);
}

std::string expression_for(const JsonValue& value, const FieldInfo& field) {
    if (form_of(value) == Form::expression) return value.text;
    if (form_of(value) == Form::range && !is_color(constant_for(value, field), field)) {
        return fmt::format("random({}, {})", expression_for(*value.find("min"), field),
                           expression_for(*value.find("max"), field));
    }
    JsonValue constant = constant_for(value, field);
    if (constant.type == JsonValue::Type::string) constant = from_numbers(numbers_of(constant));
    if (constant.children.empty()) return constant.text;
    std::vector<std::string> parts;
    parts.reserve(constant.children.size());
    for (const JsonValue& part : constant.children)
        parts.push_back(expression_for(part, {.max = 1}));
    return fmt::format("vec{}({})", parts.size(), fmt::join(parts, ", "));
}

} // namespace

Form form_of(const JsonValue& value) {
    if (value.type == JsonValue::Type::string) {
        return parse_color(value.text) ? Form::constant : Form::expression;
    }
    if (value.type != JsonValue::Type::object) return Form::constant;
    if (value.find("curve") != nullptr) return Form::curve;
    return value.find("choose") != nullptr ? Form::choice : Form::range;
}

JsonValue in_form(const JsonValue& value, Form form, const FieldInfo& field) {
    if (form == form_of(value)) return value;
    JsonValue constant = constant_for(value, field);
    const auto key = [&](double time) {
        return JsonValue::list({JsonValue::number(time), constant});
    };
    switch (form) {
    case Form::constant: break;
    case Form::range: return JsonValue::object().put("min", constant).put("max", constant);
    case Form::curve: return JsonValue::object().put("curve", JsonValue::list({key(0), key(1)}));
    case Form::choice:
        return JsonValue::object().put("choose", JsonValue::list({constant, constant}));
    case Form::expression: return JsonValue::string(expression_for(value, field));
    }
    return constant;
}

JsonValue plain_constant(const FieldInfo& field) {
    switch (field.parts) {
    case FieldInfo::Parts::pair: return from_numbers(std::array{0.0, 0.0});
    case FieldInfo::Parts::vector: return from_numbers(std::array{0.0, 1.0, 0.0});
    case FieldInfo::Parts::color:
    case FieldInfo::Parts::tint: return from_color({});
    default: return JsonValue::number(std::clamp<double>(1, field.min, field.max));
    }
}

bool is_plain(const JsonValue& value) {
    const auto is_number = [](const JsonValue& part) {
        return part.type == JsonValue::Type::number;
    };
    return is_number(value) ||
           (value.type == JsonValue::Type::list && std::ranges::all_of(value.children, is_number));
}

bool is_color(const JsonValue& value, const FieldInfo& field) {
    if (value.type == JsonValue::Type::string) return parse_color(value.text).has_value();
    if (field.parts == FieldInfo::Parts::any) return value.children.size() == 4;
    const bool colored =
        field.parts == FieldInfo::Parts::color || field.parts == FieldInfo::Parts::tint;
    return colored && value.type == JsonValue::Type::list;
}

std::vector<double> numbers_of(const JsonValue& value) {
    std::vector<double> numbers;
    if (value.type == JsonValue::Type::number) return {value.as_number()};
    if (const auto color = parse_color(value.text)) {
        numbers = {color->r, color->g, color->b, color->a};
    } else if (form_of(value) == Form::range) {
        numbers = numbers_between(*value.find("min"), *value.find("max"), 0.5);
    } else if (value.type == JsonValue::Type::list) {
        for (const JsonValue& part : value.children) {
            const std::vector<double> one = numbers_of(part);
            if (one.size() != 1) return {};
            numbers.push_back(one[0]);
        }
        return numbers;
    }
    for (double& number : numbers) number = round_to_decimal(number, std::abs(number) / 1000);
    return numbers;
}

std::vector<double> numbers_between(const JsonValue& from, const JsonValue& to, double share) {
    std::vector<double> a = numbers_of(from);
    std::vector<double> b = numbers_of(to);
    if (a.empty() || b.empty()) return {};
    const std::size_t size = std::max(a.size(), b.size());
    for (std::vector<double>* end : {&a, &b}) {
        if (end->size() == 1) end->resize(std::min<std::size_t>(size, 3), double{end->front()});
        end->resize(size, size == 4 ? 1 : 0);
    }
    for (std::size_t i = 0; i < size; ++i) a[i] = std::lerp(a[i], b[i], share);
    return a;
}

JsonValue from_numbers(std::span<const double> numbers) {
    if (numbers.size() == 1) return JsonValue::number(numbers[0]);
    JsonValue list = JsonValue::list();
    for (const double number : numbers) list.children.push_back(JsonValue::number(number));
    return list;
}

std::optional<Color> color_of(const JsonValue& value) {
    const std::vector<double> numbers = numbers_of(value);
    if (numbers.empty() || numbers.size() == 2) return std::nullopt;
    const auto part = [&](std::size_t i) {
        return static_cast<float>(numbers[i % numbers.size()]);
    };
    return Color{part(0), part(1), part(2), numbers.size() == 4 ? part(3) : 1};
}

JsonValue from_color(Color color) {
    std::array<double, 4> parts{color.r, color.g, color.b, color.a};
    for (double& part : parts) part = std::max(round_to_decimal(part, 0.001), 0.0);
    if (std::ranges::max(parts) > 1) return from_numbers(parts);
    std::string hex = "#";
    for (const double part : parts) hex += fmt::format("{:02x}", std::lround(part * 255));
    if (hex.ends_with("ff")) hex.resize(7);
    return JsonValue::string(hex);
}

Result<double> typed_number(std::string_view text, double present) {
    std::string sum(text.substr(std::min(text.find_first_not_of(' '), text.size())));
    if (sum.find('(') == std::string::npos) std::ranges::replace(sum, ',', '.');
    double number = 0;
    const auto [end, error] = fast_float::from_chars(sum.data(), sum.data() + sum.size(), number);
    if (error == std::errc{} && end == sum.data() + sum.size() && std::isfinite(number))
        return number;
    const std::size_t operand = sum.size() > 1 && sum[1] == '=' ? 2 : 1;
    if (sum.starts_with('*') || sum.starts_with('/') || operand == 2)
        sum = fmt::format("({}) {} ({})", present, sum[0], sum.substr(operand));
    if (sum.starts_with('+')) sum.erase(0, 1);
    const Result<float> result = evaluate_number(sum);
    if (!result)
        return Error{fmt::format("'{}' gives no number: {}", text, result.error().message)};
    // The last digit of a float is noise, as in 0.1 * 3.
    return round_to_decimal(*result, std::abs(*result) * 1e-5);
}

std::string shown_number(double number) {
    const bool is_whole = number == std::round(number) && std::abs(number) < 1e15;
    return is_whole ? fmt::format("{:.0f}", number + 0.0) : fmt::format("{:.7g}", number);
}

double round_to_decimal(double number, double step) {
    if (!(step > 1e-20)) return number;
    const double scale = std::pow(10, std::max(0.0, -std::floor(std::log10(step) + 1e-9)));
    return std::round(number * scale) / scale;
}

} // namespace motes::editor
