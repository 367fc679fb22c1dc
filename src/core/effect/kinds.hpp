#pragma once

#include "core/effect/fault.hpp"
#include "core/effect/fields.hpp"

#include <span>
#include <string_view>

namespace motes::detail {

/// The shapes, the modules, the colliders or the layers of a catalog.
struct Family {
    std::string_view noun{};
    std::span<const Kind* const> kinds{};
    /// A field that all its kinds have, and that is no setting.
    const Field* common = nullptr;

    /// Null if there is none of this name.
    [[nodiscard]] const Kind* find(std::string_view type) const;

    /// The fault of a type that `find` does not know.
    [[nodiscard]] Fault unknown(std::string_view type) const;

    /// The fault of a name that `find_setting` does not know.
    [[nodiscard]] Fault unknown_setting(const Kind& kind, std::string_view name) const;
};

[[nodiscard]] inline Family shapes_of(const Catalog& catalog) {
    return {"shape", catalog.shapes};
}

[[nodiscard]] inline Family modules_of(const Catalog& catalog) {
    return {"module", catalog.modules, &fields::module_enabled};
}

[[nodiscard]] inline Family colliders_of(const Catalog& catalog) {
    return {"collider", catalog.colliders, &fields::collider_id};
}

[[nodiscard]] inline Family layers_of(const Catalog& catalog) {
    return {"layer", catalog.layers, &fields::module_enabled};
}

/// Null if the kind has no field of this name.
[[nodiscard]] const Field* find_setting(const Kind& kind, std::string_view name);

} // namespace motes::detail
