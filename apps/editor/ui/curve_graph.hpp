#pragma once

#include "model/curve_keys.hpp"

#include <imgui.h>

#include <optional>
#include <span>

namespace motes::editor {

/// A curve that a graph shows for one frame.
struct ShownCurve {
    std::string path;
    JsonValue value;
    const FieldInfo* field;
    ImU32 color;
    double unit = 1;      ///< The number that is at the height of 1.
    bool changed = false; ///< The graph sets it.
};

/// Curves of numbers, with keys and tangents to drag. A large one has scales, and can be zoomed
/// and panned.
class CurveGraph {
public:
    explicit CurveGraph(bool large = false) : large_(large) {}

    void show(std::span<ShownCurve> curves, ImVec2 size);

    /// It follows the curves again, until it is zoomed or panned.
    void fit() { follows_ = true; }

    std::string active;             ///< The path of the curve that was last touched.
    std::optional<std::size_t> key; ///< The selected one of that.

private:
    struct Axis {
        double low = 0;
        double high = 1;

        [[nodiscard]] double length() const { return high - low; }
    };

    enum class Held : std::uint8_t { nothing, key, in, out };

    void fit_axes(std::span<const ShownCurve> curves);
    void follow_mouse(std::span<ShownCurve> curves);
    void navigate();
    void press(std::span<ShownCurve> curves);
    bool pick_key(std::span<const ShownCurve> curves);
    void add_key_at_mouse(std::span<ShownCurve> curves);
    void drag_key(ShownCurve& curve) const;
    void drag_tangent(ShownCurve& curve, Side side) const;
    void draw_scales() const;
    void draw_curve(const ShownCurve& curve) const;
    void draw_keys(const ShownCurve& curve) const;

    [[nodiscard]] ShownCurve* selected(std::span<ShownCurve> curves) const;
    [[nodiscard]] ImVec2 pixel_at(double time, double height) const;
    [[nodiscard]] double time_at(float x) const;
    [[nodiscard]] double height_at(float y) const;
    [[nodiscard]] std::vector<ImVec2> pixels_of(const ShownCurve& curve, std::size_t index) const;
    [[nodiscard]] std::optional<ImVec2> tangent_end(const ShownCurve& curve, Side side) const;

    bool large_;
    bool follows_ = true;
    Axis times_;
    Axis heights_;
    ImVec2 min_; ///< Of the plot, in the window.
    ImVec2 max_;
    std::size_t dot_ = 0; ///< Of the selected key.
    Held held_ = Held::nothing;
};

} // namespace motes::editor
