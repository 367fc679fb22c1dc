#include "play/controls.hpp"

#include "play/guides.hpp"

#include <SDL_events.h>
#include <glm/geometric.hpp>
#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>

namespace motes::cli {
namespace {

/// Returns false if none was open.
bool close_popups() {
    if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return false;
    ImGui::ClosePopupToLevel(0, true);
    return true;
}

} // namespace

void Controls::handle(const SDL_Event& event) {
    const ImGuiIO& io = ImGui::GetIO();
    switch (event.type) {
    case SDL_QUIT: wants_to_quit = true; break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        shift_ = (event.key.keysym.mod & KMOD_SHIFT) != 0;
        control_ = (event.key.keysym.mod & KMOD_CTRL) != 0;
        if (event.type == SDL_KEYDOWN && !io.WantTextInput) {
            press_key(event.key.keysym.sym, event.key.repeat != 0);
        }
        break;
    case SDL_MOUSEBUTTONDOWN:
        mouse_ = glm::vec2(event.button.x, event.button.y);
        if (!io.WantCaptureMouse) press_button(event.button.button);
        break;
    case SDL_MOUSEBUTTONUP: drag_ = Drag::none; break;
    case SDL_MOUSEMOTION: drag_to(glm::vec2(event.motion.x, event.motion.y)); break;
    case SDL_MOUSEWHEEL:
        if (!io.WantCaptureMouse) turn_wheel(event.wheel.preciseY);
        break;
    default: break;
    }
}

void Controls::press_key(int key, bool repeated) {
    if (key == SDLK_n) player_.step();
    if (repeated) return;
    switch (key) {
    case SDLK_SPACE: player_.paused = !player_.paused; break;
    case SDLK_r: player_.restart(); break;
    case SDLK_LEFT:
    case SDLK_UP: player_.select(player_.index() - 1); break;
    case SDLK_RIGHT:
    case SDLK_DOWN: player_.select(player_.index() + 1); break;
    case SDLK_f: player_.frame(); break;
    case SDLK_m: player_.set_looping(!player_.is_looping()); break;
    case SDLK_b: std::ranges::rotate(display_.backgrounds, display_.backgrounds.begin() + 1); break;
    case SDLK_l: display_.toggle_bloom(); break;
    case SDLK_t: display_.passes.tone_map = !display_.passes.tone_map; break;
    case SDLK_k: display_.keys_toggled = !display_.keys_toggled; break;
    case SDLK_g: display_.grid = !display_.grid; break;
    case SDLK_h: display_.overlay = !display_.overlay; break;
    case SDLK_s: wants_screenshot = true; break;
    case SDLK_ESCAPE: wants_to_quit = !close_popups(); break;
    case SDLK_q: wants_to_quit = true; break;
    default: break;
    }
}

void Controls::press_button(int button) {
    const bool plain = button == SDL_BUTTON_LEFT && !shift_;
    if (plain && (control_ || is_over_emitter())) {
        drag_ = Drag::emitter;
        drag_to(mouse_);
    } else {
        drag_ = plain && !player_.view.flat ? Drag::orbit : Drag::pan;
    }
}

void Controls::drag_to(glm::vec2 mouse) {
    View& view = player_.view;
    switch (drag_) {
    case Drag::none: break;
    case Drag::orbit: orbit(view, mouse - mouse_); break;
    case Drag::pan: pan(view, mouse_, mouse, player_.viewport); break;
    case Drag::emitter:
        player_.move_emitter(point_at(mouse, player_.emitter(), view, player_.viewport));
        break;
    }
    mouse_ = mouse;
}

void Controls::turn_wheel(float notches) {
    zoom_by_wheel(player_.view, notches, mouse_, player_.viewport);
}

bool Controls::is_over_emitter() const {
    const auto pixel = pixel_of(player_.emitter(), player_.view, player_.viewport);
    return display_.overlay && pixel && glm::distance(*pixel, mouse_) <= 2 * handle_radius;
}

bool Controls::emitter_is_hot() const {
    return drag_ == Drag::emitter || (drag_ == Drag::none && is_over_emitter());
}

} // namespace motes::cli
