#include "ui/timeline.hpp"

#include "model/edits.hpp"
#include "ui/emitter_list.hpp"
#include "ui/widgets.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

namespace motes::editor {
namespace {

constexpr float ruler_height = 20;
constexpr float longest_seconds = 600;

void show_transport(Preview& preview) {
    if (icon_button(Icon::rewind, "restart", "To the start (Home)")) preview.restart();
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::back, "step back", "One frame back (Left)"))
        preview.go_to(preview.frame() - 1);
    ImGui::SameLine(0, 0);
    if (icon_button(preview.playing ? Icon::pause : Icon::play, preview.playing ? "pause" : "play",
                    "Play or pause (Space)", true)) {
        preview.toggle_playing();
    }
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::forward, "step", "One frame on (Right)"))
        preview.go_to(preview.frame() + 1);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(52);
    if (int frame = preview.frame();
        setting_input("frame", frame, 0, static_cast<float>(preview.setup.frames))) {
        preview.go_to(frame);
    }
    tip("The frame, at 60 a second");
    ImGui::SameLine();
    if (button("Loop", preview.looping)) preview.looping = !preview.looping;
}

void begin_setting(const char* caption, float width) {
    ImGui::SameLine(0, 12);
    faint(caption);
    ImGui::SameLine(0, 5);
    ImGui::SetNextItemWidth(width);
}

float x_of_frame(const ImRect& area, int frame, int frames) {
    return area.Min.x + area.GetWidth() * static_cast<float>(frame) / static_cast<float>(frames);
}

void draw_ruler(const ImRect& area, int frames) {
    int spacing = frame_rate * 120;
    for (const int finer : {3600, 1800, 600, 300, 120, 60, 30, 15, 6}) {
        if (x_of_frame(area, finer, frames) - area.Min.x > 56) spacing = finer;
    }
    for (int frame = 0; frame < frames; frame += spacing) {
        const float x = x_of_frame(area, frame, frames);
        ImGui::GetWindowDrawList()->AddLine({x, area.Min.y - ruler_height}, {x, area.Max.y},
                                            IM_COL32(255, 255, 255, 20));
        draw_text({x + 4, area.Min.y - ruler_height + 2}, area.Max.x - x,
                  fmt::format("{:g} s", static_cast<double>(frame) / frame_rate),
                  ImGui::GetColorU32(ImGuiCol_TextDisabled));
    }
}

/// Each column of pixels shows the mean of its frames.
void draw_track(const ImRect& area, const std::vector<float>& track, float top, ImU32 color,
                float thickness) {
    const auto frames = static_cast<int>(track.size()) - 1;
    const int stride = 1 + static_cast<int>(2 * static_cast<float>(frames) / area.GetWidth());
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int frame = 0; frame <= frames; frame += stride) {
        const int count = std::min(stride, frames + 1 - frame);
        float sum = 0;
        for (int i = 0; i < count; ++i) sum += track[frame + i];
        list.PathLineTo({x_of_frame(area, frame, frames),
                         area.Max.y - area.GetHeight() * sum / static_cast<float>(count) / top});
    }
    list.PathStroke(color, 0, thickness);
}

void show_figures_at(const Preview& preview, const CompiledEffect& effect, int frame) {
    ImGui::BeginTooltip();
    faint(fmt::format("Frame {}, {:.3f} s", frame, static_cast<double>(frame) / frame_rate));
    const auto& tracks = preview.profile().tracks();
    for (std::size_t i = 0; i < tracks.size() && frame < std::ssize(tracks[i].live); ++i) {
        draw_text(ImGui::GetCursorScreenPos(), 120, entry_name(effect.source(), i),
                  emitter_color(i));
        ImGui::SetCursorPosX(140);
        label(fmt::format("{:.0f} live, {:.1f} µs", tracks[i].live[frame],
                          tracks[i].microseconds[frame]));
    }
    ImGui::EndTooltip();
}

} // namespace

void Timeline::show_settings(Preview& preview) {
    begin_setting("Speed", 44);
    setting_input("speed", preview.speed, 0.01F, 10);
    begin_setting("Seed", 48);
    setting_input("seed", preview.setup.seed, 0, 1e9F);
    tip("Another seed gives other random draws");
    begin_setting("Length", 44);
    if (float seconds = static_cast<float>(preview.setup.frames) / frame_rate;
        setting_input("length", seconds, 0.1F, longest_seconds)) {
        preview.setup.frames = static_cast<int>(std::lround(seconds * frame_rate));
    }
    tip("Of the timeline, in seconds");
    ImGui::SameLine(0, 12);
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetContentRegionMax().x - 102));
    if (button("Count", !plots_cost_, 54)) plots_cost_ = false;
    tip("Plots each emitter's live particles");
    ImGui::SameLine(0, 2);
    if (button("Cost", plots_cost_, 46)) plots_cost_ = true;
    tip("Plots the processor time that each emitter takes for a step and its draw data");
}

void Timeline::show_plot(Preview& preview, std::optional<std::size_t> selected) const {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = ImMax(ImGui::GetContentRegionAvail(), {40, 40});
    const ImRect area(corner + ImVec2(6, ruler_height), corner + size - ImVec2(6, 4));
    const int frames = preview.setup.frames;
    ImGui::InvisibleButton("plot", size);
    mark("timeline", area.Min, area.Max);
    const float share = ImSaturate((ImGui::GetMousePos().x - area.Min.x) / area.GetWidth());
    const auto pointed = static_cast<int>(std::lround(share * static_cast<float>(frames)));
    if (ImGui::IsItemActive()) {
        preview.go_to(pointed);
    } else if (ImGui::IsItemHovered()) {
        show_figures_at(preview, preview.replay().script().effect, pointed);
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, corner + size, well_color, 4);
    draw_ruler(area, frames);
    const auto& tracks = preview.profile().tracks();
    const auto figures = plots_cost_ ? &Profile::Track::microseconds : &Profile::Track::live;
    float top = 1;
    for (const Profile::Track& track : tracks)
        top = std::max(top, std::ranges::max(track.*figures));
    for (std::size_t i = 0; i < tracks.size(); ++i) {
        draw_track(area, tracks[i].*figures, top * 1.05F, emitter_color(i),
                   selected == i ? 2.5F : 1);
    }
    const std::string most = fmt::format("up to {:.0f} {}", top, plots_cost_ ? "µs" : "live");
    const ImVec2 extent = ImGui::CalcTextSize(most.c_str());
    const ImVec2 at(area.Max.x - extent.x, corner.y + 2);
    list.AddRectFilled(at - ImVec2(8, 0), at + extent, well_color);
    draw_text(at, extent.x + 1, most, ImGui::GetColorU32(ImGuiCol_Text));
    const float x = x_of_frame(area, preview.frame(), frames);
    list.AddLine({x, corner.y}, {x, corner.y + size.y}, IM_COL32_WHITE, 1.5F);
    list.AddTriangleFilled({x - 4.5F, corner.y}, {x + 5.5F, corner.y}, {x + 0.5F, corner.y + 7},
                           IM_COL32_WHITE);
}

void Timeline::show(Preview& preview, std::optional<std::size_t> selected) {
    show_transport(preview);
    show_settings(preview);
    show_plot(preview, selected);
}

} // namespace motes::editor
