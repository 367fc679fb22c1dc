#include "ui/inputs.hpp"
#include "ui/timeline.hpp"

#include <cmath>

namespace motes::editor {
namespace {

constexpr float longest_seconds = 600;

void begin_setting(const char* caption, float width, float after = 0) {
    flow(text_size(caption).x + width + 5 + after, 10);
    ImGui::AlignTextToFramePadding();
    faint(caption);
    ImGui::SameLine(0, 5);
    ImGui::SetNextItemWidth(width);
}

void show_length(Preview& preview) {
    begin_setting("Length", 48, 48);
    if (float seconds = std::round(100 * static_cast<float>(preview.frames()) / frame_rate) / 100;
        setting_input("length", seconds, 0.1F, longest_seconds, "s"))
        preview.chosen_frames = static_cast<int>(std::lround(seconds * frame_rate));
    tip("Of the timeline");
    ImGui::SameLine(0, 2);
    if (button("Auto", !preview.chosen_frames))
        preview.chosen_frames =
            preview.chosen_frames ? std::nullopt : std::optional(preview.frames());
    tip("Makes the timeline as long as the effect");
}

} // namespace

void show_transport(Preview& preview) {
    if (icon_button(Icon::rewind, "restart", "To the start (Home)")) preview.restart();
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::back, "step back", "One frame back (Left)"))
        preview.go_to(preview.frame() - 1);
    ImGui::SameLine(0, 0);
    if (icon_button(preview.playing ? Icon::pause : Icon::play, preview.playing ? "pause" : "play",
                    "Play or pause (Space)", true))
        preview.toggle_playing();
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::forward, "step", "One frame on (Right)"))
        preview.go_to(preview.frame() + 1);
    ImGui::SameLine(0, 4);
    ImGui::SetNextItemWidth(48);
    if (int frame = preview.frame();
        setting_input("frame", frame, 0, static_cast<float>(preview.frames())))
        preview.go_to(frame);
    tip("The frame, at 60 a second");
    ImGui::SameLine(0, 4);
    if (button("Loop", preview.looping)) preview.looping = !preview.looping;
    begin_setting("Speed", 42);
    setting_input("speed", preview.speed, 0.01F, 10, "×");
    begin_setting("Seed", 42);
    setting_input("seed", preview.setup.seed, 0, 1e9F);
    tip("Another seed gives other random draws");
    show_length(preview);
}

} // namespace motes::editor
