#include "ui/inspector.hpp"

#include "model/edits.hpp"
#include "ui/parameters.hpp"
#include "ui/value_editor.hpp"
#include "ui/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::editor {
namespace {

using Kind = FieldInfo::Kind;

/// A longer section shows its first few fields and those that the file gives, until asked for more.
constexpr std::size_t most_fields_at_once = 14;
constexpr std::size_t leading_fields = 4;

bool is_group(const FieldInfo& field) {
    return field.kind == Kind::section || field.kind == Kind::list || field.kind == Kind::map ||
           field.kind == Kind::typed;
}

/// Such a group has no tab, and starts closed unless the file gives it.
bool is_seldom_used(const FieldInfo& group) {
    return group.name == "report" || group.name == "transform" || group.name == "head" ||
           group.name == "parameters";
}

/// Whether the inspector offers a field of the effect or of an emitter. An emitter that stands for
/// another effect takes few of them.
bool is_offered(const FieldInfo& field, bool is_nested) {
    constexpr auto of_nested = std::to_array<std::string_view>(
        {"enabled", "effect", "delay", "time_scale", "transform", "parameters", "duration"});
    if (is_nested) return std::ranges::count(of_nested, field.name) > 0;
    return field.name != "name" && field.name != "emitters" && field.name != "parameters";
}

std::string group_title(std::string_view name) {
    return caption_of(name == "update" ? "modules" : name == "on" ? "children" : name);
}

float caption_column() {
    return std::max(ImGui::GetWindowWidth() * 0.33F, 124.0F);
}

/// For a whole number that has only two values.
bool pick_of_two(JsonValue& value, const FieldInfo& field) {
    const float width = ImGui::CalcItemWidth() / 2 - 2;
    const JsonValue before = value;
    for (const float number : {field.min, field.max}) {
        if (number == field.max) ImGui::SameLine(0, 4);
        const JsonValue option = JsonValue::number(number);
        if (button(option.text.c_str(), option == before, width)) value = option;
    }
    return value != before;
}

/// A line with a title, and room at its right for one icon.
void title_line(std::string_view title, const FieldInfo& about) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight());
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, IM_COL32(255, 255, 255, 9), 4);
    ImGui::InvisibleButton("title", {std::max(size.x - size.y, 1.0F), size.y});
    field_tip(about);
    draw_text(corner + ImVec2(6, 4), size.x - size.y, title, ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::SameLine(0, 0);
}

} // namespace

void Inspector::set(const std::string& path, const JsonValue& value, bool prune) {
    session_.report(set_field(session_.document, path, value, prune));
}

void Inspector::reset(const std::string& path) {
    session_.change("remove " + path, [&](EffectText& text) { return reset_field(text, path); });
}

void Inspector::reveal(const std::string& path) {
    session_.selected.reset();
    for (std::size_t i = 0; given(emitter_path(i)) != nullptr; ++i) {
        if (lies_within(path, emitter_path(i))) session_.selected = i;
    }
    const std::size_t start = session_.selected ? path.find('.') + 1 : 0;
    search_ = path.substr(start, path.find_first_of(".[", start) - start);
}

bool Inspector::is_sought(const std::string& path, const FieldInfo& field) const {
    if (search_.empty()) return true;
    const std::string local = path.substr(path.starts_with("emitters[") ? path.find('.') + 1 : 0);
    if (matches(fmt::format("{} {} {}", local, caption_of(local),
                            group_title(local.substr(0, local.find_first_of(".[")))),
                search_))
        return true;
    if (field.kind == Kind::typed) {
        const FieldInfo* section = field.find(type_of(given(path), field));
        return section != nullptr && is_sought(path, *section);
    }
    for (std::size_t i = 0; field.kind == Kind::list && given(element_path(path, i)) != nullptr;
         ++i) {
        if (is_sought(element_path(path, i), field.fields[0])) return true;
    }
    return field.kind == Kind::section &&
           std::ranges::any_of(field.fields, [&](const FieldInfo& member) {
               return is_sought(member_path(path, member.name), member);
           });
}

void Inspector::show() {
    text_ = session_.document.text();
    const std::optional<std::size_t> emitter = session_.selected;
    ImGui::SetNextItemWidth(search_.empty() ? -FLT_MIN : -ImGui::GetFrameHeight());
    if (std::exchange(wants_search_, false)) ImGui::SetKeyboardFocusHere();
    text_input("search", search_, "Find a field (Ctrl+F)", ImGuiInputTextFlags_AutoSelectAll);
    if (!search_.empty()) {
        ImGui::SameLine(0, 0);
        if (icon_button(Icon::cross, "search clear", "Shows every field again")) search_.clear();
    }
    if (emitter) show_tabs();
    ImGui::BeginChild(fmt::format("fields {}", search_.empty() ? tab_ : "found").c_str(), {}, false,
                      ImGuiWindowFlags_AlwaysVerticalScrollbar);
    if (emitter) {
        const std::string path = emitter_path(*emitter);
        const IdScope id(path);
        std::string name = emitter_names(text_)[*emitter];
        form_row("Name", caption_column());
        if (committed_input(path + ".name", name)) {
            session_.change("rename emitter",
                            [&](EffectText& text) { return rename_emitter(text, *emitter, name); });
        }
        show_error(path + ".name");
        show_groups(path, emitter_format());
    } else {
        show_groups("", format());
    }
    ImGui::EndChild();
}

void Inspector::show_tabs() {
    constexpr int across = 4;
    constexpr float gap = 3;
    const float width = (ImGui::GetContentRegionAvail().x - (across - 1) * gap) / across;
    int count = 0;
    const auto show_tab = [&](std::string_view name) {
        if (count++ % across != 0) ImGui::SameLine(0, gap);
        if (!button(name.empty() ? "All" : group_title(name).c_str(),
                    search_.empty() && tab_ == name, width))
            return;
        tab_ = name;
        search_.clear();
    };
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
    show_tab("");
    for (const FieldInfo& field : emitter_format().fields) {
        if (!is_group(field) || is_seldom_used(field)) continue;
        show_tab(field.name);
        field_tip(field);
    }
    ImGui::PopStyleVar();
    ImGui::Separator();
}

void Inspector::show_groups(const std::string& path, const FieldInfo& info) {
    const bool is_nested = given(member_path(path, "effect")) != nullptr &&
                           !given(member_path(path, "effect"))->text.empty();
    // Plain fields come first, or they would seem to belong to the group above them.
    for (const bool groups : {false, true}) {
        for (const FieldInfo& field : info.fields) {
            const std::string member = member_path(path, field.name);
            const bool is_stray = is_nested && field.name != "name" && given(member) != nullptr;
            if (is_group(field) != groups || !(is_offered(field, is_nested) || is_stray)) continue;
            const bool in_tab = tab_.empty() || tab_ == field.name || path.empty() || is_nested;
            if (search_.empty() ? !in_tab : !is_sought(member, field)) continue;
            const IdScope id(field.name);
            if (groups && !begin_group(member, field)) continue;
            const bool is_always_there = field.kind == Kind::section && field.name != "head";
            is_always_there ? show_members(member, field) : show_field(member, field);
        }
    }
}

bool Inspector::begin_group(const std::string& path, const FieldInfo& field) {
    const std::string title = group_title(field.name);
    const IdScope id(search_.empty() ? "all" : "found");
    ImGui::Spacing();
    if (!search_.empty()) ImGui::SetNextItemOpen(true);
    ImGui::PushStyleColor(ImGuiCol_Header, IM_COL32(58, 63, 78, 255));
    const bool open = ImGui::CollapsingHeader(
        title.c_str(),
        is_seldom_used(field) && given(path) == nullptr ? 0 : ImGuiTreeNodeFlags_DefaultOpen);
    ImGui::PopStyleColor();
    mark(path + " header");
    field_tip(field);
    return open;
}

void Inspector::show_members(const std::string& path, const FieldInfo& section) {
    const bool folds = section.fields.size() > most_fields_at_once && search_.empty();
    const ImGuiID unfolded = ImGui::GetID("unfolded");
    const bool all = !folds || ImGui::GetStateStorage()->GetBool(unfolded);
    const bool whole_sought = matches(section.name, search_);
    for (std::size_t i = 0; i < section.fields.size(); ++i) {
        const FieldInfo& field = section.fields[i];
        const std::string member = member_path(path, field.name);
        const bool leads = (i < leading_fields && field.initial) || field.name == "flipbook";
        if (!all && !leads && given(member) == nullptr) continue;
        if (!whole_sought && !is_sought(member, field)) continue;
        const IdScope id(field.name);
        show_field(member, field);
    }
    if (folds && button(all ? "Fewer fields" : "More fields", false, -FLT_MIN))
        ImGui::GetStateStorage()->SetBool(unfolded, !all);
}

void Inspector::show_field(const std::string& path, const FieldInfo& field) {
    switch (field.kind) {
    case Kind::section: show_subsection(path, field); break;
    case Kind::list: show_list(path, field); break;
    case Kind::map: show_map(path, field); break;
    case Kind::typed: show_typed(path, field); break;
    default: show_row(path, field, caption_of(field.name)); break;
    }
}

void Inspector::show_subsection(const std::string& path, const FieldInfo& field) {
    const bool present = given(path) != nullptr;
    title_line(caption_of(field.name), field);
    if (icon_button(present ? Icon::cross : Icon::plus, path, present ? "Removes it" : "Adds it")) {
        present ? reset(path) : set(path, starter(field, text_, path));
    }
    if (!present) return;
    if (session_.document.error() && session_.document.error()->field == path) show_error(path);
    if (field.name == "flipbook") assets_.show_flipbook(*given(path.substr(0, path.rfind('.'))));
    show_members(path, field);
    ImGui::Separator();
}

std::optional<std::string_view> Inspector::pick_type(const FieldInfo& typed) {
    ImGui::SetNextWindowSize({560, 0});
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

void Inspector::show_list(const std::string& path, const FieldInfo& list) {
    const FieldInfo& element = list.fields[0];
    const bool whole_sought =
        matches(fmt::format("{} {}", list.name, group_title(list.name)), search_);
    for (std::size_t i = 0; given(element_path(path, i)) != nullptr; ++i) {
        const IdScope id(std::to_string(i));
        if (whole_sought || is_sought(element_path(path, i), element))
            show_element(path, i, element);
    }
    const auto add = [&](std::string_view type) {
        session_.change(fmt::format("add {}", element.name), [&](EffectText& text) {
            return text.append(path, starter(element, text, path, type));
        });
    };
    if (button(fmt::format("Add {}", element.name).c_str(), false, -FLT_MIN)) {
        element.kind == Kind::typed ? ImGui::OpenPopup("types") : add({});
    }
    field_tip(list);
    if (const auto type = pick_type(element)) add(*type);
}

void Inspector::show_element(const std::string& list, std::size_t index, const FieldInfo& element) {
    const std::string path = element_path(list, index);
    const bool typed = element.kind == Kind::typed;
    const FieldInfo* section = typed ? element.find(type_of(given(path), element)) : &element;
    if (section == nullptr) return;
    title_line(typed ? caption_of(section->name)
                     : fmt::format("{} {}", caption_of(element.name), index + 1),
               *section);
    if (icon_button(Icon::dots, path + " menu", "Move, duplicate or remove"))
        ImGui::OpenPopup("element");
    if (ImGui::BeginPopup("element")) {
        const auto move = [&](std::size_t to) {
            session_.change("move " + path,
                            [&](EffectText& text) { return text.move(list, index, to); });
        };
        if (menu_item("Move up", nullptr, false, index > 0)) move(index - 1);
        if (menu_item("Move down", nullptr, false, given(element_path(list, index + 1)) != nullptr))
            move(index + 1);
        if (menu_item("Duplicate")) {
            session_.change("duplicate " + path,
                            [&](EffectText& text) { return text.duplicate(list, index); });
        }
        if (menu_item("Remove")) reset(path);
        ImGui::EndPopup();
    }
    if (session_.document.error() && session_.document.error()->field == path) show_error(path);
    show_members(path, *section);
}

void Inspector::show_typed(const std::string& path, const FieldInfo& typed) {
    const FieldInfo* section = typed.find(type_of(given(path), typed));
    if (section == nullptr) return;
    form_row("Type", caption_column());
    if (ImGui::Button(caption_of(section->name).c_str(), {-FLT_MIN, 0})) ImGui::OpenPopup("types");
    mark(path + ".type");
    field_tip(*section);
    if (const auto type = pick_type(typed)) {
        session_.change(path, [&](EffectText& text) { return set_type(text, path, typed, *type); });
    }
    show_members(path, *section);
}

void Inspector::show_map(const std::string& path, const FieldInfo& map) {
    if (const JsonValue* entries = given(path)) {
        for (const JsonValue& entry : entries->children) {
            const IdScope id(entry.key);
            show_row(member_path(path, entry.key), map.fields[0], entry.key);
        }
    }
    offer_new_name(session_, path, map);
}

void Inspector::show_row(const std::string& path, const FieldInfo& field,
                         std::string_view caption) {
    const JsonValue* value = given(path);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = std::max(caption_column() - ImGui::GetCursorPosX(), 30.0F);
    const bool removable = value != nullptr && !field.required;
    const float icon = ImGui::GetFrameHeight();
    const bool pointed = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                         ImGui::IsMouseHoveringRect(corner, corner + ImVec2(width, icon));
    const float room = removable && pointed ? width - icon : width;
    // A caption is no item, so that Tab and the mouse's hold pass it by.
    ImGui::Dummy({room, icon});
    mark(path + " caption");
    field_tip(field);
    draw_text(corner + ImVec2(0, 4), room - 2, caption,
              ImGui::GetColorU32(value != nullptr ? ImGuiCol_Text : ImGuiCol_TextDisabled));
    ImGui::SameLine(0, 0);
    if (removable && pointed) {
        if (icon_button(Icon::cross, path + " reset",
                        "Takes it out of the file, back to its default"))
            reset(path);
        ImGui::SameLine(0, 0);
    }
    if (value != nullptr || field.initial || field.kind == Kind::text) {
        show_control(path, field,
                     value != nullptr ? *value : field.initial.value_or(JsonValue::string("")));
    } else {
        ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_TextDisabled));
        if (ImGui::Button("not set", {-FLT_MIN, 0})) set(path, starter(field, text_, path));
        ImGui::PopStyleColor();
        mark(path);
        field_tip(field);
    }
    show_error(path);
    if (field.kind == Kind::word && value != nullptr && !value->children.empty())
        show_members(path, field);
}

void Inspector::show_control(const std::string& path, const FieldInfo& field, JsonValue value) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    switch (field.kind) {
    case Kind::value:
        if (edit_value(path, value, field)) set(path, value);
        break;
    case Kind::number:
    case Kind::whole:
        if (field.kind == Kind::whole && field.max == field.min + 1
                ? pick_of_two(value, field)
                : edit_constant(path, value, field)) {
            set(path, value);
        }
        break;
    case Kind::flag:
        if (bool on = value.text == "true"; ImGui::Checkbox("##flag", &on))
            set(path, JsonValue::boolean(on));
        mark(path);
        break;
    case Kind::word:
    case Kind::emitter: show_words(path, field, value); break;
    case Kind::texture:
    case Kind::mesh:
    case Kind::file: assets_.show(path, value.text, field.kind); break;
    default:
        if (text_input(path, value.text)) set(path, value);
        break;
    }
}

void Inspector::show_words(const std::string& path, const FieldInfo& field,
                           const JsonValue& value) {
    const bool custom = value.type == JsonValue::Type::object;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::CalcItemWidth();
    if (ImGui::BeginCombo("##words", "", ImGuiComboFlags_HeightLarge)) {
        const std::vector<std::string> words =
            field.kind == Kind::emitter
                ? emitter_names(text_)
                : std::vector<std::string>(field.words.begin(), field.words.end());
        for (const std::string& word : words) {
            if (list_item(word, word == value.text)) set(path, JsonValue::string(word), true);
        }
        if (!field.fields.empty() && list_item("custom", custom) && !custom) {
            set(path, starter({.fields = field.fields}, text_, path), true);
        }
        ImGui::EndCombo();
    }
    mark(path, corner, corner + ImVec2(width, ImGui::GetFrameHeight()));
    draw_text(corner + ImGui::GetStyle().FramePadding, width - 34, custom ? "custom" : value.text,
              ImGui::GetColorU32(ImGuiCol_Text));
}

void Inspector::show_error(const std::string& path) const {
    const std::optional<Error>& error = session_.document.error();
    if (!error || !lies_within(error->field, path)) return;
    paragraph(error->message, error_color);
    mark(path + " error");
}

} // namespace motes::editor
