#include "play/imgui_versions.hpp"

#include <SDL_keycode.h>

#include <algorithm>
#include <bit>
#include <cstdint>

namespace motes::cli {

bool font_has(ImFont& font, ImWchar character) {
#if IMGUI_VERSION_NUM < 19200
    return font.FindGlyphNoFallback(character) != nullptr;
#else
    return font.IsGlyphInFont(character);
#endif
}

void upload_fonts() {
#if IMGUI_VERSION_NUM < 19200
    ImGui_ImplOpenGL3_NewFrame(); // The first time, this makes the texture that is replaced.
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

ImTextureID texture_id(unsigned gl_texture) {
#if IMGUI_VERSION_NUM < 19140
    return std::bit_cast<ImTextureID>(std::uintptr_t{gl_texture});
#else
    return gl_texture;
#endif
}

bool key_went_down(ImGuiKey key) {
#if IMGUI_VERSION_NUM < 18700
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false);
#else
    return ImGui::IsKeyPressed(key, false);
#endif
}

void add_outline(ImDrawList& list, ImVec2 min, ImVec2 max, ImU32 color, float rounding,
                 float thickness) {
#if IMGUI_VERSION_NUM < 19280
    list.AddRect(min, max, color, rounding, ImDrawFlags{}, thickness);
#else
    list.AddRect(min, max, color, rounding, thickness);
#endif
}

void set_input(std::optional<ImVec2> mouse, [[maybe_unused]] std::array<bool, 3> buttons,
               [[maybe_unused]] int modifiers) {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM < 18700
    if (mouse) io.MousePos = *mouse;
    std::ranges::copy(buttons, io.MouseDown);
    io.KeyCtrl = (modifiers & KMOD_CTRL) != 0;
    io.KeyShift = (modifiers & KMOD_SHIFT) != 0;
    io.KeyAlt = (modifiers & KMOD_ALT) != 0;
    io.KeySuper = (modifiers & KMOD_GUI) != 0;
#else
    // The back end has queued each event, so the buttons and the modifiers are right already.
    io.ConfigInputTrickleEventQueue = false;
    if (mouse) io.AddMousePosEvent(mouse->x, mouse->y);
#endif
}

} // namespace motes::cli
