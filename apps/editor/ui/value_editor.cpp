#include "ui/value_editor.hpp"

#include "model/fields.hpp"
#include "model/values.hpp"
#include "ui/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

namespace motes::editor {
namespace {

constexpr float part_gap = 4;
constexpr float nesting_indent = 8;
constexpr float nested_caption_width = 44;

struct FormLook {
    const char* sign;
    const char* name;
    const char* help;
};

/// In the order of `Form`.
constexpr std::array form_looks{
    FormLook{"=", "Constant", "The same for every particle"},
    FormLook{"↔", "Range", "Random between two values"}, FormLook{"∿", "Curve", ""},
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
    return {.kind = field.kind,
            .unit = field.unit,
            .min = field.min,
            .max = field.max,
            .curve_axis = field.curve_axis};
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

/// The bits of a number, as "All" or "0, 3".
std::string bits_summary(double number, int bits) {
    const auto set = static_cast<std::uint32_t>(std::clamp(number, 0.0, 4e9));
    if (std::popcount(set) == bits) return "All";
    const bool is_most = 2 * std::popcount(set) > bits;
    std::string listed;
    for (int bit = 0; bit < bits; ++bit) {
        if (((set >> static_cast<unsigned>(bit) & 1U) == 0) == is_most)
            listed += fmt::format("{}{}", listed.empty() ? "" : ", ", bit);
    }
    return is_most ? "All but " + listed : listed.empty() ? "None" : listed;
}

/// A list of all that the expression can use. A click adds one to the text.
bool offer_terms(const std::string& path, std::string& expression, const EffectText& text) {
    ImGui::SetNextWindowSize({560, 340});
    if (!ImGui::BeginPopup("terms")) return false;
    const std::size_t before = expression.size();
    paragraph("Use + - * /, comparisons, a ? b : c, and these. Names complete as you type.");
    for (const auto& [usage, help] : terms_at(text, path)) {
        if (list_item(usage, false, help)) expression.append(before > 0 ? " * " : "").append(usage);
    }
    ImGui::EndPopup();
    return expression.size() != before;
}

} // namespace

void ValueEditor::commit(const std::string& path, const JsonValue& value) {
    session_.set(path, value, {.may_break = std::exchange(was_typed_, false)});
}

bool ValueEditor::show_forms(const std::string& path, JsonValue& value, const FieldInfo& field) {
    const Form form = form_of(value);
    const FormLook& look = form_looks[static_cast<std::size_t>(form)];
    need_glyphs(look.sign);
    if (ImGui::Button(look.sign, {ImGui::GetFrameHeight(), 0})) ImGui::OpenPopup("forms");
    mark(path + " form");
    tip("Switches between constant, range, curve, expression and choice");
    ImGui::SetNextWindowSize({430, 0});
    if (!ImGui::BeginPopup("forms")) return false;
    const JsonValue before = value;
    for (const std::string_view suggestion : field.suggestions) {
        if (list_item(suggestion, value.text == suggestion)) value = JsonValue::string(suggestion);
    }
    if (!field.suggestions.empty()) ImGui::Separator();
    const bool may_be_curve = !field.curve_axis.empty() && field.bits == 0;
    for (std::size_t i = 0; i < form_looks.size(); ++i) {
        const auto other = static_cast<Form>(i);
        const std::string help = other == Form::curve
                                     ? fmt::format("Changes over {}", field.curve_axis)
                                     : form_looks[i].help;
        if ((other != Form::curve || may_be_curve) &&
            list_item(form_looks[i].name, other == form, help))
            value = in_form(value, other, field);
    }
    offer_parts(value, field);
    if (may_be_curve) {
        ImGui::Separator();
        offer_presets(value, field);
    }
    ImGui::EndPopup();
    return value != before;
}

bool ValueEditor::edit_expression(const std::string& path, JsonValue& value, float width) {
    const bool typed = expression_.show(path, value.text, width - ImGui::GetFrameHeight(),
                                        session_.document.text());
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::dots, path + " terms", "What an expression can use"))
        ImGui::OpenPopup("terms");
    const bool changed = offer_terms(path, value.text, session_.document.text()) || typed;
    was_typed_ = was_typed_ || changed;
    return changed;
}

// What stands beside the form's button.
bool ValueEditor::edit_first_line(const std::string& path, JsonValue& value, const FieldInfo& field,
                                  float width) {
    // "#f80 * heat" is a colour for a moment as it is typed.
    const bool typing = value.type == JsonValue::Type::string && expression_.is_in(path);
    const Form form = typing ? Form::expression : form_of(value);
    ImGui::SetNextItemWidth(width);
    if (form == Form::expression) return edit_expression(path, value, width);
    if (form == Form::curve) return edit_curve_options(path, value, field, width);
    if (form == Form::constant && fits_one_line(value) && field.bits == 0)
        return edit_constant(path, value, field);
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
    faint(form == Form::constant && field.bits > 0 ? bits_summary(value.as_number(), field.bits)
          : form == Form::range                    ? "Random between"
          : form == Form::choice                   ? "One of these"
                                                   : "Each part");
    ImGui::SameLine(start + width);
    ImGui::Dummy({0, 0});
    return false;
}

bool ValueEditor::edit_options(const std::string& path, std::vector<JsonValue>& options,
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
        changed |= edit(option, options[i], field);
    }
    if (!icon_button(Icon::plus, path + " add", "Adds an option")) return changed;
    options.push_back(options.back());
    return true;
}

// What comes below the first line.
bool ValueEditor::edit_later_lines(const std::string& path, JsonValue& value,
                                   const FieldInfo& field) {
    const Form form = form_of(value);
    if (form == Form::curve) return edit_curve(path, value, field);
    if (form == Form::choice)
        return edit_options(path + ".choose", value.find("choose")->children, field);
    if (double number = value.as_number();
        field.bits > 0 && is_one_number(value) && bits_input(path, number, field.bits)) {
        value = JsonValue::number(number);
        return true;
    }
    if (fits_one_line(value)) return false;
    bool changed = false;
    const std::string_view letters = is_color(value, field) ? "rgba" : "xyzw";
    for (std::size_t i = 0; i < std::min(value.children.size(), letters.size()); ++i) {
        JsonValue& child = value.children[i];
        form_row(form == Form::range ? child.key : letters.substr(i, 1), nested_caption_width);
        changed |= form == Form::range ? edit(member_path(path, child.key), child, field)
                                       : edit(element_path(path, i), child, part_of(field));
    }
    return changed;
}

bool ValueEditor::edit_constant(const std::string& path, JsonValue& value, const FieldInfo& field) {
    if (is_color(value, field)) {
        Color color = color_of(value).value_or(Color{});
        if (!color_input(path, color, session_.preferences.swatches)) return false;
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

bool ValueEditor::edit(const std::string& path, JsonValue& value, const FieldInfo& field) {
    const IdScope id(path);
    const std::string key = value.key;
    const float width = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - part_gap;
    const float button_x = ImGui::GetCursorPosX() + width + part_gap;
    bool changed = edit_first_line(path, value, field, width);
    ImGui::SameLine(button_x);
    changed |= show_forms(path, value, field);
    ImGui::Indent(nesting_indent);
    changed |= edit_later_lines(path, value, field);
    ImGui::Unindent(nesting_indent);
    value.key = key;
    return changed;
}

} // namespace motes::editor
