#include "ui/timeline.hpp"

#include "play/theme.hpp"
#include "ui/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::editor {
namespace {

constexpr float row_height = 21;
constexpr float part_reach = 5;
constexpr int max_repeats_drawn = 200;

using BarPart = BarGrip::Part;

} // namespace

double Timeline::seconds() const {
    return static_cast<double>(session_.preview.frames()) / frame_rate;
}

float Timeline::x_of(double time) const {
    return std::lerp(left_, right_, static_cast<float>(std::clamp(time / seconds(), -0.01, 1.01)));
}

double Timeline::time_at(float x) const {
    return seconds() * (x - left_) / (right_ - left_);
}

double Timeline::step() const {
    return seconds() < 12 ? 0.01 : 0.1;
}

void Timeline::scrub() {
    session_.preview.go_to(
        static_cast<int>(std::lround(time_at(ImGui::GetMousePos().x) * frame_rate)));
}

// Where two lie on each other, the earlier in the list is taken.
std::vector<Timeline::Part> Timeline::parts_of(const Bar& bar) const {
    std::vector<Part> parts;
    const auto add = [&](BarGrip grip, double time, std::string name) {
        if (time >= 0 && time <= seconds())
            parts.push_back(
                {grip, x_of(time) - part_reach, x_of(time) + part_reach, std::move(name)});
    };
    if (!bar.emits()) return parts;
    for (std::size_t i = 0; i < bar.bursts.size(); ++i)
        add({BarPart::burst, i}, bar.bursts[i].time, fmt::format(" burst {}", i));
    const bool has_no_end = bar.is_endless() && !bar.duration;
    if (bar.can_stretch && (bar.duration || has_no_end))
        add({BarPart::end}, has_no_end ? seconds() : bar.end(), " end");
    if (bar.can_set_life && !bar.is_endless()) add({BarPart::life}, bar.end() + bar.life, " life");
    if (bar.can_move && bar.can_stretch && bar.duration) add({BarPart::start}, bar.start, " start");
    const double end =
        has_no_end || bar.is_nested ? seconds() : bar.end() + (bar.is_endless() ? 0 : bar.life);
    if (bar.can_move) parts.push_back({{BarPart::whole}, x_of(bar.start), x_of(end), ""});
    return parts;
}

void Timeline::explain(const TreeRow& row, const Bar& bar, const Part* part) const {
    if (part != nullptr) {
        constexpr std::array hints{"Drag to set the delay. A double click adds a burst.",
                                   "Drag to start later, and end at the same time",
                                   "Drag to set the duration", "Drag to set the particles' life",
                                   "Drag to move the burst. A right click removes it."};
        return tip(hints[static_cast<std::size_t>(part->grip.part)]);
    }
    const auto& tracks = session_.preview.profile().tracks();
    const auto frame = static_cast<std::size_t>(
        std::max(std::lround(time_at(ImGui::GetMousePos().x) * frame_rate), 0L));
    if (row.entry >= tracks.size() || frame >= tracks[row.entry].live.size()) return;
    const std::string cost = session_.preview.plots_costs
                                 ? fmt::format(", {:.1f} µs", tracks[row.entry].microseconds[frame])
                                 : "";
    tip(fmt::format("Frame {}: {:.0f} live{}{}", frame, tracks[row.entry].live[frame], cost,
                    bar.can_move ? "" : ". Its delay is computed, so it cannot be dragged."));
}

void Timeline::follow_mouse(const TreeRow& row, const Bar& bar, const std::vector<Part>& parts) {
    const float x = ImGui::GetMousePos().x;
    const auto found = std::ranges::find_if(
        parts, [&](const Part& one) { return x >= one.left && x <= one.right; });
    const Part* part = found != parts.end() && ImGui::IsItemHovered() ? &*found : nullptr;
    if (part != nullptr)
        ImGui::SetMouseCursor(part->grip.part == BarPart::whole ? ImGuiMouseCursor_Hand
                                                                : ImGuiMouseCursor_ResizeEW);
    explain(row, bar, part);
    const std::string path = emitter_path(row.entry);
    if (ImGui::IsItemActivated()) {
        held_ = {row.entry, part != nullptr ? std::optional(part->grip) : std::nullopt, time_at(x)};
        if (part != nullptr) session_.selected = row.entry;
        const bool on_burst = part != nullptr && part->grip.part == BarPart::burst;
        if (on_burst && ImGui::IsMouseClicked(1))
            session_.report(remove_field(session_.document,
                                         element_path(path + ".emit.bursts", part->grip.burst)));
        if (!on_burst && !bar.is_nested && ImGui::IsMouseDoubleClicked(0)) {
            session_.edit("add burst", [&](EffectText& text) {
                return add_burst(text, row.entry, time_at(x), step());
            });
            held_.reset();
        }
    }
    if (!ImGui::IsItemActive() || !held_ || !ImGui::IsMouseDown(0)) return;
    if (!held_->grip) return scrub();
    if (!ImGui::IsMouseDragging(0, 3)) return;
    const auto edit = [held = *held_, to = time_at(x), by = step()](EffectText& text) {
        return drag_bar(text, held.entry, *held.grip, held.from, to, by);
    };
    session_.report(continued_edit(session_.document, "drag in the timeline", edit));
    const BarPart moved = held_->grip->part;
    const bool has_burst = moved == BarPart::burst && held_->grip->burst < bar.bursts.size();
    show_drag_value(has_burst ? fmt::format("At {:.3g} s", bar.bursts[held_->grip->burst].time)
                    : moved == BarPart::life ? fmt::format("Life {:.3g} s", bar.life)
                    : moved == BarPart::end
                        ? fmt::format("Duration {:.3g} s", bar.duration.value_or(0))
                        : fmt::format("Starts at {:.3g} s", bar.start));
}

// Counts fill each row's height, and costs share one scale.
void Timeline::draw_track(std::size_t entry, float top, ImU32 color) const {
    const Preview& preview = session_.preview;
    if (entry >= preview.profile().tracks().size()) return;
    const Profile::Track& own = preview.profile().tracks()[entry];
    const std::vector<float>& track = preview.plots_costs ? own.microseconds : own.live;
    const float most = preview.plots_costs ? max_cost_ : std::max(std::ranges::max(track), 1.0F);
    for (int column = 0; column < static_cast<int>(right_ - left_); column += 2) {
        const float x = left_ + static_cast<float>(column);
        const auto frame = std::min(
            static_cast<std::size_t>(std::lround(time_at(x + 1) * frame_rate)), track.size() - 1);
        const float height = std::round((row_height - 5) * track[frame] / most);
        if (track[frame] > 0)
            fill({x, top + row_height - 2 - std::max(height, 1.0F)}, {x + 2, top + row_height - 2},
                 faded(color, 0.22F));
    }
}

void Timeline::draw_bursts(const Bar& bar, float middle, ImU32 color) const {
    const auto diamond = [&](double time, float size, ImU32 ink) {
        const float x = x_of(time);
        if (time < 0 || time > seconds()) return;
        ImGui::GetWindowDrawList()->AddQuadFilled({x, middle - size}, {x + size, middle},
                                                  {x, middle + size}, {x - size, middle}, ink);
    };
    for (const Bar::Burst& burst : bar.bursts) {
        for (int i = 1; i < burst.times && i < max_repeats_drawn; ++i) {
            const double time = burst.time + i * burst.every;
            if (!bar.duration || time < bar.end()) diamond(time, 3.5F, faded(IM_COL32_WHITE, 0.6F));
        }
        diamond(burst.time, 7.5F, color);
        diamond(burst.time, 5, IM_COL32_WHITE);
    }
}

// Emission is a solid bar, and the life of the last particles a thin one after it.
void Timeline::draw_bar(const Bar& bar, float top, ImU32 color) const {
    if (!bar.emits()) return;
    const float middle = top + row_height / 2;
    const auto box = [&](double from, double to, float half, float alpha) {
        if (to > from)
            fill({x_of(from), middle - half}, {x_of(to) - 1, middle + half}, faded(color, alpha),
                 3);
    };
    const bool has_no_end = (bar.is_endless() && !bar.duration) || bar.is_nested;
    box(bar.start, has_no_end ? seconds() : bar.end(), bar.is_nested ? 3 : 6, 0.85F);
    for (int cycle = 1; bar.loops && bar.duration && cycle < max_repeats_drawn &&
                        bar.start + cycle * *bar.duration < seconds();
         ++cycle)
        box(bar.start + cycle * *bar.duration, bar.end() + cycle * *bar.duration, 6, 0.35F);
    if (!bar.is_endless() && !bar.is_nested) {
        box(bar.end(), bar.end() + bar.life, 2.5F, 0.75F);
        const float x = x_of(bar.end() + bar.life);
        fill({x - 1.5F, middle - 6}, {x + 1.5F, middle + 6}, color, 1);
    }
    draw_bursts(bar, middle, color);
}

void Timeline::show_row(const TreeRow& row, float names_width) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(ImGui::GetContentRegionAvail().x, row_height);
    const bool is_held = held_ && held_->entry == row.entry;
    if (session_.selected == row.entry && std::exchange(scrolled_to_, row.entry) != row.entry &&
        !ImGui::IsRectVisible(size))
        ImGui::SetScrollHereY();
    if (!ImGui::IsRectVisible(size) && !is_held) return ImGui::Dummy(size);
    const IdScope id(std::to_string(row.entry));
    if (ImGui::InvisibleButton("name", {names_width, row_height})) session_.selected = row.entry;
    ImGui::SameLine(0, 0);
    ImGui::InvisibleButton("bar", {std::max(size.x - names_width, 1.0F), row_height},
                           any_mouse_button);
    const Bar bar = bar_of(session_.document.text(), row.entry);
    const std::vector<Part> parts = parts_of(bar);
    const bool is_selected = session_.selected == row.entry;
    if (is_selected) fill(corner, corner + size, IM_COL32(255, 255, 255, 16));
    const ImU32 color =
        faded(session_.color_of(row.name), session_.preview.shows(row.name) ? 1 : 0.35F);
    const float indent = 12 * static_cast<float>(std::min<std::size_t>(row.depth, 6));
    ImGui::GetWindowDrawList()->AddCircleFilled(corner + ImVec2(indent + 10, row_height / 2), 4,
                                                color);
    draw_noted(corner + ImVec2(indent + 20, 3), names_width - indent - 28, row.name, row.event, 0,
               ImGui::GetColorU32(is_selected ? ImGuiCol_Text : ImGuiCol_TextDisabled));
    draw_track(row.entry, corner.y, color);
    draw_bar(bar, corner.y, color);
    for (const Part& part : parts)
        mark("bar " + row.name + part.name, {part.left, corner.y},
             {part.right, corner.y + row_height});
    follow_mouse(row, bar, parts);
}

void Timeline::show_ruler(float names_width) {
    Preview& preview = session_.preview;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    left_ = corner.x + names_width + 10;
    right_ = std::max(corner.x + room.x - ImGui::GetStyle().ScrollbarSize - 10, left_ + 20);
    fill(corner + ImVec2(names_width, 0), corner + room, inset_color, 4);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {8, 2});
    if (button("Count", !preview.plots_costs)) preview.plots_costs = false;
    tip("Each row plots the emitter's live particles");
    ImGui::SameLine(0, 2);
    if (button("Cost", preview.plots_costs)) preview.plots_costs = true;
    tip("Each row plots the processor time of the emitter's step and draw data");
    ImGui::PopStyleVar();
    ImGui::SetCursorScreenPos(corner + ImVec2(names_width, 0));
    ImGui::InvisibleButton("ruler", {std::max(room.x - names_width, 1.0F), row_height});
    mark("timeline", {left_, corner.y}, {right_, corner.y + row_height});
    if (ImGui::IsItemActive()) scrub();
    for (const double time : round_marks(0, seconds(), (right_ - left_) / 64)) {
        draw_line({x_of(time), corner.y + 4}, {x_of(time), corner.y + room.y},
                  IM_COL32(255, 255, 255, 20));
        if (x_of(time) + 30 < right_)
            draw_text({x_of(time) + 4, corner.y + 3}, 70, fmt::format("{:g} s", time),
                      ImGui::GetColorU32(ImGuiCol_TextDisabled));
    }
}

void Timeline::show(float names_width) {
    const Preview& preview = session_.preview;
    const float top = ImGui::GetCursorScreenPos().y;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    show_ruler(names_width);
    max_cost_ = 1e-3F;
    for (const Profile::Track& track : preview.profile().tracks()) {
        if (preview.plots_costs)
            max_cost_ = std::max(max_cost_, std::ranges::max(track.microseconds));
    }
    if (!ImGui::IsAnyMouseDown()) held_.reset();
    ImGui::BeginChild("rows");
    for (const TreeRow& row : emitter_tree(session_.document)) {
        if (!row.nested) show_row(row, names_width);
    }
    if (const ImVec2 rest = ImGui::GetContentRegionAvail(); rest.y >= 1 && rest.x >= 1) {
        ImGui::InvisibleButton("rest", rest);
        if (ImGui::IsItemActive() && ImGui::GetIO().MouseClickedPos[0].x > left_ - 10) scrub();
    }
    const float x = x_of(static_cast<double>(preview.frame()) / frame_rate);
    const float foot = ImGui::GetWindowPos().y + ImGui::GetWindowHeight();
    draw_line({x, top}, {x, foot}, IM_COL32_WHITE, 1.5F);
    ImGui::EndChild();
    ImGui::PopStyleVar();
    draw_line({x, top}, {x, top + row_height}, IM_COL32_WHITE, 1.5F);
    ImGui::GetWindowDrawList()->AddTriangleFilled({x - 4.5F, top}, {x + 5.5F, top},
                                                  {x + 0.5F, top + 7}, IM_COL32_WHITE);
}

} // namespace motes::editor
