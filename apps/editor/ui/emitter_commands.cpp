// What `EmitterTree` does to emitters.
#include "model/clipboard.hpp"
#include "model/edits.hpp"
#include "model/templates.hpp"
#include "play/theme.hpp"
#include "ui/asset_picker.hpp"
#include "ui/emitter_tree.hpp"
#include "ui/widgets.hpp"

#include <motes/effect_file.hpp>

#include <algorithm>

namespace motes::editor {
namespace {

const Sample& sample_of(std::size_t index) {
    static const std::vector<Sample> samples = [] {
        std::vector<Sample> all;
        for (const EmitterTemplate& one : emitter_templates()) {
            all.push_back({read_effect(effect_with(one, 3))->source(),
                           one.best_seconds,
                           {.target = {0, one.middle_height, 0},
                            .height = one.extent,
                            .yaw = 20,
                            .pitch = 22}});
        }
        return all;
    }();
    return samples[index];
}

std::string entry_for(const std::string& effect) {
    EffectText text = *EffectText::parse("{}");
    (void)text.set("name", JsonValue::string(utf8_of(path_of(effect).stem())));
    (void)text.set("effect", JsonValue::string(effect));
    return text.text();
}

} // namespace

void EmitterTree::add() {
    session_.add_emitters(effect_with(emitter_templates()[0], 3));
}

void EmitterTree::duplicate() {
    auto& selected = session_.selected;
    const auto edit = [&](EffectText& text) { return duplicate_emitter(text, *selected); };
    if (selected && session_.edit("duplicate emitter", edit)) ++*selected;
}

void EmitterTree::remove() {
    if (!session_.selected) return;
    session_.edit("remove emitter",
                  [&](EffectText& text) { return remove_with_children(text, *session_.selected); },
                  {.prunes = true});
}

bool EmitterTree::copy() {
    session_.pointed = {};
    return session_.copy();
}

void EmitterTree::cut() {
    if (copy()) remove();
}

void EmitterTree::ask_for_template(std::optional<std::size_t> parent) {
    new_parent_ = parent;
    wants_templates_ = true;
}

void EmitterTree::move_to(std::size_t entry) {
    auto& selected = session_.selected;
    if (selected && session_.edit("move emitter", [&](EffectText& text) {
            return move_emitter(text, *selected, entry);
        }))
        selected = entry;
}

void EmitterTree::reparent_to(std::size_t parent) {
    if (!session_.selected) return;
    session_.edit("make a child",
                  [&](EffectText& text) { return make_child(text, *session_.selected, parent); });
}

void EmitterTree::move_by(int places) {
    std::vector<TreeRow> rows = emitter_tree(session_.document);
    const auto is_selected = [&](const TreeRow& row) { return row.entry == session_.selected; };
    const auto own = std::ranges::find_if(rows, is_selected);
    if (own == rows.end()) return;
    std::erase_if(rows, [parent = own->parent](const TreeRow& row) {
        return row.nested || row.parent != parent;
    });
    const std::ptrdiff_t to = std::ranges::find_if(rows, is_selected) - rows.begin() + places;
    if (to >= 0 && to < std::ssize(rows)) move_to(rows[to].entry);
}

void EmitterTree::select_by(int rows) {
    std::vector<TreeRow> shown = unfolded_rows();
    std::erase_if(shown, [](const TreeRow& row) { return row.nested.has_value(); });
    const auto own = std::ranges::find_if(
        shown, [&](const TreeRow& row) { return row.entry == session_.selected; });
    const std::ptrdiff_t to =
        std::min((own != shown.end() ? own - shown.begin() : -1) + rows, std::ssize(shown) - 1);
    session_.selected = to < 0 ? std::nullopt : std::optional(shown[to].entry);
}

void EmitterTree::show_commands() {
    const std::optional<std::size_t> selected = session_.selected;
    const bool any = selected.has_value();
    const EffectText text = session_.document.text();
    if (menu_item("Cut emitter", "Ctrl+X", false, any)) cut();
    if (menu_item("Copy emitter", "Ctrl+C", false, any)) copy();
    if (menu_item("Paste", "Ctrl+V")) session_.paste();
    if (menu_item("Duplicate emitter", "Ctrl+D", false, any)) duplicate();
    if (menu_item("Rename emitter", "F2", false, any)) start_renaming();
    if (menu_item("Remove emitter", "Delete", false, any)) remove();
    ImGui::Separator();
    const auto has_particles = [&](std::size_t entry) {
        return !is_nested_effect(text, emitter_path(entry));
    };
    if (menu_item("Add a child…", nullptr, false, any && has_particles(*selected)))
        ask_for_template(selected);
    if (begin_menu("Make it a child of", any)) {
        if (menu_item("No emitter"))
            session_.edit("free a child",
                          [&](EffectText& edited) { return make_root(edited, *selected); },
                          {.prunes = true});
        const std::vector<std::string> names = emitter_names(text);
        const std::vector<std::size_t> family = with_descendants(text, *selected);
        ImGui::Dummy({180, 0});
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (std::ranges::count(family, i) == 0 && has_particles(i) && list_item(names[i]))
                reparent_to(i);
        }
        ImGui::EndMenu();
    }
    if (menu_item("Move emitter up", "Alt+Up", false, any)) move_by(-1);
    if (menu_item("Move emitter down", "Alt+Down", false, any)) move_by(1);
}

void EmitterTree::show_templates() {
    constexpr float side = 96;
    constexpr std::size_t across = 3;
    if (std::exchange(wants_templates_, false)) ImGui::OpenPopup("templates");
    if (!ImGui::BeginPopup("templates")) return;
    const auto add_text = [this, parent = new_parent_](const std::string& text) {
        session_.add_emitters(text, parent);
    };
    for (std::size_t i = 0; i < emitter_templates().size(); ++i) {
        const EmitterTemplate& one = emitter_templates()[i];
        const std::string name(one.name);
        if (i % across != 0) ImGui::SameLine();
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        if (ImGui::InvisibleButton(name.c_str(), {side, side + 20})) {
            add_text(effect_with(one, is_flat(session_.document.text()) ? 2 : 3));
            ImGui::CloseCurrentPopup();
        }
        mark("template " + name);
        tip(one.help);
        const bool is_pointed = ImGui::IsItemHovered();
        thumbnails_.show(name, sample_of(i), {}, corner, side);
        draw_text(corner + ImVec2(2, side + 3), side, name,
                  is_pointed ? cli::accent_color : ImGui::GetColorU32(ImGuiCol_Text));
        if (is_pointed) draw_outline(corner, corner + ImVec2(side, side), cli::accent_color);
    }
    if (button("Another effect…", false, -FLT_MIN)) ImGui::OpenPopup("effects");
    tip("A preset or a file, which plays inside this one");
    if (offer_effects(session_, "effects",
                      [add_text](const std::string& effect) { add_text(entry_for(effect)); }))
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

} // namespace motes::editor
