#include "cli/program.hpp"

#include <motes/image.hpp>

#include <cstdlib>

namespace motes::test {
namespace {

class GpuFlag : public Program {
protected:
    void SetUp() override {
        const std::string jet = R"("emit": {"rate": 90}, "start": {"speed": 2, "size": 0.3})";
        write_effect("a.json", R"({"name": "plain", )" + jet +
                                   R"(}, {"name": "told", "report": {"death": true}, )" + jet +
                                   "}");
    }

    /// The output of a call on the GPU, which warns of just the emitter that cannot run there.
    [[nodiscard]] std::string on_gpu(const std::string& arguments) const {
        const Outcome outcome = motes(arguments + " --backend gpu");
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.err, "a.json: warning: the emitter 'told' runs on the CPU: it reports "
                               "events to the game\n");
        return outcome.out;
    }

    void expect_same_pictures(const std::string& call) const {
        EXPECT_EQ(output_of(call + " -o cpu.png") + on_gpu(call + " -o gpu.png"), "");
        const Image cpu = *decode_image(contents_of(folder.path() / "cpu.png"));
        const Image gpu = *decode_image(contents_of(folder.path() / "gpu.png"));
        ASSERT_EQ(gpu.pixels.size(), cpu.pixels.size());
        int lit = 0;
        for (std::size_t i = 0; i < cpu.pixels.size(); ++i) {
            ASSERT_NEAR(gpu.pixels[i], cpu.pixels[i], 2) << call;
            lit += i % 4 == 0 && cpu.pixels[i] > 100 ? 1 : 0;
        }
        EXPECT_GT(lit, 100);
    }
};

TEST_F(GpuFlag, EachCommandGivesTheProcessorsResultAndSaysWhatRanThere) {
    EXPECT_EQ(output_of("check a.json --backend gpu"),
              "a.json: ok\n  plain: gpu\n  told: cpu, as it reports events to the game\n");
    EXPECT_THAT(on_gpu("simulate a.json --time 0.5"),
                testing::ContainsRegex(R"("backend":"gpu".*"live":90,.*"plain","live":45,)"));
    EXPECT_EQ(split(on_gpu("simulate a.json --time 0.5 --dump particles")).size(), 91U);
    expect_same_pictures("render a.json --size 64x64 --time 0.71");
    expect_same_pictures("bake a.json -q --size 32x32 --frames 4 --background black");
}

TEST_F(GpuFlag, WithoutComputeShadersEverythingRunsOnTheProcessorWithAWarning) {
    for (const std::string call : {"simulate a.json", "render a.json -o a.png --size 8x8"}) {
        const Outcome outcome =
            run_shell(folder.path(), "MESA_GL_VERSION_OVERRIDE=3.3 " + shell_word(MOTES_PROGRAM) +
                                         " " + call + " --backend gpu");
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.out, output_of(call));
        EXPECT_THAT(outcome.err, testing::HasSubstr("warning: everything runs on the CPU: compute "
                                                    "shaders need OpenGL 4.3"));
    }
}

} // namespace
} // namespace motes::test
