#include "scrub/scrub.hpp"

#include "effects.hpp"
#include "model/replay.hpp"
#include "stopwatch.hpp"
#include "table.hpp"

#include <motes/effect_text.hpp>
#include <motes/presets.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace motes::bench {
namespace {

constexpr int last_frame = 5 * editor::frame_rate;

template <class Work>
double median_milliseconds(std::size_t rounds, Work work) {
    std::vector<double> times(rounds);
    for (double& time : times) time = milliseconds_of(work);
    return median(times);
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
    Table table{"The editor at 5 s, in ms of processor time. A scrub back plays from the start and "
                "makes the draw data;\nan edit first patches the text and compiles it.",
                {"Preset", "Scrub", "Edit"}};
    double slowest = 0;
    std::string_view slowest_name;
    for (const Preset& preset : presets()) {
        const CompiledEffect effect = value_or_throw(load_preset(preset.name));
        const EffectText text = value_or_throw(EffectText::parse(std::string(preset.text)));
        const double scrub = median_milliseconds(rounds, [&] { replay_to_end(effect); });
        const double edit = median_milliseconds(rounds, [&] {
            EffectText edited = text;
            must(edited.set("emitters[0].start.spin", JsonValue::number(7)));
            replay_to_end(value_or_throw(read_effect(edited.text())));
        });
        table.rows.push_back({std::string(preset.name), figure(scrub), figure(edit)});
        if (std::max(scrub, edit) > slowest) slowest_name = preset.name;
        slowest = std::max({slowest, scrub, edit});
    }
    table.print();
    fmt::print("The slowest, {}, takes {:.1f} ms.\n\n", slowest_name, slowest);
}

} // namespace motes::bench
