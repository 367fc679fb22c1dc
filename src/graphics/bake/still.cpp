#include "graphics/bake/framing.hpp"
#include "graphics/bake/playback_scan.hpp"
#include "graphics/bake/shot_renderer.hpp"

namespace motes::bake {

Result<Still> draw_still(const Take& take, const Shot& shot, std::optional<double> time) {
    constexpr std::size_t framing_quads_per_batch = 20'000;
    if (const Status valid = check_shot(take, shot); !valid) return valid.error();
    if (time && !(*time >= 0 && *time <= latest_time)) {
        return Error{"the time must be from 0 seconds to a day"};
    }
    if (auto unbounded = time ? find_unbounded_emitter(take, *time) : find_unbounded_emitter(take))
        return *unbounded;
    const View direction = direction_of(shot, take.effect.expanded());
    const double seconds = time ? *time : scan_playback(take, direction).best_time.value_or(1);
    PreSimulation simulation(take);
    simulation.run_to(seconds);
    const std::vector<SampledQuad> quads =
        QuadSampler(direction).sample(simulation, framing_quads_per_batch);

    RenderSettings render_settings{
        with_overrides(frame_quads(direction, quads, shot.size), shot).camera(shot.size),
        shot.background};
    if (shot.passes.any()) render_settings.passes = shot.passes;
    auto offscreen =
        OffscreenRenderer::create(shot.renderer, shot.size, false, take.options.backend);
    if (!offscreen) return offscreen.error();
    if (shot.passes.afterimage_seconds > 0 || offscreen->gpu)
        simulation = PreSimulation(take, {}, {}, offscreen->gpu);
    auto renderer = ShotRenderer::create(*offscreen, std::move(simulation), render_settings);
    if (!renderer) return renderer.error();
    if (const Status rendered = renderer->render(seconds); !rendered) return rendered.error();
    auto image = renderer->canvas().read();
    if (!image) return image.error();
    return Still{std::move(*image), seconds, quads.empty(), offscreen->fallbacks};
}

} // namespace motes::bake
