#include "cli/program.hpp"
#include "vulkan/difference.hpp"

#include <motes/image.hpp>

namespace motes::test {
namespace {

class RendererFlag : public Program {
protected:
    void SetUp() override {
        if (output_of("info").find("Vulkan: none (not in this build)") != std::string::npos)
            GTEST_SKIP() << "MOTES_VULKAN is off";
    }

    Image picture_of(const std::string& call) {
        const Outcome outcome = motes(call + " -o out.png --size 64x48");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return *decode_image(contents_of(folder.path() / "out.png"));
    }
};

TEST_F(RendererFlag, RendersAndBakesWithVulkanAsWithOpenGl) {
    for (const std::string call :
         {"render campfire --time 1", "bake sparks --loop --frames 4 --bloom 1 --afterimage 0.1 "
                                      "--background black"}) {
        const Image expected = picture_of(call + " --renderer gl");
        EXPECT_LT(mean_difference(picture_of(call + " --renderer vulkan"), expected), 1) << call;
        EXPECT_GT(mean_difference(picture_of(call + " --yaw 90"), expected), 0) << call;
    }
}

TEST_F(RendererFlag, SaysSoIfThereIsNoVulkanDriver) {
    const Outcome outcome =
        run_shell(folder.path(), "VK_ICD_FILENAMES=none.json " + shell_word(MOTES_PROGRAM) +
                                     " render fire -o out.png --renderer vulkan");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::HasSubstr("there is no driver for Vulkan 1.1"));
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "out.png"));
}

} // namespace
} // namespace motes::test
