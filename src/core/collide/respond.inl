// What a particle does when it meets something.

MOTES_INLINE Real number_in(const SweptPaths& paths, std::size_t input, std::size_t i) {
    return get(paths.in[input], i);
}

MOTES_INLINE Vector vector_in(const SweptPaths& paths, std::size_t input, std::size_t i) {
    return {number_in(paths, input, i), number_in(paths, input + 1, i),
            number_in(paths, input + 2, i)};
}

MOTES_INLINE void put_output(SweptPaths& paths, std::size_t output, std::size_t i,
                             const Vector& v) {
    put(paths.out[output], i, v.x);
    put(paths.out[output + 1], i, v.y);
    put(paths.out[output + 2], i, v.z);
}

inline void start_legs(const SweptPaths& paths, Legs& legs) {
    Sweeps& sweeps = legs.sweeps;
    const Real per_span = 1 / paths.span;
    Chosen active = 0;
    for (std::size_t i = 0; i < legs.count; i += lanes) {
        const std::size_t at = legs.first + i;
        const Vector from = vector_in(paths, swept_path::from, at);
        const Vector to = vector_in(paths, swept_path::to, at);
        const Real radius = number_in(paths, swept_path::radius, at);
        const Real steps = number_in(paths, swept_path::steps, at);
        const Real start = 1.0F - number_in(paths, swept_path::began, at) * per_span;
        put(sweeps.from, i, from);
        put(sweeps.to, i, to);
        put(sweeps.radius, i, radius);
        put(sweeps.start, i, start);
        put(sweeps.end, i, start + steps * per_span);
        put(sweeps.carried_bend, i, number_in(paths, swept_path::bend, at));
        put(sweeps.sag, i, number_in(paths, swept_path::reach, at) - radius);
        put(legs.from_velocity, i, vector_in(paths, swept_path::from_velocity, at));
        put(legs.to_velocity, i, vector_in(paths, swept_path::to_velocity, at));
        put(legs.steps, i, steps);
        const Vector way = to - from;
        const Mask moves = equal((way.x + way.y + way.z + radius) * 0.0F, 0.0F) && steps > 0.0F;
        active |= chosen_at(moves, i);
    }
    sweeps.active = active & first_of_batch(legs.count);
    legs.touched = legs.crushed = 0;
    for (auto& support : legs.supports) support.holds = 0;
}

inline void finish_legs(SweptPaths& paths, const Legs& legs) {
    for (std::size_t i = 0; i < legs.count; i += lanes) {
        const std::size_t at = legs.first + i;
        const Mask touched = mask_of(lanes_at(legs.touched, i));
        const Real steps = number_in(paths, swept_path::steps, at);
        const bool kills = paths.response == Response::kill;
        const Real life_left =
            select(mask_of(lanes_at(legs.crushed, i)), 2.0F, select(touched, 1.0F, 0.0F));
        put_output(paths, path_end::position, at, get(legs.sweeps.to, i));
        put_output(paths, path_end::velocity, at, get(legs.to_velocity, i));
        put(paths.out[path_end::touched], at, life_left);
        put(paths.out[path_end::steps], at,
            kills ? select(touched, steps - get(legs.steps, i), steps) : steps);
    }
}

/// The moment of a hit.
struct Arrival {
    Real share; ///< Of the leg's time.
    Vector velocity;
    Vector aside; ///< Along the surface, from `Sweeps::place` to where the curved path is by then.
};

// The sweep follows the chord of a path that forces bend. Taking the time from the curve keeps a
// bounce from gaining or losing energy. A surface that moves is there only at the chord's time.
MOTES_INLINE Arrival arrive(const Legs& legs, std::size_t i, Real seconds, Real drag) {
    const Sweeps& sweeps = legs.sweeps;
    const Vector normal = get(sweeps.normal, i);
    const Vector chord = get(sweeps.to, i) - get(sweeps.from, i);
    const Vector v0 = get(legs.from_velocity, i);
    const Vector change = get(legs.to_velocity, i) - v0;
    // Under strong drag the curve is no parabola, and must not overshoot.
    const Vector bend = change * (seconds * 0.5F / (1.0F + drag * seconds * 0.25F));
    const Real along_chord = get(sweeps.share, i);

    // Along the normal, a·s² + b·s = h.
    const Real total = dot(chord, normal);
    const Real a = dot(bend, normal);
    const Real h = total * along_chord;
    const Real skin = get(sweeps.skin, i);
    const Mask leaves =
        dot(v0, normal) * seconds > skin && get(sweeps.order, i) > skin * -(settling_skins + 1);
    const Real b = select(leaves, total - a, min(total - a, 0.0F));
    const Real root = sqrt(max(b * b + 4.0F * a * h, 0.0F));
    const Real solved = select(b > 0.0F, (b + root) * inverse_or_zero(abs(a) * 2.0F),
                               abs(h) * 2.0F * inverse_or_zero(root - b));
    const Mask stands = magnitude(get(sweeps.drift, i)) + get(sweeps.bend, i) <= 0.0F;
    const Real share = select(stands && total < 0.0F, min(solved, 1.0F), along_chord);

    const Vector off = chord * (share - along_chord) + bend * (share * share - share);
    return {share, v0 + change * share, off - normal * dot(off, normal)};
}

/// The plane of a hit, as its body has it at the end of the swept path. In the body's frame, a
/// straight path that ends in front of it cannot meet that part of the body again.
struct LastPlane {
    Vector normal;
    Vector carried; ///< The way of `Sweeps::place` until then, were it fixed to the body.
    Vector drift;
    Vector spin;
};

MOTES_INLINE LastPlane last_plane(const Sweeps& sweeps, std::size_t i) {
    const Vector drift = get(sweeps.drift, i);
    const Vector carried =
        drift * (get(sweeps.end, i) - time_along(sweeps, i, get(sweeps.share, i)));
    const Vector none{0.0F, 0.0F, 0.0F};
    const Mask bends = get(sweeps.bend, i) > 0.0F;
    if (!any(bends)) return {get(sweeps.normal, i), carried, drift, none};
    return {select(bends, get(sweeps.last_normal, i), get(sweeps.normal, i)),
            select(bends, get(sweeps.carried, i), carried),
            select(bends, get(sweeps.last_drift, i), drift),
            select(bends, get(sweeps.spin, i), none)};
}

/// Starts the next leg at the hit. `follows` is for one that goes along with the body.
MOTES_INLINE void set_leg(Sweeps& sweeps, std::size_t i, Mask hit, Mask follows,
                          const Vector& way) {
    const Vector place = get(sweeps.place, i);
    const Mask advances = hit && !mask_of(lanes_at(sweeps.held_back, i));
    put_where(advances, sweeps.from, i, place);
    put_where(advances, sweeps.start, i, time_along(sweeps, i, get(sweeps.share, i)));
    put_where(hit, sweeps.to, i, place + way);
    const Mask is_carried = follows && get(sweeps.bend, i) > 0.0F;
    const Real bend =
        max(get(sweeps.carried_bend, i), select(is_carried, get(sweeps.bend, i), 0.0F));
    if (!any(hit && bend > 0.0F)) return;
    const Real body_sag = select(is_carried, get(sweeps.bend, i) * get(sweeps.travel, i), 0.0F);
    const Real own_sag = length(get(sweeps.to, i) - get(sweeps.from, i)) * bend;
    put_where(hit, sweeps.carried_bend, i, bend);
    put_where(hit && bend > 0.0F, sweeps.sag, i, max(get(sweeps.sag, i), body_sag) + own_sag);
}

/// Sets the next leg to go as nearly along `way` as the surfaces let it, and returns how they hold
/// its last velocity. Where it `rests`, the surface of the hit holds the legs after that too.
MOTES_INLINE Holds set_held_leg(Legs& legs, std::size_t i, Mask hit, Mask rests,
                                const LastPlane& plane, const Vector& way, Real friction,
                                Real spans_a_second) {
    constexpr float spare_skins = 4096;
    Sweeps& sweeps = legs.sweeps;
    const Vector place = get(sweeps.place, i);
    const Real skin = get(sweeps.skin, i) + (magnitude(way) + magnitude(plane.carried)) *
                                                (get(sweeps.stretch, i) * (2 * skin_share));
    const Real gap = get(sweeps.gap, i);
    const Vector lift =
        plane.normal * select(gap < skin * lifted_skins, skin * resting_skins - gap, 0.0F);
    const Vector shift = plane.carried + lift;
    auto& [newer, older] = legs.supports;
    const Mask has_newer = hit && mask_of(lanes_at(newer.holds, i));
    const Mask has_older = hit && mask_of(lanes_at(older.holds, i));
    const Vector newer_point = get(newer.point, i);
    Holds holds{
        {{hit, {plane.normal.x, plane.normal.y, plane.normal.z}, {shift.x, shift.y, shift.z}},
         {has_newer, get(newer.normal, i), newer_point - place},
         {has_older, get(older.normal, i), get(older.point, i) - place}}};
    const Vector allowed = held(way + lift, holds, friction, skin * spare_skins);
    set_leg(sweeps, i, hit, rests, allowed);

    holds[0].shift = (plane.drift + cross(plane.spin, allowed - shift)) * spans_a_second;
    holds[1].shift = get(newer.velocity, i);
    holds[2].shift = get(older.velocity, i);
    older.holds = (older.holds & ~chosen_at(hit, i)) | chosen_at(has_newer && rests, i);
    newer.holds = (newer.holds & ~chosen_at(hit, i)) | chosen_at(hit && rests, i);
    if (any(has_newer)) {
        put_where(has_newer, older.normal, i, holds[1].normal);
        put_where(has_newer, older.point, i, newer_point);
        put_where(has_newer, older.velocity, i, holds[1].shift);
    }
    put_where(hit, newer.normal, i, plane.normal);
    put_where(hit, newer.point, i, place + shift);
    put_where(hit, newer.velocity, i, holds[0].shift);
    return holds;
}

MOTES_INLINE void bounce(const SweptPaths& paths, Legs& legs, std::size_t i, Mask hit,
                         const Arrival& arrival) {
    const Sweeps& sweeps = legs.sweeps;
    const std::size_t at = legs.first + i;
    const Real spans_a_second = 1 / (paths.span * paths.step_seconds * paths.time_lapse);
    const Vector normal = get(sweeps.normal, i);
    const Vector acceleration = vector_in(paths, swept_path::acceleration, at);
    const Real friction = number_in(paths, swept_path::friction, at);
    const Vector relative = arrival.velocity - get(sweeps.drift, i) * spans_a_second;
    const Real speed = max(0.0F - dot(relative, normal), 0.0F);
    // A hop that would be over in two steps is rest.
    const Real weight = max(0.0F - dot(acceleration, normal), 0.0F) * paths.step_seconds;
    const Real elastic = speed * number_in(paths, swept_path::bounce, at);
    const Mask rests = elastic <= weight;
    const Real kick = speed + select(rests, 0.0F, elastic);
    const Vector tangent = relative - normal * dot(relative, normal);
    const Vector velocity =
        (arrival.velocity + normal * kick) + (rubbed(tangent, friction * kick) - tangent);
    const Real noise = get(sweeps.skin, i) / (paths.step_seconds * paths.body_step);
    legs.struck |= chosen_at(hit && speed > weight + noise, i);

    const Real steps = get(legs.steps, i);
    const Outputs<3> terms = body(Tag<Op::drag_terms>{}, number_in(paths, swept_path::drag, at),
                                  steps * paths.step_seconds);
    const Vector shift =
        vector_in(paths, swept_path::shift, at) * (steps / number_in(paths, swept_path::steps, at));
    const Vector way =
        velocity * terms.at[1] + acceleration * terms.at[2] + (shift + arrival.aside);
    const Holds holds =
        set_held_leg(legs, i, hit, rests, last_plane(sweeps, i), way, friction, spans_a_second);
    put_where(hit, legs.from_velocity, i, velocity);
    put_where(hit, legs.to_velocity, i,
              held(velocity * terms.at[0] + acceleration * terms.at[1], holds, friction, 0.0F));
}

/// The particle makes no more way of its own, and only its centre is kept clear.
MOTES_INLINE void go_along(Legs& legs, std::size_t i, Mask hit, Reaction reaction) {
    const LastPlane plane = last_plane(legs.sweeps, i);
    if (reaction == Reaction::give_way) {
        // Going on from the last proposal gets out of a corner of more than three planes.
        const Vector way = get(legs.sweeps.to, i) - get(legs.sweeps.place, i);
        set_held_leg(legs, i, hit, hit, plane, way, 0.0F, 0.0F);
        return;
    }
    set_leg(legs.sweeps, i, hit, hit, plane.carried);
    put_where(hit, legs.sweeps.radius, i, Real(0.0F));
    for (auto& support : legs.supports) support.holds = support.holds & ~chosen_at(hit, i);
}

inline void respond(const SweptPaths& paths, Legs& legs, Reaction reaction) {
    Sweeps& sweeps = legs.sweeps;
    const bool stops = reaction == Reaction::stop;
    legs.touched |= sweeps.hit;
    legs.struck = stops ? sweeps.hit : 0;
    if (stops && paths.response == Response::bounce) legs.crushed = sweeps.hit;
    for (std::size_t i = 0; i < legs.count; i += lanes) {
        if (lanes_at(sweeps.hit, i) == 0) continue;
        const Mask hit = mask_of(lanes_at(sweeps.hit, i));
        const Real steps = get(legs.steps, i);
        const Arrival arrival = arrive(legs, i, steps * paths.step_seconds,
                                       number_in(paths, swept_path::drag, legs.first + i));
        put_where(hit, legs.steps, i, steps * (1.0F - arrival.share));
        put(legs.arrival, i, arrival.velocity);
        if (reaction == Reaction::bounce) {
            bounce(paths, legs, i, hit, arrival);
            continue;
        }
        put_where(hit, legs.from_velocity, i, arrival.velocity);
        put_where(hit, legs.to_velocity, i, arrival.velocity);
        if (stops) set_leg(sweeps, i, hit, hit, {0.0F, 0.0F, 0.0F});
        if (!stops) go_along(legs, i, hit, reaction);
    }
    sweeps.active = stops ? 0 : sweeps.hit;
}
