#include "graphics/bake/job.hpp"

#include "graphics/bake/frame_range.hpp"
#include "graphics/bake/grid.hpp"
#include "graphics/bake/job_framing.hpp"
#include "graphics/bake/unbounded_emitter.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <array>

namespace motes::bake {
namespace {

constexpr int max_samples = 8192 * 8192; // Of one frame. Each takes about 40 bytes.

struct Bounded {
    const char* name = "";
    double value = 0;
    double least = 0;
    double most = 0;
};

Status check_options(const Options& options) {
    const auto number = [](int value) { return static_cast<double>(value); };
    constexpr double side = limits::image_side;
    const std::array<Bounded, 10> numbers{{
        {"frames", number(options.frames.value_or(1)), 1, most_frames},
        {"fps", options.fps.value_or(1), least_fps, most_fps},
        {"start", options.start.value_or(0), 0, latest_time},
        {"supersample", number(options.supersample), 1, most_supersample},
        {"padding", number(options.padding), 0, side},
        {"columns", number(options.columns.value_or(1)), 1, side},
        {"quality", number(options.quality), 0, 100},
        {"the crop's x", options.crop.x, -100, 100},
        {"the crop's y", options.crop.y, -100, 100},
        {"the crop's size", options.crop.size, 0.001, 100},
    }};
    for (const auto& [name, value, least, most] : numbers) {
        if (value >= least && value <= most) continue;
        return Error{fmt::format("{} must be from {} to {}, not {}", name, least, most, value)};
    }
    return {};
}

Status check_samples(const Options& options) {
    const auto [width, height] = options.shot.size;
    const std::int64_t across = std::int64_t{width} * options.supersample;
    const std::int64_t down = std::int64_t{height} * options.supersample;
    if (across * down <= max_samples && std::max(across, down) <= std::int64_t{limits::image_side})
        return {};
    return Error{fmt::format("a frame is too large: {}x{} with a supersample of {} is more than {} "
                             "samples, or {} a side; make either smaller",
                             width, height, options.supersample, max_samples, limits::image_side)};
}

Seam seam_of(const Timeline& timeline, const Options& options) {
    if (!options.loop) return Seam::none;
    return timeline.replay ? Seam::wrapped : Seam::crossfade;
}

} // namespace

Result<Job> plan_job(const Take& take, const Options& options, Format format, Reporter& reporter) {
    Status valid = check_shot(take, options.shot);
    if (valid) valid = check_options(options);
    if (valid) valid = check_samples(options);
    if (!valid) return valid.error();
    if (auto unbounded = find_unbounded_emitter(take, options.start.value_or(0) + 60,
                                                reporter.should_continue()))
        return *unbounded;
    auto timeline = plan_timeline(take, options, format, reporter);
    if (const Status going = reporter.check(); !going) return going.error();
    if (!timeline) return timeline.error();

    const FrameRange range = options.range.value_or(FrameRange{0, timeline->frames - 1});
    if (range.first < 0 || range.first > range.last || range.last >= timeline->frames) {
        return Error{fmt::format("the range {}-{} is not within the frames, which are 0-{}",
                                 range.first, range.last, timeline->frames - 1)};
    }
    Baked baked{timeline->frames, range, timeline->fps, timeline->start,
                seam_of(*timeline, options)};
    baked.size = options.shot.size;
    if (timeline->spare_frames > 0) {
        baked.warnings.push_back(
            {fmt::format("at {:g} frames a second, the most that the format can show, the effect "
                         "takes {} of the {} frames",
                         baked.fps, baked.frames - timeline->spare_frames, baked.frames)});
    }
    return Job{std::move(*timeline), std::move(baked)};
}

Status draw_job(Job& job, const Options& options, Reporter& reporter, const OnFrame& on_frame) {
    const Shot& shot = options.shot;
    const auto framing = frame_job(job.timeline, options, reporter);
    if (!framing) return framing.error();
    const Camera& camera = framing->camera;
    const auto [pivot_x, pivot_y] = place_of(job.timeline.take.options.position, camera);
    job.baked.camera = camera;
    job.baked.pivot_x = pivot_x;
    job.baked.pivot_y = pivot_y;
    job.baked.empty = true;

    RangeSettings settings{{camera, shot.background, {}, job.timeline.camera_velocity},
                           shot.size,
                           options.supersample,
                           job.baked.range};
    settings.render_settings.renderer = shot.renderer;
    settings.backend = job.timeline.take.options.backend;
    settings.fallbacks = &job.baked.fallbacks;
    if (shot.passes.any()) settings.render_settings.passes = shot.passes;
    const bool fades = framing->fade > 0 && shot.background.a == 0;
    return draw_range(job.timeline, settings, reporter, [&](int number, Picture picture) {
        if (fades) fade_edges(picture, framing->fade);
        job.baked.empty = job.baked.empty && is_flat(picture);
        return on_frame(number, options.premultiplied ? premultiplied_image(picture)
                                                      : straight_image(picture));
    });
}

Result<Baked> draw_frames(const Take& take, const Options& options, const OnFrame& on_frame,
                          const OnProgress& on_progress, Format format) {
    const Options sized = with_frame_size(options, format);
    if (!on_frame) return Error{"draw_frames needs a function to take the frames"};
    Reporter reporter(on_progress);
    auto job = plan_job(take, sized, format, reporter);
    if (!job) return job.error();
    if (const Status drawn = draw_job(*job, sized, reporter, on_frame); !drawn)
        return drawn.error();
    return job->baked;
}

} // namespace motes::bake
