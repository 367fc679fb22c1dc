// The controls of `ValueEditor` for curves and gradients.
#include "model/values.hpp"
#include "play/theme.hpp"
#include "ui/curve_library.hpp"
#include "ui/gradient_bar.hpp"
#include "ui/inputs.hpp"
#include "ui/key_shape_editor.hpp"
#include "ui/value_editor.hpp"

#include <fmt/format.h>

namespace motes::editor {
namespace {

/// Sets a member of a curve, or leaves it out if it has its default.
void put_option(JsonValue& curve, std::string_view name, std::string_view text, bool is_default) {
    curve.put(name, JsonValue::string(text));
    if (is_default)
        std::erase_if(curve.children, [&](const JsonValue& one) { return one.key == name; });
}

} // namespace

std::string axis_of(const JsonValue& curve, const FieldInfo& field) {
    const JsonValue* over = curve.find("over");
    return over != nullptr ? over->text : std::string(field.curve_axis);
}

bool ValueEditor::edit_curve_options(const std::string& path, JsonValue& curve,
                                     const FieldInfo& field, float width) {
    const auto option = [&](const char* name, const char* initial) {
        return curve.find(name) != nullptr ? curve.find(name)->text : initial;
    };
    bool changed = false;
    const std::string ease = option("ease", "linear");
    ImGui::SetNextItemWidth(width * 0.42F - 2);
    if (begin_combo(path + ".ease", ease)) {
        for (const std::string_view name : ease_names) {
            if (!list_item(name, name == ease)) continue;
            put_option(curve, "ease", name, name == "linear");
            changed = true;
        }
        ImGui::EndCombo();
    }
    tip("How the curve passes from each key to the next");
    ImGui::SameLine(0, 4);
    ImGui::SetNextItemWidth(width * 0.58F - 2);
    const std::string hint =
        fmt::format("over {}", field.curve_axis.substr(0, field.curve_axis.find(',')));
    if (std::string over = option("over", ""); text_input(path + ".over", over, hint.c_str())) {
        put_option(curve, "over", over, over.empty());
        changed = was_typed_ = true;
    }
    mark(fmt::format("{} {}", path, hint));
    tip(fmt::format(
        "It runs over {}. Type an expression for it to run along another, such as speed.",
        axis_of(curve, field)));
    return changed;
}

bool ValueEditor::offer_presets(JsonValue& value, const FieldInfo& field) {
    const bool has_colors = form_of(value) == Form::curve
                                ? is_gradient(value, field)
                                : is_color(in_form(value, Form::constant, field), field);
    const std::optional<JsonValue> preset =
        has_colors ? pick_gradient(session_.preferences.gradients, value) : pick_curve_preset();
    if (!preset) return false;
    value = with_preset(value, *preset, field);
    ImGui::CloseCurrentPopup();
    return true;
}

bool ValueEditor::edit_key(const std::string& path, JsonValue& curve,
                           std::optional<std::size_t>& key, const FieldInfo& field) {
    std::vector<JsonValue>& keys = keys_of(curve);
    if (!key || *key >= keys.size()) return false;
    const std::string own = element_path(path + ".curve", *key);
    const IdScope id(own);
    if (icon_button(Icon::cross, path + ".curve remove", "Removes this key"))
        return remove_key(curve, *std::exchange(key, std::nullopt));
    ImGui::SameLine(0, 2);
    double time = time_of(keys[*key]);
    ImGui::SetNextItemWidth(58);
    const bool moved = number_input(own + "[0]", time, {.min = -1e9F, .max = 1e9F}, "t");
    tip("Where the key is, along " + axis_of(curve, field));
    if (moved) set_key_time(curve, *key, time);
    ImGui::SameLine(0, 4);
    const bool changed = edit(own + "[1]", keys[*key].children[1], field);
    return edit_key_shape(own, curve, *key) || changed || moved;
}

bool ValueEditor::edit_curve(const std::string& path, JsonValue& curve, const FieldInfo& field) {
    CurveGraph& graph = graphs_[path];
    const float width = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - 4;
    const bool has_colors = is_gradient(curve, field);
    bool changed = false;
    if (has_colors) {
        changed = edit_gradient(path, curve, field, graph.key, width);
    } else {
        ShownCurve shown{path, curve, &field, cli::accent_color};
        graph.show({&shown, 1}, {width, 64});
        if (shown.changed) curve = shown.value;
        changed = shown.changed;
    }
    ImGui::SameLine(0, 4);
    ImGui::BeginGroup();
    if (!has_colors && icon_button(Icon::expand, path + " large", "Opens it in the large view"))
        session_.curve_request = path;
    if (icon_button(Icon::grid, path + " presets",
                    has_colors ? "Presets, and your saved gradients" : "Presets"))
        ImGui::OpenPopup("presets");
    ImGui::EndGroup();
    ImGui::SetNextWindowSize({430, 0});
    if (ImGui::BeginPopup("presets")) {
        changed |= offer_presets(curve, field);
        ImGui::EndPopup();
    }
    return edit_key(path, curve, graph.key, field) || changed;
}

} // namespace motes::editor
