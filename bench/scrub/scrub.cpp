#include "scrub/scrub.hpp"

#include "effects.hpp"
#include "model/replay.hpp"

#include <motes/effect_text.hpp>
#include <motes/presets.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <limits>
#include <vector>

namespace motes::bench {
namespace {

constexpr int last_frame = 5 * editor::frame_rate;
constexpr double allowed_milliseconds = 3 * 1000.0 / editor::frame_rate;

template <class Work>
double median_milliseconds(std::size_t rounds, Work work) {
    std::vector<double> times(rounds);
    for (double& time : times) {
        const std::clock_t start = std::clock();
        work();
        time = 1000 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }
    std::ranges::sort(times);
    return times[rounds / 2];
}

/// The instance circles, so that emitters that go by distance have work too.
void replay_to_end(const CompiledEffect& effect) {
    editor::Replay replay({effect, 1, [](double seconds) {
                               return Vec3{static_cast<float>(std::sin(2 * seconds)),
                                           static_cast<float>(std::cos(2 * seconds)), 0};
                           }});
    replay.seek(last_frame, std::numeric_limits<double>::infinity());
    (void)replay.world().draw_list({});
}

} // namespace

void print_scrub_table(std::size_t rounds) {
    fmt::print("\nThe editor at 5 s, in ms of processor time. A scrub back plays from the start "
               "and makes the draw "
               "data; an\n"
               "edit first patches the text and compiles it.\n\n| Preset | Scrub | Edit "
               "|\n|---|---|---|\n");
    double slowest = 0;
    std::string_view slowest_name;
    for (const Preset& preset : presets()) {
        const CompiledEffect effect = value_or_throw(load_preset(preset.name));
        const EffectText text = value_or_throw(EffectText::parse(std::string(preset.text)));
        const double scrub = median_milliseconds(rounds, [&] { replay_to_end(effect); });
        const double edit = median_milliseconds(rounds, [&] {
            EffectText edited = text;
            if (const Status set = edited.set("emitters[0].start.spin", JsonValue::number(7));
                !set) {
                throw std::runtime_error(set.error().text());
            }
            replay_to_end(value_or_throw(read_effect(edited.text())));
        });
        fmt::print("| {} | {:.2f} | {:.2f} |\n", preset.name, scrub, edit);
        if (std::max(scrub, edit) > slowest) slowest_name = preset.name;
        slowest = std::max({slowest, scrub, edit});
    }
    fmt::print("\nThe slowest, {}, takes {:.1f} ms; 3 frames at 60 Hz are {:.0f} ms.\n",
               slowest_name, slowest, allowed_milliseconds);
}

} // namespace motes::bench
