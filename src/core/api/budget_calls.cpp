#include "core/api/state.hpp"
#include "core/world/catch_up.hpp"

#include <algorithm>
#include <cmath>

// The calls by which the host says what matters, and learns what things cost.
namespace motes {

using detail::InstanceState;

std::optional<Budget> World::State::checked(Budget budget, const detail::Mapping& in) {
    for (float* distance : {&budget.full_detail_distance, &budget.sleep_distance}) {
        if (!(*distance >= 0)) return std::nullopt;
        *distance = std::isinf(*distance) ? 0 : in.length(*distance);
    }
    return budget.at_cap <= AtCap::refuse ? std::optional(budget) : std::nullopt;
}

bool World::set_budget(const CompiledEffect& effect, const Budget& budget) {
    const auto call = state_->enter();
    const auto& program = detail::EffectProgram::of(effect);
    const std::optional<Budget> inner = State::checked(budget, state_->conventions.in);
    if (state_->busy || !program || !inner) return false;
    state_->budgets.set(*program, *inner);
    return true;
}

bool World::set_viewers(std::span<const Camera> viewers) {
    const auto call = state_->enter();
    std::array<Camera, detail::max_viewers> inner;
    if (state_->busy || viewers.size() > inner.size()) return false;
    for (std::size_t i = 0; i < viewers.size(); ++i) {
        inner[i] = state_->conventions.camera(viewers[i]);
        if (!detail::has_finite_matrices(inner[i])) return false;
    }
    state_->budgets.set_viewers(std::span(inner).first(viewers.size()),
                                state_->settings.depth_range);
    return true;
}

bool World::set_priority(Instance instance, std::int32_t priority) {
    InstanceState* found = state_->find(instance);
    if (found == nullptr) return false;
    found->budget.priority = priority;
    state_->simulation.use_priorities(state_->instances);
    return true;
}

bool World::set_detail(Instance instance, float detail) {
    const auto call = state_->enter();
    InstanceState* found = state_->find(instance);
    if (found == nullptr || !(detail >= 0 && detail <= 1)) return false;
    found->budget.given_detail = detail;
    state_->budgets.set_detail(*found);
    return true;
}

bool World::set_detail(float detail) {
    if (state_->busy || !(detail >= 0 && detail <= 1)) return false;
    state_->simulation.context().detail = detail;
    return true;
}

bool World::set_asleep(Instance instance, bool asleep) {
    const auto call = state_->enter();
    InstanceState* found = state_->find(instance);
    if (found == nullptr || (asleep && !detail::can_sleep(*found))) return false;
    found->budget.is_put_to_sleep = asleep;
    if (asleep && !found->asleep) state_->budgets.put_to_sleep(*found);
    return true;
}

bool World::set_measuring(bool measures) {
    if (!state_->busy) state_->simulation.workers().set_measuring(measures);
    return !state_->busy;
}

void World::take_costs(std::vector<EffectCost>& costs) {
    costs.clear();
    if (state_->busy) return;
    state_->instances.for_each_table([&](detail::InstanceTable& table) {
        if (table.playing() == 0 && table.times.step == 0 && table.times.draw == 0) return;
        EffectCost& cost = costs.emplace_back(
            EffectCost{detail::EffectProgram::share(table.effect()), table.playing()});
        cost.step_seconds = static_cast<double>(table.times.step.exchange(0)) * 1e-9;
        cost.draw_seconds = static_cast<double>(table.times.draw.exchange(0)) * 1e-9;
        for (const InstanceState& instance : table.rows()) {
            if (instance.effect == nullptr) continue;
            cost.asleep += instance.asleep ? 1 : 0;
            cost.particles += counts_of(instance).live;
            for (const detail::EmitterState& emitter : instance.emitters)
                cost.particle_bytes += emitter.list.bytes();
        }
    });
    std::ranges::sort(costs, std::greater(), [](const EffectCost& it) {
        return std::pair(it.step_seconds + it.draw_seconds, it.particles);
    });
}

} // namespace motes
