#include "ui/key_shape_editor.hpp"

#include "model/curves.hpp"
#include "model/fields.hpp"
#include "ui/inputs.hpp"

#include <span>

namespace motes::editor {
namespace {

constexpr float key_shape_width = 96;

bool pick_key_shape(const std::string& path, JsonValue& curve, std::size_t index) {
    JsonValue& key = curve.find("curve")->children[index];
    const std::string shown = has_tangents(key)         ? "tangents"
                              : key.children.size() > 2 ? key.children[2].text
                                                        : "inherited";
    bool changed = false;
    const auto offer = [&](std::string_view name) {
        const bool picked = list_item(name, name == shown) && name != shown;
        changed = changed || picked;
        return picked;
    };
    ImGui::SetNextItemWidth(key_shape_width);
    if (begin_combo(path, shown)) {
        if (offer("inherited")) give_ease(key, {});
        if (offer("tangents")) give_tangents(curve, index);
        for (const std::string_view name : ease_names) {
            if (offer(name)) give_ease(key, name);
        }
        ImGui::EndCombo();
    }
    tip("This key's own ease to the next one, or its tangents");
    return changed;
}

/// Has an input for each part of the slope.
bool edit_slope(const std::string& path, JsonValue& slope, Side side, float width) {
    const IdScope id(path);
    const bool listed = !slope.children.empty();
    const std::span parts = listed ? std::span(slope.children) : std::span(&slope, 1);
    bool changed = false;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const IdScope part_id(std::to_string(i));
        if (i > 0) ImGui::SameLine(0, 2);
        ImGui::SetNextItemWidth((width + 2) / static_cast<float>(parts.size()) - 2);
        double number = parts[i].as_number();
        if (number_input(listed ? element_path(path, i) : path, number, {.min = -1e9F, .max = 1e9F},
                         i == 0 ? name_of(side) : "")) {
            parts[i] = JsonValue::number(number);
            changed = true;
        }
        tip(side == Side::in ? "The slope with which the curve arrives"
                             : "The slope with which the curve leaves");
    }
    return changed;
}

} // namespace

bool edit_key_shape(const std::string& path, JsonValue& curve, std::size_t key) {
    const std::string shape = element_path(path, 2);
    const float width = ImGui::GetContentRegionAvail().x;
    bool changed = pick_key_shape(shape, curve, key);
    JsonValue& edited = curve.find("curve")->children[key];
    if (!has_tangents(edited)) return changed;
    bool has_own_line = false;
    for (const Side side : {Side::in, Side::out}) {
        const JsonValue* given = edited.children[2].find(name_of(side));
        const std::vector<double> present = slope_at(curve, key, side);
        JsonValue slope =
            given != nullptr ? *given : JsonValue::number(present.empty() ? 0 : present[0]);
        has_own_line = has_own_line || !slope.children.empty();
        if (!has_own_line) ImGui::SameLine(0, 4);
        if (!edit_slope(member_path(shape, name_of(side)), slope, side,
                        has_own_line ? width : (width - key_shape_width) / 2 - 4))
            continue;
        edited.children[2].put(name_of(side), slope);
        changed = true;
    }
    return changed;
}

} // namespace motes::editor
