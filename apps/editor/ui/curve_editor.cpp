#include "ui/curve_editor.hpp"

#include "model/curves.hpp"
#include "model/fields.hpp"
#include "model/values.hpp"
#include "play/theme.hpp"
#include "ui/key_shape_editor.hpp"
#include "ui/value_editor.hpp"
#include "ui/widgets.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::editor {
namespace {

constexpr float graph_height = 96;
constexpr float gradient_height = 44;
constexpr float graph_margin = 9;
constexpr float key_reach = 10;
constexpr float handle_length = 30;
constexpr float sample_width = 3;
constexpr std::array part_colors{IM_COL32(240, 110, 100, 255), IM_COL32(130, 210, 110, 255),
                                 IM_COL32(110, 160, 250, 255), IM_COL32(220, 220, 220, 255)};

/// Sets a member of a curve, or leaves it out if it has its default.
void put_option(JsonValue& curve, std::string_view name, std::string_view text, bool is_default) {
    curve.put(name, JsonValue::string(text));
    if (is_default)
        std::erase_if(curve.children, [&](const JsonValue& one) { return one.key == name; });
}

/// The canvas of one curve, for one frame. What must outlast that is in ImGui's storage.
class CurveCanvas {
public:
    CurveCanvas(const std::string& path, JsonValue& curve, const FieldInfo& field)
        : path_(path + ".curve"), curve_(curve), keys_(curve.find("curve")->children),
          field_(field),
          gradient_(std::ranges::any_of(keys_,
                                        [&](const JsonValue& key) {
                                            const JsonValue* low = key.children[1].find("min");
                                            return is_color(low != nullptr ? *low : key.children[1],
                                                            field);
                                        })),
          selected_(std::min<std::size_t>(stored("key"), keys_.size() - 1)) {}

    bool show() {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 40.0F),
                          gradient_ ? gradient_height : graph_height);
        ImGui::InvisibleButton("canvas", size);
        mark(path_);
        tip("Drag a key to move it. A double click adds one, and a right click removes it.");
        area_ = {corner + ImVec2(graph_margin, graph_margin),
                 corner + size - ImVec2(graph_margin, graph_margin)};
        fit_axes();
        bool changed = follow_mouse();
        if (ImGui::IsItemVisible()) {
            ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, well_color, 4);
            gradient_ ? draw_gradient() : draw_graph();
            draw_handles();
            draw_keys();
        }
        changed |= edit_selected();
        stored("key") = static_cast<int>(selected_);
        return changed;
    }

private:
    static int& stored(const char* name) {
        return *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID(name));
    }

    [[nodiscard]] double time_of(std::size_t key) const {
        return keys_[key].children[0].as_number();
    }

    /// As the effect plays it.
    [[nodiscard]] std::vector<double> shown_at(double time) const {
        std::vector<double> numbers = curve_at(curve_, time);
        for (double& number : numbers) number = std::clamp<double>(number, field_.min, field_.max);
        return numbers;
    }

    /// The axes hold still during a drag, or the key would run from the mouse.
    void fit_axes() {
        double first = std::min(0.0, time_of(0));
        double last = std::max(1.0, time_of(keys_.size() - 1));
        double low = 0;
        double high = 0;
        const auto include = [&](const std::vector<double>& numbers) {
            for (const double number : numbers) {
                low = std::min(low, number);
                high = std::max(high, number);
            }
        };
        for (const JsonValue& key : keys_) include(numbers_of(key.children[1]));
        constexpr int overshoot_samples = 32;
        for (int i = 0; i < overshoot_samples; ++i)
            include(shown_at(std::lerp(first, last, (i + 0.5) / overshoot_samples)));
        high = high > low ? high + (high - low) / 4 : 1;
        const bool frozen = ImGui::IsItemActive() && !ImGui::IsItemActivated();
        const auto held = [&](const char* name, double fitted) {
            float& kept = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID(name));
            return kept = frozen ? kept : static_cast<float>(fitted);
        };
        range_ = {held("first", first), held("low", low), held("last", last), held("high", high)};
    }

    [[nodiscard]] ImVec2 pixel_at(double time, double number) const {
        const auto x = static_cast<float>((time - range_.Min.x) / range_.GetWidth());
        const auto y = static_cast<float>((number - range_.Min.y) / range_.GetHeight());
        return {area_.Min.x + x * area_.GetWidth(),
                area_.Max.y - ImSaturate(y) * area_.GetHeight()};
    }

    [[nodiscard]] double time_at(float x) const {
        return range_.Min.x + range_.GetWidth() * (x - area_.Min.x) / area_.GetWidth();
    }

    /// One for each part; a key that has no height to show sits at the foot.
    [[nodiscard]] std::vector<ImVec2> dots_of(std::size_t key) const {
        std::vector<ImVec2> dots;
        for (const double number :
             gradient_ ? std::vector<double>{} : numbers_of(keys_[key].children[1])) {
            dots.insert(dots.end(), pixel_at(time_of(key), number));
        }
        if (dots.empty()) dots.push_back(pixel_at(time_of(key), range_.Min.y));
        return dots;
    }

    /// Pixels for each unit of time, and for each of the value.
    [[nodiscard]] ImVec2 scale() const {
        return {area_.GetWidth() / range_.GetWidth(), area_.GetHeight() / range_.GetHeight()};
    }

    /// The end of a tangent of the selected key, if that is one number and has a curve on that
    /// side.
    [[nodiscard]] std::optional<ImVec2> handle_of(Side side) const {
        const std::vector<double> slope = slope_at(curve_, selected_, side);
        const bool is_outer = side == Side::in ? selected_ == 0 : selected_ + 1 == keys_.size();
        if (gradient_ || is_outer || !has_tangents(keys_[selected_]) || slope.size() != 1)
            return std::nullopt;
        const float angle = std::atan2(static_cast<float>(slope[0]) * scale().y, scale().x);
        const float length = side == Side::in ? -handle_length : handle_length;
        return dots_of(selected_)[0] + ImVec2(length * std::cos(angle), -length * std::sin(angle));
    }

    [[nodiscard]] std::optional<Side> pick_handle() const {
        for (const Side side : {Side::in, Side::out}) {
            const std::optional<ImVec2> end = handle_of(side);
            if (end && ImLengthSqr(*end - ImGui::GetMousePos()) < key_reach * key_reach)
                return side;
        }
        return std::nullopt;
    }

    /// Both tangents turn as one, unless Shift is held.
    void turn_handle(Side side) {
        const ImVec2 offset = ImGui::GetMousePos() - dots_of(selected_)[0];
        const float run = side == Side::in ? std::min(offset.x, -1.0F) : std::max(offset.x, 1.0F);
        const double slope = -offset.y / scale().y / (run / scale().x);
        const JsonValue tidied =
            JsonValue::number(tidy(slope, range_.GetHeight() / range_.GetWidth() / 50));
        for (const Side each : {Side::in, Side::out}) {
            if (each == side || !ImGui::GetIO().KeyShift)
                keys_[selected_].children[2].put(name_of(each), tidied);
        }
    }

    /// Selects the key under the mouse, and gives which of its dots that is.
    std::optional<int> pick() {
        std::optional<int> part;
        float nearest = key_reach * key_reach;
        for (std::size_t key = 0; key < keys_.size(); ++key) {
            const std::vector<ImVec2> dots = dots_of(key);
            for (std::size_t i = 0; i < dots.size(); ++i) {
                ImVec2 offset = dots[i] - ImGui::GetMousePos();
                if (gradient_) offset.y = 0;
                if (ImLengthSqr(offset) >= nearest) continue;
                nearest = ImLengthSqr(offset);
                selected_ = key;
                part = static_cast<int>(i);
            }
        }
        return part;
    }

    void set_time(double time) {
        if (selected_ > 0) time = std::max(time, time_of(selected_ - 1));
        if (selected_ + 1 < keys_.size()) time = std::min(time, time_of(selected_ + 1));
        keys_[selected_].children[0] = JsonValue::number(time);
    }

    void move_to_mouse(int part) {
        const ImVec2 mouse = ImGui::GetMousePos();
        set_time(
            tidy(time_at(std::clamp(mouse.x, area_.Min.x, area_.Max.x)), range_.GetWidth() / 100));
        JsonValue& whole = keys_[selected_].children[1];
        const bool listed =
            whole.type == JsonValue::Type::list && part < std::ssize(whole.children);
        JsonValue& value = listed ? whole.children[part] : whole;
        if (gradient_ || value.type != JsonValue::Type::number) return;
        const double number =
            range_.Min.y + range_.GetHeight() * (area_.Max.y - mouse.y) / area_.GetHeight();
        value = JsonValue::number(
            std::clamp<double>(tidy(number, range_.GetHeight() / 50), field_.min, field_.max));
    }

    bool remove_selected() {
        if (keys_.size() == 1) return false;
        keys_.erase(keys_.begin() + static_cast<std::ptrdiff_t>(selected_));
        selected_ = std::min(selected_, keys_.size() - 1);
        return true;
    }

    bool follow_mouse() {
        if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) return pick() && remove_selected();
        if (ImGui::IsItemActivated()) {
            const std::optional<Side> handle = pick_handle();
            stored("handle") = handle ? static_cast<int>(*handle) : -1;
            if (handle) return false;
            stored("part") = pick().value_or(-1);
            if (stored("part") >= 0 || !ImGui::IsMouseDoubleClicked(0)) return false;
            selected_ = add_key(curve_, tidy(time_at(ImGui::GetMousePos().x), 0.01), field_);
            stored("part") = 0;
            if (keys_[selected_].children[1].children.empty()) move_to_mouse(0);
            return true;
        }
        if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(0, 2)) return false;
        if (stored("handle") >= 0 && has_tangents(keys_[selected_])) {
            turn_handle(static_cast<Side>(stored("handle")));
            return true;
        }
        if (stored("part") < 0) return false;
        move_to_mouse(stored("part"));
        return true;
    }

    void draw_graph() const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const ImU32 rule = IM_COL32(255, 255, 255, 18);
        for (int quarter = 0; quarter <= 4; ++quarter) {
            const float x = area_.Min.x + area_.GetWidth() * static_cast<float>(quarter) / 4;
            list.AddLine({x, area_.Min.y}, {x, area_.Max.y}, rule);
        }
        for (const double level : {0.0, range_.Min.y + range_.GetHeight() * 0.8}) {
            const ImVec2 start = pixel_at(range_.Min.x, level);
            list.AddLine(start, {area_.Max.x, start.y}, rule);
            draw_text(start + ImVec2(8, -16), 80, fmt::format("{:.3g}", level),
                      IM_COL32(255, 255, 255, 90));
        }
        const int samples = static_cast<int>(area_.GetWidth() / sample_width);
        std::vector<double> before = shown_at(range_.Min.x);
        for (int i = 1; i <= samples; ++i) {
            const auto time = [&](int sample) {
                return range_.Min.x + double{range_.GetWidth()} * sample / samples;
            };
            std::vector<double> now = shown_at(time(i));
            for (std::size_t part = 0; part < std::min(now.size(), before.size()); ++part) {
                list.AddLine(pixel_at(time(i - 1), before[part]), pixel_at(time(i), now[part]),
                             now.size() == 1 ? cli::accent_color : part_colors[part % 4], 1.6F);
            }
            before = std::move(now);
        }
    }

    static ImU32 shade_of(const JsonValue& value, bool opaque) {
        const Color color = color_of(value).value_or(Color{0.5F, 0.5F, 0.5F, 1});
        const float glow = std::max({color.r, color.g, color.b, 1.0F});
        return ImColor(color.r / glow, color.g / glow, color.b / glow, opaque ? 1 : color.a);
    }

    /// The upper half shows the colour alone, and the lower half its alpha too.
    void draw_gradient() const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const float top = area_.Min.y - 4;
        const float foot = area_.Max.y - 7;
        ImGui::RenderColorRectWithAlphaCheckerboard(&list, {area_.Min.x, top}, {area_.Max.x, foot},
                                                    IM_COL32(0, 0, 0, 150), 6, {});
        for (int i = 0; i < static_cast<int>(std::ceil(area_.GetWidth() / sample_width)); ++i) {
            const float x = area_.Min.x + sample_width * static_cast<float>(i);
            const float right = std::min(x + sample_width, area_.Max.x);
            const JsonValue color = from_numbers(shown_at(time_at(x)));
            list.AddRectFilled({x, top}, {right, (top + foot) / 2}, shade_of(color, true));
            list.AddRectFilled({x, (top + foot) / 2}, {right, foot}, shade_of(color, false));
        }
    }

    void draw_handles() const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        for (const Side side : {Side::in, Side::out}) {
            const std::optional<ImVec2> end = handle_of(side);
            if (!end) continue;
            list.AddLine(dots_of(selected_)[0], *end, IM_COL32(255, 255, 255, 140));
            list.AddCircleFilled(*end, 3, IM_COL32_WHITE);
            mark(fmt::format("{} {}", element_path(path_, selected_), name_of(side)),
                 *end - ImVec2(3, 3), *end + ImVec2(3, 3));
        }
    }

    void draw_keys() const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        for (std::size_t key = 0; key < keys_.size(); ++key) {
            for (const ImVec2 dot : dots_of(key)) {
                const float radius = gradient_ ? 6 : 4;
                list.AddCircleFilled(dot, radius,
                                     gradient_ ? shade_of(keys_[key].children[1], true)
                                               : cli::accent_color);
                list.AddCircle(dot, radius + 1.5F,
                               key == selected_ ? IM_COL32_WHITE : IM_COL32(255, 255, 255, 60), 0,
                               1.5F);
                mark(element_path(path_, key), dot - ImVec2(radius, radius),
                     dot + ImVec2(radius, radius));
            }
        }
    }

    bool edit_selected() {
        if (icon_button(Icon::plus, path_ + " add", "Adds a key beside this one")) {
            const std::size_t other =
                selected_ + 1 < keys_.size() || selected_ == 0 ? selected_ + 1 : selected_ - 1;
            const double beside = other < keys_.size() ? time_of(other) : time_of(0) + 1;
            selected_ = add_key(curve_, tidy((time_of(selected_) + beside) / 2, 0.001), field_);
            return true;
        }
        ImGui::SameLine(0, 0);
        if (icon_button(Icon::cross, path_ + " remove", "Removes this key"))
            return remove_selected();
        ImGui::SameLine(0, 4);
        const std::string key = element_path(path_, selected_);
        double time = time_of(selected_);
        ImGui::SetNextItemWidth(58);
        const bool moved = number_input(key + "[0]", time, {.min = -1e9F, .max = 1e9F}, "t");
        tip("The key's time: from 0 to 1 over the particle's life, or the emitter's duration");
        if (moved) set_time(time);
        ImGui::SameLine(0, 4);
        const bool changed = edit_value(key + "[1]", keys_[selected_].children[1], field_);
        return edit_key_shape(key, curve_, selected_) || changed || moved;
    }

    std::string path_;
    JsonValue& curve_;
    std::vector<JsonValue>& keys_;
    const FieldInfo& field_;
    bool gradient_;
    std::size_t selected_;
    ImRect area_;  ///< In the window.
    ImRect range_; ///< Of times and values.
};

} // namespace

bool edit_curve_options(const std::string& path, JsonValue& curve, float width) {
    const auto option = [&](const char* name, const char* initial) {
        return curve.find(name) != nullptr ? curve.find(name)->text : initial;
    };
    bool changed = false;
    const std::string ease = option("ease", "linear");
    ImGui::SetNextItemWidth(width / 2 - 2);
    if (ImGui::BeginCombo("##ease", ease.c_str())) {
        for (const std::string_view name : ease_names) {
            if (!list_item(name, name == ease)) continue;
            put_option(curve, "ease", name, name == "linear");
            changed = true;
        }
        ImGui::EndCombo();
    }
    mark(path + ".ease");
    tip("How the curve passes from each key to the next");
    ImGui::SameLine(0, 4);
    ImGui::SetNextItemWidth(width / 2 - 2);
    if (std::string over = option("over", ""); text_input(path + ".over", over, "over time")) {
        put_option(curve, "over", over, over.empty());
        changed = true;
    }
    tip("An expression for the curve to run along in place of time, such as speed");
    return changed;
}

bool edit_curve(const std::string& path, JsonValue& curve, const FieldInfo& field) {
    return CurveCanvas(path, curve, field).show();
}

} // namespace motes::editor
