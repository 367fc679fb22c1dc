#include "bake/film.hpp"
#include "bake/framing.hpp"
#include "bake/survey.hpp"

namespace motes::bake {

Result<Still> draw_still(const Take& take, const Shot& shot, std::optional<double> time) {
    constexpr std::size_t spots_per_batch = 20'000;
    if (const Status valid = check_shot(take, shot); !valid) return valid.error();
    if (time && !(*time >= 0 && *time <= latest_time)) {
        return Error{"the time must be from 0 seconds to a day"};
    }
    if (auto runaway = time ? find_runaway(take, *time) : find_runaway(take)) return *runaway;
    const View direction = direction_of(shot, take.effect.source());
    const double seconds = time ? *time : survey(take, direction).best_time.value_or(1);
    Rehearsal rehearsal(take);
    rehearsal.run_to(seconds);
    const std::vector<Spot> spots = SpotFinder(direction).find(rehearsal, spots_per_batch);

    Lens lens{overruled(frame_bulk(direction, spots, shot.size), shot).camera(shot.size),
              shot.background};
    if (shot.passes.any()) lens.passes = shot.passes;
    auto studio = Studio::create(shot.size, false, take.options.backend);
    if (!studio) return studio.error();
    if (shot.passes.afterimage_seconds > 0 || studio->gpu)
        rehearsal = Rehearsal(take, {}, {}, studio->gpu);
    auto film = Film::create(*studio, std::move(rehearsal), lens);
    if (!film) return film.error();
    if (const Status exposed = film->expose(seconds); !exposed) return exposed.error();
    auto image = studio->screen.read();
    if (!image) return image.error();
    return Still{std::move(*image), seconds, spots.empty(), studio->fallbacks};
}

} // namespace motes::bake
