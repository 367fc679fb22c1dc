// What a particle does when it meets something.

MOTES_INLINE Real number_at(const Numbers& numbers, std::size_t i) {
    return numbers.varies ? load(numbers.data + i) : Real(*numbers.data);
}

MOTES_INLINE Real number_in(const Flights& flights, std::size_t input, std::size_t i) {
    return number_at(flights.in[input], i);
}

MOTES_INLINE Vector vector_in(const Flights& flights, std::size_t input, std::size_t i) {
    return {number_in(flights, input, i), number_in(flights, input + 1, i),
            number_in(flights, input + 2, i)};
}

struct Landing {
    Vector position;
    Vector velocity;
    Real touched;
    Real steps;
};

MOTES_INLINE void put_landing(const decltype(Flights::out)& out, std::size_t i, std::size_t count,
                              const Landing& end) {
    store_first(count, end.position.x, out[landing::position] + i);
    store_first(count, end.position.y, out[landing::position + 1] + i);
    store_first(count, end.position.z, out[landing::position + 2] + i);
    store_first(count, end.velocity.x, out[landing::velocity] + i);
    store_first(count, end.velocity.y, out[landing::velocity + 1] + i);
    store_first(count, end.velocity.z, out[landing::velocity + 2] + i);
    store_first(count, end.touched, out[landing::touched] + i);
    store_first(count, end.steps, out[landing::steps] + i);
}

inline void launch(const Flights& flights, Legs& legs) {
    Sweeps& sweeps = legs.sweeps;
    const Real per_span = 1 / flights.span;
    Chosen active = 0;
    for (std::size_t i = 0; i < legs.count; i += lanes) {
        const std::size_t at = legs.first + i;
        const Vector from = vector_in(flights, flight::from, at);
        const Vector to = vector_in(flights, flight::to, at);
        const Real radius = number_in(flights, flight::radius, at);
        const Real steps = number_in(flights, flight::steps, at);
        const Real start = 1.0F - number_in(flights, flight::began, at) * per_span;
        put(sweeps.from, i, from);
        put(sweeps.to, i, to);
        put(sweeps.radius, i, radius);
        put(sweeps.start, i, start);
        put(sweeps.end, i, start + steps * per_span);
        put(legs.from_velocity, i, vector_in(flights, flight::from_velocity, at));
        put(legs.to_velocity, i, vector_in(flights, flight::to_velocity, at));
        put(legs.steps, i, steps);
        const Vector way = to - from;
        const Mask flies = equal((way.x + way.y + way.z + radius) * 0.0F, 0.0F) && steps > 0.0F;
        active |= Chosen{bits_of(flies) & first_lanes(legs.count - i)} << i;
    }
    sweeps.active = active;
    legs.touched = legs.supported = 0;
}

inline void land(const Flights& flights, const Legs& legs) {
    for (std::size_t i = 0; i < legs.count; i += lanes) {
        const std::size_t at = legs.first + i;
        const Mask touched = mask_of(lanes_at(legs.touched, i));
        const Real steps = number_in(flights, flight::steps, at);
        const bool kills = flights.response == Response::kill;
        put_landing(flights.out, at, legs.count - i,
                    {get(legs.sweeps.to, i), get(legs.to_velocity, i), select(touched, 1.0F, 0.0F),
                     kills ? select(touched, steps - get(legs.steps, i), steps) : steps});
    }
}

/// The moment of a hit.
struct Arrival {
    Real share; ///< Of the leg's time.
    Vector place;
    Vector velocity;
    Vector aside; ///< Along the surface, from `place` to where the curved path is by then.
};

// The sweep follows the chord of a path that forces bend. Taking the time from the curve keeps a
// bounce from gaining or losing energy.
MOTES_INLINE Arrival arrive(const Legs& legs, std::size_t i, Real seconds, Real drag,
                            const Vector& surface_velocity) {
    const Sweeps& sweeps = legs.sweeps;
    const Vector normal = get(sweeps.normal, i);
    const Vector from = get(sweeps.from, i);
    const Vector chord = get(sweeps.to, i) - from;
    const Vector v0 = get(legs.from_velocity, i);
    const Vector change = get(legs.to_velocity, i) - v0;
    // Under strong drag the curve is no parabola, and must not overshoot.
    const Vector bend = change * (seconds * 0.5F / (1.0F + drag * seconds * 0.25F));
    const Real along_chord = get(sweeps.share, i);

    // Along the normal, a·s² + b·s = h.
    const Real total = dot(chord - surface_velocity * seconds, normal);
    const Real a = dot(bend, normal);
    const Real h = total * along_chord;
    const Real skin = get(sweeps.skin, i);
    const Mask leaves = dot(v0 - surface_velocity, normal) * seconds > skin &&
                        get(sweeps.order, i) > skin * -(settling_skins + 1);
    const Real b = select(leaves, total - a, min(total - a, 0.0F));
    const Real root = sqrt(max(b * b + 4.0F * a * h, 0.0F));
    const Real solved = select(b > 0.0F, (b + root) * inverse_or_zero(abs(a) * 2.0F),
                               abs(h) * 2.0F * inverse_or_zero(root - b));
    const Real share = select(total < 0.0F, min(solved, 1.0F), along_chord);

    const Vector place =
        get(sweeps.place, i) + surface_velocity * ((share - along_chord) * seconds);
    const Vector off = (chord - surface_velocity * seconds) * (share - along_chord) +
                       bend * (share * share - share);
    return {share, place, v0 + change * share, off - normal * dot(off, normal)};
}

/// What is left of motion along a surface, once friction has taken up to `loss` of it.
MOTES_INLINE Vector rubbed(const Vector& tangent, Real loss) {
    const Real size = length(tangent);
    return tangent * select(loss < size, 1.0F - loss / size, 0.0F);
}

/// A displacement or a velocity, without what goes into a surface that itself moves by `carried`.
MOTES_INLINE Vector pressed(const Vector& motion, const Vector& normal, const Vector& carried,
                            Real friction) {
    const Vector relative = motion - carried;
    const Real into = 0.0F - dot(relative, normal);
    return select(into > 0.0F, carried + rubbed(relative + normal * into, friction * into), motion);
}

/// The two surfaces that a particle may be held by. Their velocities are to be multiplied by a
/// time.
struct Holds {
    Vector normal;
    Vector velocity;
    Mask supported;
    Vector support_normal;
    Vector support_velocity;
    Real friction;
};

MOTES_INLINE Vector held(const Vector& free, const Holds& holds, Real time) {
    const Vector carried = holds.velocity * time;
    if (!any(holds.supported)) return pressed(free, holds.normal, carried, holds.friction);
    const Vector& support = holds.support_normal;
    const Vector borne = holds.support_velocity * time;
    const Vector first =
        select(holds.supported, pressed(free, support, borne, holds.friction), free);
    const Vector second = pressed(first, holds.normal, carried, holds.friction);
    // If that leads back into the support, it goes along the crease between the two.
    const Vector across = support - holds.normal * dot(support, holds.normal);
    const Real square = dot(across, across);
    const Real into = dot(second - borne, support);
    const Mask creased = holds.supported && into < 0.0F && square > 1e-4F;
    return select(creased, second - across * (into / square), second);
}

MOTES_INLINE void bounce(const Flights& flights, Legs& legs, std::size_t i, Mask hit,
                         const Arrival& arrival, const Vector& surface_velocity) {
    Sweeps& sweeps = legs.sweeps;
    const std::size_t at = legs.first + i;
    const Vector normal = get(sweeps.normal, i);
    const Vector acceleration = vector_in(flights, flight::acceleration, at);
    const Real friction = number_in(flights, flight::friction, at);
    const Vector relative = arrival.velocity - surface_velocity;
    const Real speed = max(0.0F - dot(relative, normal), 0.0F);
    // A hop that would be over in two steps is rest.
    const Real weight = max(0.0F - dot(acceleration, normal), 0.0F) * flights.step_seconds;
    const Real elastic = speed * number_in(flights, flight::bounce, at);
    const Mask rests = elastic <= weight;
    const Real kick = speed + select(rests, 0.0F, elastic);
    const Vector tangent = relative - normal * dot(relative, normal);
    const Vector velocity =
        (arrival.velocity + normal * kick) + (rubbed(tangent, friction * kick) - tangent);
    const Real noise = get(sweeps.skin, i) / flights.step_seconds;
    legs.struck |= chosen_at(hit && speed > weight + noise, i);

    const Real steps = get(legs.steps, i);
    const Real seconds = steps * flights.step_seconds;
    const Outputs<3> terms =
        body(Tag<Op::drag_terms>{}, number_in(flights, flight::drag, at), seconds);
    const Vector shift =
        vector_in(flights, flight::shift, at) * (steps / number_in(flights, flight::steps, at));
    const Vector way =
        velocity * terms.at[1] + acceleration * terms.at[2] + (shift + arrival.aside);
    const Holds holds{normal,
                      surface_velocity,
                      mask_of(lanes_at(legs.supported, i)),
                      get(legs.support_normal, i),
                      get(legs.support_velocity, i),
                      friction};
    put_where(hit, sweeps.from, i, arrival.place);
    put_where(hit, sweeps.to, i, arrival.place + held(way, holds, seconds));
    put_where(hit, legs.from_velocity, i, velocity);
    put_where(hit, legs.to_velocity, i,
              held(velocity * terms.at[0] + acceleration * terms.at[1], holds, 1.0F));
    legs.supported = (legs.supported & ~chosen_at(hit, i)) | chosen_at(hit && rests, i);
    put_where(hit, legs.support_normal, i, normal);
    put_where(hit, legs.support_velocity, i, surface_velocity);
}

inline void respond(const Flights& flights, Legs& legs, bool stop) {
    Sweeps& sweeps = legs.sweeps;
    const bool bounces = flights.response == Response::bounce;
    legs.touched |= sweeps.hit;
    legs.struck = bounces ? 0 : sweeps.hit;
    for (std::size_t i = 0; i < legs.count; i += lanes) {
        if (lanes_at(sweeps.hit, i) == 0) continue;
        const Mask hit = mask_of(lanes_at(sweeps.hit, i));
        const Real steps = get(legs.steps, i);
        const Vector surface_velocity =
            get(sweeps.drift, i) * (1 / (flights.span * flights.step_seconds));
        const Arrival arrival =
            arrive(legs, i, steps * flights.step_seconds,
                   number_in(flights, flight::drag, legs.first + i), surface_velocity);
        const Real start = get(sweeps.start, i);
        put_where(hit, sweeps.start, i, start + (get(sweeps.end, i) - start) * arrival.share);
        put_where(hit, legs.steps, i, steps * (1.0F - arrival.share));
        put(legs.arrival, i, arrival.velocity);
        if (bounces && !stop) {
            bounce(flights, legs, i, hit, arrival, surface_velocity);
        } else {
            put_where(hit, sweeps.to, i, arrival.place);
            put_where(hit, legs.to_velocity, i, arrival.velocity);
        }
    }
    sweeps.active = bounces && !stop ? sweeps.hit : 0;
}
