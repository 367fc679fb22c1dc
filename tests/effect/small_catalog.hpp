#pragma once

#include "core/effect/field.hpp"

#include <array>

/// A catalog with a field of each type, so that the format is tested apart from the compiler.
namespace motes::test::small {

using detail::Field;
using detail::FieldType;
using detail::Kind;

inline constexpr Field radius{.name = "radius", .initial = {1}, .min = 0};
inline constexpr Field surface{.name = "surface", .type = FieldType::flag};
inline constexpr std::array ball_fields{&radius, &surface};
inline constexpr Kind point{.name = "point"};
inline constexpr Kind ball{.name = "ball", .fields = ball_fields};

inline constexpr std::array<std::string_view, 2> anchors{"instance", "world"};
inline constexpr Field force{.name = "force", .type = FieldType::vector};
inline constexpr Field anchor{.name = "anchor", .type = FieldType::word, .words = anchors};
inline constexpr std::array push_fields{&force, &anchor};
inline constexpr Kind push{.name = "push", .fields = push_fields};

inline constexpr Field attribute{.name = "attribute", .type = FieldType::name, .required = true};
inline constexpr Field value{.name = "value", .type = FieldType::any};
inline constexpr std::array set_fields{&attribute, &value};
inline constexpr Kind set{.name = "set", .fields = set_fields};

inline constexpr Kind collide{.name = "collide"};

inline constexpr std::array shapes{&point, &ball};
inline constexpr std::array modules{&push, &set, &collide};
inline constexpr std::array colliders{&ball};
inline constexpr detail::Catalog catalog{
    .shapes = shapes, .modules = modules, .colliders = colliders};

} // namespace motes::test::small
