#include "files/import/gdx/gdx.hpp"

#include "core/effect/suggest.hpp"
#include "files/import/gdx/parts.hpp"
#include "files/import/gdx/sections.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail {
namespace {

/// A name that is valid and unique here, as libGDX's need not be.
std::string choose_name(const gdx::EmitterText& text, const Effect& effect) {
    constexpr std::size_t longest = 60; // Escapes make a byte four, and a number may follow.
    std::string stem = printable(text.name.substr(0, longest));
    if (stem.empty()) stem = "Untitled";
    std::string name = stem;
    for (int number = 2; std::ranges::count(effect.emitters, name, &Emitter::name) != 0; ++number) {
        name = fmt::format("{} {}", stem, number);
    }
    return name;
}

} // namespace

bool is_gdx(std::string_view bytes) {
    return gdx::starts_like_an_emitter(bytes);
}

Result<Effect> convert_gdx(SourceFile& file) {
    const Result<std::vector<gdx::EmitterText>> texts = gdx::split_emitters(file);
    if (!texts) return texts.error();

    Effect effect{.dimensions = 2};
    Textures textures(file);
    for (const gdx::EmitterText& text : *texts) {
        const Result<gdx::Settings> settings = gdx::read_settings(text, file);
        if (!settings) return settings.error();
        EmitterBuilder builder;
        builder.emitter.name = choose_name(text, effect);
        if (!text.name.empty() && !builder.emitter.name.starts_with(text.name)) {
            file.warn(text.place, "the emitter is renamed " + quote(builder.emitter.name));
        }
        gdx::set_emission(*settings, builder, file);
        gdx::set_motion(*settings, builder, file);
        if (const Status set = gdx::set_looks(*settings, builder, textures, file); !set) {
            return set.error();
        }
        effect.emitters.push_back(std::move(builder.emitter));
    }
    return effect;
}

} // namespace motes::detail
