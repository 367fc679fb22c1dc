#pragma once

#include "model/field_view.hpp"
#include "ui/drawing.hpp"

#include <motes/effect_fields.hpp>
#include <motes/math.hpp>

#include <imgui.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The small parts that the panels are made of. All text is drawn as it is given: none is read as a
// format or as one of ImGui's "##" marks.
namespace motes::editor {

inline constexpr ImU32 error_color = IM_COL32(255, 128, 116, 255);
inline constexpr ImU32 inset_color = IM_COL32(16, 17, 22, 255);
inline constexpr ImU32 shape_color = IM_COL32(110, 200, 255, 200);
inline constexpr ImU32 collider_color = IM_COL32(130, 230, 140, 170);

inline constexpr ImGuiWindowFlags unscrolled =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
inline constexpr ImGuiButtonFlags any_mouse_button = ImGuiButtonFlags_MouseButtonLeft |
                                                     ImGuiButtonFlags_MouseButtonRight |
                                                     ImGuiButtonFlags_MouseButtonMiddle;

/// What a frame's widgets tell the program round them. It is ImGui's user data.
struct FrameNotes {
    std::string controls{};    ///< A line for each one on show: left, top, right, bottom and name.
    std::string drawn{};       ///< Text that is not all ASCII, for which the fonts may need more.
    std::string input_error{}; ///< About what was typed.
    bool wants_frame = false;  ///< The picture changes with no input.
    bool mouse_rests = false;  ///< The program tells the widgets this.
};

/// Names the last item, or a rectangle, in `FrameNotes::controls`.
void mark(std::string_view name);
void mark(std::string_view name, ImVec2 min, ImVec2 max);

void mark_point(std::string_view name, ImVec2 point);

void report_input_error(std::string text);
[[nodiscard]] std::string take_input_error();
void ask_for_frame();

/// Asks for the characters of a text that ImGui draws itself.
void need_glyphs(std::string_view text);

/// An ID for all widgets within its scope.
class IdScope {
public:
    explicit IdScope(std::string_view id) { ImGui::PushID(id.data(), id.data() + id.size()); }
    IdScope(const IdScope&) = delete;
    IdScope& operator=(const IdScope&) = delete;
    ~IdScope() { ImGui::PopID(); }
};

void label(std::string_view text);
void faint(std::string_view text);
void heading(std::string_view text);
void paragraph(std::string_view text, ImU32 color = 0);

/// Shows while the mouse rests on the last item.
void tip(std::string_view text);
void field_tip(const FieldInfo& field);

/// Beside the mouse, during a drag.
void show_drag_value(std::string_view text);

/// Keeps the next item on the line if so wide a one fits there.
void flow(float width, float gap);

bool icon_button(Icon icon, std::string_view name, std::string_view help, bool lit = false);
bool button(const char* text, bool lit = false, float width = 0);
bool menu_item(const char* text, const char* keys = nullptr, bool checked = false,
               bool enabled = true);

bool begin_menu(const char* text, bool enabled = true);
bool checkbox(std::string_view name, bool& on, const char* caption = "");

/// As wide as the next item. `ImGui::EndCombo` follows if it is true.
bool begin_combo(std::string_view name, std::string_view shown);

/// It looks like a combo, and opens a popup of the caller's.
bool menu_button(std::string_view name, std::string_view shown);

/// A heading that folds what is under it. True if it is clicked.
bool fold_line(std::string_view name, std::string_view title, bool open, std::string_view note);

/// Draws the ground of a line that heads a module or the like, and gives its corner.
ImVec2 begin_card(float height);
void card_title(std::string_view name, std::string_view title, float width, bool is_on);

/// A line of a list that can be clicked, with a fainter note after its text.
bool list_item(std::string_view text, bool selected = false, std::string_view note = {});

/// True when it changes.
bool text_input(std::string_view name, std::string& text, const char* hint = "",
                ImGuiInputTextFlags flags = 0);

/// An input for text that takes effect at Enter, or when the keyboard leaves it. Then it is true.
bool committed_input(std::string_view name, std::string& text);

/// Whether the keyboard is in the input of this name.
[[nodiscard]] bool is_typing_in(std::string_view name);

/// Starts a line of a form with its caption, and leaves the rest to the next item.
void form_row(std::string_view caption, float caption_width = 110);

/// Opens and begins a dialog in the middle of the window. `end_dialog` follows if it is true.
bool begin_dialog(const char* id, std::string_view title, float width);
void end_dialog(bool close);

[[nodiscard]] bool key_pressed(ImGuiKey key);

} // namespace motes::editor
