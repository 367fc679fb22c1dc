#include "ui/glyphs.hpp"

#include "play/imgui_versions.hpp"
#include "play/theme.hpp"

#include <fontconfig/fontconfig.h>
#include <imgui_internal.h>

#include <memory>
#include <utility>

namespace motes::editor {

void Glyphs::find_font(ImWchar character) {
    const auto owned = [](auto* pointer, auto destroy) {
        return std::unique_ptr<std::remove_pointer_t<decltype(pointer)>, decltype(destroy)>(
            pointer, destroy);
    };
    const auto wanted = owned(
        FcNameParse(reinterpret_cast<const FcChar8*>("DejaVu Sans,sans-serif")), FcPatternDestroy);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    const auto fonts =
        owned(FcFontSort(nullptr, wanted.get(), FcFalse, nullptr, &result), FcFontSetDestroy);
    for (int i = 0; fonts && i < fonts->nfont; ++i) {
        FcPattern* font = fonts->fonts[i];
        FcCharSet* characters = nullptr;
        FcChar8* file = nullptr;
        FcBool colored = FcFalse;
        int face = 0;
        FcPatternGetCharSet(font, FC_CHARSET, 0, &characters);
        FcPatternGetString(font, FC_FILE, 0, &file);
        FcPatternGetBool(font, FC_COLOR, 0, &colored);
        FcPatternGetInteger(font, FC_INDEX, 0, &face);
        if (file == nullptr || characters == nullptr || colored != FcFalse ||
            FcCharSetHasChar(characters, character) == FcFalse)
            continue;
        // ImGui reads only these kinds, and no named instance of a variable font.
        const std::string name = reinterpret_cast<const char*>(file);
        if (face > 0xFFFF ||
            !(name.ends_with(".ttf") || name.ends_with(".ttc") || name.ends_with(".otf")))
            continue;
        by_face_[{name, face}].insert(character);
        return;
    }
}

void Glyphs::provide(std::string_view text, float density) {
    bool grown = false;
    ImFont& font = *ImGui::GetIO().Fonts->Fonts[0];
    for (const char *at = text.data(), *end = at + text.size(); at < end;) {
        unsigned code = 0;
        at += std::max(ImTextCharFromUtf8(&code, at, end), 1);
        const auto character = static_cast<ImWchar>(code);
        if (code < 0xA0 || !seen_.insert(character).second || cli::font_has(font, character))
            continue;
        find_font(character);
        grown = true;
    }
    if (std::exchange(density_, density) == density && !grown) return;

    std::vector<cli::GlyphSource> sources;
    for (const auto& [face, characters] : by_face_) {
        std::vector<ImWchar>& ranges =
            sources.emplace_back(cli::GlyphSource{face.first, face.second}).ranges;
        for (const ImWchar character : characters) ranges.insert(ranges.end(), 2, character);
        ranges.push_back(0);
    }
    cli::load_fonts(density, sources);
    cli::upload_fonts();
}

} // namespace motes::editor
