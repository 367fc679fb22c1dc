#include "files/import/godot/parts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::detail::godot {
namespace {

/// Curves for the particle's x, y and z.
using Factor = std::array<Spline, 3>;

std::optional<Factor> factor_in(const Object& from, std::string_view key) {
    const std::optional<Spline> x = curve_in(from, key);
    if (!x) return std::nullopt;
    return Factor{*x, curve_in(from, key, 1).value_or(*x), curve_in(from, key, 2).value_or(*x)};
}

/// Puts each factor of the size in a field that is free.
class SizeFields {
public:
    SizeFields(System& system, const Appearance& shown) : system_(system), shown_(shown) {}

    void add(const Factor& factor, const std::string& over = {}) {
        const auto part = [&](std::size_t i) { return factor.at(shown_.axes.at(i)).within(0); };
        const Draw& draw = system_.emitter.draw;
        const bool is_even =
            draw.type == DrawType::trail ||
            (part(0) == part(1) && (draw.type != DrawType::mesh || part(0) == part(2)));
        if (is_even && add_even(part(0).to_value(over))) return;
        add_each([&](std::size_t i, double share) { return part(i).times(share).to_value(over); });
    }

    bool add_even(Value factor) {
        if (system_.emitter.over_life.size != Value(1)) return false;
        system_.emitter.over_life.size = std::move(factor);
        return true;
    }

    /// `scaled(axis, share)` gives the factor times that share.
    void add_each(const std::function<Value(std::size_t, double)>& scaled) {
        Draw& draw = system_.emitter.draw;
        if (has_each_ || draw.type == DrawType::trail)
            return system_.report({}, Topic::looks,
                                  "of the things that change its size, the last is ignored");
        has_each_ = true;
        const bool is_mesh = draw.type == DrawType::mesh;
        draw.width = scaled(0, shown_.proportions.x);
        draw.height = scaled(1, is_mesh ? shown_.proportions.y : 1);
        if (is_mesh) draw.depth = scaled(2, shown_.proportions.z);
    }

private:
    System& system_;
    const Appearance& shown_;
    bool has_each_ = false;
};

/// With local coordinates the node's scale stretches each particle. motes takes only its median.
void stretch_as_node(const System& system, Appearance& shown) {
    const Double3 s = system.pose.scale;
    const std::array scale{s.x, s.y,
                           system.is_2d ? (std::abs(s.x - s.y) <= 1e-4 * s.x ? s.x : 1) : s.z};
    const double median = std::max(Double3{scale[0], scale[1], scale[2]}.median(), 1e-6);
    if (!system.is_local) return;
    if (!shown.keeps_scale) {
        shown.size /= median;
        return;
    }
    const auto along = [&](std::size_t i) { return std::max(scale.at(shown.axes.at(i)), 1e-6); };
    shown.size *= along(0) / median;
    shown.proportions = shown.proportions * Double3{1, along(1) / along(0), along(2) / along(0)};
}

} // namespace

void set_proportions(const Appearance& shown, Draw& draw) {
    if (draw.type == DrawType::trail) return;
    draw.width = tidy(shown.proportions.x);
    (draw.type == DrawType::mesh ? draw.height : draw.aspect) = tidy(shown.proportions.y);
    if (draw.type == DrawType::mesh) draw.depth = tidy(shown.proportions.z);
}

void set_size(System& system, Appearance shown) {
    const Object& from = system.process();
    const std::string name = system.on_gpu ? "scale" : "scale_amount";
    const MinMax scale = shown.keeps_scale ? system.setting(name, 1).range : MinMax{1, 1};
    stretch_as_node(system, shown);
    const auto size_of = [&](double factor) {
        return (system.on_gpu ? std::abs(factor) : std::max(factor, 0.0)) * shown.size *
               system.unit;
    };
    system.emitter.start.size = range_value({size_of(scale.min), size_of(scale.max)});
    set_proportions(shown, system.emitter.draw);
    if (!shown.keeps_scale) return;
    if (system.on_gpu && scale.min < 0)
        system.report({}, Topic::looks, "a negative scale does not mirror it");

    SizeFields fields(system, shown);
    if (from.flag("split_scale")) {
        const auto part = [&](const char* key) {
            return curve_in(from, key).value_or(Spline::steady(1));
        };
        fields.add({part("scale_curve_x"), part("scale_curve_y"), part("scale_curve_z")});
    } else if (const std::optional<Factor> over_life = factor_in(from, name + "_curve")) {
        fields.add(*over_life);
    }
    if (const std::optional<Factor> by_speed = factor_in(from, "scale_over_velocity_curve")) {
        const MinMax speeds = system.range("scale_over_velocity", {}).times(system.unit);
        fields.add(*by_speed, "speed / " + term(std::max(speeds.max - speeds.min, 1e-3)));
    }
    const std::string path = (system.on_gpu ? "process_material:" : "") + name;
    const AnimatedProperty* least = system.node.track(path + "_min");
    const AnimatedProperty* track = system.node.track(system.is_4 ? path + "_max" : path);
    if (track == nullptr) track = least;
    if (track == nullptr || track->keys[0].parts.empty()) return;
    const double saved = std::max(std::abs(system.is_4 ? scale.max : scale.min), 1e-3);
    const auto growth = [&](std::size_t /*axis*/, double share) {
        return value_over_time({{track},
                                [&](double seconds) {
                                    return std::vector{std::max(track->at(seconds)[0], 0.0) /
                                                       saved * share};
                                }},
                               system.time_scale, system.reader());
    };
    if (!fields.add_even(growth(0, 1))) fields.add_each(growth);
}

} // namespace motes::detail::godot
