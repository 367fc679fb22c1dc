#include "ui/narrow_text.hpp"

#include "play/imgui_versions.hpp"

#include <SDL_clipboard.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

namespace motes::editor {
namespace {

constexpr unsigned first_stand_in = 0xE000;
constexpr unsigned stand_in_count = 6400;

// ImGui drops private characters that are typed, so each goes in as one of the 32 noncharacters.
constexpr unsigned first_noncharacter = 0xFDD0;
std::array<ImWchar, 32> typed_stand_ins{};
std::size_t typed_count = 0;

/// The bytes that each stand-in stands for.
std::vector<std::string>& originals() {
    static std::vector<std::string> known;
    return known;
}

/// Joins what `convert` makes of each character, given as its bytes and as ImGui reads it.
template <class Convert>
std::string convert_characters(std::string_view text, Convert convert) {
    std::string converted;
    while (!text.empty()) {
        unsigned code = 0;
        const int size =
            std::max(ImTextCharFromUtf8(&code, text.data(), text.data() + text.size()), 1);
        converted += convert(std::string(text.substr(0, size)), code);
        text.remove_prefix(size);
    }
    return converted;
}

void copy_widened(const char* text) {
    SDL_SetClipboardText(widen_text(text).c_str());
}

const char* paste_narrowed() {
    static std::string pasted;
    const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(), SDL_free);
    pasted = narrow_text(text ? text.get() : "");
    return pasted.c_str();
}

} // namespace

// The private characters of the text itself get stand-ins too, so that none is mistaken for one.
std::string narrow_text(std::string_view text) {
    return convert_characters(text, [](const std::string& bytes, unsigned code) {
        if (code != IM_UNICODE_CODEPOINT_INVALID && code - first_stand_in >= stand_in_count)
            return bytes;
        std::vector<std::string>& known = originals();
        const std::size_t index = std::ranges::find(known, bytes) - known.begin();
        if (index == stand_in_count) return bytes;
        if (index == known.size()) known.push_back(bytes);
        std::array<char, 5> stand_in{};
        ImTextCharToUtf8(stand_in.data(), first_stand_in + static_cast<unsigned>(index));
        return std::string(stand_in.data());
    });
}

std::string widen_text(std::string_view narrow) {
    return convert_characters(narrow, [](const std::string& bytes, unsigned code) {
        const unsigned index = code - first_stand_in;
        return index < originals().size() ? originals()[index] : bytes;
    });
}

void type_text(std::string_view text) {
    const std::string narrow = narrow_text(text);
    for (const char *at = narrow.data(), *end = at + narrow.size(); at < end;) {
        unsigned code = 0;
        at += std::max(ImTextCharFromUtf8(&code, at, end), 1);
        if (code - first_stand_in < stand_in_count) {
            const std::size_t slot = typed_count++ % typed_stand_ins.size();
            typed_stand_ins[slot] = static_cast<ImWchar>(code);
            code = first_noncharacter + static_cast<unsigned>(slot);
        }
        ImGui::GetIO().AddInputCharacter(code);
    }
}

int narrow_typed_character(ImGuiInputTextCallbackData* input) {
    const unsigned slot = input->EventChar - first_noncharacter;
    if (slot < typed_stand_ins.size()) input->EventChar = typed_stand_ins[slot];
    return 0;
}

void narrow_the_clipboard() {
    cli::set_clipboard<copy_widened, paste_narrowed>();
}

} // namespace motes::editor
