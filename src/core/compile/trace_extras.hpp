#pragma once

#include "core/compile/trace_look.hpp"

#include <memory>
#include <span>
#include <vector>

// The attributes that follow a record: see `Extras`.
namespace motes::detail {

/// Lists them. The attributes are those of any particle, and their trace takes any fault.
[[nodiscard]] std::shared_ptr<const Extras>
plan_extras(RenderAttributes& attributes, const Style& style,
            std::shared_ptr<const TracedMaterial> material, bool with_motion);

/// A particle's values, but for its previous position.
[[nodiscard]] std::vector<Real> trace_extra_values(RenderAttributes& attributes,
                                                   const Extras& extras);

/// What a strip adds at one of its points.
struct StripPoint {
    std::array<Real, 4> color{1.0F, 1.0F, 1.0F, 1.0F};
    Real along{};
};

[[nodiscard]] std::vector<Real> extra_words(const Extras& extras, std::span<const Real> values,
                                            Real additive, const Blend& blend,
                                            const StripPoint& point = {});

} // namespace motes::detail
