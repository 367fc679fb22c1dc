#include "files/import/assets/meshes.hpp"

#include "core/effect/base64.hpp"
#include "support/effects.hpp"

#include <motes/mesh_file.hpp>

namespace motes::test {
namespace {

const MeshData painted{
    {{{0, 0, 0}, {0, 0, 1}, 0, 1}, {{2, 0, 0}, {0, 0, 1}, 1, 1}, {{0, 2, 0}, {0, 1, 0}, 0, 0.25F}},
    {0, 1, 2},
    {{0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 0.5F}}};

TEST(EmbeddedMesh, LoadsAsItWasGiven) {
    const Result<MeshData> loaded = load_mesh(detail::embed_mesh(painted, "a,b;c"));
    ASSERT_TRUE(loaded) << loaded.error().text();
    EXPECT_EQ(loaded->indices, painted.indices);
    EXPECT_EQ(loaded->colors, painted.colors);
    EXPECT_EQ(loaded->vertices[2].normal, (Vec3{0, 1, 0}));
    EXPECT_EQ(loaded->vertices[2].v, 0.25F);
}

TEST(EmbeddedMesh, LeadsToNoOtherFile) {
    const Result<ModelData> model =
        load_model("data:model/obj;base64," +
                   detail::encode_base64("mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"));
    ASSERT_FALSE(model);
    EXPECT_THAT(model.error().text(), testing::HasSubstr("cannot name another file"));
}

TEST(EmbeddedMesh, ColoursTheParticlesThatItEmits) {
    const Shape shape{"mesh", {{"file", detail::embed_mesh(painted, "")}, {"color", true}}};
    const Result<CompiledEffect> effect = compile(
        {.emitters = {{.emit = {.bursts = {{.count = 50}}}, .shape = shape}}}, {.mesh = load_mesh});
    ASSERT_TRUE(effect) << effect.error().text();
    const std::vector<Particle> particles = after_steps(*effect, 1);
    ASSERT_EQ(particles.size(), 50);
    for (const Particle& particle : particles) {
        EXPECT_NEAR(particle.color.r, particle.position.x / 2, 1e-3);
        EXPECT_NEAR(particle.color.a, 1 - particle.position.y / 4, 1e-3);
    }
}

} // namespace
} // namespace motes::test
