#include "support/effects.hpp"

#include <motes/mesh.hpp>

#include <numbers>

namespace motes::test {
namespace {

using std::numbers::pi;
using testing::HasSubstr;

std::string drawing(const std::string& mesh, const std::string& shape) {
    return burst_of(1, R"("draw": {"type": "mesh", "mesh": "builtin:)" + mesh +
                           R"(", "mesh_shape": {)" + shape + "}}");
}

/// As a renderer gets it.
MeshData mesh_of(const std::string& mesh, const std::string& shape) {
    World world;
    world.play(effect_of(drawing(mesh, shape)));
    world.step();
    MeshData made = generate_mesh(world.draw_list({}).batches[0].mesh->source).value();
    EXPECT_TRUE(check_mesh(made));
    fit_to_unit_cube(made);
    return made;
}

/// Each triangle counts by its mean alpha. It is negative where it faces against its normals.
double area_of(const MeshData& mesh) {
    double area = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return mesh.vertices[mesh.indices[i + k]]; };
        const auto alpha = [&](std::size_t k) {
            return mesh.colors.empty() ? 1 : mesh.colors[mesh.indices[i + k]].a;
        };
        const auto edge = [&, a = corner(0).position](std::size_t k) {
            return Vec3{corner(k).position.x - a.x, corner(k).position.y - a.y,
                        corner(k).position.z - a.z};
        };
        const Vec3 p = edge(1);
        const Vec3 q = edge(2);
        const Vec3 normal{p.y * q.z - p.z * q.y, p.z * q.x - p.x * q.z, p.x * q.y - p.y * q.x};
        area += std::copysign(length(normal), dot(normal, corner(1).normal)) *
                (alpha(0) + alpha(1) + alpha(2)) / 6;
    }
    return area;
}

TEST(ShapedMesh, HasTheAreaOfItsRadiiAndArc) {
    const auto expect_area = [](const std::string& mesh, const std::string& shape, double area) {
        EXPECT_NEAR(area_of(mesh_of(mesh, shape)) / area, 1, 0.003) << mesh << shape;
    };
    expect_area("ring", R"("inner_radius": 0.8, "arc": 90)", pi * (0.25 - 0.16) / 4);
    expect_area("ring", R"("inner_radius": 0, "segments": 4)", 0.5);
    expect_area("cylinder", R"("top_radius": 0.2, "bottom_radius": 0.6, "arc": 180)",
                pi * 0.4 * std::hypot(1, 0.2) / 2);
    expect_area("dome", "", 2 * pi * 0.25);
    expect_area("dome", R"("bottom_radius": 0.6)", 2 * pi * 0.5 * 0.1);
    expect_area("dome", R"("top_radius": 0.6)", 2 * pi * 0.5 * 0.4);
}

// A smooth fade leaves half of what it covers.
TEST(ShapedMesh, FadesItsOpenEdges) {
    EXPECT_NEAR(area_of(mesh_of("cylinder", R"("edge_fade": 0.2)")) / pi, 0.8, 0.003);
    EXPECT_NEAR(
        area_of(mesh_of("cylinder",
                        R"("edge_fade": 0.2, "top_fade": 0.7, "arc": 180, "end_fade": 0)")) /
            (pi / 2),
        0.55 * 0.9, 0.003);
    const MeshData dome = mesh_of("dome", R"("edge_fade": 0.3)");
    EXPECT_EQ(dome.colors.front().a, 1);
    EXPECT_EQ(dome.colors.back().a, 0);
    EXPECT_NEAR(dome.vertices.back().position.y, 0, 1e-6);
    EXPECT_THAT(mesh_of("dome", R"("arc": 90)").colors, testing::IsEmpty());
}

TEST(ShapedMesh, RunsItsTextureFromTheLeftOfItsArcThroughTheFront) {
    const MeshData mesh = mesh_of("ring", R"("arc": 180, "segments": 6, "start_fade": 0.3)");
    EXPECT_THAT(mesh.vertices.front().position, is_near({-0.25, 0, 0}));
    EXPECT_THAT(mesh.vertices.back().position, is_near({0.5, 0, 0}));
    EXPECT_EQ(std::pair(mesh.vertices.back().u, mesh.vertices.back().v), std::pair(1.0F, 1.0F));
    for (const MeshVertex& vertex : mesh.vertices) EXPECT_GT(vertex.position.z, -1e-6);
}

TEST(ShapedMesh, ThatFadesHidesNothingBehindIt) {
    for (const bool fades : {false, true}) {
        World world;
        world.play(effect_of(drawing("dome", fades ? R"("edge_fade": 0.2)" : R"("arc": 90)")));
        world.step();
        EXPECT_EQ(world.draw_list({}).batches[0].material.solid, !fades);
    }
}

TEST(ShapedMesh, IsRefusedWhereItCannotApply) {
    EXPECT_THAT(refusal_of(drawing("cube", R"("arc": 90)")), HasSubstr("needs the mesh"));
    EXPECT_THAT(refusal_of(drawing("ring", R"("top_fade": 0.5)")), HasSubstr("builtin:cylinder"));
    EXPECT_THAT(refusal_of(drawing("dome", R"("top_radius": 1)")), HasSubstr("less than"));
    for (const char* source :
         {"builtin:ring?", "builtin:ring?arc=0", "builtin:ring?arc=90x",
          "builtin:ring?segments=1e9", "builtin:ring?size=1", "builtin:cube?arc=90"})
        EXPECT_FALSE(generate_mesh(source)) << source;
}

} // namespace
} // namespace motes::test
