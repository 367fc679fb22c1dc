#include "ui/value_editor.hpp"

#include "model/fields.hpp"
#include "model/values.hpp"
#include "ui/curve_editor.hpp"
#include "ui/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <array>

namespace motes::editor {
namespace {

constexpr float part_gap = 4;
constexpr float nesting_indent = 12;
constexpr float nested_caption_width = 44;

struct FormLook {
    const char* sign;
    const char* name;
    const char* help;
};

/// In the order of `Form`.
constexpr std::array form_looks{
    FormLook{"=", "Constant", "The same for every particle"},
    FormLook{"↔", "Range", "Random between two values"},
    FormLook{"∿", "Curve", "Changes with time; for a colour, a gradient"},
    FormLook{"ƒ", "Expression", "Computed from age, parameters and more"},
    FormLook{"?", "Choice", "One of a list, at random"}};

/// Simple enough to share a line with another.
bool is_one_number(const JsonValue& value) {
    return value.type == JsonValue::Type::number;
}

bool fits_one_line(const JsonValue& constant) {
    return std::ranges::all_of(constant.children, is_one_number);
}

/// What describes one part of a vector or a colour.
FieldInfo part_of(const FieldInfo& field) {
    return {.kind = field.kind, .unit = field.unit, .min = field.min, .max = field.max};
}

bool edit_number(const std::string& path, JsonValue& value, const FieldInfo& field,
                 std::string_view suffix) {
    double number = value.as_number();
    if (!number_input(path, number, field, suffix)) return false;
    value.text = JsonValue::number(number).text;
    return true;
}

/// The items that change the parts of a constant, rather than the form of the whole.
bool offer_parts(JsonValue& value, const FieldInfo& field) {
    using enum FieldInfo::Parts;
    if (form_of(value) != Form::constant || field.parts == number) return false;
    const JsonValue before = value;
    ImGui::Separator();
    if (field.parts == any || field.parts == tint) {
        if (list_item("Number")) value = JsonValue::number(1);
        if (field.parts == any && list_item("Vector")) value = plain_constant({.parts = vector});
        if (list_item("Colour")) value = from_color(color_of(value).value_or(Color{}));
    }
    if (!is_color(value, field) && fits_one_line(value) && !value.children.empty() &&
        list_item("Each part", false, "Gives x, y and z a form of its own")) {
        value.children[0] = in_form(value.children[0], Form::range, part_of(field));
    }
    return value != before;
}

bool form_button(const std::string& path, JsonValue& value, const FieldInfo& field) {
    const Form form = form_of(value);
    const FormLook& look = form_looks[static_cast<std::size_t>(form)];
    need_glyphs(look.sign);
    if (ImGui::Button(look.sign, {ImGui::GetFrameHeight(), 0})) ImGui::OpenPopup("forms");
    mark(path + " form");
    tip("Switches between constant, range, curve, expression and choice");
    ImGui::SetNextWindowSize({430, 0});
    if (!ImGui::BeginPopup("forms")) return false;
    bool changed = false;
    for (std::size_t i = 0; i < form_looks.size(); ++i) {
        if (!list_item(form_looks[i].name, static_cast<Form>(i) == form, form_looks[i].help))
            continue;
        value = in_form(value, static_cast<Form>(i), field);
        changed = true;
    }
    changed |= offer_parts(value, field);
    ImGui::EndPopup();
    return changed;
}

/// A list of what expressions can use. A click adds one to the text.
bool offer_terms(std::string& expression) {
    static const std::vector<ExpressionTerm> terms = expression_terms();
    ImGui::SetNextWindowSize({520, 320});
    if (!ImGui::BeginPopup("terms")) return false;
    const std::size_t before = expression.size();
    paragraph("Use + - * /, comparisons, a ? b : c, the effect's parameters, and these:");
    for (const auto& [usage, help] : terms) {
        if (list_item(usage, false, help)) expression.append(before > 0 ? " * " : "").append(usage);
    }
    ImGui::EndPopup();
    return expression.size() != before;
}

bool edit_expression(const std::string& path, JsonValue& value, float width) {
    ImGui::SetNextItemWidth(width - ImGui::GetFrameHeight());
    bool changed = text_input(path, value.text, "such as 1 - age / life");
    ImGui::GetStateStorage()->SetBool(ImGui::GetID("typing"), ImGui::IsItemActive());
    tip(value.text);
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::dots, path + " terms", "What an expression can use"))
        ImGui::OpenPopup("terms");
    changed |= offer_terms(value.text);
    return changed;
}

/// What stands beside the form's button.
bool edit_first_line(const std::string& path, JsonValue& value, const FieldInfo& field,
                     float width) {
    // "#f80 * heat" is a colour for a moment as it is typed.
    const bool typing = value.type == JsonValue::Type::string &&
                        ImGui::GetStateStorage()->GetBool(ImGui::GetID("typing"));
    const Form form = typing ? Form::expression : form_of(value);
    ImGui::SetNextItemWidth(width);
    if (form == Form::expression) return edit_expression(path, value, width);
    if (form == Form::curve) return edit_curve_options(path, value, width);
    if (form == Form::constant && fits_one_line(value)) return edit_constant(path, value, field);
    if (form == Form::range && fits_one_line(value)) {
        ImGui::SetNextItemWidth((width - part_gap) / 2);
        const bool low = edit_number(path + ".min", *value.find("min"), field, "min");
        ImGui::SameLine(0, part_gap);
        ImGui::SetNextItemWidth((width - part_gap) / 2);
        const bool high = edit_number(path + ".max", *value.find("max"), field, "max");
        return low || high;
    }
    const float start = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    faint(form == Form::range    ? "Random between"
          : form == Form::choice ? "One of these"
                                 : "Each part");
    ImGui::SameLine(start + width);
    ImGui::Dummy({0, 0});
    return false;
}

bool edit_nested(std::string_view caption, const std::string& path, JsonValue& value,
                 const FieldInfo& field) {
    form_row(caption, nested_caption_width);
    return edit_value(path, value, field);
}

bool edit_options(const std::string& path, std::vector<JsonValue>& options,
                  const FieldInfo& field) {
    bool changed = false;
    for (std::size_t i = 0; i < options.size(); ++i) {
        const std::string option = element_path(path, i);
        if (icon_button(Icon::cross, option + " remove", "Removes this option") &&
            options.size() > 1) {
            options.erase(options.begin() + static_cast<std::ptrdiff_t>(i));
            return true;
        }
        ImGui::SameLine();
        changed |= edit_value(option, options[i], field);
    }
    if (!icon_button(Icon::plus, path + " add", "Adds an option")) return changed;
    options.push_back(options.back());
    return true;
}

/// What comes below the first line.
bool edit_later_lines(const std::string& path, JsonValue& value, const FieldInfo& field) {
    const Form form = form_of(value);
    if (form == Form::curve) return edit_curve(path, value, field);
    if (form == Form::choice)
        return edit_options(path + ".choose", value.find("choose")->children, field);
    if (fits_one_line(value)) return false;
    bool changed = false;
    const std::string_view letters = is_color(value, field) ? "rgba" : "xyzw";
    for (std::size_t i = 0; i < std::min(value.children.size(), letters.size()); ++i) {
        JsonValue& child = value.children[i];
        changed |=
            form == Form::range
                ? edit_nested(child.key, member_path(path, child.key), child, field)
                : edit_nested(letters.substr(i, 1), element_path(path, i), child, part_of(field));
    }
    return changed;
}

/// "units a second" as "units/s".
std::string_view short_unit(std::string_view unit) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 10> units{
        {{"seconds", "s"},
         {"degrees", "°"},
         {"degrees a second", "°/s"},
         {"units a second", "units/s"},
         {"units a second²", "units/s²"},
         {"particles a second", "/s"},
         {"particles a unit", "/unit"},
         {"a second", "/s"},
         {"a second²", "/s²"},
         {"frames a second", "fps"}}};
    const auto* found =
        std::ranges::find_if(units, [&](const auto& one) { return one.first == unit; });
    return found != units.end() ? found->second : unit;
}

} // namespace

bool edit_constant(const std::string& path, JsonValue& value, const FieldInfo& field) {
    if (is_color(value, field)) {
        Color color = color_of(value).value_or(Color{});
        if (!color_input(path, color)) return false;
        value = from_color(color);
        return true;
    }
    if (value.children.empty()) return edit_number(path, value, field, short_unit(field.unit));
    const auto count = static_cast<float>(value.children.size());
    const float width = (ImGui::CalcItemWidth() - (count - 1) * part_gap) / count;
    bool changed = false;
    for (std::size_t i = 0; i < value.children.size(); ++i) {
        if (i > 0) ImGui::SameLine(0, part_gap);
        ImGui::SetNextItemWidth(width);
        changed |= edit_number(element_path(path, i), value.children[i], field,
                               std::string_view("xyzw").substr(i % 4, 1));
    }
    return changed;
}

bool edit_value(const std::string& path, JsonValue& value, const FieldInfo& field) {
    const IdScope id(path);
    const std::string key = value.key;
    const float width = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - part_gap;
    const float button_x = ImGui::GetCursorPosX() + width + part_gap;
    bool changed = edit_first_line(path, value, field, width);
    ImGui::SameLine(button_x);
    changed |= form_button(path, value, field);
    ImGui::Indent(nesting_indent);
    changed |= edit_later_lines(path, value, field);
    ImGui::Unindent(nesting_indent);
    value.key = key;
    return changed;
}

} // namespace motes::editor
