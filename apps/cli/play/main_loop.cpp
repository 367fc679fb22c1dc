#include "play/main_loop.hpp"

#include "argument_path.hpp"
#include "console.hpp"
#include "play/controls.hpp"
#include "play/guides.hpp"
#include "play/overlay.hpp"

#include <motes/file.hpp>
#include <motes/gl.hpp>
#include <motes/image.hpp>
#include <motes/scene/frame_clock.hpp>

#include <SDL_events.h>
#include <fmt/format.h>
#include <imgui.h>

#include <utility>

namespace motes::cli {
namespace {

constexpr double seconds_between_refreshes = 0.1;

std::string title_of(const Player& player) {
    return fmt::format("{}{}{} - motes", player.entry().name(), player.paused ? " (paused)" : "",
                       player.entry().error().empty() ? "" : " (error)");
}

std::string unused_screenshot_name() {
    for (int number = 1;; ++number) {
        std::string name = fmt::format("motes-{}.png", number);
        std::error_code ignored;
        if (!std::filesystem::exists(name, ignored)) return name;
    }
}

class MainLoop {
public:
    MainLoop(const PlayCommand& command, Player& player, Window& window, gl::Renderer& renderer,
             gl::Post& post)
        : command_(command), player_(player), window_(window), renderer_(renderer), post_(post) {
        display_.passes = command.passes;
        if (command.effects.empty() && !command.bloom_given) display_.toggle_bloom();
        display_.backgrounds = {command.background.value_or(default_background),
                                {0, 0, 0, 1},
                                {0.33F, 0.36F, 0.41F, 1},
                                {0.85F, 0.87F, 0.9F, 1}};
    }

    Status run() {
        scene::Stopwatch clock;
        scene::FrameLimiter limiter;
        for (std::uint64_t frame = 1; !controls_.wants_to_quit; ++frame) {
            const double dt = clock.lap();
            if (frame > 1) count_frame(dt);
            read_input();
            follow_files(dt);
            simulate(command_.frames ? 1 / command_.fps.value_or(60) : dt);
            draw();
            if (frame == command_.frames) {
                return command_.screenshot.empty() ? Status{} : save_screenshot();
            }
            if (std::exchange(controls_.wants_screenshot, false)) {
                if (const Status saved = save_screenshot(); !saved) {
                    display_.notify(printable(saved.error().text()));
                }
            }
            window_.present();
            window_.set_title(title_of(player_));
            display_.notice_seconds -= dt;
            limiter.wait(command_.fps.value_or(window_.refresh_rate()));
        }
        return {};
    }

private:
    /// The figures are the means of a quarter of a second, so that they hold still to be read.
    void count_frame(double dt) {
        spent_.frame_seconds += dt;
        ++spent_frames_;
        if (spent_.frame_seconds < 0.25) return;
        const double frames = std::exchange(spent_frames_, 0);
        display_.cost = std::exchange(spent_, {});
        display_.cost.simulate_seconds /= frames;
        display_.cost.draw_seconds /= frames;
        display_.cost.frame_seconds /= frames;
    }

    void read_input() {
        player_.viewport = window_.size();
        for (SDL_Event event; Window::poll(event);) controls_.handle(event);
    }

    void follow_files(double dt) {
        since_refresh_ += dt;
        if (since_refresh_ < seconds_between_refreshes) return;
        since_refresh_ = 0;
        if (!player_.refresh()) return;
        renderer_.forget_textures();
        display_.notify("Reloaded " + player_.entry().name());
    }

    void simulate(double dt) {
        scene::Stopwatch watch;
        player_.advance(dt);
        spent_.simulate_seconds += watch.lap();
    }

    // ImGui calls back for the particles, so that they come over the grid and under the panels.
    void draw() {
        const auto [red, green, blue, alpha] = display_.backgrounds.front();
        const Color background{red * alpha, green * alpha, blue * alpha, 1};
        window_.begin_frame(background);
        in_passes_ = display_.passes.any() && post_.begin(background);
        if (display_.overlay && display_.grid) {
            draw_grid(player_.view, player_.viewport, background);
        }
        ImGui::GetBackgroundDrawList()->AddCallback(
            [](const ImDrawList*, const ImDrawCmd* call) {
                static_cast<MainLoop*>(call->UserCallbackData)->draw_particles();
            },
            this);
        if (display_.overlay) {
            draw_handle(player_.view, player_.viewport, player_.emitter(),
                        controls_.emitter_is_hot());
            show_panels(player_, display_);
        }
        show_message(player_, display_);
        Window::end_frame();
        // ImGui makes no call for a window that is minimised.
        if (in_passes_) (void)end_passes();
    }

    void draw_particles() {
        scene::Stopwatch watch;
        const Camera camera = player_.view.camera(window_.pixels());
        const DrawList list = player_.draw_list(camera);
        spent_.simulate_seconds += watch.lap();
        window_.unclip();
        Status drawn = renderer_.draw(list, camera);
        if (const Status ended = end_passes(); drawn) drawn = ended;
        spent_.draw_seconds += watch.lap();
        display_.draw_error = drawn ? "" : printable(drawn.error().text());
    }

    Status end_passes() {
        const double dt = player_.clock() - std::exchange(drawn_clock_, player_.clock());
        const bool view_moved = std::exchange(drawn_view_, player_.view) != player_.view;
        if (view_moved || !in_passes_) post_.forget_afterimages();
        return std::exchange(in_passes_, false) ? post_.end(display_.passes, dt) : Status{};
    }

    Status save_screenshot() {
        const std::string file =
            command_.screenshot.empty() ? unused_screenshot_name() : command_.screenshot;
        const auto png = encode_png(window_.screenshot());
        if (!png) return png.error();
        FileSet files(inputs_of(player_.entries()));
        Status written = files.add(argument_path(file), *png);
        if (written) written = files.commit();
        if (written) display_.notify("Saved " + printable(file));
        return written;
    }

    const PlayCommand& command_;
    Player& player_;
    Window& window_;
    gl::Renderer& renderer_;
    gl::Post& post_;
    bool in_passes_ = false; ///< This frame goes into the half-float picture.
    double drawn_clock_ = 0;
    View drawn_view_;
    Display display_;
    Controls controls_{player_, display_};
    double since_refresh_ = 0;
    FrameCost spent_; ///< In all the frames since the figures last changed.
    int spent_frames_ = 0;
};

} // namespace

Status run_main_loop(const PlayCommand& command, Player& player, Window& window) {
    auto renderer = gl::Renderer::create();
    if (!renderer) return renderer.error();
    auto post = gl::Post::create();
    if (!post) return post.error();
    return MainLoop(command, player, window, *renderer, *post).run();
}

} // namespace motes::cli
