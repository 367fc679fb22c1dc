// The controls of `Inspector` for one field.
#include "model/edits.hpp"
#include "model/values.hpp"
#include "ui/inputs.hpp"
#include "ui/inspector.hpp"
#include "ui/parameters.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::editor {
namespace {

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

} // namespace

// What lies from `top` to the cursor stands for the field, unless something within it already does.
void Inspector::note_pointed(const std::string& path, const FieldInfo& field, ImVec2 top) {
    const ImVec2 foot(ImGui::GetWindowPos().x + ImGui::GetWindowWidth(),
                      ImGui::GetCursorScreenPos().y);
    if (session_.pointed.path.empty() && ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows) &&
        ImGui::IsMouseHoveringRect(top, foot))
        session_.pointed = {path, view_.initial(path, field)};
}

void Inspector::offer_clipboard(const std::string& path, const FieldInfo& field) {
    const std::optional<JsonValue> initial = view_.initial(path, field);
    if (menu_item("Copy", "Ctrl+C", false, given(path) != nullptr || initial))
        session_.copy({path, initial});
    if (menu_item("Paste", "Ctrl+V")) session_.paste_into(path);
    if (menu_item("Reset", nullptr, false, given(path) != nullptr && !field.required)) remove(path);
}

void Inspector::show_caption(const std::string& path, const FieldInfo& field,
                             std::string_view caption) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = std::max(caption_column() - ImGui::GetCursorPosX(), 30.0F);
    const float icon = ImGui::GetFrameHeight();
    const bool is_given = given(path) != nullptr;
    const bool resets = is_given && !field.required &&
                        ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                        ImGui::IsMouseHoveringRect(corner, corner + ImVec2(width, icon));
    const float room = resets ? width - icon : width;
    // A caption is no item, so that Tab and the mouse's hold pass it by.
    ImGui::Dummy({room, icon});
    mark(path + " caption");
    field.name.empty() ? tip(caption) : field_tip(field);
    if (ImGui::IsItemClicked(1)) ImGui::OpenPopup("field");
    draw_text(corner + ImVec2(0, 4), room - 2, caption,
              ImGui::GetColorU32(is_given ? ImGuiCol_Text : ImGuiCol_TextDisabled));
    if (ImGui::BeginPopup("field")) {
        if (field.name.empty() && !path.starts_with(emitter_of(path) + ".parameters"))
            offer_renaming(session_, parent_of(path), std::string(caption));
        offer_clipboard(path, field);
        ImGui::EndPopup();
    }
    ImGui::SameLine(0, 0);
    if (!resets) return;
    if (icon_button(Icon::cross, path + " reset", "Takes it out of the file, back to its default"))
        remove(path);
    ImGui::SameLine(0, 0);
}

void Inspector::show_row(const std::string& path, const FieldInfo& field,
                         std::string_view caption) {
    const ImVec2 top = ImGui::GetCursorScreenPos();
    const JsonValue* value = given(path);
    show_caption(path, field, caption);
    if (const std::string_view needs = view_.needs(path); value == nullptr && !needs.empty()) {
        ImGui::AlignTextToFramePadding();
        paragraph(fmt::format("Needs {}", needs));
        mark(path + " needs");
        return;
    }
    const std::optional<JsonValue> initial = view_.initial(path, field);
    const bool may_be_empty = field.kind == FieldInfo::Kind::text ||
                              field.kind == FieldInfo::Kind::word ||
                              field.kind == FieldInfo::Kind::texture;
    if (value != nullptr || initial || may_be_empty) {
        show_control(path, field,
                     value != nullptr ? *value : initial.value_or(JsonValue::string("")));
    } else {
        ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_TextDisabled));
        ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
        if (ImGui::Button("not set", {-FLT_MIN, 0}))
            session_.set(path, initial_value(field, view_.text(), path));
        ImGui::PopStyleVar();
        ImGui::PopStyleColor();
        mark(path);
        field_tip(field);
    }
    show_error(path);
    if (field.kind == FieldInfo::Kind::word && value != nullptr && !value->children.empty())
        show_members(path, field);
    note_pointed(path, field, top);
}

void Inspector::show_control(const std::string& path, const FieldInfo& field, JsonValue value) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    switch (field.kind) {
    case FieldInfo::Kind::value:
        if (values_.edit(path, value, field)) values_.commit(path, value);
        break;
    case FieldInfo::Kind::number:
    case FieldInfo::Kind::whole:
        if (field.kind == FieldInfo::Kind::whole && field.max == field.min + 1
                ? pick_of_two(value, field)
                : values_.edit_constant(path, value, field))
            session_.set(path, value);
        break;
    case FieldInfo::Kind::flag:
        if (bool on = value.text == "true"; checkbox(path, on))
            session_.set(path, JsonValue::boolean(on), {.prunes = true});
        break;
    case FieldInfo::Kind::word:
    case FieldInfo::Kind::emitter: show_words(path, field, value); break;
    case FieldInfo::Kind::texture:
    case FieldInfo::Kind::mesh:
    case FieldInfo::Kind::file: assets_.show(path, value.text, field.kind); break;
    default: show_text(path, field, std::move(value)); break;
    }
}

void Inspector::show_text(const std::string& path, const FieldInfo& field, JsonValue value) {
    const bool names_effect = field.name == "effect";
    const bool has_list = names_effect || !field.suggestions.empty();
    ImGui::SetNextItemWidth(has_list ? -ImGui::GetFrameHeight() : -FLT_MIN);
    if (committed_input(path, value.text))
        value.text.empty() && !names_effect && given(path) != nullptr
            ? remove(path)
            : void(session_.set(path, value));
    if (!has_list) return;
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::down, path + " list", "What it can be")) ImGui::OpenPopup("suggestions");
    if (names_effect) {
        offer_effects(session_, "suggestions", [this, path](const std::string& name) {
            session_.set(path, JsonValue::string(name), {.prunes = true});
        });
        return;
    }
    ImGui::SetNextWindowSize({180, 0});
    if (!ImGui::BeginPopup("suggestions")) return;
    std::vector<std::string> names(field.suggestions.begin(), field.suggestions.end());
    for (const JsonValue& own : elements_of(view_.text(), emitter_of(path) + ".start.attributes"))
        names.push_back(own.key);
    for (const std::string& name : names) {
        if (list_item(name, name == value.text))
            session_.set(path, JsonValue::string(name), {.may_break = true});
    }
    ImGui::EndPopup();
}

void Inspector::show_words(const std::string& path, const FieldInfo& field,
                           const JsonValue& value) {
    const bool custom = value.type == JsonValue::Type::object;
    if (!begin_combo(path, custom ? "custom" : value.text.empty() ? "automatic" : value.text))
        return;
    const std::vector<std::string> words =
        field.kind == FieldInfo::Kind::emitter
            ? emitter_names(view_.text())
            : std::vector<std::string>(field.words.begin(), field.words.end());
    for (const std::string& word : words) {
        if (list_item(word, word == value.text))
            session_.set(path, JsonValue::string(word), {.prunes = true});
    }
    if (!field.fields.empty() && list_item("custom", custom) && !custom) {
        const JsonValue factors =
            JsonValue::object()
                .put("source", JsonValue::string("source_alpha"))
                .put("destination", JsonValue::string("one_minus_source_alpha"));
        session_.set(path, factors, {.prunes = true});
    }
    ImGui::EndCombo();
}

void Inspector::show_error(const std::string& path, bool only_its_own) const {
    const std::optional<Error>& error = session_.document.error();
    if (!error || (only_its_own ? error->field != path : !lies_within(error->field, path))) return;
    paragraph(error->message, error_color);
    mark(path + " error");
}

} // namespace motes::editor
