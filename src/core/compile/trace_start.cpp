#include "core/compile/trace_start.hpp"

#include "core/compile/trace_birth_frame.hpp"
#include "core/compile/trace_birth_order.hpp"
#include "core/compile/trace_modules.hpp"
#include "core/compile/trace_spawned_effect.hpp"
#include "core/compile/trace_transform.hpp"
#include "core/effect/fields.hpp"
#include "core/effect/suggest.hpp"
#include "core/effect/validate_draw.hpp"
#include "core/modules/placing.hpp"
#include "core/program/trace_value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace motes::detail {
namespace {

/// The unit vector that turns from `axis` to the side, and then up, as `vertical_spread` says.
Vector fan(const Vector& axis, Real sideways, Real upward) {
    const Polar level = polar({axis.z, 0.0F, -axis.x});
    const Vector side = if_less(level.length, 1e-4F, Vector{0.0F, 0.0F, 1.0F}, level.direction);
    const SinCos yaw = sin_cos(sideways);
    const SinCos pitch = sin_cos(upward);
    const Real forward = pitch.cos * inverse_or_zero(sqrt(abs(pitch.cos)));
    return polar((axis * yaw.cos + side * yaw.sin) * forward + cross(axis, side) * pitch.sin)
        .direction;
}

Vector birth_vector(Trace& trace, std::size_t first) {
    return {trace.birth_input(first), trace.birth_input(first + 1), trace.birth_input(first + 2)};
}

/// What keeps an emitter's coverage as the level of detail thins it.
Real thinning_growth(Trace& trace) {
    constexpr float max_growth = 2;
    const EmitterSource& source = trace.source();
    const Emitter& emitter = source.emitter;
    const bool is_only_seen = emitter.on.empty() && !has_modules(emitter, Stage::collide);
    const bool is_puff =
        emitter.draw.type == DrawType::billboard && facing_of(emitter.draw) == Facing::camera;
    if (!source.traits.is_thinned_by_default || !is_only_seen || !is_puff) return 1.0F;
    return min(1.0F / sqrt(trace.thinning(source.traits)), max_growth);
}

Real birth_key(Trace& trace, Origin origin) {
    return trace.birth_input(origin == Origin::parent ? birth::key : birth::id);
}

/// A ribbon ends where its instance is teleported, and where its flow stops for a while.
Real birth_lineage(Trace& trace, Origin origin) {
    if (origin == Origin::parent) return trace.birth_input(birth::lineage);
    const Real teleports = trace.source().local() ? Real(0) : trace.input(input::teleports);
    const Emit& emit = trace.source().emitter.emit;
    const bool never_stops = emit.rate.form == Value::Form::number && emit.min_detail != 0.0F &&
                             emit.per_distance.form == Value::Form::number;
    if (never_stops) return teleports;
    const Real switches = trace.birth_input(birth::lineage);
    return if_equal(apply<Op::count_of>(switches)[0], 0.0F, teleports,
                    hash(hash(teleports, integer(1)), switches));
}

const ShapeType& shape_type(const Shape& shape) {
    return **std::ranges::find(shape_types(), shape.type,
                               [](const ShapeType* type) { return type->kind.name; });
}

/// Traces each value of `start` when it is first read, so that they can read each other.
class StartScope : public InstanceScope {
public:
    StartScope(Trace& trace, Origin origin, BirthFrame born)
        : InstanceScope(trace, birth_time(trace), trace.input(input::step_seconds),
                        birth_key(trace, origin)),
          origin_(origin), start_(trace.source().emitter.start), born_(std::move(born)) {}

    Newborn particle() {
        Newborn born{{}, trace().source().attributes};
        ParticleState state{std::vector<Real>(slot::scroll)};
        state.slots.resize(slot::module_phase + trace().source().emitter.update.size(),
                           not_integrated);
        for (Attribute& attribute : born.attributes) {
            const Parts value = *particle_variable(attribute.name);
            attribute.size = value.size;
            state.set(attribute.slot, value);
        }
        state.slots[slot::id] = trace().birth_input(birth::id);
        state.slots[slot::key] = birth_key(trace(), origin_);
        state.slots[slot::lineage] = birth_lineage(trace(), origin_);
        for (std::size_t half = 0; half < 2 && origin_ == Origin::host; ++half) {
            state.slots[slot::user_data + half] = trace().birth_input(birth::user_data + half);
        }
        std::ranges::copy(pose_of(born_.frame), state.slots.begin() + slot::birth_pose);
        std::ranges::copy(born_.attachment, state.slots.begin() + slot::frame);
        state.slots[slot::handedness] = born_.handedness;
        state.set(slot::angles, angles_);
        state.set(slot::angular_spin, angular_spin_);
        if (Real& size = state.slots[slot::size]; origin_ != Origin::host && !size.is_constant())
            size = size * thinning_growth(trace());
        if (trace().source().traits.spawns) start_root(state);
        born.slots = std::move(state.slots);
        return born;
    }

    Real curve_time() override {
        const std::optional<Real> spawned =
            progress_in_spawned_effect(trace(), birth_time(trace()));
        return spawned ? *spawned : trace().birth_input(birth::progress);
    }

    Settings shape_settings() {
        const EmitterSource& source = trace().source();
        return {source.emitter.shape.settings,
                source.place.inner(".shape"),
                *this,
                source.shape_table,
                source.effect.tables,
                [this] { return trace_birth_order(trace(), origin_); }};
    }

private:
    std::optional<Parts> particle_variable(std::string_view name) override {
        const std::vector<Attribute>& all = trace().source().attributes;
        const auto found = std::ranges::find(all, name, &Attribute::name);
        if (found != all.end()) {
            const bool own = found->slot >= slot::custom;
            return once(found->name, own ? ".start.attributes." : ".start.",
                        [&] { return own ? custom(*found) : overridden(*found); });
        }
        if (name == "age") return Real(0);
        if (name == "id") return apply<Op::count_of>(trace().birth_input(birth::id))[0];
        if (name == "speed") return speed();
        if (name == "outward") return shape().outward;
        if (name == "shape_point") return shape().position;
        if (name == "instance_velocity") return trace().rate().velocity;
        return std::nullopt;
    }

    template <class Compute>
    Parts once(std::string_view name, std::string_view section, Compute compute) {
        const std::string path = std::string(section).append(name);
        const auto [entry, is_new] = known_.try_emplace(path);
        if (is_new) entry->second = compute();
        if (entry->second) return *entry->second;
        trace().fail(trace().source().place.inner(path),
                     fmt::format("{} depends on itself, so it has no value at birth", quote(name)));
        return {};
    }

    /// A root particle stays where it is, and keeps what it inherits for its effect.
    void start_root(ParticleState& state) {
        state.set(slot::velocity, Vector{});
        if (origin_ == Origin::parent)
            state.set(slot::spawn_velocity, birth_vector(trace(), birth::given + slot::velocity));
        state.slots[slot::life] = life_of_root(trace());
    }

    /// A vector is about the particle's own axes. Where `rotation` is about its z, that part is
    /// returned as a number is, and the others are left in `about_axes`.
    Real turn(const Field& which, const Value& value, Vector& about_axes) {
        const Parts parts =
            trace_number_or_vector(value, which, trace().place(".start", which), *this);
        if (parts.size == 1) return parts.at[0];
        about_axes = parts.vector();
        const Draw& draw = trace().source().emitter.draw;
        const bool is_about_z = draw.type != DrawType::mesh && facing_of(draw) != Facing::fixed &&
                                draw.rotation_order == RotationOrder::xyz;
        return is_about_z ? std::exchange(about_axes.z, 0.0F) : Real(0);
    }

    Parts start(const Field& which, const Value& value) { return field(".start", which, value); }

    Vector in_plane(const Field& which, const Value& value) {
        Vector vector = start(which, value).vector();
        if (trace().flat()) vector.z = 0.0F;
        return vector;
    }

    Parts custom(const Attribute& attribute) {
        const NamedValue& own = start_.attributes[(attribute.slot - slot::custom) / 4];
        const Place place = trace().source().place.inner(".start.attributes." + own.name);
        return trace_value(own.value, {.name = own.name, .type = FieldType::any}, place, *this);
    }

    Parts overridden(const Attribute& attribute) {
        Parts value = built_in(attribute);
        value.size = attribute.size;
        if (origin_ == Origin::parent) return inherited(attribute.slot, value);
        const bool can_be_given = attribute.slot != slot::rotation && attribute.slot != slot::spin;
        if (origin_ != Origin::host || !can_be_given) return value;
        const Real is_given = trace().birth_input(birth::is_given + attribute.slot);
        for (std::size_t i = 0; i < value.size; ++i) {
            const std::size_t index = attribute.slot + i;
            const Real given =
                trace().convert_slot(index, trace().birth_input(birth::given + index));
            value.at[i] = if_equal(is_given, 0.0F, value.at[i], given);
        }
        return value;
    }

    Parts inherited(std::size_t first, Parts value) {
        const EmitterSource& source = trace().source();
        if (first == slot::velocity) {
            const Vector given = birth_vector(trace(), birth::given + first);
            return value.vector() + born_.from_world.offset(trace().traced_velocity(given));
        }
        const bool multiplied = (first == slot::size && source.inherits_size) ||
                                (first == slot::color && source.inherits_color);
        for (std::size_t i = 0; i < value.size && multiplied; ++i)
            value.at[i] = value.at[i] * trace().birth_input(birth::given + first + i);
        return value;
    }

    Parts built_in(const Attribute& attribute) {
        const Field& which = *attribute.field;
        switch (attribute.slot) {
        case slot::position: {
            const Vector point = shape().position;
            return born_.frame.point(point + start(which, start_.position).vector());
        }
        case slot::velocity: return velocity();
        case slot::life: return start(which, start_.life);
        case slot::size: return start(which, start_.size).at[0] * born_.frame.scale;
        case slot::rotation: return turn(which, start_.rotation, angles_);
        case slot::spin: return turn(which, start_.spin, angular_spin_);
        default: return tinted(start(which, start_.color));
        }
    }

    // Only a shape with a table has colours. Any other may read the particle's.
    Parts tinted(Parts color) {
        if (trace().source().shape_table.rows == 0) return color;
        for (std::size_t i = 0; i < 4; ++i) color.at[i] = color.at[i] * shape().tint[i];
        return color;
    }

    ShapePoint on_host_mesh() {
        Vector point = birth_vector(trace(), birth::surface);
        if (!trace().flat()) return {point, birth_vector(trace(), birth::surface + 3)};
        point.z = 0.0F;
        return {point, direction_or(point, {0.0F, 1.0F, 0.0F})};
    }

    ShapePoint shape() {
        once("shape", ".", [&] {
            const EmitterSource& source = trace().source();
            shape_ = source.features.host_mesh
                         ? on_host_mesh()
                         : placing::sample(shape_type(source.emitter.shape), shape_settings());
            return Parts();
        });
        return shape_;
    }

    Parts speed() {
        return once("speed", ".start.", [&] { return start(fields::start_speed, start_.speed); });
    }

    /// An even choice among the directions within the spread.
    Vector heading() {
        const Vector axis =
            direction_or(in_plane(fields::start_direction, start_.direction), {0.0F, 1.0F, 0.0F});
        const Real spread = start(fields::start_spread, start_.spread).at[0] * radians_per_degree;
        const Place draws = trace().source().place.inner(".start");
        if (trace().flat()) {
            const SinCos turn = sin_cos(spread * multiply_add(draw(draws, 0), 2.0F, -1.0F));
            return multiply_add(axis, turn.cos, Vector{-axis.y, axis.x, 0.0F} * turn.sin);
        }
        if (start_.vertical_spread.is_set()) {
            const Real rise = start(fields::start_vertical_spread, start_.vertical_spread).at[0];
            return fan(axis, spread * multiply_add(draw(draws, 0), 2.0F, -1.0F),
                       rise * radians_per_degree * multiply_add(draw(draws, 1), 2.0F, -1.0F));
        }
        const Real half = sin_cos(spread * 0.5F).sin;
        return lean(axis, draw(draws, 0) * (2.0F * half * half), draw(draws, 1));
    }

    Vector velocity() {
        const Vector way = heading();
        const Real pace = speed().at[0];
        const Vector added = in_plane(fields::start_velocity, start_.velocity);
        const Vector own = born_.frame.offset(multiply_add(way, pace, added));
        const Real share = start(fields::start_inherit_velocity, start_.inherit_velocity).at[0];
        // In local space the instance already carries the particle.
        if (trace().source().local()) return own;
        return multiply_add(trace().rate().velocity, share, own);
    }

    Origin origin_;
    const Start& start_;
    BirthFrame born_;
    Vector angles_{};
    Vector angular_spin_{};
    ShapePoint shape_;
    std::map<std::string, std::optional<Parts>> known_; ///< Empty while it is being traced.
};

} // namespace

std::vector<TableRow> tabulate_shape(Trace& trace, const ShapeFiles& files) {
    const ShapeType& type = shape_type(trace.source().emitter.shape);
    if (type.tabulate == nullptr) return {};
    return type.tabulate(StartScope(trace, Origin::emitter, {}).shape_settings(), files);
}

Real birth_time(Trace& trace) {
    return trace.input(input::time) -
           trace.birth_input(birth::rest) * trace.input(input::step_seconds);
}

Newborn trace_start(Trace& trace, Origin origin) {
    return StartScope(trace, origin, trace_birth_frame(trace, origin)).particle();
}

} // namespace motes::detail
