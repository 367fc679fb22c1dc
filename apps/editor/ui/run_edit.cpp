#include "argument_path.hpp"
#include "backend.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "effect_argument.hpp"
#include "play/theme.hpp"
#include "play/window.hpp"
#include "ui/editor.hpp"
#include "ui/glyphs.hpp"
#include "ui/narrow_text.hpp"
#include "ui/widgets.hpp"

#include <motes/file.hpp>
#include <motes/scene/frame_clock.hpp>

#include <SDL.h>

#include <algorithm>
#include <cmath>

namespace motes::editor {
namespace {

constexpr int idle_frame_milliseconds = 100;
constexpr double tip_delay_seconds = 0.45;

void style_for_editing() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {10, 10};
    style.ItemSpacing = {8, 5};
    style.Colors[ImGuiCol_WindowBg].w = 1;
    style.Colors[ImGuiCol_PopupBg] = {0.15F, 0.16F, 0.2F, 1};
    style.Colors[ImGuiCol_MenuBarBg] = {0.15F, 0.16F, 0.2F, 1};
    style.Colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0.5F};
    for (const ImGuiCol lit :
         {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram, ImGuiCol_DragDropTarget}) {
        style.Colors[lit] = ImColor(cli::accent_color);
    }
}

float density_of(const cli::Window& window) {
    return static_cast<float>(window.pixels().height) / static_cast<float>(window.size().height);
}

/// Where the system does not scale windows itself, as on X11, it goes by the display's dots an
/// inch.
float scale_for_display(const cli::Window& window) {
    float dots = 0;
    if (density_of(window) > 1 || SDL_GetDisplayDPI(0, nullptr, nullptr, &dots) != 0) return 1;
    return std::clamp(std::floor(dots / 48) / 2, 1.0F, 3.0F);
}

/// Gives the window most of a large display.
void fit_to_display(float scale) {
    SDL_Rect room{};
    if (SDL_GetDisplayUsableBounds(0, &room) != 0) return;
    const auto side = [&](float wanted, int most) {
        return std::min(static_cast<int>(wanted * scale), most);
    };
    SDL_Window* window = SDL_GL_GetCurrentWindow();
    SDL_SetWindowSize(window, side(1600, room.w), side(900, room.h));
    SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
}

Status run_frames(Editor& editor, cli::Window& window, const std::string& control_map) {
    FrameNotes notes;
    ImGui::GetIO().UserData = &notes;
    Input input;
    Glyphs glyphs;
    motes::scene::Stopwatch clock;
    motes::scene::FrameLimiter limiter;
    std::string mapped;
    double last_input = 0;
    for (editor.update(0); !editor.has_quit(); editor.update(clock.lap())) {
        window.set_title(editor.title());
        const FrameNotes last = std::exchange(notes, {});
        const Input::Frame events = input.read();
        if (!events.idle) last_input = ImGui::GetTime();
        notes.mouse_rests = ImGui::GetTime() - last_input > tip_delay_seconds;
        glyphs.provide(last.drawn, density_of(window) * editor.scale());
        window.begin_frame(cli::default_background, [&] { input.apply(editor.scale()); });
        editor.show(events);
        cli::Window::end_frame();
        window.present();
        const bool settled = events.idle && notes.controls == last.controls;
        if (!control_map.empty() && settled &&
            std::exchange(mapped, notes.controls) != notes.controls) {
            if (Status written = write_file(cli::argument_path(control_map), mapped); !written)
                return written;
        }
        limiter.wait(window.refresh_rate());
        if (settled && !notes.wants_frame && !editor.is_moving())
            SDL_WaitEventTimeout(nullptr, idle_frame_milliseconds);
    }
    return {};
}

} // namespace
} // namespace motes::editor

int motes::cli::run_edit(const EditCommand& command) {
    using namespace motes::editor;
    std::optional<Document> document;
    if (!command.effect.empty()) {
        auto opened = names_file(command.effect)
                          ? Document::open(cli::argument_path(command.effect), command.images)
                          : Document::from_preset(command.effect);
        if (!opened) return fail(opened.error());
        std::vector<fs::path> inputs = opened->other_inputs();
        inputs.push_back(opened->file());
        if (const Status free =
                FileSet(std::move(inputs)).check(cli::argument_path(command.control_map));
            !free)
            return fail(free.error());
        document = std::move(*opened);
    }
    // A request to terminate ends the editor as a crash does, so that its work is offered back.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    const auto window = Window::open(command.size.value_or(Viewport{1280, 720}));
    if (!window) return fail(window.error());
    auto renderer = gl::Renderer::create({.load_texture = load_scenery_texture});
    if (!renderer) return fail(renderer.error());
    auto post = gl::Post::create();
    if (!post) return fail(post.error());

    style_for_editing();
    narrow_the_clipboard();
    Editor editor({std::move(*renderer), std::move(*post), open_backend(command.backend)},
                  state_folder(), scale_for_display(**window));
    editor.image_folders = command.images;
    if (command.scale) editor.set_scale(*command.scale);
    if (!command.size) fit_to_display(editor.scale());
    if (document) editor.open(std::move(*document));
    const Status ran = run_frames(editor, **window, command.control_map);
    return ran ? exit_success : fail(ran.error());
}
