#include "ui/input.hpp"

#include "play/imgui_versions.hpp"
#include "ui/narrow_text.hpp"

#include <SDL.h>

namespace motes::editor {
namespace {

constexpr int frames_after_command = 2;
constexpr int command_modifiers = KMOD_CTRL | KMOD_GUI;

bool is_click(const SDL_Event& event) {
    return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
}

/// A key that goes down and does more than type a character.
bool is_command(const SDL_Event& event) {
    const SDL_Keysym& key = event.key.keysym;
    const bool modifier = key.scancode >= SDL_SCANCODE_LCTRL && key.scancode <= SDL_SCANCODE_RGUI;
    const bool types =
        key.sym >= ' ' && key.sym != SDLK_DELETE && (key.sym & SDLK_SCANCODE_MASK) == 0;
    return event.type == SDL_KEYDOWN && !modifier &&
           (!types || (key.mod & command_modifiers) != 0 || !ImGui::GetIO().WantTextInput);
}

} // namespace

Input::Frame Input::read() {
    Frame frame;
    if (pause_frames_ > 0) --pause_frames_;
    SDL_PumpEvents();
    for (SDL_Event event;
         SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;) {
        // The release of a key does not wait, or ImGui would repeat the key.
        const bool alone = is_click(event) || is_command(event);
        const bool waits = pause_frames_ > 0 ? event.type != SDL_KEYUP : alone && !frame.idle;
        frame.idle = false;
        if (waits) break;
        SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        if (event.type == SDL_TEXTINPUT) {
            type_text(event.text.text);
        } else {
            ImGui_ImplSDL2_ProcessEvent(&event);
        }
        if (event.type == SDL_QUIT) frame.quit = true;
        if (event.type == SDL_MOUSEMOTION)
            mouse_ = ImVec2(static_cast<float>(event.motion.x), static_cast<float>(event.motion.y));
        if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) modifiers_ = event.key.keysym.mod;
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) {
            if (event.type == SDL_DROPFILE) frame.dropped.emplace_back(event.drop.file);
            SDL_free(event.drop.file);
        }
        if (is_click(event) && event.button.button <= SDL_BUTTON_RIGHT) {
            constexpr std::array<std::size_t, 4> imgui_button{0, 0, 2, 1};
            buttons_[imgui_button[event.button.button]] = event.type == SDL_MOUSEBUTTONDOWN;
        } else if (is_command(event)) {
            frame.chord = {event.key.keysym.sym, (modifiers_ & command_modifiers) != 0,
                           (modifiers_ & KMOD_SHIFT) != 0, (modifiers_ & KMOD_ALT) != 0};
        }
        if (!alone) continue;
        // Presses do not pause, so that a double click is quick enough to count as one.
        if (event.type != SDL_MOUSEBUTTONDOWN && (is_click(event) || event.key.repeat == 0))
            pause_frames_ = frames_after_command + 1;
        break;
    }
    frame.idle = frame.idle && pause_frames_ == 0;
    return frame;
}

void Input::apply(float scale) const {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {io.DisplaySize.x / scale, io.DisplaySize.y / scale};
    io.DisplayFramebufferScale = {io.DisplayFramebufferScale.x * scale,
                                  io.DisplayFramebufferScale.y * scale};
    std::optional<ImVec2> mouse;
    if (mouse_) mouse = {mouse_->x / scale, mouse_->y / scale};
    cli::set_input(mouse, buttons_, modifiers_);
}

} // namespace motes::editor
