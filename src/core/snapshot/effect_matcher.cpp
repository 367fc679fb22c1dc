#include "core/snapshot/effect_matcher.hpp"

#include "core/effect/suggest.hpp"
#include "core/snapshot/released_presets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_set>

namespace motes::detail {
namespace {

/// A given effect that may be the edit of a saved one.
struct PossibleEdit {
    const std::shared_ptr<const EffectProgram>* effect = nullptr;
    bool is_saved = false; ///< The snapshot also has it as it is.
};

using EditsByName = std::multimap<std::string_view, PossibleEdit>;

/// How like an outline an effect is. Greater is likelier.
struct Similarity {
    bool has_its_name = false;
    bool is_new = false;
    std::size_t emitters = 0; ///< That have the same names.
    std::size_t terms = 0;    ///< That are the same, in hundredths of those of either.

    auto operator<=>(const Similarity&) const = default;
};

// The outline has only its lowest terms, so the effect's are counted as far as those go.
std::size_t shared_terms(const Outline& old, const EffectProgram& effect) {
    const auto shared =
        static_cast<std::size_t>(std::ranges::count_if(old.terms, [&](std::uint32_t term) {
            return std::ranges::binary_search(effect.terms, term);
        }));
    if (shared == 0) return 0;
    const auto end = old.terms.size() < Outline::max_terms
                         ? effect.terms.end()
                         : std::ranges::upper_bound(effect.terms, std::ranges::max(old.terms));
    const auto own = static_cast<std::size_t>(end - effect.terms.begin());
    return 100 * shared / std::max(old.terms.size() + own - shared, shared);
}

/// Nothing if the effect cannot be an edit of the outline's.
std::optional<Similarity> similarity(const Outline& old, const PossibleEdit& possible) {
    const EffectProgram& effect = **possible.effect;
    Similarity it{!old.name.empty() && old.name == effect.file_name, !possible.is_saved};
    const bool is_other_file = !old.name.empty() && !effect.file_name.empty();
    if (!it.has_its_name && (is_other_file || possible.is_saved)) return std::nullopt;
    bool any_is_named = false;
    for (const Outline::EmitterOutline& emitter : old.emitters) {
        if (std::ranges::count(effect.emitters, emitter.name, &EmitterProgram::name) == 0) continue;
        ++it.emitters;
        any_is_named =
            any_is_named || emitter.name.find_first_not_of("0123456789") != std::string::npos;
    }
    it.terms = shared_terms(old, effect);
    // Two different effects of one kind, such as two fires, have up to half of their terms in
    // common.
    const std::size_t fewer = std::min(old.emitters.size(), effect.emitters.size());
    const bool keeps_emitters = it.emitters == fewer;
    // An effect has the terms of those inside it, but not their emitters' names.
    const bool has_other_emitters =
        2 * it.emitters < fewer && old.emitters.size() != effect.emitters.size();
    const bool is_alike = (it.terms >= 55 && !has_other_emitters) ||
                          (keeps_emitters && it.terms >= (any_is_named ? 30U : 40U));
    return it.has_its_name || is_alike ? std::optional(it) : std::nullopt;
}

std::string describe(const Outline& outline) {
    if (!outline.name.empty()) return quote(outline.name);
    return "the one whose first emitter is " +
           quote(outline.emitters.empty() ? "" : outline.emitters[0].name);
}

Error missing_in_version_1(const SavedEffect& saved) {
    const std::string_view label(reinterpret_cast<const char*>(saved.label.data()),
                                 saved.label.size());
    return {fmt::format("the snapshot needs an effect that was not given, or has changed: the one "
                        "whose first emitter is {}. A snapshot of version 1 needs the very effects "
                        "that it was saved with",
                        quote(label))};
}

Result<const PossibleEdit*> find_edit(const Outline& outline, const EditsByName& edits) {
    auto [first, end] = edits.equal_range(outline.name);
    if (outline.name.empty()) end = edits.end();
    if (first == end) std::tie(first, end) = edits.equal_range("");
    const PossibleEdit* best = nullptr;
    std::optional<Similarity> most;
    bool is_tied = false;
    for (; first != end; ++first) {
        const PossibleEdit& possible = first->second;
        const std::optional<Similarity> score = similarity(outline, possible);
        if (score > most) {
            std::tie(best, most, is_tied) = std::tuple(&possible, score, false);
        } else if (best != nullptr && score == most) {
            is_tied = is_tied || (*possible.effect)->identity != (*best->effect)->identity;
        }
    }
    if (best == nullptr)
        return Error{"the snapshot needs an effect that was not given: " + describe(outline)};
    if (!is_tied) return best;
    return Error{fmt::format("an effect of the snapshot has changed, and several of those given "
                             "could be its edit: {}. Give them different file names",
                             describe(outline))};
}

} // namespace

// Effects with the same text may have different files. They are taken in turn.
std::span<const Migration> EffectMatcher::match(std::span<const SavedEffect> saved,
                                                ByteReader& in) {
    sort_by_content();
    found_.assign(saved.size(), Migration());
    bool are_all_found = true;
    for (std::size_t i = 0; i < saved.size(); ++i) {
        const std::span<Candidate> alike = with_fingerprint(saved[i].fingerprint);
        if (!alike.empty())
            found_[i] = Migration(given_[alike[alike[0].taken++ % alike.size()].given]);
        are_all_found = are_all_found && !alike.empty();
    }
    if (!are_all_found && in.version() == 1) match_released_presets(saved, in);
    if (!are_all_found && !in.fault()) match_edits(saved, in);
    return found_;
}

void EffectMatcher::sort_by_content() {
    by_content_.clear();
    for (std::size_t i = 0; i < given_.size(); ++i)
        by_content_.push_back({given_[i]->fingerprint, given_[i]->identity, i});
    std::ranges::sort(by_content_, {},
                      [](const Candidate& it) { return std::pair(it.identity, it.given); });
    by_content_.erase(std::ranges::unique(by_content_, {}, &Candidate::identity).begin(),
                      by_content_.end());
    std::ranges::sort(by_content_, {},
                      [](const Candidate& it) { return std::pair(it.fingerprint, it.given); });
}

std::span<EffectMatcher::Candidate> EffectMatcher::with_fingerprint(std::uint64_t fingerprint) {
    const auto [first, end] =
        std::ranges::equal_range(by_content_, fingerprint, {}, &Candidate::fingerprint);
    return {first, end};
}

void EffectMatcher::match_released_presets(std::span<const SavedEffect> saved, ByteReader& in) {
    std::map<const ReleasedPreset*, Migration> known; // Version 1 may list an effect many times.
    for (std::size_t i = 0; i < saved.size(); ++i) {
        const ReleasedPreset* preset = find_released_preset(saved[i].fingerprint);
        if (found_[i].effect() || preset == nullptr) continue;
        if (!known.contains(preset)) {
            const Result<Migration> migration = successor_of(*preset);
            if (!migration) return in.fail(migration.error());
            known.emplace(preset, *migration);
        }
        found_[i] = known.at(preset);
    }
}

// That is the preset as it is now, or else an effect that has its name.
Result<Migration> EffectMatcher::successor_of(const ReleasedPreset& preset) {
    const Result<Outline> outline = preset.outline();
    if (!outline) return outline.error();
    const Result<std::uint64_t> fingerprint = preset.present_fingerprint();
    if (!fingerprint) return fingerprint.error();
    if (const std::span<Candidate> same = with_fingerprint(*fingerprint); !same.empty())
        return Migration(given_[same[0].given], *outline);
    EditsByName edits;
    for (const auto& effect : given_) {
        if (effect->file_name == preset.name) edits.emplace(preset.name, PossibleEdit{&effect});
    }
    const Result<const PossibleEdit*> edit = find_edit(*outline, edits);
    if (!edit) return edit.error();
    return Migration(*(*edit)->effect, *outline);
}

void EffectMatcher::match_edits(std::span<const SavedEffect> saved, ByteReader& in) {
    EditsByName edits;
    for (const auto& effect : given_) {
        const bool is_saved = with_fingerprint(effect->fingerprint)[0].taken != 0;
        if (!is_saved || !effect->file_name.empty())
            edits.emplace(effect->file_name, PossibleEdit{&effect, is_saved});
    }
    // With only its similarity to go by, an effect is the edit of one at most.
    std::unordered_set<std::uint64_t> guessed;
    for (std::size_t i = 0; i < saved.size(); ++i) {
        if (found_[i].effect()) continue;
        if (saved[i].outline.empty()) return in.fail(missing_in_version_1(saved[i]));
        Outline outline = read_outline(saved[i], in);
        if (in.fault()) return;
        const Result<const PossibleEdit*> edit = find_edit(outline, edits);
        if (!edit) return in.fail(edit.error());
        const std::shared_ptr<const EffectProgram>& effect = *(*edit)->effect;
        const bool is_guess = outline.name.empty() || effect->file_name.empty();
        if (is_guess && !guessed.insert(effect->identity).second) {
            return in.fail({fmt::format("one of the given effects could be the edit of two in the "
                                        "snapshot, of which one is {}. Give them file names",
                                        describe(outline))});
        }
        found_[i] = Migration(effect, std::move(outline));
    }
}

} // namespace motes::detail
