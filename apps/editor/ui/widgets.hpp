#pragma once

#include <motes/effect_fields.hpp>
#include <motes/math.hpp>

#include <imgui.h>

#include <cstdint>
#include <string>
#include <string_view>

// The small parts that the panels are made of. All text is drawn as it is given: none is read as a
// format or as one of ImGui's "##" marks.
namespace motes::editor {

inline constexpr ImU32 error_color = IM_COL32(255, 128, 116, 255);
inline constexpr ImU32 well_color = IM_COL32(16, 17, 22, 255);

inline ImVec2 operator+(ImVec2 a, ImVec2 b) {
    return {a.x + b.x, a.y + b.y};
}

inline ImVec2 operator-(ImVec2 a, ImVec2 b) {
    return {a.x - b.x, a.y - b.y};
}

/// What a frame's widgets tell the program round them. It is ImGui's user data.
struct FrameNotes {
    std::string controls{}; ///< A line for each one on show: left, top, right, bottom and name.
    std::string drawn{};    ///< Text that is not all ASCII, for which the fonts may need more.
};

/// Names the last item, or a rectangle, in `FrameNotes::controls`.
void mark(std::string_view name);
void mark(std::string_view name, ImVec2 min, ImVec2 max);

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

/// "over_life" as "Over life".
[[nodiscard]] std::string caption_of(std::string_view name);

/// Whether the text has each word of the query, in either case.
[[nodiscard]] bool matches(std::string_view text, std::string_view query);

void label(std::string_view text);
void faint(std::string_view text);
void heading(std::string_view text);
void paragraph(std::string_view text, ImU32 color = 0);

/// Draws text that ends in "…" if it is wider than `width`.
void draw_text(ImVec2 at, float width, std::string_view text, ImU32 color);

/// Shows while the mouse rests on the last item.
void tip(std::string_view text);
void field_tip(const FieldInfo& field);

enum class Icon : std::uint8_t {
    play,
    pause,
    back,
    forward,
    rewind,
    eye,
    eye_shut,
    solo,
    plus,
    cross,
    dots
};

bool icon_button(Icon icon, std::string_view name, std::string_view help, bool lit = false);
bool button(const char* text, bool lit = false, float width = 0);
bool menu_item(const char* text, const char* keys = nullptr, bool checked = false,
               bool enabled = true);

/// A line of a list that can be clicked, with a fainter note after its text.
bool list_item(std::string_view text, bool selected = false, std::string_view note = {});

/// True when it changes.
bool text_input(std::string_view name, std::string& text, const char* hint = "",
                ImGuiInputTextFlags flags = 0);

/// An input for text that takes effect at Enter, or when the keyboard leaves it. Then it is true.
bool committed_input(std::string_view name, std::string& text);

/// A drag changes it, and a click lets one type it. It stays in the field's range.
bool number_input(std::string_view name, double& number, const FieldInfo& field,
                  std::string_view suffix = {});

/// Likewise for a setting of the editor's own.
template <class Number>
bool setting_input(std::string_view name, Number& setting, float min, float max,
                   std::string_view suffix = {}) {
    const auto kind = std::is_integral_v<Number> ? FieldInfo::Kind::whole : FieldInfo::Kind::number;
    auto number = static_cast<double>(setting);
    if (!number_input(name, number, {.kind = kind, .min = min, .max = max}, suffix)) return false;
    setting = static_cast<Number>(number);
    return true;
}

/// A swatch that opens a picker, its hexadecimal, and with `glows` a brightness that may exceed 1.
bool color_input(std::string_view name, Color& color, bool glows = true);

/// Starts a line of a form with its caption, and leaves the rest to the next item.
void form_row(std::string_view caption, float caption_width = 110);

/// Opens and begins a dialog in the middle of the window. `end_dialog` follows if it is true.
bool begin_dialog(const char* id, std::string_view title, float width);
void end_dialog(bool close);

[[nodiscard]] bool key_pressed(ImGuiKey key);

} // namespace motes::editor
