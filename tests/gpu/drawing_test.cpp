#include "gpu/twins.hpp"

#include <motes/gl.hpp>

namespace motes::test {
namespace {

constexpr std::string_view jet =
    R"("emit": {"rate": 150}, "update": ["gravity"],
       "start": {"life": {"min": 0.3, "max": 0.9}, "speed": 4, "spread": 70, "size": 0.5, "spin": 90,
                 "color": {"min": [0, 0, 0, 0.7], "max": [1, 1, 1, 1]}}, )";

class GpuDrawing : public Twins {
protected:
    void SetUp() override {
        Twins::SetUp();
        renderer = *gl::Renderer::create();
    }

    std::vector<std::uint8_t> picture(World& world) {
        EXPECT_TRUE(offscreen->clear({0, 0, 0, 1}));
        const Status drawn = renderer->draw(world.draw_list(camera), camera);
        EXPECT_TRUE(drawn) << drawn.error().text();
        return offscreen->read()->pixels;
    }

    void expect_same_picture() {
        const std::vector<std::uint8_t> expected = picture(cpu);
        const std::vector<std::uint8_t> found = picture(gpu);
        int lit = 0;
        int unlike = 0;
        for (std::size_t i = 0; i < found.size(); ++i) {
            lit += i % 4 != 3 && expected[i] > 20 ? 1 : 0;
            unlike += std::abs(found[i] - expected[i]) > 3 ? 1 : 0;
        }
        EXPECT_GT(lit, 1000);
        EXPECT_LE(unlike, 12); // An edge may fall on the other side of a pixel's middle.
    }

    void expect_same_bounds(Instance instance) {
        const std::optional<Bounds> found = gpu.bounds(instance);
        ASSERT_TRUE(found);
        EXPECT_THAT(found->min, is_near(cpu.bounds(instance)->min, 1e-3F));
        EXPECT_THAT(found->max, is_near(cpu.bounds(instance)->max, 1e-3F));
    }

    Camera camera = perspective_camera({.eye = {2, 2, 6}}, size);
    std::optional<gl::Renderer> renderer;
};

TEST_F(GpuDrawing, EachLayoutAndOrderLooksAsOnTheProcessorAlsoBetweenSteps) {
    device->late_frames = 2;
    for (
        const char* draw :
        {R"({})", R"({"order": "newest_first", "facing": "velocity", "stretch": 0.1})",
         R"({"order": "depth", "texture": "builtin:billow", "flipbook": {"columns": 4, "rows": 4}})",
         R"({"type": "mesh", "mesh": "builtin:rock", "lighting": 1})",
         R"({"type": "trail", "order": "depth", "ribbon": {"seconds": 0.3, "points": 6,
              "tile_length": 0.5, "width": {"curve": [[0, 1], [1, 0.2]]}}})"}) {
        SCOPED_TRACE(draw);
        start();
        const CompiledEffect effect = effect_of(std::string(jet) + R"("draw": )" + draw);
        play(effect, {.position = {-1, 0, 0}, .seed = 1});
        play(effect, {.position = {0.5F, 0, 1}, .seed = 2});
        run(40);
        expect_same_picture();
        run(1, 0.01);
        expect_same_picture();
        EXPECT_EQ(reason(), "");

        const DrawList list = gpu.draw_list(camera);
        ASSERT_EQ(list.batches.size(), 1U);
        EXPECT_NE(list.batches[0].gpu.buffer, 0U);
        EXPECT_EQ(list.batches[0].count, 0U);
        if (list.batches[0].layout == Layout::mesh || list.batches[0].layout == Layout::ribbon)
            expect_same_bounds(played);
    }
}

TEST_F(GpuDrawing, EmittersOnEitherSideKeepTheirLayersAndTheirOrder) {
    const std::string plain = "{" + std::string(jet) + R"("draw": {"layer": )";
    const std::string reporting = R"({"report": {"death": true}, )" + plain.substr(1);
    const std::string child = R"({"name": "sparks", )" + plain.substr(1);
    const std::string parent =
        R"({"on": [{"event": "death", "spawn": "sparks"}], )" + plain.substr(1);
    const auto effect =
        read_effect(R"({"motes": 1, "emitters": [)" + child + R"(1, "blend": "add"}}, )" +
                    reporting + "0}}, " + parent + "0}}, " + reporting + "0}}]}");
    ASSERT_TRUE(effect) << effect.error().text();
    play(*effect);
    run(40);
    expect_same_picture();
    std::vector<bool> sides;
    for (const Batch& batch : gpu.draw_list(camera).batches) sides.push_back(batch.gpu.buffer != 0);
    EXPECT_THAT(sides, testing::ElementsAre(false, true, false, true));
}

// So many take several strips of several tiles, and few groups to a line make the dispatches 2D.
TEST_F(GpuDrawing, SortsManyFromFarToNearAndKeepsTheOrderOfEquals) {
    device->chosen_limits.groups = 40;
    start();
    play(effect_of(burst_of(70'000, R"~("start": {"life": "id % 7 < 1 ? 0.01 : 5",
        "position": "vec3(id, 0, floor(random(-3000, 3000)) / 7)"}, "draw": {"order": "depth"})~")));
    run(1);
    camera = {};
    const Batch batch = gpu.draw_list(camera).batches[0];
    std::uint32_t count = 0;
    glBindBuffer(GL_COPY_READ_BUFFER, batch.gpu.buffer);
    glGetBufferSubData(GL_COPY_READ_BUFFER, GLintptr(batch.gpu.count_offset), sizeof count, &count);
    std::vector<Billboard> found(count);
    glGetBufferSubData(GL_COPY_READ_BUFFER, GLintptr(batch.gpu.offset),
                       GLsizeiptr(count * sizeof(Billboard)), found.data());
    std::erase_if(found, [](const Billboard& each) { return each.width == 0; });
    ASSERT_EQ(found.size(), 60'000U);
    const auto order = [](const Billboard& b) { return std::pair(b.position.z, b.position.x); };
    EXPECT_EQ(std::ranges::adjacent_find(found, std::greater_equal(), order), found.end());
    EXPECT_LT(found.front().position.z, -400);
    EXPECT_GT(found.back().position.z, 400);
}

TEST_F(GpuDrawing, AFrameWaitsForNothingAndLeavesTheHostsStateAlone) {
    device->late_frames = 2;
    const GLuint own = [] {
        GLuint name = 0;
        glGenBuffers(1, &name);
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, name);
        glBufferData(GL_DRAW_INDIRECT_BUFFER, 1024, nullptr, GL_STATIC_DRAW);
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 3, name, 256, 512);
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, name);
        glBindBuffer(GL_COPY_READ_BUFFER, name);
        glBindBuffer(GL_COPY_WRITE_BUFFER, name);
        return name;
    }();
    play(effect_of(std::string(jet) + R"("draw": {})"));
    run(1);
    EXPECT_TRUE(gpu.bounds(played));
    device->waits = 0;
    for (int frame = 0; frame < 90; ++frame) {
        run(1, 1.0 / 45);
        picture(gpu);
        EXPECT_TRUE(gpu.bounds(played));
    }
    EXPECT_EQ(device->waits, 0);
    EXPECT_NEAR(gpu.bounds(played)->max.x, cpu.bounds(played)->max.x, 0.5);
    EXPECT_LT(gpu.counts().spawned, cpu.counts().spawned);
    EXPECT_GT(gpu.counts().spawned, cpu.counts().spawned - 15);
    both([](World& w) { w.shift_origin({100, 0, 0}); });
    expect_same_bounds(played);

    for (const GLenum name :
         {GL_DRAW_INDIRECT_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_BINDING,
          GL_UNIFORM_BUFFER_BINDING, GL_COPY_READ_BUFFER_BINDING, GL_COPY_WRITE_BUFFER_BINDING}) {
        GLint bound = 0;
        glGetIntegerv(name, &bound);
        EXPECT_EQ(bound, own) << name;
    }
    const auto indexed = [](GLenum name, GLuint index) {
        GLint64 value = 0;
        glGetInteger64i_v(name, index, &value);
        return value;
    };
    EXPECT_EQ(indexed(GL_SHADER_STORAGE_BUFFER_BINDING, 3), own);
    EXPECT_EQ(indexed(GL_SHADER_STORAGE_BUFFER_START, 3), 256);
    EXPECT_EQ(indexed(GL_SHADER_STORAGE_BUFFER_SIZE, 3), 512);
    EXPECT_EQ(indexed(GL_SHADER_STORAGE_BUFFER_BINDING, 2), 0);
    EXPECT_EQ(indexed(GL_UNIFORM_BUFFER_BINDING, 0), own);
}

} // namespace
} // namespace motes::test
