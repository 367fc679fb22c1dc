#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

namespace motes::detail {

enum class FieldType : std::uint8_t {
    number, ///< A value of one part.
    pair,   ///< A value of two parts.
    vector, ///< A value of three parts, or of two in a 2D effect.
    color,  ///< A value of three or four parts.
    tint,   ///< A colour, or one number for red, green and blue alike.
    any,    ///< A value of any size.
    flag,   ///< True or false; in a `Value`, the number 1 or 0.
    word,   ///< One of `Field::words`; in a `Value`, text.
    name,   ///< Any text.
};

inline constexpr float unbounded = std::numeric_limits<float>::infinity();

/// The `Field::curve_axis` where a curve needs an `over`.
inline constexpr std::string_view no_axis = "none";

/// Text that only tools show. The web's core module is built without it.
#ifdef MOTES_NO_HELP
struct HelpText : std::string_view {
    constexpr HelpText() = default;
    constexpr HelpText(const auto& /*text*/) {}
};
#else
using HelpText = std::string_view;
#endif

struct Condition;

/// The one description of a field. It drives reading, writing, validation, the schema and the
/// reference page.
struct Field {
    std::string_view name{};
    FieldType type = FieldType::number;
    /// The default of a shape's or a module's setting; for a word it is the first of `words`.
    /// A field of one of the public structs has its default there instead.
    std::array<float, 3> initial{};
    std::string_view formula{}; ///< An expression that is the default in its place.
    bool required = false;
    /// A constant outside this range is an error; a computed value is clamped to it. For a list or
    /// a map, this is the range of its length.
    float min = -unbounded;
    float max = unbounded;
    std::span<const std::string_view> words{};
    HelpText unit{};
    HelpText help{};
    /// The heading that tools put it under, in its section. The main fields have none.
    HelpText group{};
    const Condition* when = nullptr; ///< With none, it always applies.
    /// What the time of its curves is, if not the particle's life. A section's is its fields' too.
    std::string_view curve_axis{};
    std::span<const std::string_view> suggestions{}; ///< Expressions or names that suit it.
    std::uint8_t bits = 0;                           ///< If the number is a set of bits, how many.
};

/// A type of shape, module or collider, as files see it.
struct Kind {
    std::string_view name{};
    HelpText help{};
    std::span<const Field* const> fields{};
};

/// A name that expressions can use, for the reference page.
struct Term {
    std::string_view usage{}; ///< Such as "age" or "mix(a, b, t)".
    HelpText help{};
};

/// All that an effect may name beyond its fixed structs. The layers above fill it in.
struct Catalog {
    std::span<const Kind* const> shapes{};
    std::span<const Kind* const> modules{};
    std::span<const Term> variables{};
    std::span<const Term> functions{};
    std::span<const Kind* const> colliders{};
    std::span<const Kind* const> layers{}; ///< Of materials.
    std::span<const Term> pixel_terms{};   ///< What only a material can read.
};

} // namespace motes::detail
