#include "core/api/budgets.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace motes::detail {
namespace {

/// An instance is looked for so often a second, and sleeps when that has failed as many times.
constexpr std::uint32_t checks_a_second = 4;

/// It sleeps a little farther out than it wakes, so that it does not do both in turn.
constexpr float sleep_margin = 1.05F;

} // namespace

void Budgets::set(const EffectProgram& effect, const Budget& budget) {
    own_.insert_or_assign(effect.identity, budget);
    expect_work();
}

const Budget& Budgets::of(const EffectProgram& effect) const {
    const auto place = own_.find(effect.identity);
    return place != own_.end() ? place->second : common_;
}

void Budgets::set_viewers(std::span<const Camera> cameras, DepthRange depth_range) {
    cameras_.assign(cameras.begin(), cameras.end());
    viewers_.clear();
    for (const Camera& camera : cameras_) viewers_.emplace_back(camera, depth_range);
    expect_work();
}

void Budgets::shift_viewers(Vec3 offset, DepthRange depth_range) {
    for (std::size_t i = 0; i < cameras_.size(); ++i) {
        Mat4& view = cameras_[i].view;
        if (!viewers_[i].has_edges()) continue;
        for (std::size_t row = 0; row < 3; ++row)
            view[12 + row] -= dot({view[row], view[4 + row], view[8 + row]}, offset);
        viewers_[i] = Frustum(cameras_[i], depth_range);
    }
}

float Budgets::distance(Vec3 point) const {
    float nearest = viewers_.empty() ? 0 : std::numeric_limits<float>::max();
    for (const Frustum& viewer : viewers_) nearest = std::min(nearest, viewer.distance(point));
    return nearest;
}

InstanceState* Budgets::replaced(InstanceTable& table, std::int32_t priority, Vec3 position) const {
    const AtCap rule = of(*table.effect()).at_cap;
    const auto nearness = [&](Vec3 point) {
        return rule == AtCap::replace_farthest ? -distance(point) : 0;
    };
    InstanceState* least = nullptr;
    std::tuple worth(priority, nearness(position), ~std::uint64_t{0});
    for (InstanceState& it : table.rows()) {
        if (it.effect == nullptr || rule == AtCap::refuse) continue;
        const std::tuple own(it.budget.priority, nearness(it.motion->target.position),
                             it.drawing.serial);
        if (own < worth) std::tie(least, worth) = std::pair(&it, own);
    }
    return least;
}

void Budgets::set_detail(InstanceState& instance) const {
    const Transform& pose = instance.motion->target;
    const float full = of(*instance.effect).full_detail_distance * pose.scale;
    instance.detail = instance.budget.given_detail *
                      (full > 0 ? std::min(1.0F, full / distance(pose.position)) : 1);
}

bool Budgets::is_seen(const InstanceState& instance) const {
    const Transform& pose = instance.motion->target;
    const Vec3 reach = Vec3{1, 1, 1} * ((instance.budget.reach * 1.25F + 1) * pose.scale);
    const Bounds box{pose.position - reach, pose.position + reach};
    const auto sees = [&](const Frustum& viewer) {
        return !viewer.has_edges() || viewer.may_see(box);
    };
    return instance.drawing.visible && (viewers_.empty() || std::ranges::any_of(viewers_, sees));
}

/// Whether this is one of the few steps of a second in which the instance is looked after.
bool Budgets::is_check_due(const InstanceState& instance) const {
    const auto period =
        static_cast<std::uint32_t>(simulation_.context().step_rate / checks_a_second) + 1;
    return static_cast<std::uint32_t>(simulation_.context().steps + instance.drawing.serial) %
               period ==
           0;
}

// Its reach is the same in all directions and only grows. So it wakes however it is turned, and if
// it is now small and now large, it wakes for the large.
void Budgets::check_visibility(InstanceState& instance) {
    BudgetState& state = instance.budget;
    const Transform& pose = instance.motion->target;
    const std::optional<Bounds> box =
        is_seen(instance) ? std::nullopt : measurer_.bounds(instance, 0);
    if (box) {
        const Vec3 corner =
            absolute((box->min + box->max) * 0.5F - pose.position) + (box->max - box->min) * 0.5F;
        state.reach = std::max(state.reach, std::sqrt(dot(corner, corner)) / pose.scale);
    }
    state.unseen = is_seen(instance) ? 0 : std::min(state.unseen + 1, checks_a_second);
}

void Budgets::put_to_sleep(InstanceState& instance) {
    instance.asleep = true;
    instance.budget.ends_after = steps_to_end(instance, simulation_.context().step_rate);
    expect_work();
}

void Budgets::catch_up(InstanceState& instance) {
    if (!instance.asleep) return;
    InstanceState* const only = &instance;
    catch_up_.run({&only, 1}, simulation_);
    instance.budget.ends_after = 0; // The caller may change that.
}

void Budgets::update_awake(InstanceState& instance, const Budget& budget) {
    const Transform& pose = instance.motion->target;
    if (budget.full_detail_distance > 0 || instance.detail != instance.budget.given_detail)
        set_detail(instance);
    if (budget.sleep_unseen && is_check_due(instance)) check_visibility(instance);
    const bool is_far = budget.sleep_distance > 0 &&
                        distance(pose.position) > budget.sleep_distance * pose.scale * sleep_margin;
    const bool is_unseen =
        budget.sleep_unseen && instance.budget.unseen == checks_a_second && !is_seen(instance);
    if ((is_far || is_unseen) && can_sleep(instance)) put_to_sleep(instance);
}

void Budgets::update_sleeper(InstanceState& instance, const Budget& budget, bool is_step) {
    BudgetState& state = instance.budget;
    const Transform& pose = instance.motion->target;
    const bool stays =
        state.is_put_to_sleep ||
        (budget.sleep_distance > 0 &&
         distance(pose.position) > budget.sleep_distance * pose.scale) ||
        (budget.sleep_unseen && state.unseen == checks_a_second && !is_seen(instance));
    if (stays && state.slept < state.ends_after) {
        if (is_step && is_check_due(instance)) expire(instance, simulation_);
        return;
    }
    behind_.push_back(&instance);
    set_detail(instance);
    instance.asleep = stays && can_sleep(instance); // Its effect may have been edited.
    if (!instance.asleep) state.unseen = 0;
}

std::span<InstanceState* const> Budgets::update(bool is_step) {
    if (!has_work_ && viewers_.empty() && !common_.sleep_unseen && own_.empty()) return {};
    const Zone zone(simulation_.workers().profiler(), "motes::budgets");
    has_work_ = false;
    behind_.clear();
    instances_.for_each([&, table = static_cast<InstanceTable*>(nullptr),
                         budget = &std::as_const(common_)](InstanceState& it) mutable {
        if (std::exchange(table, it.table) != it.table) budget = &of(*it.effect);
        if (it.asleep) {
            update_sleeper(it, *budget, is_step);
        } else if (is_step) {
            update_awake(it, *budget);
        }
        has_work_ = has_work_ || it.asleep || !is_step;
    });
    catch_up_.run(behind_, simulation_);
    for (InstanceState* instance : behind_) {
        if (instance->asleep) put_to_sleep(*instance);
        if (!instance->asleep) instance->lag += std::exchange(instance->budget.slept, 0);
    }
    std::erase_if(behind_, [](const InstanceState* it) { return !it->is_over(); });
    return behind_;
}

} // namespace motes::detail
