#include "support/host.hpp"

#include <motes/file.hpp>

namespace motes::test {
namespace {

using testing::HasSubstr;

TEST(SnapshotChecksum, TwoFlippedBitsDoNotCancel) {
    World world;
    world.play(*read_effect(R"({"motes": 1, "emitters": [{"emit": {"rate": 600}}]})"));
    world.advance(0.1);
    std::vector<std::byte> whole;
    ASSERT_TRUE(world.save(whole));
    // The top bit of a word, and each bit of the word that is 64 bytes on.
    constexpr std::size_t word = 28 + 128;
    for (std::size_t bit = 0; bit < 64; ++bit) {
        std::vector<std::byte> bytes = whole;
        bytes.at(word + 7) ^= std::byte{0x80};
        bytes.at(word + 64 + bit / 8) ^= std::byte{1} << bit % 8;
        EXPECT_THAT(world.restore(bytes).error().message, HasSubstr("checksum")) << bit;
    }
}

TEST(SnapshotChecksum, DamageToVersion1IsStillFound) {
    const std::filesystem::path folder = MOTES_SOURCE_DIR "/tests/compat/samples/snapshots";
    const std::array effects{*load_effect(folder / "hail.json")};
    std::string bytes = *read_file(folder / "world_1.bin");
    const auto restore = [&] {
        return World::create({.step_rate = 60})->restore(std::as_bytes(std::span(bytes)), effects);
    };
    EXPECT_TRUE(restore());
    bytes.back() ^= 1;
    EXPECT_THAT(restore().error().message, HasSubstr("checksum"));
}

} // namespace
} // namespace motes::test
