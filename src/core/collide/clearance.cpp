#include "core/collide/clearance.hpp"

#include "core/geometry/pose.hpp"

namespace motes::detail {
namespace {

float time_of_hit(const Sweeps& sweeps, std::size_t i) {
    return sweeps.start[i] + (sweeps.end[i] - sweeps.start[i]) * sweeps.share[i];
}

/// Sets a trial that ends at the time of a ball's hit.
void set_trial(Sweeps& trials, const Sweeps& sweeps, std::size_t i, Vec3 from, float start,
               Vec3 to) {
    trials.from.set(i, from);
    trials.to.set(i, to);
    trials.start[i] = start;
    trials.end[i] = time_of_hit(sweeps, i);
    trials.radius[i] = sweeps.radius[i];
    trials.carried_bend[i] = sweeps.carried_bend[i];
    trials.sag[i] = sweeps.sag[i];
}

/// Returns those that meet something.
Chosen blocked(Sweeps& trials, Chosen chosen, const Sweep& sweep) {
    if (chosen == 0) return 0;
    trials.active = chosen;
    trials.rule = sweep_rule::check;
    sweep(trials);
    return trials.hit;
}

} // namespace

void confirm_hits(Sweeps& sweeps, Chosen chosen, Sweeps& trials, const Sweep& sweep) {
    Chosen under_way = 0;
    for_each_chosen(sweeps.hit & chosen, [&](std::size_t i) {
        if (sweeps.share[i] <= 0) return;
        under_way |= Chosen{1} << i;
        set_trial(trials, sweeps, i, sweeps.from.get(i), sweeps.start[i], sweeps.place.get(i));
    });
    sweeps.held_back = blocked(trials, under_way, sweep);
}

void lift_hits(Sweeps& sweeps, Sweeps& trials, const Sweep& sweep) {
    const Chosen cramped = sweeps.hit & sweeps.cramped & ~sweeps.held_back;
    for_each_chosen(cramped, [&](std::size_t i) {
        const Vec3 place = sweeps.place.get(i);
        const Vec3 lift = sweeps.normal.get(i) * (sweeps.skin[i] * resting_skins - sweeps.gap[i]);
        set_trial(trials, sweeps, i, place, time_of_hit(sweeps, i), place + lift);
    });
    for_each_chosen(cramped & ~blocked(trials, cramped, sweep), [&](std::size_t i) {
        sweeps.place.set(i, trials.to.get(i));
        sweeps.gap[i] = sweeps.skin[i] * resting_skins;
    });
}

} // namespace motes::detail
