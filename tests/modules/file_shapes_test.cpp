#include "support/effects.hpp"

#include <motes/mesh.hpp>

namespace motes::test {
namespace {

using testing::HasSubstr;

/// Three right triangles in z = 0, 1 and 2, with the areas 0.5, 0 and 4.5.
MeshData three_triangles() {
    MeshData mesh{.indices{0, 1, 2, 3, 4, 5, 6, 8, 7}};
    for (const auto& [z, side] : {std::pair{0.0F, 1.0F}, {1.0F, 0.0F}, {2.0F, 3.0F}}) {
        for (const Vec3 corner : {Vec3{0, 0, z}, {side, 0, z}, {0, side, z}})
            mesh.vertices.push_back({corner});
    }
    return mesh;
}

Result<CompiledEffect> emitting_from(const std::string& shape, const MeshData& mesh,
                                     const Image& image = {}) {
    const Loaders loaders{[&](std::string_view) { return mesh; },
                          [&](std::string_view) { return image; }};
    return read_effect(
        effect_text(burst_of(
            20'000, R"("shape": {)" + shape +
                        R"(, "file": "a"}, "start": {"direction": "outward", "speed": 1e-3})")),
        {.loaders = loaders});
}

TEST(MeshShape, EmitsEvenlyByAreaAlongTheNormals) {
    const auto born = after_steps(*emitting_from(R"("type": "mesh")", three_triangles()), 1);
    EXPECT_NEAR(share_of(born, [](const Particle& p) { return p.position.z < 0.5F; }), 0.1, 0.01);
    EXPECT_NEAR(
        share_of(born,
                 [](const Particle& p) { return p.position.z > 1.5F && p.position.x > 1.5F; }),
        0.9 / 4, 0.012);
    EXPECT_EQ(share_of(born,
                       [](const Particle& p) {
                           const bool small = p.position.z < 0.5F;
                           return std::abs(p.position.z - (small ? 0.0F : 2.0F)) < 1e-3F &&
                                  p.position.x >= 0 && p.position.y >= 0 &&
                                  p.position.x + p.position.y <= (small ? 1.0001F : 3.0001F) &&
                                  (p.velocity.z > 0) == small;
                       }),
              1);
}

TEST(MeshShape, RefusesAMeshThatCannotBeUsed) {
    const auto refusal = [](auto spoil) {
        MeshData mesh = three_triangles();
        spoil(mesh);
        return emitting_from(R"("type": "mesh")", mesh).error().text();
    };
    EXPECT_THAT(refusal([](MeshData& m) { m.indices.clear(); }), HasSubstr("no triangles"));
    EXPECT_THAT(refusal([](MeshData& m) { m.indices[0] = 9; }), HasSubstr("the vertex 9"));
    EXPECT_THAT(refusal([](MeshData& m) { m.indices = {3, 4, 5}; }), HasSubstr("no area"));
    EXPECT_THAT(refusal([](MeshData& m) { m.vertices[0].position.x = std::nanf(""); }),
                HasSubstr("not finite"));
    EXPECT_THAT(refusal_of(R"("shape": {"type": "mesh", "file": "a.obj"})"),
                HasSubstr("no loader"));
}

TEST(MeshShape, IsWrittenWithoutItsFile) {
    EXPECT_THAT(*write_effect(emitting_from(R"("type": "mesh")", three_triangles())->source()),
                HasSubstr(R"("file": "a")"));
}

TEST(ImageShape, EmitsFromOpaquePixelsInTheirColours) {
    Image image{4, 2, std::vector<std::uint8_t>(32)};
    std::ranges::copy(std::array{255, 51, 0, 255, 9, 9, 9, 100}, image.pixels.begin());
    std::ranges::copy(std::array{0, 0, 102, 204}, image.pixels.end() - 4);
    const auto born =
        after_steps(*emitting_from(R"("type": "image", "size": 8, "color": true)", {}, image), 1);
    const auto in_pixel = [&](float x, float y, Color color) {
        return share_of(born, [&](const Particle& p) {
            return std::abs(p.position.x - x) < 1.001F && std::abs(p.position.y - y) < 1.001F &&
                   p.color == color;
        });
    };
    EXPECT_NEAR(in_pixel(-3, 1, {1, 0.2F, 0, 1}), 0.5, 0.015);
    EXPECT_DOUBLE_EQ(in_pixel(-3, 1, {1, 0.2F, 0, 1}) + in_pixel(3, -1, {0, 0, 0.4F, 0.8F}), 1);
    EXPECT_NEAR(share_of(born, [](const Particle& p) { return p.position.x > 3.5F; }), 0.125, 0.01);
    EXPECT_THAT(emitting_from(R"("type": "image")", {}, {1, 1, {0, 0, 0, 0}}).error().message,
                HasSubstr("no pixel"));
}

TEST(BuiltinMeshes, FillTheUnitCubeAndFaceOutward) {
    for (const BuiltinMesh& builtin : builtin_meshes()) {
        SCOPED_TRACE(builtin.source);
        const MeshData mesh = generate_mesh(builtin.source).value();
        ASSERT_TRUE(check_mesh(mesh));
        MeshData fitted = mesh;
        fit_to_unit_cube(fitted);
        EXPECT_THAT(fitted.vertices[1].position, is_near(mesh.vertices[1].position));
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto [a, normal, u, v] = mesh.vertices[mesh.indices[i]];
            const Vec3 b = mesh.vertices[mesh.indices[i + 1]].position;
            const Vec3 c = mesh.vertices[mesh.indices[i + 2]].position;
            const Vec3 p{b.x - a.x, b.y - a.y, b.z - a.z};
            const Vec3 q{c.x - a.x, c.y - a.y, c.z - a.z};
            ASSERT_GE(
                dot({p.y * q.z - p.z * q.y, p.z * q.x - p.x * q.z, p.x * q.y - p.y * q.x}, normal),
                -1e-7);
            ASSERT_GE(dot(a, normal), -1e-6);
        }
    }
}

} // namespace
} // namespace motes::test
