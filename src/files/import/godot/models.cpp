#include "files/import/godot/models.hpp"

#include "core/effect/suggest.hpp"
#include "files/import/assets/meshes.hpp"
#include "files/import/assets/revolve.hpp"
#include "files/import/convert/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::detail::godot {
namespace {

int pieces_of(const Object& mesh, std::string_view key, int otherwise, int least) {
    constexpr double enough = 24;
    return static_cast<int>(std::clamp<double>(mesh.number(key, otherwise), least, enough));
}

MeshData prism(Double3 size, double apex) {
    const std::array<Double3, 3> ends{{{-0.5, -0.5}, {0.5, -0.5}, {apex - 0.5, 0.5}}};
    MeshData mesh;
    const auto add = [&](std::array<Double3, 3> corners) {
        const Double3 normal =
            ((corners[1] - corners[0]) * size).cross((corners[2] - corners[0]) * size);
        for (const Double3& corner : corners) {
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back({(corner * size).to_floats(),
                                     normal.unit_or({0, 1, 0}).to_floats(), tidy(corner.x + 0.5),
                                     tidy(0.5 - corner.y)});
        }
    };
    const Double3 front{0, 0, 0.5};
    add({ends[0] + front, ends[1] + front, ends[2] + front});
    add({ends[2] - front, ends[1] - front, ends[0] - front});
    for (std::size_t i = 0; i < 3; ++i) {
        const Double3 a = ends.at(i);
        const Double3 b = ends.at((i + 1) % 3);
        add({a + front, a - front, b - front});
        add({a + front, b - front, b + front});
    }
    return mesh;
}

double length_of_trail(const Object& mesh) {
    return mesh.number("sections", 5) * mesh.number("section_length", 0.2);
}

/// The meshes that Godot generates, but for those that motes has too.
std::optional<MeshData> generated(const Object& mesh) {
    const double usual = mesh.is_4() ? 0.5 : 1;
    const double radius = mesh.number("radius", usual);
    const int segments = pieces_of(mesh, mesh.either("radial_steps", "radial_segments"), 24, 3);
    const int rings = pieces_of(mesh, "rings", 11, 1) + 1;
    Profile profile;
    if (mesh.type == "SphereMesh") {
        const bool is_half = mesh.flag("is_hemisphere");
        const double height = mesh.number("height", 2 * usual) / (is_half ? 1 : 2);
        add_arc(profile, {}, {radius, height}, {0, is_half ? 90.0 : 180}, rings);
        return revolve(capped(profile, false, is_half), segments);
    }
    if (mesh.type == "CylinderMesh") {
        const double half = mesh.number("height", 2) / 2;
        profile = {{mesh.number("top_radius", usual), half},
                   {mesh.number("bottom_radius", usual), -half}};
        return revolve(capped(profile, mesh.flag("cap_top", true), mesh.flag("cap_bottom", true)),
                       segments);
    }
    if (mesh.type == "CapsuleMesh") {
        const double half =
            mesh.is_4() ? mesh.number("height", 2) / 2 - radius : mesh.number("mid_height", 1) / 2;
        add_arc(profile, {0, half}, {radius, radius}, {0, 90}, 4);
        add_arc(profile, {0, -half}, {radius, radius}, {90, 180}, 4);
        return revolve(profile, segments,
                       mesh.is_4() ? NodePose{} : NodePose::turning({1, 0, 0}, 90));
    }
    if (mesh.type == "TorusMesh") {
        const double outer = mesh.number("outer_radius", 1);
        const double tube = (outer - mesh.number("inner_radius", 0.5)) / 2;
        add_arc(profile, {outer - tube}, {tube, tube}, {0, 360},
                pieces_of(mesh, "ring_segments", 12, 3));
        return revolve(profile, pieces_of(mesh, "rings", 24, 3));
    }
    if (mesh.type == "TubeTrailMesh") {
        constexpr int pieces = 8;
        const Spline width = curve_in(mesh, "curve").value_or(Spline::steady(1));
        for (int i = 0; i <= pieces; ++i)
            profile.push_back({radius * width.at(1.0 * i / pieces),
                               length_of_trail(mesh) * (0.5 - 1.0 * i / pieces)});
        return revolve(capped(profile, mesh.flag("cap_top", true), mesh.flag("cap_bottom", true)),
                       pieces_of(mesh, "radial_steps", 8, 3));
    }
    if (mesh.type != "PrismMesh") return std::nullopt;
    return prism(mesh.vector("size", Double3{2, 2, 2} * usual), mesh.number("left_to_right", 0.5));
}

/// The quads, and the meshes that motes has built in.
std::optional<Model> built_in(const Object& mesh, const System& system) {
    const double usual = mesh.is_4() ? 1 : 2;
    if (mesh.type == "PointMesh") return Model{Model::Kind::point};
    if (mesh.is({"QuadMesh", "PlaneMesh"})) {
        const bool is_plane = mesh.type == "PlaneMesh";
        return Model{.size = mesh.vector("size", Double3{1, 1} * (is_plane ? 2 : 1)),
                     .facing = mesh.choice("orientation", is_plane ? 1 : 2),
                     .middle = mesh.vector("center_offset")};
    }
    if (mesh.is({"BoxMesh", "CubeMesh"}))
        return Model{Model::Kind::mesh, "builtin:cube",
                     mesh.vector("size", Double3{1, 1, 1} * usual)};
    if (mesh.type == "SphereMesh" && !mesh.flag("is_hemisphere") &&
        mesh.number("radial_segments", 64) >= 12) {
        const double across = 2 * mesh.number("radius", usual / 2);
        return Model{
            Model::Kind::mesh, "builtin:sphere", {across, mesh.number("height", usual), across}};
    }
    if (!mesh.type.ends_with("TrailMesh")) return std::nullopt;
    const bool is_tube = mesh.type == "TubeTrailMesh";
    const double across = is_tube ? 2 * mesh.number("radius", 0.5) : mesh.number("size", 1);
    if (system.object.flag("trail_enabled")) {
        return Model{.kind = Model::Kind::trail,
                     .size = {across, across, across},
                     .width = curve_in(mesh, "curve").value_or(Spline::steady(1))};
    }
    return is_tube ? std::nullopt : std::optional(Model{.size = {across, length_of_trail(mesh)}});
}

Result<MeshData> data_of(const Object& mesh, std::optional<Object>& material) {
    if (!mesh.problem.empty()) return Error{mesh.problem};
    if (mesh.file.ends_with(".res") || mesh.file.ends_with(".mesh"))
        return Error{"it is binary; save it from Godot as a .tres file"};
    if (!mesh.file.empty()) return project_mesh(mesh.file, mesh.reader().file());
    if (mesh.type == "ArrayMesh") return read_array_mesh(mesh, material);
    if (std::optional<MeshData> made = generated(mesh)) return *std::move(made);
    return Error{fmt::format("the type {} is not supported", quote(mesh.type))};
}

} // namespace

Model model_of(const Object& mesh, const System& system) {
    constexpr auto ignored = std::to_array<std::string_view>(
        {"subdivide", "radial_s", "rings", "section", "custom_aabb", "lightmap", "add_uv2", "uv2_",
         "blend_shape", "shadow_mesh", "cap_", "surfaces/"});
    std::optional<Object> material = mesh.resource("material");
    std::optional<Model> model = built_in(mesh, system);
    if (!model) {
        const Result<MeshData> data = data_of(mesh, material);
        const Status usable = data ? check_mesh(*data) : data.error();
        if (usable && system.reader().spend(32 * data->vertices.size())) {
            const std::string name = mesh.spelled.empty() ? system.emitter.name : mesh.name;
            model = {Model::Kind::mesh, embed_mesh(*data, name),
                     Double3{1, 1, 1} * fitted_size(*data)};
        } else {
            system.report(mesh.place(), Topic::looks,
                          fmt::format("cannot use the mesh {}: {}; a rock stands in",
                                      quote(mesh.spelled.empty() ? mesh.name : mesh.spelled),
                                      usable.error().message));
            return {.kind = Model::Kind::mesh,
                    .mesh = "builtin:rock",
                    .size = {0.5, 0.5, 0.5},
                    .material = material};
        }
    }
    system.report_unread(mesh, Topic::looks, ignored);
    model->material = std::move(material);
    return *std::move(model);
}

} // namespace motes::detail::godot
