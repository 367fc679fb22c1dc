#include "core/snapshot/outline.hpp"

#include <motes/limits.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace motes::detail {
namespace {

void write_constants(ByteWriter& out, const BlockLayout& layout) {
    const auto is_kept = [](const BlockLayout::Slot& slot) {
        return std::bit_cast<std::uint32_t>(slot.constant) != 0;
    };
    out.count(static_cast<std::size_t>(std::ranges::count_if(layout.slots, is_kept)));
    for (std::uint32_t i = 0; i < layout.slots.size(); ++i) {
        if (is_kept(layout.slots[i])) out(i, layout.slots[i].constant);
    }
}

void write_emitter(ByteWriter& out, const EmitterProgram& emitter) {
    out(emitter.name);
    out(emitter.local, emitter.emission.fingerprint);
    out.count(emitter.lean.layout.slots.size());
    out.count(emitter.attributes.size());
    for (const Attribute& attribute : emitter.attributes) {
        out(attribute.name);
        out.count(attribute.slot);
        out.count(attribute.size);
    }
    // A slot has the same constant in the lean layout and in the open one.
    write_constants(out, emitter.lean.layout);
    write_constants(out, emitter.lean.layout);
}

void read_emitter(ByteReader& in, Outline::EmitterOutline& emitter) {
    in(emitter.name);
    in(emitter.local, emitter.timing, emitter.slots);
    emitter.attributes.resize(in.count(3 * sizeof(std::uint32_t)));
    for (Outline::OwnAttribute& attribute : emitter.attributes) {
        in(attribute.name);
        in(attribute.slot, attribute.size);
    }
    for (std::vector<Outline::Constant>& constants : emitter.constants) {
        constants.resize(in.count(sizeof(Outline::Constant)));
        for (auto& [slot, value] : constants) in(slot, value);
    }
}

} // namespace

void write_saved_effect(ByteWriter& out, const EffectProgram& effect) {
    out(effect.fingerprint);
    const std::size_t size_at = out.size();
    out.count(0);
    out(effect.file_name);
    const std::span terms =
        std::span(effect.terms).first(std::min(effect.terms.size(), Outline::max_terms));
    out.count(terms.size());
    out.raw(std::as_bytes(terms));
    out(effect.source.dimensions);
    out.count(effect.parameters.size());
    for (const Parameter& parameter : effect.parameters) {
        out(parameter.name);
        out.count(parameter.size);
    }
    out(effect.parameter_values);
    out.count(effect.emitters.size());
    for (const EmitterProgram& emitter : effect.emitters) write_emitter(out, emitter);
    out.set_count(size_at, out.size() - size_at - sizeof(std::uint32_t));
}

SavedEffect read_saved_effect(ByteReader& in, bool has_label) {
    SavedEffect effect;
    in(effect.fingerprint);
    if (in.version() > 1) {
        effect.outline = in.raw(in.count(1));
    } else if (has_label) {
        effect.label = in.raw(in.count(1));
    }
    return effect;
}

Outline read_outline(const SavedEffect& effect, ByteReader& in) {
    ByteReader own(effect.outline);
    Outline outline;
    own(outline.name);
    own(outline.terms);
    own(outline.dimensions);
    outline.parameters.resize(own.count(2 * sizeof(std::uint32_t)));
    for (Parameter& parameter : outline.parameters) {
        std::uint32_t size = 0;
        own(parameter.name);
        own(size);
        parameter.size = size;
    }
    own(outline.parameter_values);
    const std::size_t emitters = own.count(6 * sizeof(std::uint32_t));
    const bool is_sound =
        emitters <= limits::emitters && outline.parameters.size() <= limits::parameters &&
        outline.parameter_values.size() == outline.parameters.size() * parameter_size;
    outline.emitters.resize(is_sound ? emitters : 0);
    for (Outline::EmitterOutline& emitter : outline.emitters) read_emitter(own, emitter);
    if (in.require(is_sound && !own.fault() && own.left() == 0, "an effect's outline is not whole"))
        return outline;
    return {};
}

} // namespace motes::detail
