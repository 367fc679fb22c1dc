#include "core/collide/anchors.hpp"

#include "core/geometry/pose.hpp"
#include "core/program/scalar.hpp"

#include <algorithm>

namespace motes::detail {
namespace scalar {
namespace {

#include "core/collide/motion.inl"

} // namespace
} // namespace scalar

namespace {

struct Anchor {
    float body = body_number::none;
    float generation = 0;
    Vec3 place{}; ///< In the solid's space.
};

void write(Legs& legs, std::size_t i, const Anchor& anchor) {
    auto row = legs.anchor.begin();
    for (const float word :
         {anchor.body, anchor.generation, anchor.place.x, anchor.place.y, anchor.place.z}) {
        (*row++)[i] = word;
    }
}

Vec3 plain(const scalar::Vector& v) {
    return {v.x, v.y, v.z};
}

scalar::Mover mover_of(const Scene& scene, float number) {
    return scalar::mover_of(*scene.find(number));
}

/// Where the leg starts, in a body's frame.
Vec3 start_in(const scalar::Mover& body, const Sweeps& sweeps, std::size_t i) {
    const Vec3 from = sweeps.from.get(i);
    return plain(into_body(body, instant_at(body, sweeps.start[i]), {from.x, from.y, from.z}));
}

/// Ends the leg at the anchor. What the host's sweeper found is taken to stand still.
void carry(const SweptPaths& paths, const Scene& scene, Legs& legs, std::size_t i,
           const Anchor& anchor) {
    Sweeps& sweeps = legs.sweeps;
    const Vec3 from = sweeps.from.get(i);
    Vec3 place = from;
    Vec3 velocity{};
    if (anchor.body != body_number::answered) {
        const scalar::Mover body = mover_of(scene, anchor.body);
        const scalar::Instant end = instant_at(body, sweeps.end[i]);
        const Vec3 here = start_in(body, sweeps, i);
        const Vec3 stored = rounded(widened(anchor.place) - scene.find(anchor.body)->origin);
        // Far from the solid's centre an anchor is coarser than the particle's own place.
        const bool agrees = magnitude(stored - here) <= magnitude(anchor.place) * anchor_share;
        const Vec3 point = agrees ? here : stored;
        const scalar::Vector offset = offset_of(body, end, {point.x, point.y, point.z});
        if (!agrees || body.travel + body.bend > 0) place = plain(offset + body.position);
        velocity = plain(drift_of(body, end, sweeps.end[i], offset)) *
                   (1 / (paths.span * paths.step_seconds * paths.time_lapse));
        if (body.bends) {
            const Vec3 heading = legs.heading.get(i);
            const scalar::Instant start = instant_at(body, sweeps.start[i]);
            legs.heading.set(
                i, plain(turned_to(end, turned_from(start, {heading.x, heading.y, heading.z}))));
        }
        if (scene.flat) {
            place.z = from.z;
            velocity.z = 0;
        }
    }
    sweeps.to.set(i, place);
    legs.to_velocity.set(i, velocity);
}

} // namespace

void carry_stuck(const SweptPaths& paths, const Scene& scene, Chosen chosen, Legs& legs) {
    for_each_chosen(chosen, [&](std::size_t i) {
        const std::size_t at = legs.first + i;
        const auto word = [&](std::size_t index) {
            return paths.in[swept_path::anchor + index][at];
        };
        const Anchor anchor{word(0), word(1), {word(2), word(3), word(4)}};
        const Placed* body = scene.find(anchor.body);
        const bool holds = body != nullptr ? anchor_generation(*body) == anchor.generation
                                           : anchor.body == body_number::answered;
        write(legs, i, holds ? anchor : Anchor{});
        legs.heading.set(i, {word(anchor_words), word(anchor_words + 1), word(anchor_words + 2)});
        if (!holds || (legs.sweeps.active >> i & 1U) == 0) return;
        legs.sweeps.active &= ~(Chosen{1} << i);
        legs.touched |= Chosen{1} << i;
        carry(paths, scene, legs, i, anchor);
    });
}

void stick(const SweptPaths& paths, const Scene& scene, Chosen hit, Legs& legs) {
    Sweeps& sweeps = legs.sweeps;
    for_each_chosen(hit, [&](std::size_t i) {
        Anchor anchor{sweeps.body[i]};
        if (const Placed* body = scene.find(anchor.body)) {
            anchor.generation = anchor_generation(*body);
            anchor.place =
                rounded(widened(start_in(mover_of(scene, anchor.body), sweeps, i)) + body->origin);
        }
        write(legs, i, anchor);
        carry(paths, scene, legs, i, anchor);
    });
}

void write_anchors(SweptPaths& paths, const Legs& legs) {
    Column* output = &paths.out[path_end::anchor];
    const auto copy = [&](const Row& row) {
        std::copy_n(row.begin(), legs.count, &(*output++)[legs.first]);
    };
    std::ranges::for_each(legs.anchor, copy);
    for (const Row* part : {&legs.heading.x, &legs.heading.y, &legs.heading.z}) copy(*part);
}

} // namespace motes::detail
