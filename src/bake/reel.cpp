#include "bake/reel.hpp"

namespace motes::bake {
namespace {

/// Draws from one film, and during a crossfade from a second that is one loop ahead.
class Projector {
public:
    Projector(const Timeline& timeline, const Reel& reel, Studio& studio)
        : timeline_(timeline), reel_(reel), studio_(studio) {}

    Status add_film(const GoOn& go_on) {
        auto film = Film::create(studio_, timeline_.rehearse(go_on, studio_.gpu), reel_.lens);
        if (!film) return film.error();
        films_.push_back(std::move(*film));
        return {};
    }

    Status skip(int frame) {
        Status skipped = films_[0].skip(timeline_.time_of(frame));
        if (!skipped || !fades_at(frame)) return skipped;
        return films_[1].skip(timeline_.time_of(frame + timeline_.frames));
    }

    // Premultiplied pictures mix with weights that sum to 1, so a fade has no dip.
    Result<Picture> draw(int frame) {
        auto picture = develop(films_[0], frame);
        if (!picture || !fades_at(frame)) return picture;
        const auto later = develop(films_[1], frame + timeline_.frames);
        if (!later) return later.error();
        const float t =
            static_cast<float>(frame + 1) / static_cast<float>(timeline_.fade_frames + 1);
        mix(*picture, *later, 1 - t * t * (3 - 2 * t));
        return picture;
    }

private:
    [[nodiscard]] bool fades_at(int frame) const {
        return films_.size() > 1 && frame < timeline_.fade_frames;
    }

    Result<Picture> develop(Film& film, int frame) {
        const Status exposed = film.expose(timeline_.time_of(frame));
        if (!exposed) return exposed.error();
        const auto samples = studio_.screen.read_premultiplied();
        if (!samples) return samples.error();
        return resolve(*samples, reel_.size, reel_.supersample);
    }

    const Timeline& timeline_;
    const Reel& reel_;
    Studio& studio_;
    std::vector<Film> films_;
};

} // namespace

// Frames before the range are passed one by one, so that the world is advanced as in the whole job.
Status draw_reel(const Timeline& timeline, const Reel& reel, Reporter& reporter,
                 const std::function<Status(int, Picture)>& on_picture) {
    auto studio =
        Studio::create({reel.size.width * reel.supersample, reel.size.height * reel.supersample},
                       true, reel.backend);
    if (!studio) return studio.error();
    Projector projector(timeline, reel, *studio);
    const auto [first, last] = reel.range;
    Status status = reporter.report({reel.stage, 0, reel.range.count()});
    if (status) status = projector.add_film(reporter.go_on());
    if (status && first < timeline.fade_frames) {
        status = projector.add_film(reporter.go_on());
    }
    for (int frame = 0; status && frame < first; ++frame) status = projector.skip(frame);
    for (int frame = first; status && frame <= last; ++frame) {
        auto picture = projector.draw(frame);
        if (!picture) return picture.error();
        status = reporter.report({reel.stage, frame - first + 1, reel.range.count()});
        if (status) status = on_picture(frame, std::move(*picture));
    }
    if (reel.fallbacks != nullptr) *reel.fallbacks = studio->fallbacks;
    return status;
}

} // namespace motes::bake
