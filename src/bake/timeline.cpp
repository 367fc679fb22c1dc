#include "bake/timeline.hpp"

#include "bake/framing.hpp"
#include "bake/shot_renderer.hpp"
#include "bake/survey.hpp"
#include "bake/wrapped_loop.hpp"

#include <algorithm>
#include <cmath>

namespace motes::bake {
namespace {

constexpr double usual_fps = 30;
constexpr double usual_seconds = 2;
constexpr double longest_life = 60;
constexpr double slack = 1e-4; // So that rounding does not add a frame or a period.

/// The seconds until the take ends, if it does.
std::optional<double> life_of(const Take& take, const GoOn& go_on) {
    if (std::ranges::any_of(take.effect.expanded().emitters, emits_for_ever)) return std::nullopt;
    PreSimulation simulation(take, go_on);
    simulation.run_to(longest_life);
    return simulation.has_ended() ? std::optional(simulation.seconds()) : std::nullopt;
}

/// The longest of the effect's own cycles, or 0 if it has none.
double cycle_of(const Effect& effect) {
    double cycle = 0;
    for (const Emitter& emitter : effect.emitters) {
        if (emitter.loop && emitter.duration.form == Value::Form::number) {
            cycle = std::max<double>(cycle, emitter.duration.number);
        }
        for (const Burst& burst : emitter.emit.bursts) {
            if (is_endless(burst) && !emitter.duration.is_set()) {
                cycle = std::max<double>(cycle, *burst.every);
            }
        }
    }
    return cycle <= longest_life ? cycle : 0;
}

/// The least multiple of `unit` that is not below `value`.
double round_up(double value, double unit) {
    return std::max(std::ceil(value / unit - slack), 0.0) * unit;
}

/// The seconds that the frames should span, if the take suggests any.
std::optional<double> natural_span(const Take& take, const Options& options,
                                   std::optional<double> life) {
    if (life) {
        const double skipped = options.loop ? 0 : options.start.value_or(0);
        return std::max(*life + afterimage_run_in(options.shot.passes) - skipped, 0.0);
    }
    const double cycle = cycle_of(take.effect.expanded());
    const double lap = take.motion.loop != Vec3{} ? take.motion.lap_seconds : 0;
    if (cycle <= 0) return lap > 0 ? std::optional(lap) : std::nullopt;
    const double usual = options.frames ? *options.frames / usual_fps : usual_seconds;
    return std::max(std::round(std::max(lap, usual) / cycle), 1.0) * cycle;
}

void choose_rate(Timeline& timeline, const Options& options, std::optional<double> life,
                 double fastest) {
    const std::optional<double> span = natural_span(timeline.take, options, life);
    timeline.fps = options.fps.value_or(usual_fps);
    const double frames = round_up(span.value_or(usual_seconds) * timeline.fps, 1);
    timeline.frames =
        options.frames.value_or(static_cast<int>(std::clamp<double>(frames, 1, most_frames)));
    const bool must_fit = options.frames || (options.loop && !life);
    if (!must_fit || options.fps || span.value_or(0) <= 0) return;
    // Durations are floats, and a rate such as 29.9999995 helps no one.
    const double fitted = std::round(1e5 * timeline.frames / *span) / 1e5;
    timeline.fps = std::clamp(fitted, least_fps, fastest);
    if (fitted > fastest)
        timeline.spare_frames = timeline.frames - static_cast<int>(round_up(*span * fastest, 1));
}

/// Steps at the least rate from 60 up at which each frame is whole steps.
Replay replay_for(const Timeline& timeline) {
    const double steps_a_frame = std::max(round_up(60 / timeline.fps, 1), 1.0);
    return {steps_a_frame * timeline.fps,
            static_cast<std::uint64_t>(steps_a_frame) * timeline.frames};
}

/// Starts where the tails of earlier playings, each of this life, have all built up.
void wrap(Timeline& timeline, const Options& options, Replay replay, double life) {
    const double period = timeline.frames / timeline.fps;
    const double build_up = life - period + afterimage_run_in(options.shot.passes);
    const double phase = std::fmod(options.start.value_or(0), period);
    timeline.start = round_up(build_up, period) + round_up(phase, 1 / replay.step_rate);
    timeline.replay = replay;
}

double built_up(const Take& take, const Options& options, const GoOn& go_on) {
    const Effect& effect = take.effect.expanded();
    const double best =
        survey(take, direction_of(options.shot, effect), go_on).best_time.value_or(0);
    const double cycle = cycle_of(effect);
    return cycle > 0 ? round_up(best, cycle) : best;
}

void loop_endless(Timeline& timeline, const Options& options, const GoOn& go_on) {
    timeline.take.motion.lap_seconds = timeline.frames / timeline.fps;
    Replay replay = replay_for(timeline);
    replay.stop = true;
    if (auto wrapped = find_wrapped_loop(timeline.take, replay, timeline.start, go_on)) {
        timeline.take = std::move(wrapped->take);
        wrap(timeline, options, replay, wrapped->life);
    } else {
        timeline.fade_frames = timeline.frames / 2;
        timeline.camera_velocity = timeline.take.motion.velocity;
    }
}

} // namespace

Result<Timeline> plan_timeline(const Take& take, const Options& options, double fastest,
                               const GoOn& go_on) {
    Timeline timeline{take};
    const std::optional<double> life = life_of(take, go_on);
    choose_rate(timeline, options, life, fastest);
    timeline.start = options.start ? *options.start : life ? 0 : built_up(take, options, go_on);
    if (timeline.time_of(timeline.frames - 1) > latest_time) {
        return Error{"the last frame is more than a day after the start; use fewer frames, or more "
                     "of them a second"};
    }
    if (options.loop && life) wrap(timeline, options, replay_for(timeline), *life);
    if (options.loop && !life) loop_endless(timeline, options, go_on);
    return timeline;
}

} // namespace motes::bake
