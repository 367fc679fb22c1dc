#include "ui/parameters.hpp"

#include "model/edits.hpp"
#include "model/values.hpp"
#include "ui/value_editor.hpp"
#include "ui/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

namespace motes::editor {
namespace {

/// A slider reaches twice the largest value that it has rested at.
bool parameter_slider(const std::string& path, JsonValue& value) {
    double number = value.as_number();
    ImGuiStorage& kept = *ImGui::GetStateStorage();
    float reach = kept.GetFloat(ImGui::GetID("reach"));
    if (ImGui::GetActiveID() != ImGui::GetID("##slider") && std::abs(number) >= reach) {
        reach = number == 0 ? 1 : 2 * static_cast<float>(std::abs(number));
    }
    kept.SetFloat(ImGui::GetID("reach"), reach);
    if (number < 0) kept.SetBool(ImGui::GetID("signed"), true);
    const double min = kept.GetBool(ImGui::GetID("signed")) ? -reach : 0;
    const double max = reach;
    const bool changed =
        ImGui::SliderScalar("##slider", ImGuiDataType_Double, &number, &min, &max, "%g");
    const bool typed = ImGui::TempInputIsActive(ImGui::GetItemID());
    mark(path);
    tip("Ctrl+click to type a value");
    if (changed) value = JsonValue::number(typed ? number : tidy(number, max / 100));
    return changed;
}

} // namespace

void show_parameters(Session& session) {
    const EffectText text = session.document.text();
    const FieldInfo& field = format().find("parameters")->fields[0];
    const JsonValue* parameters = text.root().find("parameters");
    for (JsonValue value :
         parameters != nullptr ? parameters->children : std::vector<JsonValue>{}) {
        const std::string path = member_path("parameters", value.key);
        const IdScope id(path);
        const float room = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight();
        draw_text(ImGui::GetCursorScreenPos() + ImVec2(0, 6), room, value.key,
                  ImGui::GetColorU32(ImGuiCol_Text));
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + room);
        if (icon_button(Icon::cross, path + " remove", "Removes the parameter")) {
            session.change("remove " + path,
                           [&](EffectText& edited) { return reset_field(edited, path); });
        }
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() - 4);
        ImGui::SetNextItemWidth(-FLT_MIN);
        const bool number = value.type == JsonValue::Type::number;
        if (number ? parameter_slider(path, value) : edit_constant(path, value, field)) {
            session.report(set_field(session.document, path, value));
        }
    }
    offer_new_name(session, "parameters", *format().find("parameters"));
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
