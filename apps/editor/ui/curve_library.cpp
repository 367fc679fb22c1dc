#include "ui/curve_library.hpp"

#include "model/preferences.hpp"
#include "play/theme.hpp"
#include "ui/gradient_bar.hpp"
#include "ui/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::editor {
namespace {

bool preset_tile(const std::string& name, ImVec2 size, bool is_first) {
    const IdScope id(name);
    if (!is_first) flow(size.x, 3);
    const bool pressed = ImGui::InvisibleButton("tile", size);
    mark(name);
    fill(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
         ImGui::IsItemHovered() ? faded(cli::accent_color, 0.35F) : inset_color, 4);
    return pressed;
}

bool gradient_tile(const std::string& name, const JsonValue& curve, bool is_first) {
    const bool pressed = preset_tile(name, {98, 28}, is_first);
    draw_gradient(curve, ImGui::GetItemRectMin() + ImVec2(3, 3),
                  ImGui::GetItemRectMax() - ImVec2(3, 3));
    return pressed;
}

} // namespace

std::optional<JsonValue> pick_curve_preset() {
    constexpr int samples = 24;
    const ImVec2 size(34, ImGui::GetFrameHeight());
    std::optional<JsonValue> picked;
    for (const CurvePreset& preset : curve_presets()) {
        if (preset_tile(fmt::format("curve {}", preset.name), size,
                        &preset == curve_presets().data()))
            picked = preset.curve;
        tip(preset.name);
        const auto at = [&](int sample) {
            const float share = static_cast<float>(sample) / samples;
            const auto height = static_cast<float>(curve_at(preset.curve, share)[0]);
            return ImGui::GetItemRectMin() +
                   ImVec2(4 + share * (size.x - 8), 4 + (1 - height) * (size.y - 9));
        };
        for (int i = 0; i < samples; ++i) draw_line(at(i), at(i + 1), cli::accent_color, 1.3F);
    }
    return picked;
}

std::optional<JsonValue> pick_gradient(std::vector<JsonValue>& saved, const JsonValue& present) {
    std::optional<JsonValue> picked;
    for (const CurvePreset& preset : gradient_presets()) {
        if (gradient_tile(fmt::format("gradient {}", preset.name), preset.curve,
                          &preset == gradient_presets().data()))
            picked = preset.curve;
        tip(preset.name);
    }
    if (!saved.empty()) faint("Saved");
    for (std::size_t i = 0; i < saved.size(); ++i) {
        if (gradient_tile(fmt::format("saved gradient {}", i), saved[i], i == 0)) picked = saved[i];
        tip("A right click removes it");
        if (ImGui::IsItemClicked(1)) saved.erase(saved.begin() + static_cast<std::ptrdiff_t>(i));
    }
    if (!is_plain_gradient(present)) return picked;
    JsonValue own = present;
    std::erase_if(own.children, [](const JsonValue& member) { return member.key == "over"; });
    if (button("Save this gradient") && std::ranges::count(saved, own) == 0) saved.push_back(own);
    return picked;
}

} // namespace motes::editor
