#include "files/import/godot/system.hpp"

#include "core/effect/suggest.hpp"
#include "files/import/convert/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::detail::godot {
namespace {

std::vector<double> as_list(Double3 v) {
    return {v.x, v.y, v.z};
}

/// The angles, or those the other way round, with whole turns added to come nearest to the last.
Double3 continued(Double3 degrees, Double3 last) {
    const auto near = [&](Double3 d) {
        const auto part = [](double a, double b) { return a + 360 * std::round((b - a) / 360); };
        return Double3{part(d.x, last.x), part(d.y, last.y), part(d.z, last.z)};
    };
    const Double3 same = near(degrees);
    const Double3 other = near({degrees.x + 180, 180 - degrees.y, degrees.z + 180});
    return (other - last).length() < (same - last).length() ? other : same;
}

/// Whether only properties of a later version than 3.2 could have been saved so.
bool is_after_3_2(const Object& object) {
    return std::ranges::any_of(object.properties(), [](const auto& property) {
        return property.first.starts_with("physics_interpolation") ||
               property.first.starts_with("emission_ring") ||
               property.first == "color_initial_ramp";
    });
}

} // namespace

System::System(Node& of_node, const std::string& name)
    : node(of_node), object(of_node.object), is_2d(object.type.ends_with("2D")),
      on_gpu(!object.type.starts_with("CPU")), is_4(object.is_4()),
      is_local(object.flag("local_coords", !is_4)),
      lifetime(std::clamp(object.number("lifetime", 1), 0.001, 1e6)),
      unit(object.reader().file().scale) {
    emitter.name = name;
    emitter.space = is_local ? Space::local : Space::world;
    const double speed = object.number("speed_scale", 1);
    time_scale = emitter.time_scale = std::clamp(tidy(speed), 0.001F, 100.0F);
    if (speed < 0.001 || speed > 100)
        report(object.place("speed_scale"), Topic::motion, "'speed_scale' is held to 0.001 to 100");
    find_process();
    // Godot takes a material with the default gravity to be new, and makes it a 2D one.
    const bool has_gravity =
        (process().vector("gravity", {0, -9.8}) - Double3{0, -9.8}).length() > 1e-5;
    is_planar = particle_flag("disable_z") || (is_2d && (!on_gpu || !has_gravity));
    place();
}

void System::find_process() {
    if (!on_gpu) return;
    if (is_material_alone()) {
        process_ = main_resource(object.document(), reader());
        return;
    }
    std::optional<Object> material = object.resource("process_material");
    if (material && material->is({"ParticlesMaterial", "ParticleProcessMaterial"}) &&
        material->problem.empty() && material->file.empty()) {
        process_ = std::move(material);
        return;
    }
    process_.emplace(reader(), object.document(), SourcePlace{});
    is_processed = has_process_shader = material.has_value();
    report(object.place("process_material"), Topic::motion,
           !material ? "it has no process material, and so is switched off"
           : material->type == "ShaderMaterial"
               ? "its process shader is not run; the particles stay where they are born"
               : fmt::format("its process material {} is left out: {}", quote(material->spelled),
                             material->problem.empty() ? "save it as text, in a .tres file"
                                                       : material->problem));
}

void System::place() {
    const auto pose_at = [this](double seconds) {
        Decomposed parts = decompose(pose_of(node, is_2d, unit, seconds));
        if (is_2d) parts.scale.z = parts.scale.x;
        return parts;
    };
    const std::vector<const AnimatedProperty*> tracks = pose_tracks(node);
    pose = pose_at(0);
    signs_ = {pose.mirrored ? -1.0 : 1.0, is_2d ? -1.0 : 1.0, 1};
    if (pose.sheared)
        report(object.place(), Topic::motion, "its transform is taken without its shear");
    const Value scale =
        value_over_time({tracks, [&](double seconds) { return as_list(pose_at(seconds).scale); }},
                        time_scale, reader());
    const bool grows = scale.form == Value::Form::curve;
    Decomposed kept = pose;
    start_unit = unit;
    if (!is_local && !grows) {
        const double middle = std::max(pose.scale.median(), 1e-6);
        start_unit *= middle;
        kept.scale = pose.scale * (1 / middle);
    }
    emitter.transform = kept.to_transform(is_2d);
    if (grows) emitter.transform.scale = scale;
    if (grows && !is_local)
        report(object.place(), Topic::motion, "its animated scale acts on sizes and forces too");
    if (tracks.empty()) return;

    emitter.transform.position = value_over_time(
        {tracks, [&](double seconds) { return as_list(pose_at(seconds).position); }}, time_scale,
        reader());
    Double3 last = pose.degrees;
    const auto angles = [&](double seconds) {
        last = continued(pose_at(seconds).degrees, last);
        return is_2d ? std::vector{last.z} : as_list(last);
    };
    const Value turn = value_over_time({tracks, angles}, time_scale, reader());
    if (turn.form == Value::Form::curve) emitter.transform.rotation = turn;
}

void System::become_sub_emitter() {
    is_sub_emitter = true;
    center = pose.turn.turned_back().offset(pose.position * -1);
    emitter.transform.position = EmitterTransform().position;
}

bool System::is_from(int major, int minor) const {
    if (is_4 != (major == 4)) return is_4;
    const int shown = reader().settings().minor;
    if (is_4) return shown < 0 || shown >= minor;
    return shown >= minor || is_after_3_2(object) || is_after_3_2(process());
}

MinMax System::range(const std::string& name, MinMax otherwise) const {
    const Object& from = process();
    const std::string min = name + "_min";
    const std::string max = name + "_max";
    const double low = from.number(min, otherwise.min);
    const double high = from.number(max, otherwise.max);
    if (low <= high) return {low, high};
    // The one that is set last drags the other along.
    const bool min_is_last =
        !from.has(max) || (from.has(min) && from.find(min)->order > from.find(max)->order);
    return min_is_last ? MinMax{low, low} : MinMax{high, high};
}

Setting System::setting(const std::string& name, double otherwise) const {
    const Object& from = process();
    const std::optional<Spline> curve = curve_in(from, name + "_curve");
    if (is_4) return {range(name, {otherwise, otherwise}), curve.value_or(Spline::steady(1))};
    const double value = from.number(name, otherwise);
    const double random = from.share(name + "_random");
    if (name.starts_with("scale"))
        return {{value, value + (1 - value) * random}, curve.value_or(Spline::steady(1))};
    const bool is_signed = name == "angular_velocity" || name == "hue_variation";
    const MinMax share{1 - random * (is_signed ? 2 : 1), 1};
    return curve ? Setting{share, curve->plus(value)} : Setting{share.times(value)};
}

bool System::particle_flag(const std::string& name) const {
    return process().flag((is_4 ? "particle_flag_" : "flag_") + name);
}

Value System::vector(Double3 v) const {
    return is_2d ? Value{tidy(v.x), tidy(v.y)} : v.to_value();
}

void System::define(std::string name, Value value) {
    emitter.start.attributes.push_back({std::move(name), std::move(value)});
}

void System::add(std::string module, std::vector<NamedValue> settings) {
    emitter.update.push_back({std::move(module), std::move(settings)});
}

void System::report(Error place, Topic topic, std::string_view message) const {
    if (place.line == 0) place = object.place();
    reader().file().report(std::move(place), emitter.name, topic, message);
}

void System::report_unread(const Object& of, Topic topic,
                           std::span<const std::string_view> ignored) const {
    constexpr std::size_t most_listed = 12;
    const std::vector<std::string_view> keys = of.unread(ignored);
    if (keys.empty()) return;
    std::string list;
    for (const std::string_view key : std::span(keys).first(std::min(keys.size(), most_listed)))
        list += (list.empty() ? "" : ", ") + quote(key);
    if (keys.size() > most_listed) list += fmt::format(" and {} more", keys.size() - most_listed);
    report(of.place(keys[0]), topic,
           fmt::format("{} {} not supported", list, keys.size() == 1 ? "is" : "are"));
}

} // namespace motes::detail::godot
