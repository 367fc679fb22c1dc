#include "argument_path.hpp"
#include "backend.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "effect_argument.hpp"

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>

namespace motes::cli {
namespace {

std::atomic<bool> interrupted = false;

/// Turns the signals that would end the program into a cancel, which leaves no file behind.
void catch_interrupts() {
    const auto cancel = [](int) { interrupted = true; };
    std::signal(SIGINT, cancel);
    std::signal(SIGTERM, cancel);
#ifdef SIGHUP
    // nohup asks for it to be ignored.
    if (std::signal(SIGHUP, cancel) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
#endif
}

/// Shows progress on standard error: as one line that changes on a terminal, and otherwise as a
/// line for each quarter of the drawing.
class ProgressLine {
public:
    void show(const bake::Progress& progress) {
        constexpr std::array stages{"planning", "framing", "drawing", "writing"};
        const auto [stage, done, total] = progress;
        if (!on_terminal_) {
            const bool passes_quarter = done > 0 && 4 * done / total > 4 * (done - 1) / total;
            if (stage != bake::Stage::drawing || !passes_quarter) return;
        }
        std::string text = stages[static_cast<std::size_t>(stage)];
        if (total > 0) text += fmt::format(" {}/{}", done, total);
        if (text == shown_) return;
        shown_ = text;
        std::fputs((on_terminal_ ? "\r\033[K" + text : text + '\n').c_str(), stderr);
    }

    void erase() const {
        if (on_terminal_ && !shown_.empty()) std::fputs("\r\033[K", stderr);
    }

private:
    bool on_terminal_ = errors_go_to_terminal();
    std::string shown_;
};

std::string summary_of(const bake::Baked& baked) {
    const Viewport size = baked.size;
    constexpr std::array seams{"", ", a loop", ", a loop with a crossfade"};
    std::string files = baked.files.front().string();
    if (baked.files.size() > 1) {
        files += (baked.files.size() > 2 ? " to " : " and ") + baked.files.back().string();
    }
    const int count = baked.range.count();
    const std::string frames =
        count == baked.frames
            ? fmt::format("{} frame{}", count, count == 1 ? "" : "s")
            : fmt::format("frames {}-{} of {}", baked.range.first, baked.range.last, baked.frames);
    return fmt::format("{}: {}, {}x{}, {:g} a second{}\n", printable(files), frames, size.width,
                       size.height, baked.fps, seams[static_cast<std::size_t>(baked.seam)]);
}

} // namespace

int run_bake(const BakeCommand& command) {
    const auto format = bake::format_of(argument_path(command.output));
    if (!format) return fail(format.error(), exit_wrong_call);
    const auto effect = open_effect(command.take.effect, command.take.images);
    if (!effect) return fail(effect.error());
    const auto take = take_for(*effect, command.take);
    if (!take) return fail(take.error(), exit_wrong_call);

    catch_interrupts();
    ProgressLine line;
    const auto baked = bake::write_frames(*take, command.options, argument_path(command.output),
                                          [&](const bake::Progress& progress) {
                                              if (!command.quiet) line.show(progress);
                                              return !interrupted;
                                          });
    line.erase();
    if (!baked) return fail(in_effect(baked.error(), command.take.effect));

    const bake::Shot& shot = command.options.shot;
    warn_of_fallbacks(baked->fallbacks, command.take.effect);
    for (const Error& warning : baked->warnings) warn(warning);
    if (baked->empty) warn({"no particle shows in these frames", command.take.effect});
    if (*format == bake::Format::gif && shot.background.a < 1) {
        warn(
            {"GIF has no partial alpha, so soft edges are stippled; give --background, or use WebP",
             command.output});
    }
    if (!command.quiet) print(summary_of(*baked));
    return exit_success;
}

} // namespace motes::cli
