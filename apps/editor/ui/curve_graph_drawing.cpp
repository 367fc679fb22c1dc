// How `CurveGraph` looks.
#include "model/fields.hpp"
#include "ui/curve_graph.hpp"
#include "ui/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::editor {

void CurveGraph::draw_scales() const {
    const ImU32 rule = IM_COL32(255, 255, 255, 16);
    const ImU32 ink = IM_COL32(255, 255, 255, large_ ? 130 : 80);
    for (const double time : round_marks(times_.low, times_.high, (max_.x - min_.x) / 70)) {
        const float x = pixel_at(time, 0).x;
        draw_line({x, min_.y}, {x, max_.y}, rule);
        if (large_) draw_text({x - 8, max_.y + 8}, 60, fmt::format("{:g}", time), ink);
    }
    const std::vector<double> heights =
        round_marks(heights_.low, heights_.high, (max_.y - min_.y) / (large_ ? 30.0F : 22.0F));
    for (const double height : heights) {
        const float y = pixel_at(0, height).y;
        draw_line({min_.x, y}, {max_.x, y}, height == 0 ? IM_COL32(255, 255, 255, 45) : rule);
        const std::string text = fmt::format("{:g}", height);
        if (large_) draw_text({min_.x - text_size(text).x - 10, y - 8}, 60, text, ink);
        if (!large_ && height == heights.back()) draw_text({min_.x + 8, y}, 60, text, ink);
    }
}

// A curve of ranges has a line for each of their ends.
void CurveGraph::draw_curve(const ShownCurve& curve) const {
    const int samples = static_cast<int>((max_.x - min_.x) / 3);
    const JsonValue low = edge_of(curve.value, "min");
    for (const JsonValue& edge :
         low == curve.value ? std::vector{low} : std::vector{low, edge_of(curve.value, "max")}) {
        std::vector<ImVec2> before;
        for (int i = 0; i <= samples; ++i) {
            const double time = times_.low + times_.length() * i / samples;
            const std::vector<double> numbers = curve_at(edge, time);
            std::vector<ImVec2> now(numbers.size());
            for (std::size_t part = 0; part < now.size(); ++part) {
                now[part] = pixel_at(
                    time, std::clamp<double>(numbers[part], curve.field->min, curve.field->max) /
                              curve.unit);
                if (part < before.size())
                    draw_line(before[part], now[part],
                              now.size() > 1 ? axis_color(part) : curve.color,
                              large_ && curve.path == active ? 2.4F : 1.5F);
            }
            before = std::move(now);
        }
    }
}

void CurveGraph::draw_keys(const ShownCurve& curve) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::string name = (large_ ? "curves " : "") + curve.path + ".curve";
    for (std::size_t index = 0; index < keys_of(curve.value).size(); ++index) {
        const bool is_selected = curve.path == active && key == index;
        const std::vector<ImVec2> pixels = pixels_of(curve, index);
        for (const Side side : {Side::in, Side::out}) {
            const std::optional<ImVec2> end = is_selected ? tangent_end(curve, side) : std::nullopt;
            if (!end) continue;
            draw_line(pixels[dot_], *end, IM_COL32(255, 255, 255, 150));
            fill(*end - ImVec2(3, 3), *end + ImVec2(3, 3), IM_COL32_WHITE);
            mark_point(fmt::format("{} {}", element_path(name, index), name_of(side)), *end);
        }
        for (const ImVec2 pixel : pixels) {
            list.AddCircleFilled(pixel, large_ ? 5 : 4, curve.color);
            if (is_selected) list.AddCircle(pixel, large_ ? 7 : 5.5F, IM_COL32_WHITE, 0, 1.5F);
            mark_point(element_path(name, index), pixel);
        }
    }
}

} // namespace motes::editor
