#include "ui/emitter_tree.hpp"

#include "model/edits.hpp"
#include "play/theme.hpp"
#include "ui/widgets.hpp"

#include <algorithm>

namespace motes::editor {
namespace {

constexpr float tree_indent = 13;
constexpr float fold_width = 15;

void toggle_name(std::set<std::string>& names, const std::string& name) {
    if (names.erase(name) == 0) names.insert(name);
}

/// For the row that was just shown. It marks an emitter that could not go to the GPU, and gives the
/// reason as the row's tip.
std::string live_label(const Replay& replay, std::size_t entry) {
    const World& world = replay.world();
    std::string live = std::to_string(replay.live_in(entry));
    if (!world.settings().gpu || !world.is_playing(replay.instance())) return live;
    Status there;
    for (const std::size_t emitter : replay.emitters_of(entry)) {
        if (there) there = world.runs_on_gpu(replay.instance(), emitter);
    }
    if (there) return live;
    tip("Runs on the CPU: " + there.error().message);
    return "CPU  " + live;
}

float indent_of(const TreeRow& row) {
    return tree_indent * static_cast<float>(std::min<std::size_t>(row.depth, 6));
}

} // namespace

std::vector<TreeRow> EmitterTree::unfolded_rows() {
    std::vector<TreeRow> rows;
    std::size_t hidden_from = SIZE_MAX;
    parents_.clear();
    for (TreeRow& row : emitter_tree(session_.document)) {
        if (row.parent) parents_.insert(*row.parent);
        if (row.depth >= hidden_from) continue;
        hidden_from = !row.nested && folded_.contains(row.name) ? row.depth + 1 : SIZE_MAX;
        rows.push_back(std::move(row));
    }
    return rows;
}

void EmitterTree::show_name_input(std::size_t entry, std::string name) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    if (committed_input("rename", name))
        session_.edit("rename emitter",
                      [&](EffectText& text) { return rename_emitter(text, entry, name); });
    if (ImGui::IsItemDeactivated()) renaming_.reset();
}

// A drop on a row takes its place in the order, and with Shift becomes its child.
void EmitterTree::follow_mouse(const TreeRow& row) {
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    const bool on_fold = parents_.contains(row.entry) &&
                         ImGui::GetMousePos().x < min.x + indent_of(row) + fold_width + 4;
    if (ImGui::IsItemClicked(0) && on_fold) {
        toggle_name(folded_, row.name);
    } else if (ImGui::IsItemClicked(0) || ImGui::IsItemClicked(1)) {
        scrolled_to_ = session_.selected = row.entry;
        if (ImGui::IsMouseDoubleClicked(0)) start_renaming();
    }
    if (session_.selected == row.entry && ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload("emitter", nullptr, 0);
        label(row.name);
        faint("With Shift, it becomes a child");
        ImGui::EndDragDropSource();
    }
    if (ImGui::BeginDragDropTarget()) {
        mark("drop on " + row.name, min, max);
        const bool adopts = ImGui::GetIO().KeyShift;
        const float y = row.entry < session_.selected ? min.y : max.y;
        adopts ? draw_outline(min, max, cli::accent_color)
               : draw_line({min.x, y}, {max.x, y}, cli::accent_color, 2);
        if (ImGui::AcceptDragDropPayload("emitter", ImGuiDragDropFlags_AcceptNoDrawDefaultRect) !=
            nullptr)
            adopts ? reparent_to(row.entry) : move_to(row.entry);
        ImGui::EndDragDropTarget();
    }
}

void EmitterTree::show_switches(const std::string& name) {
    Preview::Setup& setup = session_.preview.setup;
    const bool hidden = setup.hidden.contains(name);
    ImGui::SameLine(0, 3);
    if (icon_button(hidden ? Icon::eye_shut : Icon::eye, "hide " + name,
                    "Hides it here; the file is not changed", hidden))
        toggle_name(setup.hidden, name);
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::solo, "solo " + name, "Shows it alone", setup.solo.contains(name)))
        toggle_name(setup.solo, name);
}

void EmitterTree::show_row(const TreeRow& row) {
    const float side = ImGui::GetFrameHeight();
    const float width = ImGui::GetContentRegionAvail().x - 2 * side - 3;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Selectable("##emitter", session_.selected == row.entry, 0, {width, side});
    if (session_.selected == row.entry && std::exchange(scrolled_to_, row.entry) != row.entry &&
        !ImGui::IsItemVisible())
        ImGui::SetScrollHereY();
    if (ImGui::IsItemVisible()) {
        mark("emitter " + row.name);
        if (row.parent) mark(row.event + " child " + row.name);
        const std::string live = live_label(session_.preview.replay(), row.entry);
        const bool shows = session_.preview.shows(row.name) &&
                           is_enabled(session_.document.text(), emitter_path(row.entry));
        const std::optional<Error>& error = session_.document.error();
        const ImVec2 start = corner + ImVec2(indent_of(row), 0);
        if (parents_.contains(row.entry))
            draw_icon(folded_.contains(row.name) ? Icon::right : Icon::down,
                      start + ImVec2(6, side / 2), ImGui::GetColorU32(ImGuiCol_TextDisabled));
        ImGui::GetWindowDrawList()->AddCircleFilled(start + ImVec2(fold_width + 3, side / 2), 4,
                                                    session_.color_of(row.name));
        const float live_width = text_size(live).x;
        const ImU32 ink = error && lies_within(error->field, emitter_path(row.entry))
                              ? error_color
                              : ImGui::GetColorU32(shows ? ImGuiCol_Text : ImGuiCol_TextDisabled);
        draw_noted(start + ImVec2(fold_width + 12, 4),
                   width - indent_of(row) - fold_width - live_width - 16, row.name, row.event, 0,
                   ink);
        draw_text(corner + ImVec2(width - live_width, 4), live_width + 1, live,
                  ImGui::GetColorU32(ImGuiCol_TextDisabled, 0.8F));
    }
    follow_mouse(row);
    if (ImGui::BeginPopupContextItem("commands")) {
        show_commands();
        ImGui::EndPopup();
    }
    show_switches(row.name);
}

void EmitterTree::show_nested(const TreeRow& row) {
    const ImVec2 start = ImGui::GetCursorScreenPos() + ImVec2(indent_of(row) + fold_width, 4);
    if (ImGui::Selectable("##nested", false, 0, {0, ImGui::GetFrameHeight()}))
        session_.selected = row.entry;
    mark("nested " + row.name);
    tip("An emitter of the effect inside. Open that effect to change it.");
    ImGui::GetWindowDrawList()->AddCircle(start + ImVec2(3, 8), 3.5F,
                                          ImGui::GetColorU32(ImGuiCol_TextDisabled));
    draw_text(start + ImVec2(12, 0), ImGui::GetItemRectMax().x - start.x - 16, row.name,
              ImGui::GetColorU32(ImGuiCol_TextDisabled));
}

void EmitterTree::show(float max_height) {
    if (list_item("Effect and colliders", !session_.selected)) session_.selected.reset();
    if (button("Add emitter", false, -FLT_MIN)) ask_for_template(std::nullopt);
    show_templates();
    const std::vector<TreeRow> rows = unfolded_rows();
    const float pitch = ImGui::GetFrameHeight() + 1;
    ImGui::BeginChild(
        "emitters",
        {0, std::max(std::min(pitch * static_cast<float>(rows.size()) + 2, max_height), pitch)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {8, 1});
    for (const TreeRow& row : rows) {
        const IdScope id(row.nested ? "nested " + std::to_string(*row.nested)
                                    : std::to_string(row.entry));
        row.nested               ? show_nested(row)
        : renaming_ == row.entry ? show_name_input(row.entry, row.name)
                                 : show_row(row);
    }
    if (rows.empty()) faint("No emitters yet");
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

} // namespace motes::editor
