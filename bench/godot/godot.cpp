#include "godot/godot.hpp"

#include "effects.hpp"
#include "stopwatch.hpp"
#include "table.hpp"

#include <motes/import.hpp>
#include <motes/world.hpp>

#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>

namespace motes::bench {
namespace {

constexpr int godot_copies = 100;
constexpr int godot_settling_frames = 180;
constexpr int godot_timed_frames = 60;

/// The milliseconds of a frame in each round, as timer.gd prints them.
std::vector<double> time_in_godot(std::string_view scene, std::size_t rounds) {
    // The folder goes by the environment, so that the shell reads none of its name.
    setenv("MOTES_GODOT_PROJECT", MOTES_BENCH_DIR "/godot", 1);
    const std::string command =
        fmt::format("xvfb-run -a godot3-runner --audio-driver Dummy --fixed-fps 60 --path "
                    "\"$MOTES_GODOT_PROJECT\" -s timer.gd {} {} {} {} {} 2>/dev/null",
                    scene, godot_copies, godot_settling_frames, godot_timed_frames, rounds);
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> output(popen(command.c_str(), "r"),
                                                                 pclose);
    constexpr std::string_view mark = "frame ";
    std::vector<double> times;
    for (std::array<char, 256> line{};
         output && std::fgets(line.data(), line.size(), output.get()) != nullptr;) {
        if (std::string_view(line.data()).starts_with(mark))
            times.push_back(std::strtod(&line[mark.size()], nullptr));
    }
    if (times.size() != rounds)
        throw std::runtime_error(fmt::format("godot3-runner did not time {}", scene));
    return times;
}

Table::Row godot_row(std::string_view scene, std::size_t rounds) {
    const Imported imported =
        value_or_throw(import_effect(fmt::format(MOTES_BENCH_DIR "/godot/{}", scene)));
    World world;
    const auto frame = [&] {
        world.advance(1 / 60.0);
        (void)world.draw_list({});
    };
    for (int i = 0; i < godot_settling_frames; ++i) {
        if (i < godot_copies) world.play(imported.effect);
        frame();
    }
    std::vector<double> times(rounds);
    for (double& time : times) time = milliseconds_of(frame, godot_timed_frames);
    const double theirs = median(time_in_godot(scene, rounds));
    return {std::string(scene), with_commas(world.counts().live), figure(theirs),
            figure(median(times)), figure(theirs / median(times))};
}

} // namespace

void print_godot_table(std::size_t rounds) {
    if (std::system("command -v godot3-runner >/dev/null && command -v xvfb-run >/dev/null") != 0) {
        fmt::print(stderr, "Skipped: the table of Godot needs godot3-runner and xvfb-run\n");
        return;
    }
    Table table{"Godot 3's CPU particles as 100 instances: ms of processor time for a frame's "
                "update and draw data",
                {"Scene", "Live", "Godot", "motes", "Times as fast"}};
    for (const std::string_view scene :
         {"puff.tscn", "torch.tscn", "sparks.tscn", "vortex.tscn", "debris.tscn"})
        table.rows.push_back(godot_row(scene, rounds));
    table.print();
}

} // namespace motes::bench
