#include "collide/collision.hpp"

#include "collide/anchors.hpp"
#include "geometry/pose.hpp"

#include <motes/limits.hpp>

#include <algorithm>

namespace motes::detail {
namespace {

bool is_sound(const SweepAnswer& answer) {
    return answer.hit && answer.fraction >= 0 && answer.fraction <= 1 && is_finite(answer.normal) &&
           is_finite(answer.velocity);
}

/// The longest side of the box round any of a few of the paths.
float largest_box(const Sweeps& sweeps) {
    float largest = 0;
    for_each_chosen(sweeps.active & 0xffffU, [&](std::size_t i) {
        const Vec3 way = sweeps.to.get(i) - sweeps.from.get(i);
        largest = std::max(largest, magnitude(way) + 2 * sweeps.radius[i]);
    });
    return largest;
}

} // namespace

void Collision::run(const Flights& flights, Scene scene, const Sweeper& sweeper) {
    if (!legs_) legs_ = std::make_unique<Legs>();
    impacts_.clear();
    Legs& legs = *legs_;
    for (legs.first = 0; legs.first < flights.count; legs.first += batch_size) {
        legs.count = std::min(batch_size, flights.count - legs.first);
        kernels_->launch(flights, legs);
        if (legs.first == 0 && !scene.tree->empty()) {
            scene.sieve =
                sieve_.offer(*scene.tree, scene.flat, flights.count, largest_box(legs.sweeps));
        }
        if (flights.response == Response::stick) carry_stuck(flights, scene, legs);
        fly(flights, scene, sweeper);
        kernels_->land(flights, legs);
    }
}

void Collision::fly(const Flights& flights, const Scene& scene, const Sweeper& sweeper) {
    Sweeps& sweeps = legs_->sweeps;
    sweeps.by_centre = flights.response != Response::bounce;
    for (std::uint32_t round = 0; sweeps.active != 0; ++round) {
        sweeps.settles = round == 0 && flights.response == Response::bounce;
        kernels_->sweep(sweeps, scene, scratch_);
        if (sweeper) ask(sweeper, flights, scene);
        if (sweeps.hit == 0) return;
        kernels_->respond(flights, *legs_, round == limits::bounces);
        note_impacts(flights, scene, round);
        if (flights.response == Response::stick) stick(flights, scene, *legs_);
    }
}

void Collision::ask(const Sweeper& sweeper, const Flights& flights, const Scene& scene) {
    Sweeps& sweeps = legs_->sweeps;
    rays_.clear();
    for_each_chosen(sweeps.active, [&](std::size_t i) {
        rays_.push_back({sweeps.from.get(i), sweeps.to.get(i), sweeps.radius[i], scene.layers});
    });
    answers_.assign(rays_.size(), {});
    sweeper(rays_, answers_);

    std::size_t next = 0;
    for_each_chosen(sweeps.active, [&](std::size_t i) {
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
        sweeps.place.set(i, ray.from + way * sweeps.share[i] +
                                normal * (clear < skin ? 2 * skin - clear : 0));
        sweeps.point.set(i, ray.from + way * answer.fraction - normal * ray.radius);
        sweeps.normal.set(i, normal);
        sweeps.drift.set(i, answer.velocity * (flights.span * flights.step_seconds));
        answered_ids_[i] = answer.body_id;
    });
}

void Collision::note_impacts(const Flights& flights, const Scene& scene, std::uint32_t round) {
    const Legs& legs = *legs_;
    const Sweeps& sweeps = legs.sweeps;
    for_each_chosen(legs.struck, [&](std::size_t i) {
        const Placed* body = scene.find(sweeps.body[i]);
        const bool may_be_thin = body == nullptr || body->solid.is_bounded();
        impacts_.push_back({.index = static_cast<std::uint32_t>(legs.first + i),
                            .round = round,
                            .steps = flights.in[flight::steps][legs.first + i] - legs.steps[i],
                            .clearance = may_be_thin ? sweeps.skin[i] : 0,
                            .body_id = body != nullptr ? body->id : answered_ids_[i],
                            .point = sweeps.point.get(i),
                            .normal = sweeps.normal.get(i),
                            .velocity = legs.arrival.get(i)});
    });
}

} // namespace motes::detail
