#pragma once

#include "ui/widgets.hpp"

#include <vector>

// The inputs of numbers and colours. Each is as wide as the next item, and true when it changes.
namespace motes::editor {

/// A drag changes it, and a click or Tab lets one type a number or arithmetic. It stays in the
/// field's range. With a `reach`, or in a narrow range, a bar behind it shows how far it has gone.
bool number_input(std::string_view name, double& number, const FieldInfo& field,
                  std::string_view suffix = {}, double reach = 0);

/// Likewise for a setting of the editor's own.
template <class Number>
bool setting_input(std::string_view name, Number& setting, float min, float max,
                   std::string_view suffix = {}) {
    const auto kind = std::is_integral_v<Number> ? FieldInfo::Kind::whole : FieldInfo::Kind::number;
    auto number = static_cast<double>(setting);
    if constexpr (std::is_same_v<Number, float>) number = std::round(number * 1e4) / 1e4;
    if (!number_input(name, number, {.kind = kind, .min = min, .max = max}, suffix)) return false;
    setting = static_cast<Number>(number);
    return true;
}

/// A checkbox for each bit of a number.
bool bits_input(std::string_view name, double& number, int bits);

/// A swatch that opens a picker, its hexadecimal, and with `glows` a brightness that may exceed 1.
/// The picker offers the user's `swatches`, and adds to them.
bool color_input(std::string_view name, Color& color, std::vector<JsonValue>& swatches,
                 bool glows = true);

/// As it is shown: a colour that glows is dimmed as a whole.
[[nodiscard]] ImU32 shade_of(Color color);

} // namespace motes::editor
