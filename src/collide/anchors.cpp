#include "collide/anchors.hpp"

#include "geometry/pose.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

struct Anchor {
    float body = body_number::none;
    float generation = 0;
    Vec3 place{}; ///< In the body's space.
};

void write(Legs& legs, std::size_t i, const Anchor& anchor) {
    auto row = legs.anchor.begin();
    for (const float word :
         {anchor.body, anchor.generation, anchor.place.x, anchor.place.y, anchor.place.z}) {
        (*row++)[i] = word;
    }
}

Transform pose_at(const Scene& scene, float number, float share) {
    const Placed& body = *scene.find(number);
    return scene.still && number > 0 ? body.to : between(body.from, body.to, share);
}

/// Ends the leg at the anchor. What the host's sweeper found is taken to stand still.
void carry(const Flights& flights, const Scene& scene, Legs& legs, std::size_t i,
           const Anchor& anchor) {
    Vec3 place = legs.sweeps.from.get(i);
    Vec3 velocity{};
    if (anchor.body != body_number::answered) {
        const auto at = [&](float share) {
            return to_world(pose_at(scene, anchor.body, share), anchor.place);
        };
        const float z = place.z;
        place = at(legs.sweeps.end[i]);
        velocity = (at(1) - at(0)) * (1 / (flights.span * flights.step_seconds));
        if (scene.flat) {
            place.z = z;
            velocity.z = 0;
        }
    }
    legs.sweeps.to.set(i, place);
    legs.to_velocity.set(i, velocity);
}

} // namespace

void carry_stuck(const Flights& flights, const Scene& scene, Legs& legs) {
    for (std::size_t i = 0; i < legs.count; ++i) {
        const std::size_t at = legs.first + i;
        const auto word = [&](std::size_t index) { return flights.in[flight::anchor + index][at]; };
        const Anchor anchor{word(0), word(1), {word(2), word(3), word(4)}};
        const Placed* body = scene.find(anchor.body);
        const bool holds = body != nullptr ? anchor_generation(*body) == anchor.generation
                                           : anchor.body == body_number::answered;
        write(legs, i, holds ? anchor : Anchor{});
        if (!holds || (legs.sweeps.active >> i & 1U) == 0) continue;
        legs.sweeps.active &= ~(Chosen{1} << i);
        legs.touched |= Chosen{1} << i;
        carry(flights, scene, legs, i, anchor);
    }
}

void stick(const Flights& flights, const Scene& scene, Legs& legs) {
    Sweeps& sweeps = legs.sweeps;
    for_each_chosen(sweeps.hit, [&](std::size_t i) {
        Anchor anchor{sweeps.body[i]};
        sweeps.from.set(i, sweeps.to.get(i));
        if (const Placed* body = scene.find(anchor.body)) {
            anchor.generation = anchor_generation(*body);
            anchor.place = to_local(pose_at(scene, anchor.body, sweeps.start[i]), sweeps.to.get(i));
        }
        write(legs, i, anchor);
        carry(flights, scene, legs, i, anchor);
    });
}

void land_anchors(const Flights& flights, const Legs& legs) {
    for (std::size_t word = 0; word < anchor_words; ++word) {
        std::copy_n(legs.anchor[word].begin(), legs.count,
                    flights.out[landing::anchor + word] + legs.first);
    }
}

} // namespace motes::detail
