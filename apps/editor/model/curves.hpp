#pragma once

#include <motes/effect_fields.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

// A curve as its file has it: what it comes to, and edits of its keys.
namespace motes::editor {

/// The sides of a key, on which the curve arrives and leaves.
enum class Side : std::uint8_t { in, out };

[[nodiscard]] std::string_view name_of(Side side);

/// The numbers of a curve at a time, by its eases and tangents, and before its field's range clamps
/// them. None if a key there has none.
[[nodiscard]] std::vector<double> curve_at(const JsonValue& curve, double time);

/// The curve's slope on one side of a key, for each of its numbers.
[[nodiscard]] std::vector<double> slope_at(const JsonValue& curve, std::size_t key, Side side);

[[nodiscard]] bool has_tangents(const JsonValue& key);

/// Gives a key the tangents that the curve has there now, in place of any ease.
void give_tangents(JsonValue& curve, std::size_t key);

/// Gives a key an ease in place of any tangents; with an empty name, the curve's own.
void give_ease(JsonValue& key, std::string_view name);

/// Adds a key that lies on the curve, and returns its index. Between tangents it has the curve's
/// slope, and otherwise the ease of the key before it.
std::size_t add_key(JsonValue& curve, double time, const FieldInfo& field);

} // namespace motes::editor
