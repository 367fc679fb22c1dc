#pragma once

#include "model/curves.hpp"

#include <string>

// The keys of a curve as points to drag, and whole curves to start from.
namespace motes::editor {

/// One number of a key: a part of a vector, or an end of a range.
struct KeyDot {
    std::string path{}; ///< From the key's value.
    std::size_t part = 0;
    double number = 0;
};

[[nodiscard]] std::vector<JsonValue>& keys_of(JsonValue& curve);
[[nodiscard]] const std::vector<JsonValue>& keys_of(const JsonValue& curve);
[[nodiscard]] double time_of(const JsonValue& key);

/// None for a key whose value is computed.
[[nodiscard]] std::vector<KeyDot> dots_of(const JsonValue& key);

/// Whether its keys are colours.
[[nodiscard]] bool is_gradient(const JsonValue& curve, const FieldInfo& field);

/// The curve through one end of each key that is a range: "min" or "max".
[[nodiscard]] JsonValue edge_of(JsonValue curve, std::string_view end);

/// The time stays between those of its neighbours.
void set_key_time(JsonValue& curve, std::size_t key, double time);

/// Gives the key tangents if it has none. The slope is of one part, on one side or on both.
void set_slope(JsonValue& curve, std::size_t key, std::optional<Side> side, std::size_t part,
               double slope);

/// False if it is the only one.
bool remove_key(JsonValue& curve, std::size_t key);

struct CurvePreset {
    std::string_view name;
    JsonValue curve;
};

/// Shapes between 0 and about 1, and gradients.
[[nodiscard]] const std::vector<CurvePreset>& curve_presets();
[[nodiscard]] const std::vector<CurvePreset>& gradient_presets();

/// The value as a curve with the keys of another. A shape is made as high as the value is now. It
/// keeps what it runs `over`.
[[nodiscard]] JsonValue with_preset(const JsonValue& value, const JsonValue& preset,
                                    const FieldInfo& field);

/// The paths of the curves within a path that are not gradients.
[[nodiscard]] std::vector<std::string> curves_within(const EffectText& text, std::string_view path);

} // namespace motes::editor
