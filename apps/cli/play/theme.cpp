#include "play/theme.hpp"

#include "play/imgui_versions.hpp"

#include <array>
#include <filesystem>

namespace motes::cli {
namespace {

constexpr std::array system_fonts{
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
    "/System/Library/Fonts/Helvetica.ttc", "C:/Windows/Fonts/segoeui.ttf"};

/// Adds the first of the system's fonts that there is, or else ImGui's own at a size that suits it.
void add_font(float size, float fallback_size, float density) {
    // Latin, Greek, Cyrillic and punctuation.
    static constexpr std::array<ImWchar, 7> ranges{0x20, 0x17F, 0x370, 0x4FF, 0x2010, 0x2027, 0};
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    for (const char* file : system_fonts) {
        std::error_code ignored;
        if (!std::filesystem::is_regular_file(file, ignored)) continue;
        fonts.AddFontFromFileTTF(file, size * density, nullptr, ranges.data());
        return;
    }
    ImFontConfig config;
    config.SizePixels = fallback_size * density;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    fonts.AddFontDefault(&config);
}

void set_colors(ImGuiStyle& style) {
    const ImColor accent(accent_color);
    const auto white = [](float alpha) { return ImVec4(1, 1, 1, alpha); };
    const auto warm = [&](float alpha) {
        return ImVec4(accent.Value.x, accent.Value.y, accent.Value.z, alpha);
    };
    ImVec4* colors = style.Colors;
    colors[ImGuiCol_Text] = {0.92F, 0.93F, 0.95F, 1};
    colors[ImGuiCol_TextDisabled] = {0.62F, 0.65F, 0.71F, 1};
    colors[ImGuiCol_WindowBg] = {0.11F, 0.12F, 0.15F, 0.9F};
    colors[ImGuiCol_PopupBg] = {0.11F, 0.12F, 0.15F, 1};
    colors[ImGuiCol_Border] = colors[ImGuiCol_Separator] = white(0.09F);
    colors[ImGuiCol_ScrollbarBg] = white(0);
    colors[ImGuiCol_FrameBg] = colors[ImGuiCol_Button] = white(0.08F);
    colors[ImGuiCol_FrameBgHovered] = colors[ImGuiCol_ButtonHovered] = white(0.15F);
    colors[ImGuiCol_FrameBgActive] = colors[ImGuiCol_ButtonActive] = white(0.2F);
    colors[ImGuiCol_Header] = warm(0.3F);
    colors[ImGuiCol_HeaderHovered] = warm(0.15F);
    colors[ImGuiCol_HeaderActive] = warm(0.4F);
    colors[ImGuiCol_SliderGrab] = warm(0.22F);
    colors[ImGuiCol_SliderGrabActive] = warm(0.32F);
}

} // namespace

void load_fonts(float density, std::span<const GlyphSource> more) {
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    fonts.Clear();
    if (imgui_scales_fonts) density = 1;
    for (const auto& [size, fallback_size] : {std::pair(15.0F, 13.0F), std::pair(22.0F, 26.0F)}) {
        add_font(size, fallback_size, density);
        for (const GlyphSource& source : more) {
            ImFontConfig config;
            config.MergeMode = true;
            config.FontNo = source.face;
            fonts.AddFontFromFileTTF(source.file.c_str(), size * density, &config,
                                     source.ranges.data());
        }
    }
    ImGui::GetIO().FontGlobalScale = 1 / density;
}

void apply_theme(float density) {
    load_fonts(density);
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {14, 12};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {8, 6};
    style.CellPadding = {0, 2};
    style.WindowRounding = style.PopupRounding = 8;
    style.FrameRounding = style.GrabRounding = 4;
    style.ScrollbarSize = 10;
    set_colors(style);
}

ImFont* heading_font() {
    return ImGui::GetIO().Fonts->Fonts[1];
}

} // namespace motes::cli
