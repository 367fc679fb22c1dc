#include "ui/widgets.hpp"

#include "play/imgui_versions.hpp"
#include "play/theme.hpp"
#include "ui/narrow_text.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>

namespace motes::editor {
namespace {

constexpr float tip_width = 340;

FrameNotes& frame_notes() {
    return *static_cast<FrameNotes*>(ImGui::GetIO().UserData);
}

bool mouse_rests_on_item() {
    return frame_notes().mouse_rests && !ImGui::IsAnyItemActive() &&
           ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled);
}

void draw_choice(ImVec2 corner, float width, std::string_view shown) {
    const float side = ImGui::GetFrameHeight();
    draw_text(corner + ImGui::GetStyle().FramePadding, width - side - 6, shown,
              ImGui::GetColorU32(ImGuiCol_Text));
    draw_icon(Icon::down, corner + ImVec2(width - side / 2, side / 2),
              ImGui::GetColorU32(ImGuiCol_TextDisabled));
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

void mark_point(std::string_view name, ImVec2 point) {
    mark(name, point - ImVec2(4, 4), point + ImVec2(4, 4));
}

void report_input_error(std::string text) {
    frame_notes().input_error = std::move(text);
}

std::string take_input_error() {
    return std::exchange(frame_notes().input_error, {});
}

void ask_for_frame() {
    frame_notes().wants_frame = true;
}

void need_glyphs(std::string_view text) {
    const auto beyond_ascii = [](char c) { return static_cast<unsigned char>(c) > 0x7F; };
    if (std::ranges::any_of(text, beyond_ascii)) frame_notes().drawn.append(text).push_back(' ');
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

void show_drag_value(std::string_view text) {
    ImGui::BeginTooltip();
    label(text);
    ImGui::EndTooltip();
}

void flow(float width, float gap) {
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    if (ImGui::GetItemRectMax().x + gap + width <= right) ImGui::SameLine(0, gap);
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
    ImGui::PushStyleColor(
        ImGuiCol_ButtonHovered,
        ImGui::GetStyleColorVec4(lit ? ImGuiCol_HeaderActive : ImGuiCol_ButtonHovered));
    const bool pressed = ImGui::Button(text, {width, 0});
    ImGui::PopStyleColor(2);
    mark(text);
    return pressed;
}

bool menu_item(const char* text, const char* keys, bool checked, bool enabled) {
    const bool chosen = ImGui::MenuItem(text, keys, checked, enabled);
    mark(text);
    return chosen;
}

bool begin_menu(const char* text, bool enabled) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    mark(text, corner, corner + text_size(text));
    return ImGui::BeginMenu(text, enabled);
}

bool checkbox(std::string_view name, bool& on, const char* caption) {
    const IdScope id(name);
    const bool changed = ImGui::Checkbox(*caption != 0 ? caption : "##on", &on);
    mark(name);
    return changed;
}

bool begin_combo(std::string_view name, std::string_view shown) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::CalcItemWidth();
    mark(name, corner, corner + ImVec2(width, ImGui::GetFrameHeight()));
    // The frame is faint, so the text may come before it.
    draw_choice(corner, width, shown);
    return ImGui::BeginCombo(fmt::format("##{}", name).c_str(), nullptr,
                             ImGuiComboFlags_HeightLarge | ImGuiComboFlags_NoArrowButton);
}

bool menu_button(std::string_view name, std::string_view shown) {
    const bool pressed = ImGui::Button("##menu", {ImGui::CalcItemWidth(), 0});
    mark(name);
    draw_choice(ImGui::GetItemRectMin(), ImGui::GetItemRectSize().x, shown);
    return pressed;
}

bool fold_line(std::string_view name, std::string_view title, bool open, std::string_view note) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0F), ImGui::GetFontSize() + 3);
    const bool pressed = ImGui::InvisibleButton("fold", size);
    mark(name);
    const ImU32 color = ImGui::IsItemHovered() ? cli::accent_color : IM_COL32(140, 165, 205, 255);
    draw_icon(open ? Icon::down : Icon::right, corner + ImVec2(5, size.y / 2), color);
    draw_noted(corner + ImVec2(15, 1), size.x - 15, title, note, 0, color);
    const float used = text_size(title).x + text_size(note).x + (note.empty() ? 24.0F : 34.0F);
    if (used < size.x)
        draw_line(corner + ImVec2(used, size.y / 2), corner + ImVec2(size.x, size.y / 2),
                  IM_COL32(255, 255, 255, 20));
    return pressed;
}

ImVec2 begin_card(float height) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    fill(corner, corner + ImVec2(ImGui::GetContentRegionAvail().x, height),
         IM_COL32(130, 150, 200, 26), 4);
    return corner;
}

void card_title(std::string_view name, std::string_view title, float width, bool is_on) {
    ImGui::InvisibleButton("title", {std::max(width, 1.0F), ImGui::GetFrameHeight()});
    mark(name);
    draw_text(ImGui::GetItemRectMin() + ImVec2(7, 4), width - 7, title,
              ImGui::GetColorU32(is_on ? ImGuiCol_Text : ImGuiCol_TextDisabled));
}

bool list_item(std::string_view text, bool selected, std::string_view note) {
    const IdScope id(text);
    const ImVec2 at = ImGui::GetCursorScreenPos() +
                      ImVec2(0, ImGui::GetCurrentWindowRead()->DC.CurrLineTextBaseOffset);
    const float width = ImGui::GetContentRegionAvail().x;
    const bool chosen = ImGui::Selectable("##item", selected);
    if (!ImGui::IsItemVisible()) return chosen;
    mark(text);
    draw_noted(at, width, text, note);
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

bool is_typing_in(std::string_view name) {
    const IdScope id(name);
    return ImGui::GetActiveID() == ImGui::GetID("##text");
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
