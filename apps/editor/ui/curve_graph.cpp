// How `CurveGraph` follows the mouse.
#include "ui/curve_graph.hpp"

#include "model/values.hpp"
#include "ui/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace motes::editor {
namespace {

constexpr float key_reach = 10;

} // namespace

ImVec2 CurveGraph::pixel_at(double time, double height) const {
    const auto share = [](double at, const Axis& axis) {
        return static_cast<float>(std::clamp((at - axis.low) / axis.length(), -100.0, 100.0));
    };
    return {std::lerp(min_.x, max_.x, share(time, times_)),
            std::lerp(max_.y, min_.y, share(height, heights_))};
}

double CurveGraph::time_at(float x) const {
    return times_.low + times_.length() * (x - min_.x) / (max_.x - min_.x);
}

double CurveGraph::height_at(float y) const {
    return heights_.low + heights_.length() * (max_.y - y) / (max_.y - min_.y);
}

// A key that has no height to show sits at the foot.
std::vector<ImVec2> CurveGraph::pixels_of(const ShownCurve& curve, std::size_t index) const {
    const JsonValue& own = keys_of(curve.value)[index];
    std::vector<ImVec2> pixels;
    for (const KeyDot& dot : dots_of(own))
        pixels.insert(pixels.end(), pixel_at(time_of(own), dot.number / curve.unit));
    if (pixels.empty()) pixels.push_back(pixel_at(time_of(own), heights_.low));
    return pixels;
}

std::optional<ImVec2> CurveGraph::tangent_end(const ShownCurve& curve, Side side) const {
    const std::vector<JsonValue>& keys = keys_of(curve.value);
    if (side == Side::in ? *key == 0 : *key + 1 == keys.size()) return std::nullopt;
    const std::vector<KeyDot> dots = dots_of(keys[*key]);
    const std::vector<double> slopes = slope_at(curve.value, *key, side);
    if (dot_ >= dots.size() || dots[dot_].part >= slopes.size()) return std::nullopt;
    const double rise =
        slopes[dots[dot_].part] / curve.unit * (max_.y - min_.y) / heights_.length();
    const auto angle = static_cast<float>(std::atan2(rise, (max_.x - min_.x) / times_.length()));
    const float length = (large_ ? 52.0F : 28.0F) * (side == Side::in ? -1.0F : 1.0F);
    return pixels_of(curve, *key)[dot_] +
           ImVec2(length * std::cos(angle), -length * std::sin(angle));
}

ShownCurve* CurveGraph::selected(std::span<ShownCurve> curves) const {
    const auto found = std::ranges::find(curves, active, &ShownCurve::path);
    return found != curves.end() && key && *key < keys_of(found->value).size() ? &*found : nullptr;
}

void CurveGraph::fit_axes(std::span<const ShownCurve> curves) {
    constexpr int overshoot_samples = 32;
    times_ = {0, 1};
    heights_ = {0, 0};
    for (const ShownCurve& curve : curves) {
        const auto include = [&](double number) {
            const double height =
                std::clamp<double>(number, curve.field->min, curve.field->max) / curve.unit;
            heights_ = {std::min(heights_.low, height), std::max(heights_.high, height)};
        };
        const std::vector<JsonValue>& keys = keys_of(curve.value);
        times_ = {std::min(times_.low, time_of(keys.front())),
                  std::max(times_.high, time_of(keys.back()))};
        for (const JsonValue& one : keys) {
            for (const KeyDot& dot : dots_of(one)) include(dot.number);
        }
        for (int i = 0; i < overshoot_samples; ++i) {
            const double time = std::lerp(time_of(keys.front()), time_of(keys.back()),
                                          (i + 0.5) / overshoot_samples);
            std::ranges::for_each(curve_at(curve.value, time), include);
        }
    }
    heights_.high = heights_.length() > 0 ? heights_.high + heights_.length() / 8 : 1;
}

// The wheel zooms about the mouse: with Shift only the times, and with Ctrl only the heights.
void CurveGraph::navigate() {
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 mouse = ImGui::GetMousePos();
    const auto zoom = [&](Axis& axis, double about) {
        const double factor = std::pow(0.85, io.MouseWheel + io.MouseWheelH);
        if (axis.length() * factor < 1e-5 || axis.length() * factor > 1e9) return;
        axis = {about + (axis.low - about) * factor, about + (axis.high - about) * factor};
        follows_ = false;
    };
    if (ImGui::IsItemHovered() && io.MouseWheel + io.MouseWheelH != 0) {
        if (!io.KeyCtrl) zoom(times_, time_at(mouse.x));
        if (!io.KeyShift) zoom(heights_, height_at(mouse.y));
    }
    if (!ImGui::IsItemActive() || held_ != Held::nothing ||
        !(ImGui::IsMouseDragging(1, 3) || ImGui::IsMouseDragging(2, 3)))
        return;
    const double across = time_at(mouse.x - io.MouseDelta.x) - time_at(mouse.x);
    const double up = height_at(mouse.y - io.MouseDelta.y) - height_at(mouse.y);
    times_ = {times_.low + across, times_.high + across};
    heights_ = {heights_.low + up, heights_.high + up};
    follows_ = false;
}

// Of keys that lie on each other, that of the active curve wins.
bool CurveGraph::pick_key(std::span<const ShownCurve> curves) {
    const std::string favoured = active;
    float nearest = key_reach;
    for (const ShownCurve& curve : curves) {
        for (std::size_t index = 0; index < keys_of(curve.value).size(); ++index) {
            const std::vector<ImVec2> pixels = pixels_of(curve, index);
            for (std::size_t dot = 0; dot < pixels.size(); ++dot) {
                const float distance =
                    distance_to_mouse(pixels[dot]) - (curve.path == favoured ? 1.0F : 0.0F);
                if (distance >= nearest) continue;
                nearest = distance;
                std::tie(active, key, dot_) = std::tuple(curve.path, index, dot);
            }
        }
    }
    return nearest < key_reach;
}

// It goes to the curve that passes by the mouse, and otherwise to the active one.
void CurveGraph::add_key_at_mouse(std::span<ShownCurve> curves) {
    const double time = round_to_decimal(time_at(ImGui::GetMousePos().x), times_.length() / 100);
    ShownCurve* best = nullptr;
    float nearest = FLT_MAX;
    for (ShownCurve& curve : curves) {
        float distance = curve.path == active ? 3 * key_reach : 1e6F;
        for (const double number : curve_at(curve.value, time))
            distance = std::min(distance, distance_to_mouse(pixel_at(time, number / curve.unit)));
        if (distance < nearest) std::tie(best, nearest) = std::pair(&curve, distance);
    }
    if (best == nullptr) return;
    std::tie(active, key, dot_) =
        std::tuple(best->path, add_key(best->value, time, *best->field), 0U);
    if (dots_of(keys_of(best->value)[*key]).size() == 1) drag_key(*best);
    best->changed = true;
}

void CurveGraph::drag_key(ShownCurve& curve) const {
    const ImVec2 mouse = ImGui::GetMousePos();
    const std::vector<JsonValue>& keys = keys_of(curve.value);
    const double time =
        round_to_decimal(time_at(std::clamp(mouse.x, min_.x, max_.x)), times_.length() / 100);
    const bool is_share = curve.value.find("over") == nullptr && time_of(keys.front()) >= 0 &&
                          time_of(keys.back()) <= 1;
    // With Shift it moves only up and down.
    if (!ImGui::GetIO().KeyShift)
        set_key_time(curve.value, *key, is_share ? std::clamp(time, 0.0, 1.0) : time);
    const std::vector<KeyDot> dots = dots_of(keys[*key]);
    if (dot_ >= dots.size()) return;
    const double number =
        round_to_decimal(height_at(mouse.y) * curve.unit, heights_.length() * curve.unit / 50);
    keys_of(curve.value)[*key].children[1].find(dots[dot_].path)->text =
        JsonValue::number(std::clamp<double>(number, curve.field->min, curve.field->max)).text;
}

// Both tangents turn as one, unless Shift is held.
void CurveGraph::drag_tangent(ShownCurve& curve, Side side) const {
    const std::vector<KeyDot> dots = dots_of(keys_of(curve.value)[*key]);
    if (dot_ >= dots.size()) return;
    const ImVec2 from = pixels_of(curve, *key)[dot_];
    const ImVec2 mouse = ImGui::GetMousePos();
    const float x =
        side == Side::in ? std::min(mouse.x, from.x - 1) : std::max(mouse.x, from.x + 1);
    const double slope =
        curve.unit * (height_at(mouse.y) - height_at(from.y)) / (time_at(x) - time_at(from.x));
    set_slope(curve.value, *key, ImGui::GetIO().KeyShift ? std::optional(side) : std::nullopt,
              dots[dot_].part,
              round_to_decimal(slope, curve.unit * heights_.length() / times_.length() / 50));
}

void CurveGraph::press(std::span<ShownCurve> curves) {
    held_ = Held::nothing;
    if (ImGui::IsMouseClicked(1)) {
        if (!pick_key(curves)) return;
        ShownCurve& curve = *selected(curves);
        curve.changed = remove_key(curve.value, *std::exchange(key, std::nullopt));
    }
    if (!ImGui::IsMouseClicked(0)) return;
    for (const Side side : {Side::in, Side::out}) {
        const ShownCurve* curve = selected(curves);
        const std::optional<ImVec2> end =
            curve != nullptr ? tangent_end(*curve, side) : std::nullopt;
        if (end && distance_to_mouse(*end) < key_reach)
            held_ = side == Side::in ? Held::in : Held::out;
    }
    if (held_ != Held::nothing) return;
    if (pick_key(curves)) {
        held_ = Held::key;
    } else if (ImGui::IsMouseDoubleClicked(0)) {
        add_key_at_mouse(curves);
        held_ = Held::key;
    }
}

void CurveGraph::follow_mouse(std::span<ShownCurve> curves) {
    if (ImGui::IsItemActivated()) return press(curves);
    if (!ImGui::IsItemActive()) held_ = Held::nothing;
    ShownCurve* curve = selected(curves);
    if (held_ == Held::nothing || curve == nullptr || !ImGui::IsMouseDragging(0, 2)) return;
    held_ == Held::key ? drag_key(*curve)
                       : drag_tangent(*curve, held_ == Held::in ? Side::in : Side::out);
    curve->changed = true;
}

void CurveGraph::show(std::span<ShownCurve> curves, ImVec2 size) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    size = {std::max(size.x, 90.0F), std::max(size.y, 56.0F)};
    ImGui::InvisibleButton("graph", size, any_mouse_button);
    mark(large_ ? "curves" : curves[0].path + ".curve");
    if (!large_)
        tip("Drag a key or a tangent. A double click adds a key, and a right click removes it.");
    min_ = corner + (large_ ? ImVec2(48, 12) : ImVec2(9, 7));
    max_ = corner + size - (large_ ? ImVec2(18, 26) : ImVec2(9, 8));
    // The axes hold still during a drag, or the key would run from the mouse.
    if (follows_ && !ImGui::IsItemActive()) fit_axes(curves);
    follow_mouse(curves);
    if (large_) navigate();
    if (!ImGui::IsItemVisible()) return;
    fill(corner, corner + size, inset_color, 4);
    ImGui::PushClipRect(corner, corner + size, true);
    draw_scales();
    for (const bool is_active : {false, true}) {
        for (const ShownCurve& curve : curves) {
            if ((curve.path == active) != is_active) continue;
            draw_curve(curve);
            draw_keys(curve);
        }
    }
    ImGui::PopClipRect();
}

} // namespace motes::editor
