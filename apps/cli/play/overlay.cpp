#include "play/overlay.hpp"

#include "play/bindings.hpp"
#include "play/theme.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace motes::cli {
namespace {

constexpr float margin = 12;
constexpr float panel_width = 240;
constexpr float list_width = 170;
constexpr float label_width = 84;
constexpr ImGuiWindowFlags panel_flags =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
    ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus;

/// Starts a panel at a corner or an edge of the window; `anchor` runs from 0 to 1 across it,
/// short of `inset` at the right.
void begin_panel(const char* id, ImVec2 anchor, float min_width, ImGuiWindowFlags flags,
                 float inset = 0) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const ImVec2 room{window.x - 2 * margin - inset, window.y - 2 * margin};
    ImGui::SetNextWindowPos({margin + anchor.x * room.x, margin + anchor.y * room.y},
                            ImGuiCond_Always, anchor);
    ImGui::SetNextWindowSizeConstraints({min_width, 0},
                                        {min_width > 0 ? min_width : room.x, room.y});
    ImGui::Begin(id, nullptr, flags);
}

std::string with_commas(std::uint64_t number) {
    std::string text = std::to_string(number);
    for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
    return text;
}

void show_drag_value(const char* label, const std::string& figure) {
    ImGui::TextDisabled("%s", label);
    ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(figure.c_str()).x);
    ImGui::TextUnformatted(figure.c_str());
}

void show_heading(const Entry& entry) {
    ImGui::PushFont(heading_font());
    ImGui::TextWrapped("%s", entry.name().c_str());
    ImGui::PopFont();
    const std::string& description = entry.effect().source().description;
    if (description.empty()) return;
    ImGui::PushTextWrapPos();
    ImGui::TextDisabled("%.300s", description.c_str());
    ImGui::PopTextWrapPos();
}

void show_figures(const Player& player, const FrameCost& cost) {
    const Counts counts = player.counts();
    show_drag_value("Particles", with_commas(counts.live));
    if (counts.dropped > 0) show_drag_value("Dropped", with_commas(counts.dropped));
    if (player.has_gpu()) {
        const std::size_t all = player.entry().effect().expanded().emitters.size();
        show_drag_value(
            "On the GPU",
            fmt::format("{} of {} emitters", all - std::min(player.fallbacks().size(), all), all));
        if (ImGui::IsItemHovered() && !player.fallbacks().empty()) {
            ImGui::BeginTooltip();
            for (const Error& fallback : player.fallbacks())
                ImGui::TextUnformatted(fallback.message.c_str());
            ImGui::EndTooltip();
        }
    }
    show_drag_value("Time", fmt::format("{:.2f} s", player.age()));
    show_drag_value("Simulate", fmt::format("{:.3f} ms", 1000 * cost.simulate_seconds));
    show_drag_value("Draw", fmt::format("{:.3f} ms", 1000 * cost.draw_seconds));
    const double frame = cost.frame_seconds;
    show_drag_value("Frame",
                    fmt::format("{:.1f} ms, {:.0f} fps", 1000 * frame, frame > 0 ? 1 / frame : 0));
}

/// Writes a label, and leaves the rest of its line for a widget.
void begin_row(const char* label) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", label);
    const float start = ImGui::GetStyle().WindowPadding.x + label_width;
    if (ImGui::CalcTextSize(label).x < label_width) ImGui::SameLine(start);
    ImGui::SetNextItemWidth(-1);
}

void show_transport(Player& player) {
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    const ImVec2 size{(ImGui::GetContentRegionAvail().x - 2 * spacing) / 3, 0};
    if (ImGui::Button(player.paused ? "Play###pause" : "Pause###pause", size)) {
        player.paused = !player.paused;
    }
    ImGui::SameLine();
    if (ImGui::Button("Step", size)) player.step();
    ImGui::SameLine();
    if (ImGui::Button("Restart", size)) player.restart();
    begin_row("Playback");
    ImGui::SliderFloat("##speed", &player.speed, 0.02F, 4, "%.2fx",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
}

/// A slider's range follows `own`, the value in the effect. Ctrl+click types any other.
bool edit_value(Value& value, const Value& own) {
    if (value.parts.empty()) {
        const float reach = own.number != 0 ? 3 * std::abs(own.number) : 1;
        return ImGui::SliderFloat("", &value.number, own.number > 0 ? 0 : -reach, reach, "%.4g",
                                  ImGuiSliderFlags_NoRoundToFormat);
    }
    std::array<float, 4> parts{};
    const std::size_t count = std::min(value.parts.size(), parts.size());
    float reach = 1;
    for (std::size_t i = 0; i < count; ++i) parts[i] = value.parts[i].number;
    for (const Value& part : own.parts) reach = std::max(reach, std::abs(part.number));
    const bool edited =
        count == 4 ? ImGui::ColorEdit4("", parts.data(),
                                       ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_HDR |
                                           ImGuiColorEditFlags_Float | ImGuiColorEditFlags_AlphaBar)
                   : ImGui::DragScalarN("", ImGuiDataType_Float, parts.data(),
                                        static_cast<int>(count), reach / 100, nullptr, nullptr,
                                        "%.3g", ImGuiSliderFlags_NoRoundToFormat);
    for (std::size_t i = 0; i < count; ++i) value.parts[i].number = parts[i];
    return edited;
}

void show_parameters(Player& player) {
    std::vector<NamedValue> parameters = player.entry().parameters();
    if (!parameters.empty()) ImGui::Separator();
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        begin_row(parameters[i].name.c_str());
        const Value& own = player.entry().effect().source().parameters[i].value;
        if (edit_value(parameters[i].value, own)) player.set_parameter(parameters[i]);
        ImGui::PopID();
    }
}

void show_passes(gl::PostOptions& passes) {
    begin_row("Bloom");
    ImGui::SliderFloat("##bloom", &passes.bloom, 0, 3, "%.2f");
    begin_row("Afterimage");
    ImGui::SliderFloat("##afterimage", &passes.afterimage_seconds, 0, 2, "%.2f s");
    begin_row("Tone map");
    ImGui::Checkbox("##tone map", &passes.tone_map);
}

/// A list that scrolls, and brings the playing effect into view when that changes.
void show_entries(Player& player, std::ptrdiff_t& listed_index) {
    const std::vector<Entry>& entries = player.entries();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(8, 5));
    for (int i = 0; i < std::ssize(entries); ++i) {
        // The name is drawn apart, since ImGui would read a "##" in a label.
        ImGui::PushID(i);
        if (ImGui::Selectable("##entry", i == player.index())) {
            player.select(i);
            listed_index = i;
        }
        if (i == player.index() && std::exchange(listed_index, i) != i) ImGui::SetScrollHereY();
        ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + 2);
        ImGui::TextUnformatted(entries[i].name().c_str());
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
}

void show_bindings(std::size_t count) {
    const auto bindings = std::span(play_bindings).first(count);
    float input_width = 0;
    for (const Binding& binding : bindings) {
        input_width = std::max(input_width, ImGui::CalcTextSize(binding.input).x);
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 3));
    for (const auto [input, action] : bindings) {
        ImGui::TextUnformatted(input);
        ImGui::SameLine(input_width + 2 * ImGui::GetStyle().WindowPadding.x);
        ImGui::TextDisabled("%s", action);
    }
    ImGui::PopStyleVar();
}

} // namespace

void show_panels(Player& player, Display& display) {
    begin_panel("effect", {0, 0}, panel_width, panel_flags);
    show_heading(player.entry());
    ImGui::Separator();
    show_figures(player, display.cost);
    ImGui::Separator();
    show_transport(player);
    show_passes(display.passes);
    show_parameters(player);
    ImGui::End();

    // The list has a panel of its own, so that it holds still while it is browsed.
    const float width = ImGui::GetIO().DisplaySize.x;
    const bool has_list = player.entries().size() > 1 && width >= panel_width + 2 * list_width;
    if (has_list) {
        begin_panel("effects", {1, 0}, list_width, panel_flags);
        show_entries(player, display.listed_index);
        ImGui::End();
    }
    if (width < 3 * panel_width) return;
    const bool in_full = has_list == display.keys_toggled;
    const float inset = has_list ? list_width + margin : 0;
    begin_panel("keys", {1, 0}, 0, panel_flags | ImGuiWindowFlags_NoInputs, inset);
    show_bindings(in_full ? play_bindings.size() : 1);
    ImGui::End();
}

void show_message(const Player& player, const Display& display) {
    const std::string& load_error = player.entry().error();
    std::string error = load_error.empty() ? display.draw_error : load_error;
    if (error.empty() && player.unbounded()) {
        error = fmt::format("{}\nShowing at most {} particles.", player.unbounded()->message,
                            bake::unbounded_preview_particles);
    }
    if (error.empty() && (display.notice_seconds <= 0 || !display.overlay)) return;

    ImGui::PushStyleColor(ImGuiCol_WindowBg, error.empty() ? ImGui::GetColorU32(ImGuiCol_WindowBg)
                                                           : IM_COL32(110, 24, 28, 245));
    begin_panel("message", {0.5F, 1}, 0,
                ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoDecoration |
                    ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PushTextWrapPos(std::min(720.0F, ImGui::GetIO().DisplaySize.x - 4 * margin));
    ImGui::TextUnformatted(error.empty() ? display.notice.c_str() : error.c_str());
    if (!load_error.empty()) {
        ImGui::TextColored({1, 0.75F, 0.72F, 1}, "Showing the last version that loaded.");
    }
    ImGui::PopTextWrapPos();
    ImGui::End();
    ImGui::PopStyleColor();
}

} // namespace motes::cli
