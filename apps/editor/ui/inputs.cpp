#include "ui/inputs.hpp"

#include "model/values.hpp"
#include "play/theme.hpp"

#include <motes/value.hpp>

#include <fmt/format.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::editor {
namespace {

constexpr std::array stock_swatches{"#ffffff", "#808080", "#000000", "#ff3020", "#ff8020",
                                    "#ffd860", "#50e040", "#40d0ff", "#3060ff", "#b050ff"};

/// How much a drag of one pixel changes a number: more for a larger one.
double drag_speed(double number, const FieldInfo& field) {
    double least = field.unit.starts_with("degrees")     ? 80
                   : field.unit.starts_with("particles") ? 20
                                                         : 0.5;
    if (field.kind == FieldInfo::Kind::whole) least = 15;
    return std::max(std::abs(number), least) / 150;
}

double within_range(double number, const FieldInfo& field) {
    const bool whole = field.kind == FieldInfo::Kind::whole;
    const double kept = std::clamp<double>(number, std::max(field.min, -1e30F),
                                           std::min(field.max, whole ? 4e9F : 1e30F));
    // A limit is a float, whose double has a long tail of digits.
    return whole            ? std::round(kept)
           : kept != number ? round_to_decimal(kept, std::abs(kept) * 1e-6)
                            : kept;
}

/// For the item that was just shown. A dragged number has three digits, to be short in the file.
bool drag_number(double& number, const FieldInfo& field, double reach) {
    static double exact = 0; // One is dragged at a time.
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActivated()) exact = number;
    if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(0, 3) || io.MouseDelta.x == 0)
        return false;
    const double speed =
        reach > 0 ? reach / std::max(ImGui::GetItemRectSize().x, 100.0F) : drag_speed(exact, field);
    exact += io.MouseDelta.x * speed * (io.KeyShift ? 5 : io.KeyAlt ? 0.2 : 1);
    exact = std::clamp<double>(exact, field.min, field.max);
    const double step = std::min(std::max(std::abs(exact) / 100, speed / 3), 1.0);
    const double dragged = within_range(round_to_decimal(exact, step), field);
    return std::exchange(number, dragged) != dragged;
}

bool type_number(std::string_view name, double& number, const FieldInfo& field) {
    std::string text = shown_number(number);
    if (!committed_input(name, text) || text.empty()) return false;
    const Result<double> typed = typed_number(text, number);
    typed ? void(number = within_range(*typed, field)) : report_input_error(typed.error().message);
    return static_cast<bool>(typed);
}

void draw_suffix(std::string_view suffix, const std::string& shown) {
    const ImVec2 size = text_size(suffix);
    if (size.x + text_size(shown).x + 17 > ImGui::GetItemRectSize().x) return;
    draw_text(ImGui::GetItemRectMax() - size - ImVec2(5, ImGui::GetStyle().FramePadding.y),
              size.x + 1, suffix, ImGui::GetColorU32(ImGuiCol_TextDisabled, 0.7F));
}

bool swatch_button(const std::string& name, Color color) {
    const IdScope id(name);
    if (ImGui::GetItemRectMax().x + 24 < ImGui::GetWindowPos().x + 262) ImGui::SameLine(0, 3);
    const bool pressed =
        ImGui::ColorButton("##swatch", ImColor(shade_of(color)),
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_AlphaPreviewHalf |
                               ImGuiColorEditFlags_NoDragDrop,
                           {22, 22});
    mark(name);
    return pressed;
}

bool pick_swatch(Color& color, std::vector<JsonValue>& swatches) {
    const Color before = color;
    ImGui::Dummy({260, 0});
    for (const char* stock : stock_swatches) {
        if (swatch_button(fmt::format("swatch {}", stock), *parse_color(stock)))
            color = *parse_color(stock);
    }
    ImGui::Dummy({260, 0});
    for (std::size_t i = 0; i < swatches.size(); ++i) {
        const Color own = color_of(swatches[i]).value_or(Color{});
        if (swatch_button(fmt::format("saved swatch {}", i), own)) color = own;
        tip("A right click removes it");
        if (ImGui::IsItemClicked(1))
            swatches.erase(swatches.begin() + static_cast<std::ptrdiff_t>(i));
    }
    if (button("Save as a swatch", false, 247) &&
        std::ranges::count(swatches, from_color(color)) == 0)
        swatches.push_back(from_color(color));
    return color != before;
}

/// The wheel and the bars, for the colour without its glow.
bool pick_hue(std::array<float, 4>& base) {
    ImGui::SetNextItemWidth(247);
    return ImGui::ColorPicker4("##picker", base.data(),
                               ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoSidePreview |
                                   ImGuiColorEditFlags_NoSmallPreview |
                                   ImGuiColorEditFlags_DisplayRGB | ImGuiColorEditFlags_DisplayHSV);
}

} // namespace

ImU32 shade_of(Color color) {
    const float glow = std::max({color.r, color.g, color.b, 1.0F});
    return ImColor(color.r / glow, color.g / glow, color.b / glow, color.a);
}

bool number_input(std::string_view name, double& number, const FieldInfo& field,
                  std::string_view suffix, double reach) {
    const ImVec2 size(std::max(ImGui::CalcItemWidth(), 8.0F), ImGui::GetFrameHeight());
    if (field.min == 0 && field.max == 1) reach = 1;
    const IdScope id(name);
    const bool typing = is_typing_in(name);
    bool changed = false;
    bool lit = false;
    ImGui::BeginGroup();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (!typing) {
        // This takes the mouse from the input under it, which still takes its turn for Tab.
        const bool released = ImGui::InvisibleButton("drag", size);
        changed = drag_number(number, field, reach);
        lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
        if (lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
        if (const auto share = static_cast<float>(std::abs(number) / reach);
            reach > 0 && share > 0.02F)
            fill(corner, corner + ImVec2(size.x * std::min(share, 1.0F), size.y),
                 faded(cli::accent_color, 0.16F), 4);
        ImGui::SetCursorScreenPos(corner);
        if (released && ImGui::GetIO().MouseDragMaxDistanceSqr[0] < 9)
            ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(size.x);
    ImGui::PushStyleColor(ImGuiCol_FrameBg,
                          ImGui::GetColorU32(lit ? ImGuiCol_FrameBgHovered : ImGuiCol_FrameBg));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        {size.x < 70 ? 4.0F : 8.0F, ImGui::GetStyle().FramePadding.y});
    changed |= type_number(name, number, field);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    if (!typing) draw_suffix(suffix, shown_number(number));
    ImGui::EndGroup();
    return changed;
}

bool bits_input(std::string_view name, double& number, int bits) {
    constexpr int across = 6;
    const float start = ImGui::GetCursorPosX();
    const float column = ImGui::GetContentRegionAvail().x / across;
    const auto before = static_cast<std::uint32_t>(std::clamp(number, 0.0, 4e9));
    std::uint32_t set = before;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {1, 1});
    for (int bit = 0; bit < bits; ++bit) {
        if (bit % across != 0) ImGui::SameLine(start + column * static_cast<float>(bit % across));
        ImGui::CheckboxFlags(std::to_string(bit).c_str(), &set, 1U << static_cast<unsigned>(bit));
        mark(fmt::format("{} {}", name, bit));
    }
    ImGui::PopStyleVar();
    if (button("Every layer")) set = (1U << static_cast<unsigned>(bits)) - 1;
    ImGui::SameLine();
    if (button("No layer")) set = 0;
    number = set;
    return set != before;
}

bool color_input(std::string_view name, Color& color, std::vector<JsonValue>& swatches,
                 bool glows) {
    const IdScope id(name);
    constexpr float gap = 3;
    const float width = ImGui::CalcItemWidth();
    const float glow_width = glows ? std::min(width / 4, 60.0F) : -gap;
    const float hex_width = std::min(width / 2, 96.0F);
    float glow = std::max({color.r, color.g, color.b, 1.0F});
    std::array base{color.r / glow, color.g / glow, color.b / glow, std::min(color.a, 1.0F)};
    ImGui::BeginGroup();
    if (ImGui::ColorButton("##swatch", {base[0], base[1], base[2], base[3]},
                           ImGuiColorEditFlags_AlphaPreviewHalf | ImGuiColorEditFlags_NoTooltip,
                           {width - glow_width - hex_width - 2 * gap, 0})) {
        ImGui::OpenPopup("picker");
    }
    mark(fmt::format("{} swatch", name));
    bool changed = false;
    bool is_picked = false;
    if (ImGui::BeginPopup("picker")) {
        changed = pick_hue(base);
        is_picked = pick_swatch(color, swatches);
        ImGui::EndPopup();
    }
    ImGui::SameLine(0, gap);
    ImGui::SetNextItemWidth(hex_width);
    std::string hex = from_color({base[0], base[1], base[2], base[3]}).text;
    if (committed_input(name, hex)) {
        const auto typed = parse_color(hex.starts_with('#') ? hex : "#" + hex);
        typed ? void(base = {typed->r, typed->g, typed->b, typed->a})
              : report_input_error("'" + hex + "' is no colour; type one such as #ff8800");
        changed = typed.has_value();
    }
    if (glows) {
        ImGui::SameLine(0, gap);
        ImGui::SetNextItemWidth(glow_width);
        changed |= setting_input(fmt::format("{} glow", name), glow, 1, 1000, "×");
        tip("Brightness. Above 1, the colour glows.");
    }
    ImGui::EndGroup();
    if (changed) color = {base[0] * glow, base[1] * glow, base[2] * glow, base[3]};
    return changed || is_picked;
}

} // namespace motes::editor
