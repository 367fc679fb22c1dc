#include "editor/editing.hpp"
#include "play/player.hpp"

namespace motes::editor {
namespace {

TEST_F(Editing, ThePlayerMovesAnEffectWhoseNestedOneEmitsByDistance) {
    folder.write("inner.json", R"({"motes": 1, "emitters": [{"emit": {"per_distance": 10}}]})");
    open_emitters(R"({"effect": "inner.json"})");
    cli::Player player({*cli::Entry::open(file.string(), {})}, 1, {64, 64}, nullptr);
    for (int frame = 0; frame < 30; ++frame) player.advance(1.0 / 60);
    EXPECT_GT(player.counts().live, 0U);
}

} // namespace
} // namespace motes::editor
