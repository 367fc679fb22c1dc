#include "compile/identify.hpp"

#include "compile/compile.hpp"
#include "effect/utf8.hpp"
#include "effect/write.hpp"
#include "program/hashing.hpp"

#include <algorithm>
#include <bit>
#include <utility>

// The text of an effect leaves out what has its default, so a release that adds a field changes no
// hash. They are part of the snapshot format.
namespace motes::detail {
namespace {

std::string without_layout(std::string text) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    return text;
}

std::vector<std::uint32_t> terms_of(std::string_view text) {
    std::vector<std::uint32_t> terms;
    const auto add = [&](std::string_view term) {
        terms.push_back(static_cast<std::uint32_t>(combine(0, term)));
    };
    while (!text.empty()) {
        const std::string_view piece = text.substr(0, text.find_first_of(",{}[]"));
        text.remove_prefix(std::min(piece.size() + 1, text.size()));
        if (piece.empty() || piece.starts_with("\"motes\":") || piece == "\"emitters\":") continue;
        add(piece);
        add(piece.substr(0, piece.find(':')));
    }
    std::ranges::sort(terms);
    terms.erase(std::ranges::unique(terms).begin(), terms.end());
    return terms;
}

std::uint64_t timing_of(const Emitter& emitter, const EmissionProgram& emission) {
    const Effect timing{.emitters = {{.delay = emitter.delay,
                                      .duration = emitter.duration,
                                      .loop = emitter.loop,
                                      .emit = {.bursts = emitter.emit.bursts}}}};
    return combine(emission.flow ? 1 : 0, without_layout(write_text(timing, catalog())));
}

} // namespace

void identify(EffectProgram& effect) {
    effect.file_name = to_utf8(effect.source.origin.file.stem());
    std::string description = std::exchange(effect.source.description, {});
    std::string text = write_text(effect.source, catalog());
    effect.source.description = std::move(description);

    effect.identity = combine(combine(0, text), to_utf8(effect.source.folder));
    for (const float number : effect.tables)
        effect.identity = combine(effect.identity, std::bit_cast<std::uint32_t>(number));
    text = without_layout(std::move(text));
    effect.fingerprint = combine(0, text);
    effect.terms = terms_of(text);
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        EmissionProgram& emission = effect.emitters[i].emission;
        emission.fingerprint = timing_of(effect.source.emitters[i], emission);
    }
}

} // namespace motes::detail
