#include "snapshot/saved_roster.hpp"

#include "effect/suggest.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail {
namespace {

using Shared = std::shared_ptr<const EffectProgram>;

constexpr std::uint32_t no_effect = ~std::uint32_t{0};

/// Each once, in the roster's order.
std::vector<Shared> effects_playing(const Roster& roster) {
    std::vector<Shared> effects;
    for (const InstanceState* instance : roster.all()) {
        if (!instance->effect || (!effects.empty() && effects.back() == instance->effect)) continue;
        if (std::ranges::count(effects, instance->effect) == 0) effects.push_back(instance->effect);
    }
    return effects;
}

/// Equal effects that were compiled apart stay apart if they can, as their instances are grouped.
std::vector<Shared> find_effects(ByteReader& in, const std::vector<Shared>& candidates,
                                 Fingerprints& fingerprints) {
    std::vector<Shared> effects(in.count(sizeof(std::uint64_t)));
    for (Shared& effect : effects) {
        std::uint64_t fingerprint = 0;
        std::vector<char> name;
        in(fingerprint);
        in(name);
        for (const Shared& candidate : candidates) {
            if (fingerprints.of(candidate) != fingerprint) continue;
            const bool is_taken = std::ranges::count(effects, candidate) != 0;
            if (!effect || !is_taken) effect = candidate;
            if (!is_taken) break;
        }
        if (effect) continue;
        in.fail({fmt::format("the snapshot needs an effect that was not given, or has changed: "
                             "the one whose first emitter is {}",
                             quote({name.data(), name.size()}))});
        break;
    }
    return effects;
}

/// Whether no place is out of range, or in the lists twice, or free with no handle left to give.
bool is_sound(const Roster::Seating& seating) {
    std::vector<bool> listed(seating.generations.size());
    for (const auto* list : {&seating.order, &seating.free}) {
        for (const std::uint32_t place : *list) {
            if (place >= listed.size() || listed[place]) return false;
            listed[place] = true;
            if (seating.generations[place] == (list == &seating.free ? ~0U : 0U)) return false;
        }
    }
    return true;
}

} // namespace

void write_roster(ByteWriter& out, const Roster& roster, Fingerprints& fingerprints) {
    const std::vector<Shared> effects = effects_playing(roster);
    out.count(effects.size());
    for (const Shared& effect : effects) {
        const std::string name = effect->emitters.empty() ? "" : effect->emitters.front().name;
        out(fingerprints.of(effect));
        out(std::vector(name.begin(), name.end()));
    }
    const Roster::Seating seating = roster.seating();
    out(seating.generations, seating.order, seating.free);
    for (const InstanceState* instance : roster.all()) {
        out.count(instance->effect ? std::ranges::find(effects, instance->effect) - effects.begin()
                                   : no_effect);
    }
}

SavedRoster::SavedRoster(ByteReader& in, std::span<const CompiledEffect> offered,
                         const Roster& present, Fingerprints& fingerprints) {
    std::vector<Shared> candidates = effects_playing(present);
    for (const CompiledEffect& effect : offered) {
        if (EffectProgram::of(effect)) candidates.push_back(EffectProgram::of(effect));
    }
    effects_ = find_effects(in, candidates, fingerprints);

    in(seating_.generations, seating_.order, seating_.free);
    if (!in.require(is_sound(seating_), "the lists of instances do not match")) return;
    std::vector<std::uint32_t> chosen(seating_.order.size(), no_effect);
    for (std::uint32_t& index : chosen) in(index);
    instances_.expect(chosen.size());
    places_.reserve(chosen.size());
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        if (chosen[i] == no_effect) continue;
        if (!in.require(chosen[i] < effects_.size(), "an instance's effect is not listed")) return;
        instances_.read(in, effects_[chosen[i]]);
        places_.push_back(seating_.order[i]);
    }
}

bool SavedRoster::reserve(Roster& replaced) {
    replaced.reserve(seating_.generations.size());
    for (std::size_t i = 0; i < places_.size(); ++i) {
        if (!instances_.reserve(i, replaced.at(places_[i]))) return false;
    }
    return true;
}

void SavedRoster::put(Roster& replaced) && {
    replaced.reseat(seating_, [&] {
        for (std::size_t i = 0; i < places_.size(); ++i)
            instances_.put(i, *replaced.at(places_[i]));
    });
}

} // namespace motes::detail
