// The controls of `Inspector` for lists, maps and fields that have a type.
#include "model/edits.hpp"
#include "model/names.hpp"
#include "play/theme.hpp"
#include "ui/inspector.hpp"
#include "ui/parameters.hpp"
#include "ui/widgets.hpp"

#include <fmt/format.h>

namespace motes::editor {
namespace {

constexpr float layer_card_height = 56;

bool is_layer_list(std::string_view path) {
    return path.ends_with(".material.layers");
}

} // namespace

std::optional<std::string_view> Inspector::pick_type(const FieldInfo& typed) {
    ImGui::SetNextWindowSize({600, 0});
    if (!ImGui::BeginPopup("types")) return std::nullopt;
    if (ImGui::IsWindowAppearing()) {
        type_search_.clear();
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered =
        text_input("type search", type_search_, "Search", ImGuiInputTextFlags_EnterReturnsTrue);
    std::optional<std::string_view> picked;
    bool first = true;
    // Those whose name matches come before those whose help does.
    for (const bool by_name : {true, false}) {
        for (const FieldInfo& type : typed.fields) {
            if (matches(caption_of(type.name), type_search_) != by_name ||
                !(by_name || matches(type.help, type_search_)))
                continue;
            const bool best = std::exchange(first, false) && !type_search_.empty();
            if (list_item(caption_of(type.name), best, type.help) || (best && entered))
                picked = type.name;
            field_tip(type);
        }
    }
    if (first) faint("Nothing matches.");
    if (picked) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return picked;
}

void Inspector::show_layer_thumbnail(const std::string& list, std::size_t layers, ImVec2 corner,
                                     float side) {
    const Effect& effect = session_.document.effect().source();
    if (!session_.selected || *session_.selected >= effect.emitters.size()) return;
    const Emitter& emitter = effect.emitters[*session_.selected];
    const bool of_head = emitter.head && lies_within(list, emitter_of(list) + ".head");
    thumbnails_.show(
        fmt::format("{} {}", of_head ? "head" : "layer", layers),
        material_sample(effect, emitter, of_head ? *emitter.head : emitter.draw, layers),
        session_.document.loaders(), corner, side);
}

void Inspector::show_list(const std::string& path, const FieldInfo& list) {
    const FieldInfo& element = list.fields[0];
    const std::size_t count = elements_of(view_.text(), path).size();
    if (is_layer_list(path)) {
        const ImVec2 top = begin_card(layer_card_height);
        show_layer_thumbnail(path, 0, top + ImVec2(2, 2), layer_card_height - 4);
        ImGui::Dummy({1, layer_card_height});
        draw_text(top + ImVec2(layer_card_height + 6, 11), 200, "Texture and colour",
                  ImGui::GetColorU32(ImGuiCol_Text));
        draw_text(top + ImVec2(layer_card_height + 6, 29),
                  ImGui::GetContentRegionAvail().x - layer_card_height - 6,
                  "Each layer changes the picture above it",
                  ImGui::GetColorU32(ImGuiCol_TextDisabled));
    }
    for (std::size_t i = 0; i < count; ++i) {
        const IdScope id(std::to_string(i));
        if (view_.shows(element_path(path, i), element)) show_element(path, i, element);
    }
    const auto add = [&](std::string_view type) {
        if (session_.report(add_element(session_.document, path, element, type)))
            scroll_to_ = element_path(path, count);
    };
    if (button(fmt::format("Add {}", element.name).c_str(), false, -FLT_MIN))
        element.kind == FieldInfo::Kind::typed ? ImGui::OpenPopup("types") : add({});
    tip(list.help);
    if (count > 0 && scroll_to_ == element_path(path, count - 1)) {
        if (!ImGui::IsItemVisible()) ImGui::SetScrollHereY(1);
        scroll_to_.clear();
    }
    if (const auto type = pick_type(element)) add(*type);
}

void Inspector::show_element_menu(const std::string& list, std::size_t index) {
    const std::string path = element_path(list, index);
    const auto move = [&](std::size_t to) {
        session_.edit(list, [&](EffectText& text) { return text.move(list, index, to); });
    };
    if (menu_item("Copy", "Ctrl+C")) session_.copy({path});
    if (menu_item("Paste in its place")) session_.paste_into(path);
    if (menu_item("Paste as new", "Ctrl+V")) session_.paste_into(list);
    if (menu_item("Duplicate"))
        session_.edit(list, [&](EffectText& text) { return text.duplicate(list, index); });
    ImGui::Separator();
    if (menu_item("Move up", nullptr, false, index > 0)) move(index - 1);
    if (menu_item("Move down", nullptr, false, given(element_path(list, index + 1)) != nullptr))
        move(index + 1);
    if (menu_item("Remove")) remove(path);
}

void Inspector::offer_floor() {
    if (!lacks_floor(view_.text())) return;
    ImGui::AlignTextToFramePadding();
    ImGui::PushStyleColor(ImGuiCol_Text, cli::accent_color);
    label("There is nothing here to hit.");
    ImGui::PopStyleColor();
    flow(90, 8);
    if (button("Add a floor", true) && session_.edit("add a floor", add_floor))
        session_.preferences.scene.floor = true;
    tip("Gives the effect a plane to collide with. In a game, its own bodies can serve instead.");
}

void Inspector::show_element(const std::string& list, std::size_t index, const FieldInfo& element) {
    const std::string path = element_path(list, index);
    const bool typed = element.kind == FieldInfo::Kind::typed;
    const FieldInfo* section = typed ? element.find(type_of(given(path), element)) : &element;
    if (section == nullptr) return;
    const float line = ImGui::GetFrameHeight();
    const float height = is_layer_list(list) ? layer_card_height : line;
    const ImVec2 top = begin_card(height);
    if (is_layer_list(list)) {
        show_layer_thumbnail(list, index + 1, top + ImVec2(2, 2), height - 4);
        ImGui::Dummy({height + 4, height});
        ImGui::SameLine(0, 0);
    }
    ImGui::BeginGroup();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + (height - line) / 2);
    bool on = true;
    if (section->find("enabled") != nullptr) {
        on = show_switch(path);
        ImGui::SameLine(0, 0);
    }
    card_title(path + " title",
               typed ? caption_of(section->name)
                     : fmt::format("{} {}", caption_of(element.name), index + 1),
               ImGui::GetContentRegionAvail().x - line, on);
    field_tip(*section);
    const bool asks = ImGui::IsItemClicked(1);
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::dots, path + " menu", "Copy, paste, move or remove") || asks)
        ImGui::OpenPopup("element");
    ImGui::EndGroup();
    note_pointed(path, element, top);
    if (ImGui::BeginPopup("element")) {
        show_element_menu(list, index);
        ImGui::EndPopup();
    }
    if (on && section->name == "collide") offer_floor();
    on || view_.is_searching() ? show_members(path, *section) : show_error(path);
}

void Inspector::show_typed(const std::string& path, const FieldInfo& typed) {
    const FieldInfo* section = typed.find(type_of(given(path), typed));
    if (section == nullptr) return;
    form_row("Type", caption_column());
    if (menu_button(path + ".type", caption_of(section->name))) ImGui::OpenPopup("types");
    field_tip(*section);
    if (const auto type = pick_type(typed))
        session_.edit(path, [&](EffectText& text) { return set_type(text, path, typed, *type); },
                      {.prunes = true});
    show_members(path, *section);
}

void Inspector::show_nested_parameters(const std::string& path, const std::string& effect,
                                       FieldInfo field) {
    const std::pair source(effect, session_.document.effect_revision());
    if (std::exchange(nested_source_, source) != source)
        nested_parameters_ = parameters_of(effect, session_.document.folder());
    for (const JsonValue& parameter : nested_parameters_) {
        const IdScope id(parameter.key);
        field.initial = parameter;
        show_row(member_path(path, parameter.key), field, parameter.key);
    }
    if (nested_parameters_.empty()) faint("That effect has none.");
}

void Inspector::show_map(const std::string& path, const FieldInfo& map) {
    if (const JsonValue* effect = given(parent_of(path) + ".effect"))
        return show_nested_parameters(path, effect->text, map.fields[0]);
    for (const JsonValue& entry : elements_of(view_.text(), path)) {
        const IdScope id(entry.key);
        show_row(member_path(path, entry.key), map.fields[0], entry.key);
    }
    offer_new_name(session_, path, map);
}

} // namespace motes::editor
