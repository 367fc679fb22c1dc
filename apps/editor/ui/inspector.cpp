#include "ui/inspector.hpp"

#include "model/edits.hpp"
#include "ui/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace motes::editor {
namespace {

using Kind = FieldInfo::Kind;

constexpr auto inspector_tabs =
    std::to_array<std::string_view>({"All", "Emitter", "Emit", "Shape", "Start", "Modules",
                                     "Over life", "Children", "Draw", "Material"});

bool holds_fields(const FieldInfo& field) {
    return field.kind == Kind::section || field.kind == Kind::list || field.kind == Kind::map ||
           field.kind == Kind::typed;
}

/// The others have a header of their own, or are in another panel.
bool is_loose(const FieldInfo& field) {
    return !holds_fields(field) && field.name != "name" && field.name != "enabled";
}

/// Such a group comes first, and starts open.
bool is_basic(const FieldView::Group& group) {
    return group.name == "Timing" || group.name == "Motion";
}

/// A section with no tab of its own is in that of its nearest kin.
std::string tab_of(const FieldInfo& section) {
    std::string title = title_of(section.name);
    if (std::ranges::count(inspector_tabs, title) > 0) return title;
    return section.name == "head" ? "Draw" : section.name == "report" ? "Children" : "Emitter";
}

} // namespace

float caption_column() {
    return std::clamp(ImGui::GetWindowWidth() * 0.31F, 110.0F, 190.0F);
}

void Inspector::reveal(const std::string& path) {
    session_.selected.reset();
    for (std::size_t i = 0; i < elements_of(session_.document.text(), "emitters").size(); ++i) {
        if (lies_within(path, emitter_path(i))) session_.selected = i;
    }
    const std::size_t start = session_.selected ? path.find('.') + 1 : 0;
    search_ = path.substr(start, path.find_first_of(".[", start) - start);
}

void Inspector::show() {
    const std::optional<std::size_t> emitter = session_.selected;
    if (emitter) show_name(*emitter);
    ImGui::SetNextItemWidth(search_.empty() ? -FLT_MIN : -ImGui::GetFrameHeight());
    if (std::exchange(wants_search_, false)) ImGui::SetKeyboardFocusHere();
    text_input("search", search_, "Find a field (Ctrl+F)", ImGuiInputTextFlags_AutoSelectAll);
    if (!search_.empty()) {
        ImGui::SameLine(0, 0);
        if (icon_button(Icon::cross, "search clear", "Shows every field again")) search_.clear();
    }
    const bool is_nested =
        emitter && is_nested_effect(session_.document.text(), emitter_path(*emitter));
    if (emitter && !is_nested) show_tabs();
    view_ = FieldView(session_.document, emitter, search_);
    const std::string_view tab =
        std::exchange(tab_, emitter && !is_nested && search_.empty() ? tab_ : "All");

    ImGui::BeginChild(fmt::format("fields {}", search_.empty() ? tab_ : "found").c_str(), {}, false,
                      ImGuiWindowFlags_AlwaysVerticalScrollbar);
    const std::string path = emitter ? emitter_path(*emitter) : "";
    if (const IdScope id(path); !show_emitter(path)) {
        paragraph(
            search_.empty()
                ? "Nothing here applies to this emitter."
                : fmt::format(
                      "No field matches \"{}\". A module's fields are found once it is added.",
                      search_));
        mark("nothing found");
    }
    ImGui::Dummy({0, 8});
    ImGui::EndChild();
    tab_ = tab;
}

bool Inspector::show_switch(const std::string& path) {
    const std::string field = member_path(path, "enabled");
    bool on = is_enabled(session_.document.text(), path);
    if (!checkbox(field, on)) return on;
    if (on) {
        remove(field);
    } else {
        session_.set(field, JsonValue::boolean(false));
    }
    return on;
}

void Inspector::show_name(std::size_t emitter) {
    const std::string path = emitter_path(emitter);
    const IdScope id(path);
    show_switch(path);
    tip("Switches the emitter off in the file");
    ImGui::SameLine(0, 4);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x / 2 - 14);
    if (std::string name = emitter_names(session_.document.text())[emitter];
        committed_input(path + ".name", name))
        session_.edit("rename emitter",
                      [&](EffectText& text) { return rename_emitter(text, emitter, name); });
    ImGui::SameLine(0, 6);
}

void Inspector::show_tabs() {
    constexpr std::size_t across = 5;
    constexpr float gap = 2;
    const float width = (ImGui::GetContentRegionAvail().x - (across - 1) * gap) / across;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, 3});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {1, 4});
    for (std::size_t i = 0; i < inspector_tabs.size(); ++i) {
        if (i % across != 0) ImGui::SameLine();
        if (!button(std::string(inspector_tabs[i]).c_str(),
                    search_.empty() && tab_ == inspector_tabs[i], width))
            continue;
        tab_ = inspector_tabs[i];
        search_.clear();
    }
    ImGui::PopStyleVar(2);
    ImGui::Spacing();
}

// The path is empty for the effect as a whole. Returns whether anything shows.
bool Inspector::show_emitter(const std::string& path) {
    const FieldInfo& info = path.empty() ? format() : emitter_format();
    bool any = std::ranges::any_of(info.fields, [&](const FieldInfo& field) {
        return is_loose(field) && view_.shows(member_path(path, field.name), field);
    });
    any = any && (tab_ == "All" || tab_ == "Emitter");
    if (any) show_members(path, info, is_loose);
    for (const FieldInfo& field : info.fields) {
        const bool is_elsewhere = path.empty() && field.name != "colliders";
        if (!holds_fields(field) || is_elsewhere) continue;
        const std::string member = member_path(path, field.name);
        any |= show_section(member, field, tab_of(field));
        if (field.name == "draw" && view_.needs(member).empty())
            any |= show_section(member + ".material", *field.find("material"), "Material");
    }
    return any;
}

bool Inspector::show_section(const std::string& path, const FieldInfo& field,
                             std::string_view tab) {
    if ((tab_ != "All" && tab_ != tab) || !view_.shows(path, field)) return false;
    const IdScope id(field.name);
    const std::string title = title_of(field.name);
    const bool is_main = title == tab && field.name != "material";
    const bool starts_open = is_main || given(path) != nullptr || tab_ == title ||
                             tab_ == "Emitter" || field.name == "colliders" ||
                             field.name == "parameters";
    if (!begin_section(path, field, title, starts_open)) return true;
    if (!view_.needs(path).empty() && given(path) == nullptr) {
        paragraph(fmt::format("It needs {}.", view_.needs(path)));
    } else if (field.name == "draw") {
        show_members(path, field, [](const FieldInfo& one) { return one.name != "material"; });
    } else {
        field.kind == Kind::section && !is_optional_section(field.name) ? show_members(path, field)
                                                                        : show_field(path, field);
    }
    return true;
}

bool Inspector::begin_section(const std::string& path, const FieldInfo& field,
                              std::string_view title, bool starts_open) {
    const IdScope id(search_.empty() ? "all" : "found");
    ImGui::Spacing();
    if (!search_.empty()) ImGui::SetNextItemOpen(true);
    const ImVec2 top = ImGui::GetCursorScreenPos();
    ImGui::PushStyleColor(ImGuiCol_Header, IM_COL32(58, 63, 78, 255));
    const bool open = ImGui::CollapsingHeader(std::string(title).c_str(),
                                              starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    ImGui::PopStyleColor();
    mark(path + " header");
    field_tip(field);
    note_pointed(path, field, top);
    if (ImGui::BeginPopupContextItem("section")) {
        offer_clipboard(path, field);
        ImGui::EndPopup();
    }
    return open;
}

// Plain fields come first, or they would seem to belong to the subsection above them.
void Inspector::show_members(const std::string& path, const FieldInfo& section,
                             bool (*has_place)(const FieldInfo&)) {
    show_error(path, true);
    std::vector<FieldView::Group> groups = view_.groups(path, section);
    if (const auto basic = std::ranges::find_if(groups, is_basic); basic != groups.end())
        std::rotate(groups.begin() + 1, basic, basic + 1);
    for (FieldView::Group& group : groups) {
        std::erase_if(group.fields, [&](const FieldInfo* field) {
            return field->name == "enabled" || (has_place != nullptr && !has_place(*field));
        });
        if (group.fields.empty() || !begin_group(path, group)) continue;
        for (const bool subsections : {false, true}) {
            for (const FieldInfo* field : group.fields) {
                const IdScope id(field->name);
                if (holds_fields(*field) == subsections)
                    show_field(member_path(path, field->name), *field);
            }
        }
    }
}

// It is open while the file has one of its fields, until the user folds it.
bool Inspector::begin_group(const std::string& path, const FieldView::Group& group) {
    if (group.name.empty()) return true;
    const IdScope id(group.name);
    const bool has_room = tab_ == "Emitter" || tab_ == "Start";
    int& choice = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("open"), -1);
    if (choice < 0 && (group.given > 0 || is_basic(group) || has_room)) choice = 1;
    const bool open = choice > 0 || view_.is_searching();
    const std::string note = open || group.given == 0 ? "" : fmt::format("{} set", group.given);
    if (fold_line(fmt::format("{} {}", path, group.name), group.name, open, note))
        ImGui::GetStateStorage()->SetInt(ImGui::GetID("open"), open ? 0 : 1);
    return open;
}

void Inspector::show_field(const std::string& path, const FieldInfo& field) {
    if (!holds_fields(field) || (!view_.needs(path).empty() && given(path) == nullptr))
        return show_row(path, field, caption_of(field.name));
    switch (field.kind) {
    case Kind::section: show_subsection(path, field); break;
    case Kind::list: show_list(path, field); break;
    case Kind::map: show_map(path, field); break;
    default: show_typed(path, field); break;
    }
}

void Inspector::show_subsection(const std::string& path, const FieldInfo& field) {
    const ImVec2 top = begin_card(ImGui::GetFrameHeight());
    const bool present = given(path) != nullptr || !is_optional_section(field.name);
    if (is_optional_section(field.name)) {
        if (bool on = present; checkbox(path, on))
            on ? void(session_.set(path, JsonValue::object())) : remove(path);
        ImGui::SameLine(0, 0);
    }
    card_title(path + " title", caption_of(field.name), ImGui::GetContentRegionAvail().x, present);
    field_tip(field);
    note_pointed(path, field, top);
    if (ImGui::BeginPopupContextItem("subsection")) {
        offer_clipboard(path, field);
        ImGui::EndPopup();
    }

    if (!present) return;
    if (field.name == "flipbook") {
        const std::string texture = parent_of(path) + ".texture";
        assets_.show_flipbook(given(texture) != nullptr
                                  ? given(texture)->text
                                  : view_.initial(texture, {}).value_or(JsonValue{}).text,
                              *given(path));
    }
    show_members(path, field);
}

} // namespace motes::editor
