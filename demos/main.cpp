#include "command_line.hpp"

#include <motes/file.hpp>
#include <motes/image.hpp>

#include <fmt/format.h>

#include <cstdio>
#include <random>

namespace demos {
namespace {

namespace fs = std::filesystem;

fs::path path_of(const std::string& utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

void print_list() {
    for (const Demo& demo : catalog()) fmt::print("{:13}{}\n", demo.name, demo.summary);
}

std::string assets_folder(const Command& command) {
    if (!command.assets.empty()) return command.assets;
    const auto from_program = [&](const char* folder) {
        return (path_of(program_folder()) / folder / command.demo->name).lexically_normal();
    };
    const fs::path built = from_program("../share/motes/demos");
    std::error_code ignored;
    return (fs::exists(built, ignored) ? built : from_program(MOTES_INSTALLED_ASSETS)).string();
}

/// In a window, or failing that offscreen. Gives the last frame.
Result<Image> show(Stage& stage, const Command& command) {
    const auto title = [&] {
        const Game& game = game_on(stage);
        return fmt::format("{}: {}, score {} - motes", command.demo->name, game.state(),
                           game.score());
    };
    const RunOptions options{command.frame_rate, title};
    const Result<Window> window = Window::open(title(), command.size);
    if (window) return run(stage, *window, options);
    if (command.screenshot.empty())
        return Error{window.error().message + "; --screenshot FILE.png plays without one"};
    if (!command.seconds) stage.step_limit = in_steps(default_offscreen_seconds);
    return run_offscreen(stage, command.size, options);
}

Status save(const Image& picture, const std::string& file) {
    const Result<std::string> png = encode_png(picture);
    return png ? write_file(path_of(file), *png) : png.error();
}

Status play(const Command& command) {
    Assets assets(assets_folder(command));
    const std::uint64_t seed = command.seed ? *command.seed : std::random_device()();
    Stage stage(assets, command.demo->start({assets, seed, command.count}));
    if (Status loaded = stage.status(); !loaded) return loaded;
    if (command.autoplay) start_autoplay(stage);
    if (command.seconds) stage.step_limit = in_steps(*command.seconds);

    const Result<Image> last_frame = show(stage, command);
    if (!last_frame) return last_frame.error();
    if (!command.screenshot.empty()) {
        if (Status saved = save(*last_frame, command.screenshot); !saved) return saved;
    }
    const Game& game = game_on(stage);
    fmt::print(
        R"({{"demo": "{}", "seconds": {}, "state": "{}", "score": {}, "peak_particles": {}, )"
        R"("seed": {}, "hash": "{:016x}"}})"
        "\n",
        command.demo->name, static_cast<double>(stage.steps()) / steps_a_second, game.state(),
        game.score(), stage.peak_particles(), seed, game.world().hash());
    return {};
}

int run_command(const Result<Command>& command) {
    if (!command) {
        fmt::print(stderr, "motes-demo: {}; see --help\n", command.error().text());
        return 2;
    }
    if (command->help) fmt::print("{}\nThe demos:\n", usage());
    if (command->help || command->demo == nullptr) {
        print_list();
    } else if (const Status played = play(*command); !played) {
        fmt::print(stderr, "motes-demo: {}\n", played.error().text());
        return 1;
    }
    return 0;
}

} // namespace
} // namespace demos

int main(int argc, char** argv) {
    try {
        return demos::run_command(demos::read_command_line(argc, argv));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "motes-demo: %s\n", error.what());
        return 1;
    }
}
