#include "files/import/convert/values.hpp"
#include "files/import/godot/materials.hpp"
#include "files/import/godot/models.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::detail::godot {
namespace {

void set_flipbook(const System& system, Flipbook sheet, Draw& draw) {
    const double frames = static_cast<double>(sheet.columns) * sheet.rows;
    const Setting speed = system.setting("anim_speed");
    const Setting offset = system.setting("anim_offset");
    if (system.on_gpu && system.is_from(4, 2) && system.process().has("anim_offset_curve")) {
        // This curve is added.
        const CurveRange sums{offset.curve.plus(offset.range.min),
                              offset.curve.plus(offset.range.max)};
        sheet.start = sums.times(frames).to_value();
    } else {
        sheet.start = offset.times(frames).to_value();
    }
    sheet.cycles = speed.to_value();
    if (speed.is_zero() && sheet.start == Value::range(0, frames)) {
        sheet = {.columns = sheet.columns, .rows = sheet.rows, .play = Playback::random};
    } else if (sheet.cycles == Value(1) && sheet.start == Value(0)) {
        sheet.loop = true;
    }
    draw.flipbook = std::move(sheet);
}

void set_texture(const System& system, const MaterialInfo& info, Draw& draw) {
    draw.texture = info.texture                  ? info.texture->image.texture
                   : draw.type == DrawType::mesh ? Draw().texture
                                                 : "builtin:white";
    if (info.texture && info.texture->is_nearest) draw.filter = Filter::nearest;
    if (info.sheet && draw.type != DrawType::trail) set_flipbook(system, *info.sheet, draw);
}

void make_trail(const System& system, bool is_textured, Draw& draw) {
    draw.type = DrawType::trail;
    draw.ribbon.seconds =
        tidy(std::clamp(system.object.number("trail_lifetime", 0.3), 0.01, 3600.0));
    // Godot's texture runs down the trail, and motes' across.
    if (is_textured) draw.material.color = "sample(texture, uv.yx) * color";
}

Appearance show_in_2d(const System& system, Draw& draw) {
    const MaterialInfo info = read_canvas_material(system, draw);
    if (system.object.flag("trail_enabled")) make_trail(system, info.texture.has_value(), draw);
    set_texture(system, info, draw);
    const Flipbook grid = info.sheet.value_or(Flipbook{});
    const double width = info.texture ? 1.0 * info.texture->image.width / grid.columns : 1;
    const double height = info.texture ? 1.0 * info.texture->image.height / grid.rows : 1;
    Appearance shown{info.shading, width, {1, height / width, 1}};
    draw.layer = static_cast<std::int32_t>(std::clamp(z_index_of(system.node), -1000.0, 1000.0));
    if (draw.type == DrawType::trail) return shown;
    if (system.particle_flag("align_y")) {
        draw.facing = Facing::velocity;
        draw.front = Front::bottom;
    } else if (system.is_planar) {
        shown.angle_sign = system.is_local ? system.handedness() : 1;
    }
    return shown;
}

/// Returns which way the particle's angle turns it, or 0.
double set_facing(const System& system, const MaterialInfo& info, Draw& draw) {
    using enum MaterialInfo::Billboard;
    const bool is_mesh = draw.type == DrawType::mesh;
    const int align = system.object.choice("transform_align");
    const bool follows = system.particle_flag("align_y");
    const bool turns_about_y = system.particle_flag("rotate_y") && !system.is_planar;
    const double about_z = system.is_planar && !follows ? -1 : 0;
    if (info.billboard == upright) {
        draw.facing = Facing::axis;
        return 0;
    }
    if (info.billboard != none && (info.billboard != particles || align < 2)) {
        if (is_mesh) draw.facing = Facing::camera;
        return info.billboard == particles ? -1 : 0;
    }
    if (align == 1 || align == 4) {
        if (is_mesh) draw.facing = Facing::camera;
        return about_z;
    }
    if (align > 1 || (follows && !turns_about_y)) {
        draw.facing = Facing::velocity;
        if (!is_mesh && align != 3)
            system.report({}, Topic::looks, "its quads also turn to the camera");
        return 0;
    }
    if (!is_mesh) draw.facing = Facing::fixed;
    if (about_z != 0) draw.axis = {0, 0, 1};
    return turns_about_y ? 1 : about_z;
}

/// A quad that faces along x or y is one along z that is turned.
void lay_quad(const Model& model, Appearance& shown, Draw& draw) {
    Double3 middle = model.middle;
    if (model.facing == 0) {
        if (draw.facing != Facing::velocity) draw.angles = {0, 90, 0};
        shown.axes = {2, 1, 0};
        middle = {-middle.z, middle.y};
    } else if (model.facing == 1) {
        const bool lies_flat = draw.facing == Facing::fixed && draw.axis == Draw().axis;
        if (lies_flat) draw.facing = Facing::flat;
        if (!lies_flat) draw.angles = {-90, 0, 0};
        shown.axes = {0, 2, 1};
        middle = {middle.x, -middle.z};
    }
    if (model.size.x != 0 && model.size.y != 0)
        draw.pivot = {tidy(-middle.x / std::abs(model.size.x)),
                      tidy(-middle.y / std::abs(model.size.y))};
}

void show_as_dots(const System& system, Draw& draw) {
    system.report({}, Topic::looks,
                  "a grid of dots stands in for the points at its mesh's vertices");
    draw.material.color = "texel * color * vec4(1, 1, 1, length(fract(uv * 32) - 0.5) < 0.15)";
    draw.solid = false;
    draw.cull = Cull::none;
}

Appearance show_in_3d(const System& system, const std::optional<Object>& mesh, Draw& draw) {
    Model model = mesh ? model_of(*mesh, system) : Model{};
    const std::optional<Object> forced = system.object.resource("material_override");
    const MaterialInfo info =
        mesh ? read_spatial_material(system, forced ? forced : model.material, draw)
             : MaterialInfo{.billboard = MaterialInfo::Billboard::particles,
                            .texture = Texture{system.reader().file().stand_in()}};
    const bool lies_across_way = model.kind == Model::Kind::quad && model.facing == 1 &&
                                 info.billboard == MaterialInfo::Billboard::none &&
                                 system.particle_flag("align_y");
    // A billboard would turn its edge to the camera.
    if (lies_across_way)
        model = {Model::Kind::mesh, "builtin:cube", {model.size.x, 0, model.size.y}};
    const double width = std::max(std::abs(model.size.x), 1e-6);
    Appearance shown{info.shading, width, {1, std::abs(model.size.y) / width, 1}};
    shown.keeps_scale = info.keeps_scale;
    if (model.kind == Model::Kind::mesh) {
        draw.type = DrawType::mesh;
        draw.mesh = model.mesh;
        shown.proportions.z = std::abs(model.size.z) / width;
    } else if (model.kind == Model::Kind::trail) {
        make_trail(system, info.texture.has_value(), draw);
        draw.ribbon.width = model.width.within(0).to_value();
    } else if (model.kind == Model::Kind::point) {
        draw.size_unit = SizeUnit::pixels;
        shown.size = std::abs(info.point_size) / system.unit;
        shown.keeps_scale = false;
    }
    const bool is_mesh = model.kind == Model::Kind::mesh;
    set_texture(system, info, draw);
    // A stand-in has not the coordinates that the texture was made for.
    if (model.mesh == "builtin:rock") draw.texture = Draw().texture, draw.material.color.reset();
    if (is_mesh || model.kind == Model::Kind::quad)
        shown.angle_sign = set_facing(system, info, draw);
    if (model.kind == Model::Kind::quad) lay_quad(model, shown, draw);
    if (is_mesh || draw.facing == Facing::fixed || draw.facing == Facing::flat)
        draw.cull = info.cull;
    if (is_mesh && info.shows_vertices) show_as_dots(system, draw);
    // What is solid hides its own back.
    if (is_mesh && draw.solid == true && draw.cull == Cull::back && !lies_across_way)
        draw.cull = Cull::none;
    if (draw.solid == (is_mesh && draw.blend == blend::alpha)) draw.solid.reset();
    return shown;
}

/// The angle is `angle` + age × `angular_velocity`, each with its curve as it is now.
void set_rotation(System& system, double sign) {
    const Setting angle = system.setting("angle").times(sign);
    const Setting spin = system.setting("angular_velocity").times(sign);
    Emitter& emitter = system.emitter;
    (angle.curve.is_flat() ? emitter.start.rotation : emitter.over_life.rotation) =
        angle.to_value();
    if (spin.curve.is_flat() || spin.is_zero()) {
        emitter.start.spin = spin.to_value();
        return;
    }
    const double peak = std::max(spin.curve.high(), -spin.curve.low());
    emitter.start.spin = range_value(spin.range.times(peak));
    emitter.over_life.spin = slope_of_product(spin.curve.times(1 / peak)).to_value();
}

Order order_of(const System& system) {
    const int order = system.object.choice("draw_order");
    const bool has_reverse = system.is_4 && system.on_gpu;
    if (has_reverse && order == 2) return Order::newest_first;
    return !system.is_2d && order == (has_reverse ? 3 : 2) ? Order::depth : Order::oldest_first;
}

/// The second pass shares the first's size and colour, so its own are given as shares of those.
void add_second_pass(System& system, const Appearance& first, const Object& mesh) {
    Draw head;
    Appearance shown = show_in_3d(system, mesh, head);
    if (head.type == DrawType::trail)
        return system.report(mesh.place(), Topic::looks, "a trail in its second pass is left out");
    shown.proportions = shown.proportions * (shown.size / first.size);
    if (head.type != DrawType::mesh) shown.proportions.y *= 1 / shown.proportions.x;
    set_proportions(shown, head);
    if (head.type != DrawType::mesh) head.height = head.width;
    if (shown.shading.tint != first.shading.tint ||
        shown.shading.uses_particle_color != first.shading.uses_particle_color)
        system.report(mesh.place(), Topic::looks, "its second pass has the colour of its first");
    system.emitter.head = std::move(head);
}

} // namespace

void convert_looks(System& system) {
    const Object& object = system.object;
    Draw& draw = system.emitter.draw;
    const std::optional<Object> mesh =
        system.is_2d ? std::nullopt : object.resource(object.either("mesh", "draw_pass_1"));
    const Appearance shown =
        system.is_2d ? show_in_2d(system, draw) : show_in_3d(system, mesh, draw);
    draw.order = order_of(system);
    set_size(system, shown);
    set_rotation(system, shown.angle_sign);
    convert_color(system, shown.shading);
    if (system.is_local && system.pose.mirrored)
        system.report({}, Topic::looks, "its picture is not mirrored, as its motion is");
    if (const auto second =
            object.number("draw_passes", 1) >= 2 ? object.resource("draw_pass_2") : std::nullopt)
        add_second_pass(system, shown, *second);
    if (!system.is_2d && !mesh && !system.is_material_alone()) {
        system.report({}, Topic::looks, "it has no mesh, and so is not drawn");
        draw = {.type = DrawType::none};
    }
}

} // namespace motes::detail::godot
