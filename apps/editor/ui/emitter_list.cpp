#include "ui/emitter_list.hpp"

#include "model/edits.hpp"
#include "ui/widgets.hpp"

#include <array>

namespace motes::editor {
namespace {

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
    if (ImGui::IsItemHovered())
        ImGui::SetTooltip("Runs on the CPU: %s", there.error().message.c_str());
    return "CPU  " + live;
}

} // namespace

ImU32 emitter_color(std::size_t index) {
    constexpr std::array colors{IM_COL32(255, 176, 84, 255),  IM_COL32(96, 180, 255, 255),
                                IM_COL32(132, 214, 120, 255), IM_COL32(240, 118, 150, 255),
                                IM_COL32(184, 148, 255, 255), IM_COL32(84, 214, 204, 255),
                                IM_COL32(232, 220, 104, 255), IM_COL32(200, 204, 214, 255)};
    return colors[index % colors.size()];
}

void EmitterList::add() {
    if (!session_.change("add emitter", add_emitter)) return;
    session_.selected = emitter_names(session_.document.text()).size() - 1;
}

void EmitterList::duplicate() {
    auto& selected = session_.selected;
    const auto edit = [&](EffectText& text) { return duplicate_emitter(text, *selected); };
    if (selected && session_.change("duplicate emitter", edit)) ++*selected;
}

void EmitterList::remove() {
    const auto edit = [&](EffectText& text) { return remove_emitter(text, *session_.selected); };
    if (session_.selected) session_.change("remove emitter", edit);
}

void EmitterList::move_by(std::ptrdiff_t places) {
    auto& selected = session_.selected;
    const std::size_t to = selected.value_or(0) + places;
    if (!selected || to >= emitter_names(session_.document.text()).size()) return;
    if (session_.change("move emitter",
                        [&](EffectText& text) { return move_emitter(text, *selected, to); })) {
        selected = to;
    }
}

void EmitterList::show_commands() {
    const bool any = session_.selected.has_value();
    if (menu_item("Duplicate emitter", "Ctrl+D", false, any)) duplicate();
    if (menu_item("Rename emitter", "F2", false, any)) start_renaming();
    if (menu_item("Move emitter up", "Alt+Up", false, any)) move_by(-1);
    if (menu_item("Move emitter down", "Alt+Down", false, any)) move_by(1);
    if (menu_item("Remove emitter", "Delete", false, any)) remove();
}

void EmitterList::show_name_input(std::size_t index, std::string name) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    if (committed_input("rename", name)) {
        session_.change("rename emitter",
                        [&](EffectText& text) { return rename_emitter(text, index, name); });
    }
    if (ImGui::IsItemDeactivated()) renaming_.reset();
}

void EmitterList::show_emitter(std::size_t index, const std::string& name) {
    Preview& preview = session_.preview;
    const float side = ImGui::GetFrameHeight();
    const float width = ImGui::GetContentRegionAvail().x - 2 * side - 4;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Selectable("##emitter", session_.selected == index, 0, {width, side});
    mark("emitter " + name);
    if (ImGui::IsItemClicked(0) || ImGui::IsItemClicked(1)) session_.selected = index;
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0)) start_renaming();
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload("emitter", nullptr, 0);
        label(name);
        ImGui::EndDragDropSource();
    }
    if (ImGui::BeginDragDropTarget()) {
        if (ImGui::AcceptDragDropPayload("emitter") != nullptr) {
            move_by(static_cast<std::ptrdiff_t>(index - session_.selected.value_or(index)));
        }
        ImGui::EndDragDropTarget();
    }
    if (ImGui::BeginPopupContextItem("commands")) {
        show_commands();
        ImGui::EndPopup();
    }
    const std::optional<Error>& error = session_.document.error();
    const ImU32 plain =
        ImGui::GetColorU32(preview.shows(name) ? ImGuiCol_Text : ImGuiCol_TextDisabled);
    const std::string live = live_label(preview.replay(), index);
    const float live_width = ImGui::CalcTextSize(live.c_str()).x;
    ImGui::GetWindowDrawList()->AddCircleFilled(corner + ImVec2(7, side / 2), 4,
                                                emitter_color(index));
    draw_text(corner + ImVec2(18, 4), width - live_width - 24, name,
              error && lies_within(error->field, emitter_path(index)) ? error_color : plain);
    draw_text(corner + ImVec2(width - live_width, 4), live_width + 1, live,
              ImGui::GetColorU32(ImGuiCol_TextDisabled, 0.8F));

    const bool hidden = preview.setup.hidden.contains(name);
    ImGui::SameLine(0, 4);
    if (icon_button(hidden ? Icon::eye_shut : Icon::eye, "hide " + name,
                    "Hides it here; the file is not changed", hidden)) {
        toggle_name(preview.setup.hidden, name);
    }
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::solo, "solo " + name, "Shows it alone",
                    preview.setup.solo.contains(name))) {
        toggle_name(preview.setup.solo, name);
    }
}

void EmitterList::show() {
    if (list_item("Effect and colliders", !session_.selected)) session_.selected.reset();
    ImGui::Separator();
    faint("Emitters");
    const std::vector<std::string> names = emitter_names(session_.document.text());
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {8, 2});
    for (std::size_t i = 0; i < names.size(); ++i) {
        const IdScope id(std::to_string(i));
        renaming_ == i ? show_name_input(i, names[i]) : show_emitter(i, names[i]);
    }
    ImGui::PopStyleVar();
    ImGui::Spacing();
    if (button("Add emitter", false, -FLT_MIN)) add();
}

} // namespace motes::editor
