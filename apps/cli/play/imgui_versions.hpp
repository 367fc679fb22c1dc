#pragma once

#include <imgui.h>
#include <imgui_impl_opengl3.h>

#if IMGUI_VERSION_NUM < 18930
#include <imgui_impl_sdl.h>
#else
#include <imgui_impl_sdl2.h>
#endif

#include <array>
#include <optional>

// All that the programs use and that differs between versions of Dear ImGui, from 1.86 on.
namespace motes::cli {

/// From 1.92 on, ImGui draws each character when it is first needed, at the display's density.
inline constexpr bool imgui_scales_fonts = IMGUI_VERSION_NUM >= 19200;

[[nodiscard]] bool font_has(ImFont& font, ImWchar character);

/// Between frames, after the fonts have changed.
void upload_fonts();

[[nodiscard]] ImTextureID texture_id(unsigned gl_texture);

/// Whether the key went down in this frame.
[[nodiscard]] bool key_went_down(ImGuiKey key);

void add_outline(ImDrawList& list, ImVec2 min, ImVec2 max, ImU32 color, float rounding,
                 float thickness);

/// Has ImGui copy and paste through these.
template <void (*copy)(const char*), const char* (*paste)()>
void set_clipboard() {
#if IMGUI_VERSION_NUM < 19110
    ImGui::GetIO().SetClipboardTextFn = [](void*, const char* text) { copy(text); };
    ImGui::GetIO().GetClipboardTextFn = [](void*) { return paste(); };
#else
    ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
    platform.Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) { copy(text); };
    platform.Platform_GetClipboardTextFn = [](ImGuiContext*) { return paste(); };
#endif
}

/// Between the back end's new frame and ImGui's, for a caller that hands over one click or command
/// in a frame. Replaces what the back end has said. The modifiers are SDL's.
void set_input(std::optional<ImVec2> mouse, std::array<bool, 3> buttons, int modifiers);

} // namespace motes::cli
