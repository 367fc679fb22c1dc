#pragma once

#include <motes/effect_fields.hpp>
#include <motes/math.hpp>

#include <cstdint>
#include <optional>
#include <span>

// The forms of a value, and the ways between them.
namespace motes::editor {

enum class Form : std::uint8_t { constant, range, curve, expression, choice };

[[nodiscard]] Form form_of(const JsonValue& value);

/// The value in another form, as near to what it was as that allows.
[[nodiscard]] JsonValue in_form(const JsonValue& value, Form form, const FieldInfo& field);

/// A constant that any field of this description takes.
[[nodiscard]] JsonValue plain_constant(const FieldInfo& field);

/// Whether it is a number, or a list of numbers.
[[nodiscard]] bool is_plain(const JsonValue& value);

/// Whether a constant of this field is shown as a colour.
[[nodiscard]] bool is_color(const JsonValue& value, const FieldInfo& field);

/// The numbers of a constant, or of the middle of a range. None if it has any other form.
[[nodiscard]] std::vector<double> numbers_of(const JsonValue& value);

/// The numbers at a share of the way between two values. A colour may be given in one, three or
/// four.
[[nodiscard]] std::vector<double> numbers_between(const JsonValue& from, const JsonValue& to,
                                                  double share);

/// A number if there is one, or else a list.
[[nodiscard]] JsonValue from_numbers(std::span<const double> numbers);

[[nodiscard]] std::optional<Color> color_of(const JsonValue& value);

/// In hexadecimal, or as a list if it glows.
[[nodiscard]] JsonValue from_color(Color color);

/// What is typed into a number's field: a number, or arithmetic such as "3*2". After "*", "/", "+="
/// or "-=" it goes on from the number that is there.
Result<double> typed_number(std::string_view text, double present);

/// A number as its field shows it: with all its digits if it is whole, and otherwise at most seven.
[[nodiscard]] std::string shown_number(double number);

/// Rounded to the power of ten at or below `step`, so that it reads well in a file.
[[nodiscard]] double round_to_decimal(double number, double step);

} // namespace motes::editor
