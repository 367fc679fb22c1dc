#include "ui/curves_panel.hpp"

#include "model/edits.hpp"
#include "model/field_view.hpp"
#include "ui/curve_library.hpp"
#include "ui/widgets.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::editor {
namespace {

constexpr std::array curve_colors{IM_COL32(255, 176, 84, 255),  IM_COL32(96, 180, 255, 255),
                                  IM_COL32(132, 214, 120, 255), IM_COL32(240, 118, 150, 255),
                                  IM_COL32(184, 148, 255, 255), IM_COL32(84, 214, 204, 255)};

double peak_of(const JsonValue& curve) {
    double peak = 0;
    for (const JsonValue& key : keys_of(curve)) {
        for (const KeyDot& dot : dots_of(key)) peak = std::max(peak, std::abs(dot.number));
    }
    return peak > 0 ? peak : 1;
}

} // namespace

void CurvesPanel::reveal(const std::string& path) {
    hidden_.erase(path);
    graph_.active = path;
    graph_.key.reset();
    graph_.fit();
}

void CurvesPanel::remove_selected_key() {
    const JsonValue* given = session_.document.text().root().find(graph_.active);
    if (given == nullptr || given->find("curve") == nullptr || !graph_.key ||
        *graph_.key >= keys_of(*given).size())
        return;
    if (JsonValue curve = *given; remove_key(curve, *std::exchange(graph_.key, std::nullopt)))
        session_.set(graph_.active, curve);
}

std::vector<std::string> CurvesPanel::listed_paths() const {
    const bool of_one = session_.selected && !of_all_emitters_;
    return curves_within(session_.document.text(), of_one ? emitter_path(*session_.selected) : "");
}

std::vector<ShownCurve> CurvesPanel::show_list(const std::vector<std::string>& paths) {
    const EffectText& text = session_.document.text();
    std::vector<ShownCurve> shown;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const std::string& path = paths[i];
        const IdScope id(path);
        const JsonValue* owner = text.root().find(emitter_of(path) + ".name");
        const bool names_owner = owner != nullptr && (of_all_emitters_ || !session_.selected);
        const ImU32 color = curve_colors[i % curve_colors.size()];
        ImGui::PushStyleColor(ImGuiCol_CheckMark, color);
        if (bool on = !hidden_.contains(path); checkbox("show " + path, on))
            on ? void(hidden_.erase(path)) : void(hidden_.insert(path));
        ImGui::PopStyleColor();
        ImGui::SameLine(0, 6);
        const std::string caption =
            (names_owner ? owner->text + ": " : "") + describe_path(text, path);
        if (list_item(caption, path == graph_.active)) reveal(path);
        tip(caption);
        if (hidden_.contains(path)) continue;
        const JsonValue& value = *text.root().find(path);
        if (!session_.document.is_dragging || !units_.contains(path)) units_[path] = peak_of(value);
        shown.push_back(
            {path, value, field_at(text, path), color, has_one_height_ ? units_[path] : 1});
    }
    return shown;
}

void CurvesPanel::show_tools(ShownCurve* active) {
    if (active == nullptr) return;
    if (const std::optional<JsonValue> preset = pick_curve_preset()) {
        active->value = with_preset(active->value, *preset, *active->field);
        active->changed = true;
        graph_.key.reset();
    }
    flow(40, 12);
    if (button("Fit curves")) fit();
    tip("Fits the curves into the view (F). The wheel zooms, and a right drag pans.");
    flow(100, 4);
    if (button("Same height", has_one_height_)) has_one_height_ = !has_one_height_, fit();
    tip("Draws each curve as a share of its highest key, to compare their timing");
}

void CurvesPanel::show(float list_width) {
    const std::vector<std::string> paths = listed_paths();
    if (std::ranges::count(paths, graph_.active) == 0 && !paths.empty()) reveal(paths.front());
    ImGui::BeginGroup();
    const bool has_key = graph_.key && !paths.empty();
    ImGui::BeginChild("curve list",
                      {list_width, has_key ? -2 * ImGui::GetFrameHeightWithSpacing() - 4 : 0});
    checkbox("Of all emitters", of_all_emitters_, "Of all emitters");
    std::vector<ShownCurve> shown = show_list(paths);
    ImGui::EndChild();
    const auto found = std::ranges::find(shown, graph_.active, &ShownCurve::path);
    ShownCurve* active = found != shown.end() ? &*found : nullptr;
    if (has_key && active != nullptr) {
        ImGui::BeginChild("curve key", {list_width, 0});
        active->changed =
            values_.edit_key("curves " + active->path, active->value, graph_.key, *active->field);
        ImGui::EndChild();
    }
    ImGui::EndGroup();
    ImGui::SameLine();
    ImGui::BeginChild("curve graph", {}, false, unscrolled);
    if (paths.empty()) {
        paragraph(
            "There is no curve here yet. The button after a value in the inspector makes it one.");
        mark("no curves");
    } else {
        show_tools(active);
        graph_.show(shown, ImGui::GetContentRegionAvail());
    }
    if (active != nullptr) {
        if (ImGui::IsItemHovered()) session_.pointed = {active->path};
        const std::string axis = "over " + axis_of(active->value, *active->field);
        draw_text(
            {ImGui::GetItemRectMax().x - text_size(axis).x - 22, ImGui::GetItemRectMin().y + 4},
            400, axis, ImGui::GetColorU32(ImGuiCol_TextDisabled));
    }
    ImGui::EndChild();
    for (const ShownCurve& curve : shown) {
        if (curve.changed) values_.commit(curve.path, curve.value);
    }
}

} // namespace motes::editor
