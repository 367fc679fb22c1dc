#include "graphics/bake/timeline.hpp"

#include "graphics/bake/framing.hpp"
#include "graphics/bake/grid.hpp"
#include "graphics/bake/job_framing.hpp"
#include "graphics/bake/playback_scan.hpp"
#include "graphics/bake/shot_renderer.hpp"
#include "graphics/bake/wrapped_loop.hpp"
#include "graphics/bake/writer.hpp"

#include <algorithm>
#include <cmath>

namespace motes::bake {
namespace {

constexpr double usual_fps = 30;
constexpr double usual_seconds = 2;
constexpr double longest_life = 60;
constexpr double slack = 1e-4; // So that rounding does not add a frame or a period.

/// The seconds until the take ends, if it does.
std::optional<double> life_of(const Take& take, const ShouldContinue& should_continue) {
    if (std::ranges::any_of(take.effect.expanded().emitters, emits_for_ever)) return std::nullopt;
    PreSimulation simulation(take, should_continue);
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

/// When an effect that ends has something to show.
struct VisibleSpan {
    double first = 0;
    double last = HUGE_VAL; ///< The last moment at which it is known to show.
    double end = 0;
};

/// Looks at whole steps. If the effect shows in only a few of the looks, it looks closer.
Result<VisibleSpan> find_visible_span(const Take& take, const Options& options, double life,
                                      Reporter& reporter) {
    constexpr double step = 1.0 / 60;
    constexpr int max_looks = 60;
    VisibleSpan visible{.first = options.loop ? 0 : options.start.value_or(0), .end = life};
    if ((options.frames && options.fps) || visible.first >= life) return visible;
    for (double from = visible.first;;) {
        const double gap = std::max(round_up((visible.end - from) / max_looks, step), step);
        const Timeline looks{
            take, static_cast<int>(std::max(round_up((visible.end - from) / gap, 1), 1.0)), 1 / gap,
            from};
        const auto shown = find_shown_frames(looks, options, reporter);
        if (!shown) return shown.error();
        if (!*shown) return visible;
        const auto [first, last] = **shown;
        if (!options.start) visible.first = looks.time_of(first);
        visible.last = looks.time_of(last);
        visible.end = std::min(looks.time_of(last + 1), visible.end);
        if (gap < 1.5 * step || 3 * (last - first + 2) > max_looks) return visible;
        from = looks.time_of(std::max(first - 1, 0));
    }
}

/// The seconds that the frames of an effect that goes on should span, if it suggests any.
std::optional<double> endless_span(const Take& take, const Options& options) {
    const double cycle = cycle_of(take.effect.expanded());
    const double lap = take.motion.loop != Vec3{} ? take.motion.lap_seconds : 0;
    if (cycle <= 0) return lap > 0 ? std::optional(lap) : std::nullopt;
    const double usual = options.frames ? *options.frames / usual_fps : usual_seconds;
    return std::max(std::round(std::max(lap, usual) / cycle), 1.0) * cycle;
}

/// Makes the frames span this time, if the format is fast enough for that.
void fit_rate(Timeline& timeline, double span, Format format) {
    const double fastest = fastest_rate_of(format);
    // Durations are floats, and a rate such as 29.9999995 helps no one.
    const double fitted = std::round(1e5 * timeline.frames / span) / 1e5;
    timeline.fps = std::clamp(fitted, least_fps, fastest);
    if (fitted > fastest)
        timeline.spare_frames = timeline.frames - static_cast<int>(round_up(span * fastest, 1));
}

/// Returns whether their number is other than the `natural` one.
bool count_frames(Timeline& timeline, const Options& options, double natural, Format format) {
    const auto wanted = static_cast<int>(std::clamp<double>(natural, 1, most_frames));
    const bool keeps_period = options.loop && options.fps;
    timeline.frames =
        options.frames.value_or(format == Format::sheet && !keeps_period
                                    ? frames_to_fill_sheet(wanted, options, !options.fps)
                                    : wanted);
    return options.frames || timeline.frames != wanted;
}

void time_ending(Timeline& timeline, const Options& options, VisibleSpan visible, Format format) {
    if (options.fps && !options.start) visible.first = round_up(visible.first, 1 / timeline.fps);
    timeline.start = options.start.value_or(visible.first);
    const double lingers =
        options.shot.passes.afterimage_seconds > 0 ? options.shot.passes.afterimage_seconds : 0;
    const double span = visible.end + lingers - visible.first;
    const double shown = visible.last + lingers - visible.first;
    const double natural =
        std::min(round_up(span * timeline.fps, 1), std::floor(shown * timeline.fps + slack) + 1);
    if (!count_frames(timeline, options, natural, format) || options.fps || span <= 0) return;
    const double to_last =
        timeline.frames > 1 && shown > 0 ? shown * timeline.frames / (timeline.frames - 1) : span;
    fit_rate(timeline, std::min(span, to_last), format);
}

void time_endless(Timeline& timeline, const Options& options, Format format) {
    const std::optional<double> span = endless_span(timeline.take, options);
    const double natural = round_up(span.value_or(usual_seconds) * timeline.fps, 1);
    const bool must_fit = count_frames(timeline, options, natural, format) || options.loop;
    if (must_fit && !options.fps && span > 0) fit_rate(timeline, *span, format);
}

/// Steps at the least rate from 60 up at which each frame is whole steps.
Replay replay_for(const Timeline& timeline) {
    const double steps_a_frame = std::max(round_up(60 / timeline.fps, 1), 1.0);
    return {steps_a_frame * timeline.fps,
            static_cast<std::uint64_t>(steps_a_frame) * timeline.frames};
}

/// Starts where the tails of earlier playings, each of this life, have all built up.
void wrap(Timeline& timeline, const Options& options, Replay replay, double life, double first) {
    const double period = timeline.frames / timeline.fps;
    const double build_up = life - period + afterimage_fade_seconds(options.shot.passes);
    const double phase = std::fmod(first, period);
    timeline.start = round_up(build_up, period) + round_up(phase, 1 / replay.step_rate);
    timeline.replay = replay;
}

double built_up(const Take& take, const Options& options, const ShouldContinue& should_continue) {
    const Effect& effect = take.effect.expanded();
    const double best = scan_playback(take, direction_of(options.shot, effect), should_continue)
                            .best_time.value_or(0);
    const double cycle = cycle_of(effect);
    return cycle > 0 ? round_up(best, cycle) : best;
}

void loop_endless(Timeline& timeline, const Options& options,
                  const ShouldContinue& should_continue) {
    timeline.take.motion.lap_seconds = timeline.frames / timeline.fps;
    Replay replay = replay_for(timeline);
    replay.stop = true;
    if (auto wrapped = find_wrapped_loop(timeline.take, replay, timeline.start, should_continue)) {
        timeline.take = std::move(wrapped->take);
        wrap(timeline, options, replay, wrapped->life, options.start.value_or(0));
    } else {
        timeline.fade_frames = timeline.frames / 2;
        timeline.camera_velocity = timeline.take.motion.velocity;
    }
}

} // namespace

double fastest_rate_of(Format format) {
    return format == Format::gif ? fastest_gif : format == Format::webp ? fastest_webp : most_fps;
}

Result<Timeline> plan_timeline(const Take& take, const Options& options, Format format,
                               Reporter& reporter) {
    const ShouldContinue should_continue = reporter.should_continue();
    Timeline timeline{.take = take, .fps = options.fps.value_or(usual_fps)};
    const std::optional<double> life = life_of(take, should_continue);
    if (life) {
        const Result<VisibleSpan> visible = find_visible_span(take, options, *life, reporter);
        if (!visible) return visible.error();
        time_ending(timeline, options, *visible, format);
    } else {
        time_endless(timeline, options, format);
        timeline.start = options.start ? *options.start : built_up(take, options, should_continue);
    }
    if (timeline.time_of(timeline.frames - 1) > latest_time) {
        return Error{"the last frame is more than a day after the start; use fewer frames, or more "
                     "of them a second"};
    }
    if (options.loop && life) wrap(timeline, options, replay_for(timeline), *life, timeline.start);
    if (options.loop && !life) loop_endless(timeline, options, should_continue);
    return timeline;
}

} // namespace motes::bake
