#pragma once

#include <imgui.h>

#include <string>
#include <string_view>

// Dear ImGui edits text as 16-bit characters, and would replace any other, such as an emoji. So
// while text is in its hands, a character of the Private Use Area stands for each of those.
namespace motes::editor {

/// UTF-8 that ImGui can hold. A character keeps its stand-in until the program ends.
[[nodiscard]] std::string narrow_text(std::string_view text);

/// The original of a text that `narrow_text` gave.
[[nodiscard]] std::string widen_text(std::string_view narrow);

/// Gives ImGui text from the keyboard. The input that takes it needs `narrow_typed_character`.
void type_text(std::string_view text);

/// For `ImGuiInputTextFlags_CallbackCharFilter`.
int narrow_typed_character(ImGuiInputTextCallbackData* input);

/// Has ImGui narrow what it pastes, and widen what it copies.
void narrow_the_clipboard();

} // namespace motes::editor
