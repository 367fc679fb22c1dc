#pragma once

#include "core/draw/draw_list_builder.hpp"
#include "core/draw/frustum.hpp"
#include "core/world/catch_up.hpp"

#include <motes/budget.hpp>

#include <map>

namespace motes::detail {

/// Applies the host's budgets: caps, detail by distance, and sleep. Its lengths are in metres.
class Budgets {
public:
    Budgets(const Budget& common, Instances& instances, Simulation& simulation,
            DrawListBuilder& measurer)
        : common_(common), instances_(instances), simulation_(simulation), measurer_(measurer) {
        cameras_.reserve(max_viewers);
        viewers_.reserve(max_viewers);
    }

    void set(const EffectProgram& effect, const Budget& budget);

    /// Gives an edit of an effect the budget that the effect has of its own, unless it has one.
    void carry_over(const EffectProgram& from, const EffectProgram& to) {
        if (&of(from) != &common_ && &of(to) == &common_) set(to, Budget(of(from)));
    }

    [[nodiscard]] const Budget& of(const EffectProgram& effect) const;

    /// These take no memory.
    void set_viewers(std::span<const Camera> cameras, DepthRange depth_range);
    void shift_viewers(Vec3 offset, DepthRange depth_range);
    [[nodiscard]] std::span<const Camera> viewers() const { return cameras_; }

    /// The instance of a full table that one of this priority, played here, replaces. Null if none.
    [[nodiscard]] InstanceState* replaced(InstanceTable& table, std::int32_t priority,
                                          Vec3 position) const;

    /// Sets its detail from the host's and from its distance.
    void set_detail(InstanceState& instance) const;

    /// Comes before each of the world's steps, and once in a frame that has none. It wakes those
    /// that are wanted, and before a step puts others to sleep. Returns those that are over.
    std::span<InstanceState* const> update(bool is_step);

    void put_to_sleep(InstanceState& instance);

    /// Brings one that is asleep to the present, and leaves it asleep.
    void catch_up(InstanceState& instance);

    /// Follows a change that may have left instances asleep or with less detail.
    void expect_work() { has_work_ = true; }

private:
    [[nodiscard]] float distance(Vec3 point) const;
    [[nodiscard]] bool is_seen(const InstanceState& instance) const;
    [[nodiscard]] bool is_check_due(const InstanceState& instance) const;
    void update_sleeper(InstanceState& instance, const Budget& budget, bool is_step);
    void update_awake(InstanceState& instance, const Budget& budget);
    void check_visibility(InstanceState& instance);

    Budget common_;
    /// By `EffectProgram::identity`.
    std::map<std::uint64_t, Budget, std::less<>,
             HeapAllocator<std::pair<const std::uint64_t, Budget>>>
        own_;
    Instances& instances_;
    Simulation& simulation_;
    DrawListBuilder& measurer_;
    Array<Camera> cameras_;
    Array<Frustum> viewers_;
    bool has_work_ = false;
    Array<InstanceState*> behind_;
    CatchUp catch_up_;
};

} // namespace motes::detail
