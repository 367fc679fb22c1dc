#include "graphics/scene/events.hpp"
#include "graphics/scene/pacer.hpp"
#include "graphics/scene/presenter.hpp"

#include <motes/gl_offscreen.hpp>
#include <motes/scene/app.hpp>
#include <motes/scene/frame_clock.hpp>

#include <SDL_events.h>
#include <SDL_filesystem.h>

#include <algorithm>

namespace motes::scene {
namespace {

/// False if the player quits.
bool read_events(detail::EventReader& reader, Stage& stage, const Window& window) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (detail::asks_to_quit(event)) return false;
        if (!stage.bot) reader.read(event, window.size(), stage.scene().view.screen, stage.input);
    }
    return true;
}

/// Whether an afterimage of this step is still seen in the last. By then it has fallen by 400
/// times.
bool shows_at_the_end(const Stage& stage) {
    const float lasts = 2.6F * stage.scene().passes.afterimage_seconds;
    return static_cast<float>(stage.step_limit - stage.steps()) * step_seconds <= lasts;
}

/// Drawing costs by the particle, and the afterimages of a crowd need few frames.
double offscreen_rate(const Stage& stage) {
    const auto live = static_cast<double>(stage.scene().world().counts().live);
    return std::max(steps_a_second * std::min(10'000 / std::max(live, 1.0), 1.0), 4.0);
}

} // namespace

std::string program_folder() {
    const std::unique_ptr<char, decltype(&SDL_free)> folder(SDL_GetBasePath(), SDL_free);
    return folder ? folder.get() : "";
}

Result<Image> run(Stage& stage, const Window& window, const RunOptions& options) {
    Result<detail::Presenter> presenter = detail::Presenter::create(stage);
    if (!presenter) return presenter.error();
    // The first frame loads the textures, which is no time of the game's.
    if (const Status drawn = presenter->draw(window.pixels()); !drawn) return drawn.error();

    Stopwatch clock;
    FrameLimiter limiter;
    detail::Pacer pacer;
    detail::EventReader reader;
    for (;;) {
        const bool goes_on = read_events(reader, stage, window);
        stage.advance(pacer.without_jitter(clock.lap()));
        if (const Status played = stage.status(); !played) return played.error();
        if (const Status drawn = presenter->draw(window.pixels()); !drawn) return drawn.error();
        if (!goes_on || stage.is_over()) return window.screenshot();

        if (options.title) window.set_title(options.title());
        window.present();
        limiter.wait(options.frame_rate > 0 ? options.frame_rate : window.refresh_rate());
    }
}

Result<Image> run_offscreen(Stage& stage, Viewport size, const RunOptions& options) {
    if (stage.step_limit == std::numeric_limits<std::uint64_t>::max())
        return Error{"a stage needs a step_limit to run offscreen"};
    Result<gl::Offscreen> offscreen = gl::Offscreen::create({.size = size});
    if (!offscreen) return offscreen.error();
    Result<detail::Presenter> presenter = detail::Presenter::create(stage);
    if (!presenter) return presenter.error();

    do {
        const double rate = options.frame_rate > 0 ? options.frame_rate : offscreen_rate(stage);
        stage.advance(1 / std::min(rate, 10'000.0));
        if (const Status played = stage.status(); !played) return played.error();
        if (!stage.is_over() && !shows_at_the_end(stage)) continue;
        if (const Status drawn = presenter->draw(size); !drawn) return drawn.error();
    } while (!stage.is_over());
    return offscreen->read();
}

} // namespace motes::scene
