#pragma once

#include "core/world/instance.hpp"

#include <cmath>

namespace motes::detail {

/// Writes or reads an instance's `DrawSettings` and `BudgetState`, which version 1 lacks.
template <class Io, class AnyInstance>
void transfer_settings(Io& io, AnyInstance& it) {
    auto& budget = it.budget;
    if (io.version() < 2) {
        if constexpr (!std::is_const_v<AnyInstance>) budget.given_detail = it.detail;
        return;
    }
    auto& drawing = it.drawing;
    io(drawing.camera_mask, drawing.layer, drawing.sort_key, drawing.visible, drawing.serial);
    io(it.emitting, it.asleep, budget.priority, budget.given_detail, budget.prewarms,
       budget.is_put_to_sleep, budget.unseen);
    io(budget.slept, budget.ends_after, budget.reach);
}

[[nodiscard]] inline bool has_sound_settings(const InstanceState& it, double max_steps) {
    const BudgetState& budget = it.budget;
    return std::isfinite(it.drawing.sort_key) && budget.given_detail >= 0 &&
           budget.given_detail <= 1 && budget.slept >= 0 && budget.slept < max_steps &&
           !(it.asleep && it.backend == Backend::gpu);
}

} // namespace motes::detail
