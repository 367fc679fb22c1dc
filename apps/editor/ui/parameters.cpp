#include "ui/parameters.hpp"

#include "model/names.hpp"
#include "model/values.hpp"
#include "ui/inputs.hpp"

#include <algorithm>
#include <cmath>

namespace motes::editor {
namespace {

/// A slider reaches twice the largest value that it has rested at.
bool parameter_slider(const std::string& path, JsonValue& value, const FieldInfo& field) {
    double number = value.as_number();
    float reach = ImGui::GetStateStorage()->GetFloat(ImGui::GetID("reach"));
    if (reach == 0 || (!ImGui::IsAnyMouseDown() && std::abs(number) >= reach))
        reach = number == 0 ? 1 : 2 * static_cast<float>(std::abs(number));
    ImGui::GetStateStorage()->SetFloat(ImGui::GetID("reach"), reach);
    if (!number_input(path, number, field, {}, reach)) return false;
    value = JsonValue::number(number);
    return true;
}

void show_parameter_name(Session& session, const std::string& name) {
    const std::string path = member_path("parameters", name);
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight());
    ImGui::PushStyleColor(ImGuiCol_FrameBg,
                          is_typing_in(path + " name") ? ImGui::GetColorU32(ImGuiCol_FrameBg) : 0U);
    if (std::string typed = name; committed_input(path + " name", typed))
        session.report(rename_named(session.document, "parameters", name, typed));
    ImGui::PopStyleColor();
    tip("Click to rename it. The expressions that read it follow.");
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::cross, path + " remove", "Removes it. What reads it gets its value."))
        session.report(remove_named(session.document, "parameters", name));
}

} // namespace

void show_parameters(Session& session, ValueEditor& values) {
    const EffectText text = session.document.text();
    const FieldInfo& field = format().find("parameters")->fields[0];
    for (JsonValue value : elements_of(text, "parameters")) {
        const std::string path = member_path("parameters", value.key);
        const IdScope id(path);
        show_parameter_name(session, value.key);
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() - 4);
        ImGui::SetNextItemWidth(-FLT_MIN);
        const bool is_number = value.type == JsonValue::Type::number;
        if (is_number ? parameter_slider(path, value, field)
                      : values.edit_constant(path, value, field))
            session.set(path, value);
    }
    offer_new_name(session, "parameters", *format().find("parameters"));
}

void offer_renaming(Session& session, const std::string& map, const std::string& name) {
    ImGui::SetNextItemWidth(200);
    if (std::string typed = name; committed_input("another name", typed)) {
        session.report(rename_named(session.document, map, name, typed));
        ImGui::CloseCurrentPopup();
    }
    tip("Its name. The expressions that read it follow.");
}

void offer_new_name(Session& session, const std::string& map, const FieldInfo& field) {
    static std::string name; // One popup is open at a time.
    const std::string caption = "Add " + std::string(field.name.substr(0, field.name.size() - 1));
    if (button(caption.c_str(), false, -FLT_MIN)) ImGui::OpenPopup("new name");
    tip(field.help);
    if (!ImGui::BeginPopup("new name")) return;
    if (ImGui::IsWindowAppearing()) {
        name.clear();
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(220);
    std::optional<FieldInfo::Parts> parts;
    if (text_input("new name", name, "Its name in expressions",
                   ImGuiInputTextFlags_EnterReturnsTrue)) {
        parts = FieldInfo::Parts::number;
    }
    const bool of_textures = field.fields[0].kind == FieldInfo::Kind::texture;
    if (button(of_textures ? "Add" : "Number", true)) parts = FieldInfo::Parts::number;
    if (!of_textures) {
        ImGui::SameLine();
        if (button("Vector")) parts = FieldInfo::Parts::vector;
        ImGui::SameLine();
        if (button("Colour")) parts = FieldInfo::Parts::color;
    }
    if (parts) {
        const JsonValue value = of_textures ? JsonValue::string("builtin:noise")
                                            : plain_constant({.parts = *parts, .max = 1});
        if (session.report(add_named(session.document, map, name, value)))
            ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace motes::editor
