#include "files/import/convert/values.hpp"
#include "files/import/unity/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace motes::detail::unity {
namespace {

/// The angle and the spin about one axis, in our sense and in degrees.
struct Turning {
    Value angle = 0;
    Value spin = 0;
    Value spin_factor = 1; ///< Over the life.

    [[nodiscard]] bool is_none() const { return angle == Value(0) && spin == Value(0); }
};

/// Unity's noise also spins particles, by so many degrees a second.
Value noise_spin(System& system) {
    const Node& module = system.module("NoiseModule");
    const CurveRange amount = read_curve(module["rotationAmount"]);
    if (amount.is(0)) return 0;
    system.report(module["rotationAmount"], Topic::looks,
                  "the noise that turns particles is approximated");
    const Value reach =
        system.product(amount.to_value(), read_curve(module["strength"], 1).to_value(), "wobble");
    return system.product(
        reach, fmt::format("noise(position * {})", tidy(module["frequency"].number(0.5))),
        "wobble");
}

Turning read_turning(System& system, std::size_t axis, double sign) {
    constexpr std::array starts{"startRotationX", "startRotationY", "startRotation"};
    constexpr std::array spins{"x", "y", "curve"};
    const auto degrees = [&](const Node& module, std::string_view all_axes, std::string_view name) {
        const bool is_used = axis == 2 || module[all_axes].flag();
        return is_used ? read_curve(module[name]).times(sign / one_degree) : CurveRange{};
    };
    const CurveRange over_life =
        degrees(system.module("RotationModule"), "separateAxes", spins[axis]);
    const Node& module = system.module("RotationBySpeedModule");
    const Double3 range = system.speed_range(module["range"]);
    const Value by_speed =
        degrees(module, "separateAxes", spins[axis]).between(range.x, range.y).to_value("speed");

    Turning turning{system.over_cycle(degrees(system.initial, "rotation3D", starts[axis])),
                    over_life.to_value()};
    bool changes = over_life.is_curve();
    for (const Value& more : {by_speed, axis == 2 ? noise_spin(system) : Value(0)}) {
        if (more == Value(0)) continue;
        changes = true;
        const std::string so_far =
            turning.spin == Value(0) ? "" : system.in_flight(turning.spin, "turning") + " + ";
        turning.spin = so_far.empty() ? more : Value(so_far + system.in_flight(more, "turning"));
    }
    if (changes) turning.spin_factor = std::exchange(turning.spin, 1);
    return turning;
}

void reverse_some(System& system, std::span<Turning> turnings) {
    const double share = system.initial["randomizeRotationDirection"].number();
    if (share <= 0 || std::ranges::all_of(turnings, &Turning::is_none)) return;
    const Value sense =
        share >= 1
            ? Value(-1)
            : Value(system.attribute("sense", fmt::format("random() < {} ? -1 : 1", tidy(share))));
    for (Turning& turning : turnings) {
        turning.angle = system.product_at_birth(sense, turning.angle, "angle");
        turning.spin = system.product_at_birth(sense, turning.spin, "turning");
    }
}

/// One angle turns a fixed quad about its normal. With a shape, it rolls a mesh away from the
/// shape's axis.
void set_lone_axis(System& system, Draw& draw) {
    const bool is_mesh = draw.type == DrawType::mesh;
    if (draw.facing.value_or(is_mesh ? Facing::fixed : Facing::camera) != Facing::fixed) return;
    const bool rolls = is_mesh && system.module("ShapeModule") &&
                       !system.initial["rotation3D"].flag() &&
                       !system.module("RotationModule")["separateAxes"].flag();
    draw.axis = rolls ? Value(system.attribute("roll_axis", "vec3(outward.y, -outward.x, 0)"))
                      : Value(0, 0, 1);
}

} // namespace

void set_rotation(System& system, Draw& draw) {
    const RenderMode mode = render_mode_of(system);
    if (mode == RenderMode::stretched && !system.renderer["m_FreeformStretching"].flag()) return;
    // A billboard's angles run the other way from a mesh's, which are a transform's.
    const double sign = mode == RenderMode::mesh ? 1 : -1;
    std::array<Turning, 3> about;
    for (std::size_t axis = mode == RenderMode::billboard || mode == RenderMode::mesh ? 0 : 2;
         axis < 3; ++axis)
        about[axis] = read_turning(system, axis, axis == 2 ? sign : -sign);
    reverse_some(system, about);
    auto& [x, y, z] = about;
    Emitter& emitter = system.emitter;
    // Our meshes point their +y along the velocity, and Unity's their +z.
    const bool is_pitched = draw.type == DrawType::mesh && draw.facing == Facing::velocity;
    if (is_pitched) draw.angles = {90, 0, 0};
    if (x.is_none() && y.is_none()) {
        emitter.start.rotation = scaled(z.angle, is_pitched ? -1 : 1);
        emitter.start.spin = scaled(z.spin, is_pitched ? -1 : 1);
        emitter.over_life.spin = z.spin_factor;
        if (!z.is_none()) set_lone_axis(system, draw);
        return;
    }
    if (is_pitched && !y.is_none())
        system.report(system.initial["startRotationY"], Topic::looks,
                      "along the velocity, a turn about y is approximated");
    if (const Value angles = vector_of({x.angle, y.angle, z.angle}); angles != Value(0, 0, 0))
        emitter.start.rotation = angles;
    if (const Value spin = vector_of({x.spin, y.spin, z.spin}); spin != Value(0, 0, 0))
        emitter.start.spin = spin;
    if (const Value factors{x.spin_factor, y.spin_factor, z.spin_factor}; factors != Value(1, 1, 1))
        emitter.over_life.spin = factors;
    if (!z.is_none()) draw.rotation_order = RotationOrder::zxy;
}

} // namespace motes::detail::unity
