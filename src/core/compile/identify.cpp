#include "core/compile/identify.hpp"

#include "core/compile/compile.hpp"
#include "core/effect/draw_sections.hpp"
#include "core/effect/utf8.hpp"
#include "core/effect/write.hpp"
#include "core/program/hashing.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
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
        const auto ends_piece = [](char c) {
            return c == ',' || c == '{' || c == '}' || c == '[' || c == ']';
        };
        const std::string_view piece(text.begin(), std::ranges::find_if(text, ends_piece));
        text.remove_prefix(std::min(piece.size() + 1, text.size()));
        if (piece.empty() || piece.starts_with("\"motes\":") || piece == "\"emitters\":") continue;
        add(piece);
        add(piece.substr(0, piece.find(':')));
    }
    std::ranges::sort(terms);
    terms.erase(std::ranges::unique(terms).begin(), terms.end());
    return terms;
}

/// Snapshots know a `min_detail` of 1, and the texture "builtin:soft", as ones that are left out.
bool spells_out_defaults(const Emitter& emitter) {
    return emitter.emit.min_detail == 1.0F || emitter.draw.keeps_soft_texture ||
           (emitter.head && emitter.head->keeps_soft_texture);
}

std::string text_without_description(const Effect& effect) {
    Json json = write_json(effect, catalog());
    std::erase_if(json.children, [](const Json& field) { return field.key == "description"; });
    return one_line(json);
}

std::string text_for_snapshots(Effect effect) {
    for (Emitter& emitter : effect.emitters) {
        if (emitter.emit.min_detail == 1.0F) emitter.emit.min_detail.reset();
        for_each_section(emitter, [](Draw& draw, Section) { draw.keeps_soft_texture = false; });
    }
    return text_without_description(effect);
}

/// It is the hash of an effect that has only what sets the schedule. `timing` is room for that.
std::uint64_t timing_of(const EffectProgram& effect, std::size_t index, Effect& timing) {
    const Emitter& emitter = effect.expanded.emitters[index];
    const EmissionProgram& emission = effect.emitters[index].emission;
    timing.emitters.resize(1);
    Emitter& own = timing.emitters.front();
    std::tie(own.delay, own.duration, own.loop, own.emit.bursts, own.time_scale) =
        std::tie(emitter.delay, emitter.duration, emitter.loop, emitter.emit.bursts,
                 effect.traits[index].time_scale);
    for (std::size_t i = effect.traits[index].nest; i != 0; i = effect.nests[i].outer)
        timing.emitters.emplace_back().delay = effect.nests[i].entry.delay;
    return combine(emission.flow ? 1 : 0, without_layout(text_without_description(timing)));
}

} // namespace

void identify(EffectProgram& effect) {
    effect.file_name = to_utf8(effect.source.origin.file.stem());
    effect.identity = combine(0, to_utf8(effect.source.folder));
    std::string text;
    for (std::size_t nest = 0; nest < effect.nests.size(); ++nest) {
        const Effect& own = effect.effect_of(nest);
        const std::string whole = text_without_description(own);
        effect.identity = combine(effect.identity, whole);
        text += std::ranges::any_of(own.emitters, spells_out_defaults) ? text_for_snapshots(own)
                                                                       : whole;
    }
    for (const float number : effect.tables)
        effect.identity = combine(effect.identity, std::bit_cast<std::uint32_t>(number));
    text = without_layout(std::move(text));
    effect.fingerprint = combine(0, text);
    effect.terms = terms_of(text);
    Effect timing;
    for (std::size_t i = 0; i < effect.emitters.size(); ++i)
        effect.emitters[i].emission.fingerprint = timing_of(effect, i, timing);
}

} // namespace motes::detail
