#pragma once

#include <motes/math.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace motes {

/// How a curve passes from each key to the next.
enum class Ease : std::uint8_t {
    linear,
    smooth, ///< Slow at both keys.
    step,   ///< Holds a key until the next one.
    in,     ///< Slow at first.
    out,    ///< Slow at last.
};

/// How a curve passes through one key, in place of the curve's own ease: by an ease, or by
/// tangents.
///
/// A tangent is a slope for each unit of the curve's time, of a cubic Hermite spline. It is empty,
/// one number, or a number for each part of the key.
struct KeyShape {
    std::optional<Ease> ease{}; ///< From this key to the next.
    std::vector<float> in{};    ///< The tangent with which the curve arrives.
    std::vector<float> out{};   ///< The tangent with which the curve leaves.

    bool operator==(const KeyShape&) const = default;
};

/// The value of a field that can vary. It has the forms of the effect file, and they nest:
///
///     Value speed = Value::range(2, 4);
///     Value force = {0, "sin(age * 6)", 0};
///     Value color = Value::curve({{0, "#ffe9a0"}, {1, "#ff300000"}});
///     Value pop = Value::curve({{0, 0}, {1, 1}}).with_key(0, {.out = {4}});
struct Value {
    enum class Form : std::uint8_t {
        unset,  ///< Not given.
        number, ///< `number`. A switch is 0 or 1.
        vector, ///< Two to four `parts`. A colour has four.
        text,   ///< `text`: an expression, or a word for a field that takes one.
        range,  ///< Uniform between `parts[0]` and `parts[1]`.
        choice, ///< One of `parts`.
        curve,  ///< `parts[i]` at `times[i]`, joined by `ease`, over the expression `text` if any.
    };

    Form form = Form::unset;
    Ease ease = Ease::linear;
    float number = 0;
    std::string text{};
    std::vector<Value> parts{};
    std::vector<float> times{};
    /// The shapes of a curve's first keys. Later keys have none.
    std::vector<KeyShape> key_shapes{};

    Value() = default;

    template <class Number>
        requires std::is_arithmetic_v<Number>
    Value(Number constant) : form(Form::number), number(static_cast<float>(constant)) {}

    /// A colour if the text is one that `parse_color` reads; otherwise an expression or a word.
    Value(std::string source);
    Value(const char* source) : Value(std::string(source)) {}

    Value(Vec3 constant);
    Value(Color constant);
    Value(Value x, Value y);
    Value(Value x, Value y, Value z);
    Value(Value r, Value g, Value b, Value a);

    /// A uniform random value, drawn once for a particle. A vector's parts are drawn apart; a
    /// colour takes one draw.
    [[nodiscard]] static Value range(Value min, Value max);

    /// One of the options, each as likely, drawn once for a particle.
    [[nodiscard]] static Value choose(std::vector<Value> options);

    /// A curve through keys, which are in order of time. With no `over`, time runs from 0 to 1 over
    /// the particle's life, or in `Emit` and `Start` over the emitter's duration.
    [[nodiscard]] static Value curve(std::vector<std::pair<float, Value>> keys,
                                     Ease ease = Ease::linear, std::string over = {});

    /// A copy of this curve, with an ease or tangents for the key of this index.
    [[nodiscard]] Value with_key(std::size_t key, KeyShape shape) const;

    /// The ease and the tangents of the key of this index. Empty for a key that has none.
    [[nodiscard]] KeyShape key_shape(std::size_t key) const;

    /// Whether any key in the value has a tangent, by which a curve may leave the range of its
    /// keys.
    [[nodiscard]] bool has_tangents() const;

    [[nodiscard]] bool is_set() const { return form != Form::unset; }

    bool operator==(const Value& other) const;
};

/// Reads "#f80", "#f808", "#ff8800" or "#ff880080"; nothing for any other text.
[[nodiscard]] std::optional<Color> parse_color(std::string_view text);

/// A value with a name: a parameter, a custom attribute, or a setting of a shape or a module.
struct NamedValue {
    std::string name{};
    Value value{};

    bool operator==(const NamedValue&) const = default;
};

} // namespace motes
