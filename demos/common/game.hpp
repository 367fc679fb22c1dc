#pragma once

#include <motes/scene.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace demos {

using namespace motes;
using namespace motes::scene;

/// What a round begins with.
struct Setup {
    Assets& assets;
    std::uint64_t seed = 1;
    std::optional<std::size_t> count{}; ///< Of discs or monsters, in place of the default.

    [[nodiscard]] Setup next_round() const { return {assets, seed + 1, count}; }
};

/// A scene of a demo.
class Game : public Scene {
public:
    explicit Game(const Setup& setup) : Scene(setup.seed), setup_(setup) {}

    /// One word, such as "playing".
    [[nodiscard]] virtual std::string_view state() const = 0;
    [[nodiscard]] virtual int score() const = 0;

    /// Works the keys and the pointer for the next step, as a person would.
    virtual void autoplay(Input& input) const = 0;

    [[nodiscard]] const Setup& setup() const { return setup_; }

private:
    Setup setup_;
};

/// The present scene of a demo's stage.
inline Game& game_on(const Stage& stage) {
    return static_cast<Game&>(stage.scene());
}

/// Lets the game's own bot play.
inline void start_autoplay(Stage& stage) {
    stage.bot = [&stage](Input& input) { game_on(stage).autoplay(input); };
}

constexpr int in_steps(double seconds) {
    return static_cast<int>(seconds * steps_a_second + 0.5); // NOLINT(bugprone-incorrect-roundings)
}

constexpr float in_seconds(int steps) {
    return static_cast<float>(steps) / steps_a_second;
}

} // namespace demos
