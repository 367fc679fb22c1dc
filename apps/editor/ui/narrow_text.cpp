#include "ui/narrow_text.hpp"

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
        return std::string(
            ImTextCharToUtf8(stand_in.data(), first_stand_in + static_cast<unsigned>(index)));
    });
}

std::string widen_text(std::string_view narrow) {
    return convert_characters(narrow, [](const std::string& bytes, unsigned code) {
        const unsigned index = code - first_stand_in;
        return index < originals().size() ? originals()[index] : bytes;
    });
}

void narrow_the_clipboard() {
    ImGuiIO& io = ImGui::GetIO();
    io.SetClipboardTextFn = [](void*, const char* text) {
        SDL_SetClipboardText(widen_text(text).c_str());
    };
    io.GetClipboardTextFn = [](void*) {
        static std::string pasted;
        const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(), SDL_free);
        pasted = narrow_text(text ? text.get() : "");
        return pasted.c_str();
    };
}

} // namespace motes::editor
