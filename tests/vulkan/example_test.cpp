#include "support/scratch_folder.hpp"
#include "support/shell.hpp"

#include <gmock/gmock.h>

namespace motes::test {
namespace {

// The layers write what they find to standard output, and the loader says that it has them.
TEST(VulkanExample, DrawsInItsOwnWindowAndTheValidationLayersSayNothing) {
    const ScratchFolder folder;
    const Outcome outcome =
        run_shell(folder.path(),
                  "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_LOADER_DEBUG=layer "
                  "VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT "
                  "SDL_VIDEODRIVER=x11 xvfb-run -a sh -c '\"$0\" 12 2>loader.txt' " +
                      shell_word(MOTES_BIN_DIR "/example-vulkan"));
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(contents_of(folder.path() / "loader.txt"),
                testing::ContainsRegex("Insert instance layer \"?VK_LAYER_KHRONOS_validation"));
}

} // namespace
} // namespace motes::test
