#pragma once

#include <motes/compiled_effect.hpp>
#include <motes/effect_text.hpp>
#include <motes/result.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The format of the effect file as data, for tools that make a control for each field. Its texts
// last as long as the program, and mark code with `backticks`.
namespace motes {

/// Describes one field of the effect file.
struct FieldInfo {
    /// What a file holds in a field. A tool should skip a kind that it does not know.
    enum class Kind : std::uint8_t {
        value,   ///< A constant, range, choice, curve or expression, of the given `parts`.
        number,  ///< A plain number.
        whole,   ///< A whole number.
        flag,    ///< True or false.
        word,    ///< One of `words`; or, if it has `fields`, an object of those.
        text,    ///< Any string.
        texture, ///< A string that names an image.
        mesh,    ///< A string that names a mesh.
        emitter, ///< The name of one of the effect's emitters.
        section, ///< An object of `fields`.
        list,    ///< A list of what `fields[0]` describes.
        map,     ///< An object with any names, whose values `fields[0]` describes.
        typed,   ///< One of the sections in `fields`: an object with its `type`, or just that name.
        file,    ///< A string that is the path of a vector field's file.
    };

    /// The type of a field of the kind `value`.
    enum class Parts : std::uint8_t {
        number,
        pair,
        vector, ///< Three numbers, or two in a 2D effect.
        color,
        tint, ///< A colour, or one number for red, green and blue alike.
        any,
    };

    Kind kind = Kind::section;
    Parts parts = Parts::number;
    std::string_view name{};
    std::string_view unit{};
    std::string_view help{};
    bool required = false;
    /// The least number, or the least length of a list or a map. It may be infinite.
    float min = 0;
    /// The greatest number, or the greatest length of a list or a map. It may be infinite.
    float max = 0;
    std::optional<JsonValue> initial{}; ///< The default, if a file can spell it.
    std::vector<std::string_view> words{};
    std::vector<FieldInfo> fields{};
    std::string_view group{}; ///< The field's heading within its section. Main fields have none.
    /// What the time of a curve is here, from 0 to 1: "life", "duration", "brightness" and so on.
    /// Empty where a curve needs an `over`.
    std::string_view curve_axis{};
    std::vector<std::string_view> suggestions{}; ///< Expressions or names that suit the field.
    std::uint8_t bits = 0;                       ///< If the number is a set of bits, how many.

    /// The member of `fields` that has this name, or null.
    [[nodiscard]] const FieldInfo* find(std::string_view field) const;
};

/// The section that is a whole effect, with every shape, module and collider of this library.
[[nodiscard]] FieldInfo effect_fields();

/// How a field depends on the others of its emitter.
struct FieldState {
    std::string path{}; ///< Such as "emitters[0].start.life".
    /// If the field has no effect now, what it needs, such as "the type 'trail'". The same then
    /// holds for every field inside it.
    std::string_view needs{};
    std::optional<JsonValue> initial{}; ///< A default that replaces `FieldInfo::initial`.
};

/// The fields of one entry of `emitters` that do nothing, or that have a default of their own
/// there. Empty if there is no such entry.
[[nodiscard]] std::vector<FieldState> field_states(const CompiledEffect& effect,
                                                   std::size_t emitter);

/// A variable or a function that expressions can use.
struct ExpressionTerm {
    std::string_view usage{}; ///< Such as "age" or "mix(a, b, t)".
    std::string_view help{};
};

/// The variables that expressions can use, and then the functions.
[[nodiscard]] std::vector<ExpressionTerm> expression_terms();

/// What the expressions of a `material` can use besides `expression_terms`.
[[nodiscard]] std::vector<ExpressionTerm> pixel_terms();

/// The value of an expression that reads no variable, such as "3 * sqrt(2)".
Result<float> evaluate_number(std::string_view expression);

} // namespace motes
