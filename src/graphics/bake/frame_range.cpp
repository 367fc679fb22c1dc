#include "graphics/bake/frame_range.hpp"

namespace motes::bake {
namespace {

/// Draws from one simulation, and during a crossfade from a second that is one loop ahead.
class Crossfader {
public:
    Crossfader(const Timeline& timeline, const RangeSettings& settings,
               OffscreenRenderer& offscreen)
        : timeline_(timeline), settings_(settings), offscreen_(offscreen) {}

    Status add_renderer(const ShouldContinue& should_continue) {
        auto renderer = ShotRenderer::create(
            offscreen_, timeline_.pre_simulate(should_continue, offscreen_.gpu),
            settings_.render_settings);
        if (!renderer) return renderer.error();
        renderers_.push_back(std::move(*renderer));
        return {};
    }

    Status skip(int frame) {
        Status skipped = renderers_[0].skip(timeline_.time_of(frame));
        if (!skipped || !fades_at(frame)) return skipped;
        return renderers_[1].skip(timeline_.time_of(frame + timeline_.frames));
    }

    // Premultiplied pictures mix with weights that sum to 1, so a fade has no dip.
    Result<Picture> draw(int frame) {
        auto picture = render_picture(renderers_[0], frame);
        if (!picture || !fades_at(frame)) return picture;
        const auto later = render_picture(renderers_[1], frame + timeline_.frames);
        if (!later) return later.error();
        const float t =
            static_cast<float>(frame + 1) / static_cast<float>(timeline_.fade_frames + 1);
        mix(*picture, *later, 1 - t * t * (3 - 2 * t));
        return picture;
    }

private:
    [[nodiscard]] bool fades_at(int frame) const {
        return renderers_.size() > 1 && frame < timeline_.fade_frames;
    }

    Result<Picture> render_picture(ShotRenderer& renderer, int frame) {
        const Status rendered = renderer.render(timeline_.time_of(frame));
        if (!rendered) return rendered.error();
        const auto samples = renderer.canvas().read_premultiplied();
        if (!samples) return samples.error();
        return resolve(*samples, settings_.size, settings_.supersample);
    }

    const Timeline& timeline_;
    const RangeSettings& settings_;
    OffscreenRenderer& offscreen_;
    std::vector<ShotRenderer> renderers_;
};

} // namespace

// Frames before the range are passed one by one, so that the world is advanced as in the whole job.
Status draw_range(const Timeline& timeline, const RangeSettings& settings, Reporter& reporter,
                  const std::function<Status(int, Picture)>& on_picture) {
    auto offscreen = OffscreenRenderer::create(
        settings.render_settings.renderer,
        {settings.size.width * settings.supersample, settings.size.height * settings.supersample},
        true, settings.backend);
    if (!offscreen) return offscreen.error();
    Crossfader crossfader(timeline, settings, *offscreen);
    const auto [first, last] = settings.range;
    Status status = reporter.report({settings.stage, 0, settings.range.count()});
    if (status) status = crossfader.add_renderer(reporter.should_continue());
    if (status && first < timeline.fade_frames) {
        status = crossfader.add_renderer(reporter.should_continue());
    }
    for (int frame = 0; status && frame < first; ++frame) status = crossfader.skip(frame);
    for (int frame = first; status && frame <= last; ++frame) {
        auto picture = crossfader.draw(frame);
        if (!picture) return picture.error();
        status = reporter.report({settings.stage, frame - first + 1, settings.range.count()});
        if (status) status = on_picture(frame, std::move(*picture));
    }
    if (settings.fallbacks != nullptr) *settings.fallbacks = offscreen->fallbacks;
    return status;
}

} // namespace motes::bake
