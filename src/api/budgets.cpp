#include "api/budgets.hpp"

#include "world/catch_up.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

namespace motes::detail {
namespace {

/// An instance is looked for so often a second, and sleeps when that has failed as many times.
constexpr std::uint32_t looks_a_second = 4;

/// It sleeps a little farther out than it wakes, so that it does not do both in turn.
constexpr float sleep_margin = 1.05F;

constexpr auto identity_of = &std::pair<std::uint64_t, Budget>::first;

} // namespace

void Budgets::set(const EffectProgram& effect, const Budget& budget) {
    auto place = std::ranges::lower_bound(own_, effect.identity, {}, identity_of);
    if (place == own_.end() || place->first != effect.identity)
        place = own_.insert(place, {effect.identity, {}});
    place->second = budget;
    expect_work();
}

const Budget& Budgets::of(const EffectProgram& effect) const {
    const auto place = std::ranges::lower_bound(own_, effect.identity, {}, identity_of);
    return place != own_.end() && place->first == effect.identity ? place->second : common_;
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
    const Bounds& reach = instance.budget.reach;
    const Vec3 margin = (reach.max - reach.min) * 0.25F + Vec3{1, 1, 1} * pose.scale;
    const Bounds box{pose.position + reach.min - margin, pose.position + reach.max + margin};
    const auto sees = [&](const Frustum& viewer) {
        return !viewer.has_edges() || viewer.may_see(box);
    };
    return instance.drawing.visible && (viewers_.empty() || std::ranges::any_of(viewers_, sees));
}

// Its reach only grows, so an effect that is now small and now large wakes for the large.
void Budgets::look_for(InstanceState& instance) {
    BudgetState& state = instance.budget;
    if (!is_seen(instance)) {
        const Vec3 at = instance.motion->target.position;
        if (const std::optional<Bounds> box = measurer_.bounds(instance, 0))
            state.reach = joined(state.reach, {box->min - at, box->max - at});
    }
    state.unseen = is_seen(instance) ? 0 : std::min(state.unseen + 1, looks_a_second);
}

void Budgets::put_to_sleep(InstanceState& instance) {
    instance.asleep = true;
    instance.budget.ends_after = steps_to_end(instance, simulation_.context().step_rate);
    expect_work();
}

void Budgets::catch_up(InstanceState& instance) {
    if (!instance.asleep) return;
    behind_.assign(1, &instance);
    catch_up_after_sleep(behind_, simulation_);
    instance.budget.ends_after = 0; // The caller may change that.
}

void Budgets::review_waker(InstanceState& instance, const Budget& budget) {
    const Transform& pose = instance.motion->target;
    if (budget.full_detail_distance > 0 || instance.detail != instance.budget.given_detail)
        set_detail(instance);
    if (budget.sleep_unseen) {
        const auto period =
            static_cast<std::uint64_t>(simulation_.context().step_rate / looks_a_second) + 1;
        if ((simulation_.context().steps + instance.drawing.serial) % period == 0)
            look_for(instance);
    }
    const bool is_far = budget.sleep_distance > 0 &&
                        distance(pose.position) > budget.sleep_distance * pose.scale * sleep_margin;
    const bool is_unseen =
        budget.sleep_unseen && instance.budget.unseen == looks_a_second && !is_seen(instance);
    if ((is_far || is_unseen) && can_sleep(instance)) put_to_sleep(instance);
}

void Budgets::review_sleeper(InstanceState& instance, const Budget& budget) {
    BudgetState& state = instance.budget;
    const Transform& pose = instance.motion->target;
    const bool stays =
        state.is_put_to_sleep ||
        (budget.sleep_distance > 0 &&
         distance(pose.position) > budget.sleep_distance * pose.scale) ||
        (budget.sleep_unseen && state.unseen == looks_a_second && !is_seen(instance));
    if (stays && state.slept < state.ends_after) return;
    behind_.push_back(&instance);
    set_detail(instance);
    instance.asleep = stays && can_sleep(instance); // Its effect may have been edited.
    if (!instance.asleep) state.unseen = 0;
}

std::span<InstanceState* const> Budgets::review(bool is_step) {
    if (!has_work_ && viewers_.empty() && !common_.sleep_unseen && own_.empty()) return {};
    const Zone zone(simulation_.workers().profiler(), "motes::budgets");
    has_work_ = false;
    behind_.clear();
    instances_.for_each([&, table = static_cast<InstanceTable*>(nullptr),
                         budget = &std::as_const(common_)](InstanceState& it) mutable {
        if (std::exchange(table, it.table) != it.table) budget = &of(*it.effect);
        if (it.asleep) {
            review_sleeper(it, *budget);
        } else if (is_step) {
            review_waker(it, *budget);
        }
        has_work_ = has_work_ || it.asleep || !is_step;
    });
    caught_up_ = behind_;
    catch_up_after_sleep(behind_, simulation_);
    for (InstanceState* instance : caught_up_) {
        if (instance->asleep) put_to_sleep(*instance);
        if (!instance->asleep) instance->lag += std::exchange(instance->budget.slept, 0);
    }
    std::erase_if(caught_up_, [](const InstanceState* it) { return !it->is_over(); });
    return caught_up_;
}

} // namespace motes::detail
