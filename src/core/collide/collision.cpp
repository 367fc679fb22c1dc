#include "core/collide/collision.hpp"

#include "core/collide/anchors.hpp"
#include "core/collide/clearance.hpp"
#include "core/geometry/pose.hpp"
#include "core/program/program.hpp"

#include <motes/limits.hpp>

#include <algorithm>

namespace motes::detail {
namespace {

bool is_sound(const SweepAnswer& answer) {
    return answer.hit && answer.fraction >= 0 && answer.fraction <= 1 && is_finite(answer.normal) &&
           is_finite(answer.velocity);
}

/// The longest side of the box round any of a few of the paths.
float largest_box(const SweptPaths& paths) {
    float largest = 0;
    for_each_chosen(paths.rows[0] & 0xffffU, [&](std::size_t i) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const float way =
                paths.in[swept_path::to + axis][i] - paths.in[swept_path::from + axis][i];
            largest = std::max(largest, std::abs(way) + 2 * paths.in[swept_path::reach][i]);
        }
    });
    return largest;
}

SweepRule rule_in(std::uint32_t round, Response response) {
    if (response != Response::bounce) return sweep_rule::by_centre;
    if (round == 0) return sweep_rule::settle;
    return round < last_round ? sweep_rule::keep_clear : sweep_rule::last_resort;
}

std::size_t batches_for(std::size_t paths) {
    return (paths + batch_size - 1) / batch_size;
}

} // namespace

void Collision::run(const SweptPaths& paths, Scene scene, const Sweeper& sweeper) {
    if (!legs_) legs_ = make_owned<Legs>();
    if (!trials_) trials_ = make_owned<Sweeps>();
    if (!candidates_) candidates_ = make_owned<Candidates>();
    impacts_.clear();
    for (const Placed& body : scene.own) scene.bends = scene.bends || body.motion.bend > 0;
    if (scene.meets_bvh()) {
        if (occupancy_.is_due(*scene.bvh, paths.count))
            occupancy_.build(*scene.bvh, scene.flat, largest_box(paths));
        scene.occupancy = occupancy_.cells(scene.flat);
    }
    set_bounding_slabs(scene, scratch_.bounding_slabs);
    const bool is_all_known = !sweeper && (scene.occupancy != nullptr || !scene.meets_bvh());
    if (is_all_known && paths.response != Response::stick) return sweep_near(paths, scene);
    for (std::size_t batch = 0; batch < batches_for(paths.count); ++batch)
        sweep_batch(paths, batch, scene, sweeper);
}

// Most paths are in empty space. The others are swept where they are if they are many, and
// otherwise as a list of their own.
void Collision::sweep_near(const SweptPaths& paths, const Scene& scene) {
    std::array<Chosen, chunk_size / batch_size> words{};
    const std::span near = std::span(words).first(batches_for(paths.count));
    kernels_->broad_phase(paths, scene, near.data());
    std::size_t count = 0;
    for (const Chosen word : near) count += static_cast<std::size_t>(std::popcount(word));
    if (count == 0) return kernels_->bypass(paths, 0, paths.count);
    if (3 * count + block_rows > paths.count) {
        for (std::size_t batch = 0; batch < near.size(); ++batch) {
            const std::size_t first = batch * batch_size;
            if (near[batch] != 0) {
                sweep_batch(paths, batch, scene, {});
            } else {
                kernels_->bypass(paths, first, std::min(first + batch_size, paths.count));
            }
        }
        return;
    }
    const SweptPaths& listed = candidates_->take(paths, near);
    kernels_->bypass(paths, 0, paths.count);
    for (std::size_t batch = 0; batch < batches_for(count); ++batch)
        sweep_batch(listed, batch, scene, {});
    candidates_->give_back(paths);
    for (Impact& impact : impacts_) impact.index = candidates_->index(impact.index);
}

void Collision::sweep_batch(const SweptPaths& paths, std::size_t batch, const Scene& scene,
                            const Sweeper& sweeper) {
    Legs& legs = *legs_;
    legs.first = batch * batch_size;
    legs.count = std::min(batch_size, paths.count - legs.first);
    legs.rows = paths.rows[batch];
    kernels_->start_legs(paths, legs);
    if (paths.response == Response::stick) carry_stuck(paths, scene, legs);
    sweep_rounds(paths, scene, sweeper);
    kernels_->finish_legs(paths, legs);
    if (paths.response == Response::stick) write_anchors(paths, legs);
}

void Collision::sweep_rounds(const SweptPaths& paths, const Scene& scene, const Sweeper& sweeper) {
    Sweeps& sweeps = legs_->sweeps;
    const Sweep sweep{*kernels_, scene, scratch_};
    const bool bounces = paths.response == Response::bounce;
    for (std::uint32_t round = 0; sweeps.active != 0; ++round) {
        sweeps.rule = rule_in(round, paths.response);
        sweep(sweeps);
        sweeps.held_back = 0;
        if (scene.bends && bounces) confirm_hits(sweeps, *trials_, sweep);
        if (sweeper) ask(sweeper, paths, scene, round);
        if (sweeps.hit == 0) return;
        lift_hits(sweeps, *trials_, sweep);
        kernels_->respond(paths, *legs_, bounces ? reaction_in(round) : Reaction::stop);
        note_impacts(paths, scene, round);
        if (paths.response == Response::stick) stick(paths, scene, *legs_);
    }
}

void Collision::ask(const Sweeper& sweeper, const SweptPaths& paths, const Scene& scene,
                    std::uint32_t round) {
    Sweeps& sweeps = legs_->sweeps;
    rays_.clear();
    Chosen asked = 0;
    for_each_chosen(sweeps.active, [&](std::size_t i) {
        // What the host finds does not crush a particle that has come to a stand.
        if (round > limits::bounces && sweeps.from.get(i) == sweeps.to.get(i)) return;
        asked |= Chosen{1} << i;
        rays_.push_back({sweeps.from.get(i), sweeps.to.get(i), sweeps.radius[i], scene.layers});
    });
    if (asked == 0) return;
    answers_.assign(rays_.size(), {});
    sweeper(rays_, answers_);

    std::size_t next = 0;
    for_each_chosen(asked, [&](std::size_t i) {
        const Ray& ray = rays_[next];
        SweepAnswer answer = answers_[next++];
        if (!is_sound(answer)) return;
        if (scene.flat) answer.normal.z = answer.velocity.z = 0;
        const Vec3 normal = direction_of(answer.normal);
        const bool is_beaten = (sweeps.hit >> i & 1U) != 0 && sweeps.order[i] <= answer.fraction;
        if (is_beaten || normal == Vec3{}) return;

        const Vec3 way = ray.to - ray.from;
        const float skin = (magnitude(ray.from) + magnitude(way) + 1) * skin_share;
        const float closing = -dot(way, normal);
        const float back = closing > 0 ? std::min(2 * skin / closing, answer.fraction) : 0;
        const float clear = closing * back;
        sweeps.hit |= Chosen{1} << i;
        sweeps.order[i] = answer.fraction;
        sweeps.body[i] = body_number::answered;
        sweeps.share[i] = answer.fraction - back;
        sweeps.skin[i] = skin;
        sweeps.held_back &= ~(Chosen{1} << i);
        sweeps.gap[i] = clear;
        sweeps.stretch[i] = 1;
        sweeps.bend[i] = 0;
        sweeps.cramped = (sweeps.cramped & ~(Chosen{1} << i)) | Chosen{clear < skin} << i;
        sweeps.place.set(i, ray.from + way * sweeps.share[i]);
        sweeps.point.set(i, ray.from + way * answer.fraction - normal * ray.radius);
        sweeps.normal.set(i, normal);
        sweeps.drift.set(i, answer.velocity * (paths.span * paths.step_seconds * paths.time_lapse));
        answered_ids_[i] = answer.body_id;
    });
}

void Collision::note_impacts(const SweptPaths& paths, const Scene& scene, std::uint32_t round) {
    const Legs& legs = *legs_;
    const Sweeps& sweeps = legs.sweeps;
    for_each_chosen(legs.struck, [&](std::size_t i) {
        const Placed* body = scene.find(sweeps.body[i]);
        const bool may_be_thin = body == nullptr || body->solid.is_bounded();
        impacts_.push_back({.index = static_cast<std::uint32_t>(legs.first + i),
                            .round = round,
                            .steps = paths.in[swept_path::steps][legs.first + i] - legs.steps[i],
                            .clearance = may_be_thin ? sweeps.skin[i] : 0,
                            .body_id = body != nullptr ? body->id : answered_ids_[i],
                            .point = sweeps.point.get(i),
                            .normal = sweeps.normal.get(i),
                            .velocity = legs.arrival.get(i)});
    });
}

} // namespace motes::detail
