#pragma once

#include "core/effect/field.hpp"
#include "core/effect/layout.hpp"
#include "core/effect/members.hpp"
#include "core/effect/write_value.hpp"

#include <optional>

// Defaults as a file would give them, for the schema and the reference page. There is none for a
// field that is required, optional or a section.
namespace motes::detail {

/// For a setting of a shape or a module.
[[nodiscard]] std::optional<Json> default_json(const Field& field);

/// For a member of a struct, which holds `initial` by default.
template <class Held>
[[nodiscard]] std::optional<Json> default_json(const Field& field, const Held& initial) {
    if (field.required) return std::nullopt;
    if constexpr (std::is_same_v<Held, Value>) {
        if (initial.is_set()) return write(initial, field);
    } else if constexpr (std::is_same_v<Held, std::string>) {
        if (!initial.empty()) return write(initial, field);
    } else if constexpr (std::is_same_v<Held, Shape>) {
        return Json::string(initial.type);
    } else if constexpr (std::is_same_v<Held, Blend>) {
        return Json::string(*blend_name(initial));
    } else if constexpr (std::is_scalar_v<Held>) {
        return write(initial, field);
    }
    return std::nullopt;
}

} // namespace motes::detail
