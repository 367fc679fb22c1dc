#include "ui/widgets.hpp"

#include "model/values.hpp"
#include "play/imgui_versions.hpp"
#include "play/theme.hpp"
#include "ui/narrow_text.hpp"

#include <motes/value.hpp>

#include <fmt/format.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::editor {
namespace {

constexpr float tip_delay_seconds = 0.35F;
constexpr float tip_width = 340;

FrameNotes& frame_notes() {
    return *static_cast<FrameNotes*>(ImGui::GetIO().UserData);
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

bool mouse_rests_on_item() {
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyItemActive())
        return false;
    return ImGui::GetItemID() == 0 || GImGui->HoveredIdNotActiveTimer > tip_delay_seconds;
}

void draw_icon(Icon icon, ImVec2 middle, ImU32 color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto at = [&](float x, float y) { return middle + ImVec2(x, y); };
    const auto bar = [&](float x) { list.AddRectFilled(at(x - 1.5F, -5), at(x + 1.5F, 5), color); };
    const auto arrow = [&](float base, float point) {
        const float turn = point > base ? 5 : -5; // ImGui smooths clockwise shapes.
        list.AddTriangleFilled(at(base, -turn), at(point, 0), at(base, turn), color);
    };
    const auto stroke = [&](float x, float y) {
        list.AddLine(at(-x - 0.5F, -y - 0.5F), at(x - 0.5F, y - 0.5F), color, 1.5F);
    };
    switch (icon) {
    case Icon::play: arrow(-4, 6); break;
    case Icon::pause: bar(-3), bar(3); break;
    case Icon::back: arrow(0, -6), bar(4); break;
    case Icon::forward: arrow(0, 6), bar(-4); break;
    case Icon::rewind: arrow(6, -3), bar(-5); break;
    case Icon::plus: stroke(5, 0), stroke(0, 5); break;
    case Icon::cross: stroke(4, 4), stroke(4, -4); break;
    case Icon::solo: list.AddText(at(-4, -8), color, "S"); break;
    case Icon::dots:
        for (const float y : {-4.0F, 0.0F, 4.0F}) list.AddCircleFilled(at(0, y), 1.3F, color);
        break;
    case Icon::eye:
    case Icon::eye_shut:
        for (const float y : {-8.0F, 8.0F})
            list.AddBezierQuadratic(at(-7, 0), at(0, y), at(7, 0), color, 1.2F);
        icon == Icon::eye ? list.AddCircleFilled(middle, 2.2F, color) : stroke(6, -6);
        break;
    }
}

/// How much a drag of one pixel changes a number: more for a larger one.
float drag_speed(double number, const FieldInfo& field) {
    double least = field.unit.starts_with("degrees")     ? 80
                   : field.unit.starts_with("particles") ? 20
                                                         : 0.5;
    if (field.kind == FieldInfo::Kind::whole) least = 15;
    return static_cast<float>(std::max(std::abs(number), least) / 150);
}

void draw_suffix(std::string_view suffix, const char* shown) {
    const ImVec2 size = ImGui::CalcTextSize(suffix.data(), suffix.data() + suffix.size());
    const float free = (ImGui::GetItemRectSize().x - ImGui::CalcTextSize(shown).x) / 2;
    if (suffix.empty() || size.x + 9 > free || ImGui::TempInputIsActive(ImGui::GetItemID())) return;
    draw_text(ImGui::GetItemRectMax() - size - ImVec2(6, ImGui::GetStyle().FramePadding.y),
              size.x + 1, suffix, ImGui::GetColorU32(ImGuiCol_TextDisabled, 0.7F));
}

} // namespace

void mark(std::string_view name, ImVec2 min, ImVec2 max) {
    const ImGuiWindow& window = *ImGui::GetCurrentWindowRead();
    const ImVec2 middle((min.x + max.x) / 2, (min.y + max.y) / 2);
    if (window.Hidden || window.SkipItems || !window.ClipRect.Contains(middle)) return;
    const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
    frame_notes().controls += fmt::format("{:.0f} {:.0f} {:.0f} {:.0f} {}\n", min.x * scale.x,
                                          min.y * scale.y, max.x * scale.x, max.y * scale.y, name);
}

void mark(std::string_view name) {
    mark(name, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
}

void need_glyphs(std::string_view text) {
    const auto beyond_ascii = [](char c) { return static_cast<unsigned char>(c) > 0x7F; };
    if (std::ranges::any_of(text, beyond_ascii)) frame_notes().drawn.append(text).push_back(' ');
}

std::string caption_of(std::string_view name) {
    std::string caption(name);
    std::ranges::replace(caption, '_', ' ');
    if (!caption.empty() && caption[0] >= 'a' && caption[0] <= 'z') caption[0] -= 'a' - 'A';
    return caption;
}

bool matches(std::string_view text, std::string_view query) {
    const std::string whole = lower_case(text);
    for (std::size_t at = 0; at < query.size();) {
        const std::size_t end = std::min(query.find(' ', at), query.size());
        if (whole.find(lower_case(query.substr(at, end - at))) == std::string::npos) return false;
        at = end + 1;
    }
    return true;
}

void label(std::string_view text) {
    need_glyphs(text);
    ImGui::TextUnformatted(text.empty() ? "" : text.data(),
                           text.empty() ? nullptr : text.data() + text.size());
}

void faint(std::string_view text) {
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_TextDisabled));
    label(text);
    ImGui::PopStyleColor();
}

void heading(std::string_view text) {
    ImGui::PushFont(cli::heading_font());
    label(text);
    ImGui::PopFont();
}

void paragraph(std::string_view text, ImU32 color) {
    std::string plain(text);
    std::erase(plain, '`');
    ImGui::PushStyleColor(ImGuiCol_Text,
                          color != 0 ? color : ImGui::GetColorU32(ImGuiCol_TextDisabled));
    ImGui::PushTextWrapPos(
        ImGui::GetCurrentWindowRead()->Flags & ImGuiWindowFlags_Tooltip ? tip_width : 0);
    label(plain);
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void draw_text(ImVec2 at, float width, std::string_view text, ImU32 color) {
    if (text.empty() || width <= 0) return;
    need_glyphs(text);
    std::string shown(text);
    const char* end = shown.c_str() + shown.size();
    const char* fits = end;
    const auto measure = [&](float most) {
        ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), most, 0, shown.c_str(), end, &fits);
    };
    measure(width);
    if (fits != end) measure(width - ImGui::GetFontSize());
    if (fits != end) shown.replace(fits - shown.c_str(), std::string::npos, "…");
    ImGui::GetWindowDrawList()->AddText(at, color, shown.c_str());
}

void tip(std::string_view text) {
    if (text.empty() || !mouse_rests_on_item()) return;
    ImGui::BeginTooltip();
    paragraph(text, ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::EndTooltip();
}

void field_tip(const FieldInfo& field) {
    if (!mouse_rests_on_item()) return;
    ImGui::BeginTooltip();
    paragraph(field.unit.empty() ? caption_of(field.name)
                                 : fmt::format("{}, in {}", caption_of(field.name), field.unit),
              cli::accent_color);
    paragraph(field.help, ImGui::GetColorU32(ImGuiCol_Text));
    if (field.initial && field.initial->children.empty()) faint("Default: " + field.initial->text);
    ImGui::EndTooltip();
}

bool icon_button(Icon icon, std::string_view name, std::string_view help, bool lit) {
    const IdScope id(name);
    const float side = ImGui::GetFrameHeight();
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    const bool pressed = ImGui::Button("##icon", {side, side});
    ImGui::PopStyleColor();
    const ImU32 plain =
        ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_Text : ImGuiCol_TextDisabled);
    draw_icon(icon, ImGui::GetItemRectMin() + ImVec2(side / 2, side / 2),
              lit ? cli::accent_color : plain);
    mark(name);
    tip(help);
    return pressed;
}

bool button(const char* text, bool lit, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetStyleColorVec4(lit ? ImGuiCol_Header : ImGuiCol_Button));
    const bool pressed = ImGui::Button(text, {width, 0});
    ImGui::PopStyleColor();
    mark(text);
    return pressed;
}

bool menu_item(const char* text, const char* keys, bool checked, bool enabled) {
    const bool chosen = ImGui::MenuItem(text, keys, checked, enabled);
    mark(text);
    return chosen;
}

bool list_item(std::string_view text, bool selected, std::string_view note) {
    constexpr float note_column = 110;
    const IdScope id(text);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const bool chosen = ImGui::Selectable("##item", selected);
    if (!ImGui::IsItemVisible()) return chosen;
    mark(text);
    draw_text(at, width, text, ImGui::GetColorU32(ImGuiCol_Text));
    const float used =
        std::max(ImGui::CalcTextSize(text.data(), text.data() + text.size()).x + 14, note_column);
    std::string plain(note);
    std::erase(plain, '`');
    draw_text(at + ImVec2(used, 0), width - used, plain, ImGui::GetColorU32(ImGuiCol_TextDisabled));
    return chosen;
}

bool text_input(std::string_view name, std::string& text, const char* hint,
                ImGuiInputTextFlags flags) {
    const IdScope id(name);
    const std::string before = narrow_text(text);
    std::string edited = before;
    const bool changed = ImGui::InputTextWithHint("##text", hint, &edited,
                                                  flags | ImGuiInputTextFlags_CallbackCharFilter,
                                                  narrow_typed_character);
    if (edited != before) text = widen_text(edited);
    need_glyphs(text);
    mark(name);
    return changed;
}

bool committed_input(std::string_view name, std::string& text) {
    // ImGui forgets it as soon as another input has the keyboard.
    static std::string typed;
    if (text_input(name, text, "", ImGuiInputTextFlags_AutoSelectAll)) typed = text;
    if (!ImGui::IsItemDeactivatedAfterEdit() || key_pressed(ImGuiKey_Escape)) return false;
    text = typed;
    return true;
}

bool number_input(std::string_view name, double& number, const FieldInfo& field,
                  std::string_view suffix) {
    const IdScope id(name);
    const bool whole = field.kind == FieldInfo::Kind::whole;
    // ImGui rounds a drag to its format, so a dragged number is short in the file.
    const bool dragged =
        ImGui::GetActiveID() == ImGui::GetID("##number") && ImGui::IsMouseDragging(0, 1);
    const char* format = dragged ? (std::abs(number) < 0.1 ? "%.3f" : "%.3g") : "%.7g";
    if (whole || (dragged && std::abs(number) >= 100)) format = "%.0f";
    const double min = std::max(field.min, -1e30F);
    const double max = std::min(field.max, whole ? 4e9F : 1e30F);
    double edited = number;
    const bool changed =
        ImGui::DragScalar("##number", ImGuiDataType_Double, &edited, drag_speed(number, field),
                          &min, &max, format, ImGuiSliderFlags_AlwaysClamp);
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive())
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    mark(name);
    draw_suffix(suffix, fmt::format("{:.7g}", edited).c_str());
    if (!changed || !std::isfinite(edited)) return false;
    // A limit is a float, whose double has a long tail of digits.
    number = whole                            ? std::round(edited)
             : edited == min || edited == max ? tidy(edited, std::abs(edited) * 1e-6)
                                              : edited;
    return true;
}

bool color_input(std::string_view name, Color& color, bool glows) {
    const IdScope id(name);
    constexpr float gap = 4;
    const float part = (ImGui::CalcItemWidth() - 2 * gap) / 10;
    float glow = std::max({color.r, color.g, color.b, 1.0F});
    std::array<float, 4> base{color.r / glow, color.g / glow, color.b / glow,
                              std::min(color.a, 1.0F)};
    const ImGuiColorEditFlags flags =
        ImGuiColorEditFlags_AlphaPreviewHalf | ImGuiColorEditFlags_AlphaBar;
    ImGui::BeginGroup();
    if (ImGui::ColorButton("##swatch", {base[0], base[1], base[2], base[3]},
                           flags | ImGuiColorEditFlags_NoTooltip,
                           {glows ? 2.5F * part : 4 * part, 0})) {
        ImGui::OpenPopup("picker");
    }
    mark(fmt::format("{} swatch", name));
    bool changed = false;
    if (ImGui::BeginPopup("picker")) {
        changed = ImGui::ColorPicker4("##picker", base.data(),
                                      flags | ImGuiColorEditFlags_NoSidePreview |
                                          ImGuiColorEditFlags_NoSmallPreview);
        ImGui::EndPopup();
    }
    ImGui::SameLine(0, gap);
    ImGui::SetNextItemWidth(glows ? 4.9F * part : 6 * part + gap);
    std::string hex = from_color({base[0], base[1], base[2], base[3]}).text;
    if (committed_input(name, hex)) {
        if (const auto typed = parse_color(hex.starts_with('#') ? hex : "#" + hex)) {
            base = {typed->r, typed->g, typed->b, typed->a};
            changed = true;
        }
    }
    if (glows) {
        ImGui::SameLine(0, gap);
        ImGui::SetNextItemWidth(2.6F * part);
        double shown = tidy(glow, 0.01);
        if (number_input(fmt::format("{} glow", name), shown, {.min = 1, .max = 1000}, "×")) {
            glow = static_cast<float>(shown);
            changed = true;
        }
        tip("Brightness. Above 1, the colour glows.");
    }
    ImGui::EndGroup();
    if (changed) color = {base[0] * glow, base[1] * glow, base[2] * glow, base[3]};
    return changed;
}

void form_row(std::string_view caption, float caption_width) {
    const float start = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    faint(caption);
    ImGui::SameLine(start + caption_width);
    ImGui::SetNextItemWidth(-FLT_MIN);
}

bool begin_dialog(const char* id, std::string_view title, float width) {
    if (!ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(width, window.x), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {20, 16});
    const bool open = ImGui::BeginPopupModal(
        id, nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!open) return false;
    heading(title);
    ImGui::Spacing();
    return true;
}

void end_dialog(bool close) {
    if (close) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

bool key_pressed(ImGuiKey key) {
    return cli::key_went_down(key);
}

} // namespace motes::editor
