#include "effect/suggest.hpp"
#include "snapshot/migration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

namespace motes::detail {
namespace {

using Shared = std::shared_ptr<const EffectProgram>;

/// How likely an effect is to be an edit of the outline's. 0 if it cannot be: if it is of another
/// file, or else has neither an emitter of the same name nor half of the same terms.
std::size_t likeness(const Outline& old, const EffectProgram& effect) {
    const bool has_its_name = !old.name.empty() && old.name == effect.file_name;
    if (!has_its_name && !old.name.empty() && !effect.file_name.empty()) return 0;
    std::size_t emitters = 0;
    bool any_is_named = false;
    for (const Outline::EmitterOutline& emitter : old.emitters) {
        if (std::ranges::count(effect.emitters, emitter.name, &EmitterProgram::name) == 0) continue;
        ++emitters;
        any_is_named =
            any_is_named || emitter.name.find_first_not_of("0123456789") != std::string::npos;
    }
    const auto terms =
        static_cast<std::size_t>(std::ranges::count_if(old.terms, [&](std::uint32_t term) {
            return std::ranges::binary_search(effect.terms, term);
        }));
    if (!has_its_name && !any_is_named && (emitters == 0 || 2 * terms < old.terms.size())) return 0;
    return (has_its_name ? 1U << 24U : 0) + (emitters << 12U) + terms;
}

std::string describe(const Outline& outline) {
    if (!outline.name.empty()) return quote(outline.name);
    return "the one whose first emitter is " +
           quote(outline.emitters.empty() ? "" : outline.emitters[0].name);
}

/// The candidates that no saved effect has been found to be, by name.
using Unclaimed = std::multimap<std::string_view, const Shared*>;

Migration find_edit(const SavedEffect& saved, const Unclaimed& unclaimed, ByteReader& in) {
    if (saved.outline.empty()) {
        const std::string_view label(reinterpret_cast<const char*>(saved.label.data()),
                                     saved.label.size());
        in.fail(
            {fmt::format("the snapshot needs an effect that was not given, or has changed: the "
                         "one whose first emitter is {}. A snapshot of version 1 needs the very "
                         "effects that it was saved with",
                         quote(label))});
        return {};
    }
    Outline outline = read_outline(saved, in);
    auto [first, end] = unclaimed.equal_range(outline.name);
    if (outline.name.empty()) end = unclaimed.end();
    if (first == end) std::tie(first, end) = unclaimed.equal_range("");
    const Shared* best = nullptr;
    std::size_t most = 0;
    std::size_t ties = 0;
    for (; first != end; ++first) {
        const std::size_t score = likeness(outline, **first->second);
        ties = score > most ? 0 : ties + (score == most ? 1 : 0);
        if (score > most) std::tie(best, most) = std::pair(first->second, score);
    }
    if (best != nullptr && ties == 0) return Migration(*best, std::move(outline));
    in.fail(
        {best == nullptr
             ? "the snapshot needs an effect that was not given: " + describe(outline)
             : fmt::format("an effect of the snapshot has changed, and {} of those given could be "
                           "its edit: {}. Give them different file names, or emitter names",
                           ties + 1, describe(outline))});
    return {};
}

} // namespace

// Effects with the same text may have different files. They are taken in turn.
std::vector<Migration> find_effects(std::span<const SavedEffect> saved,
                                    std::span<const Shared> candidates, ByteReader& in) {
    struct Alike {
        std::vector<const Shared*> effects;
        std::size_t taken = 0;
    };
    std::unordered_map<std::uint64_t, Alike> by_content;
    std::unordered_set<std::uint64_t> seen;
    std::vector<const Shared*> distinct;
    for (const Shared& effect : candidates) {
        if (!seen.insert(effect->identity).second) continue;
        by_content[effect->fingerprint].effects.push_back(distinct.emplace_back(&effect));
    }

    std::vector<Migration> found(saved.size());
    for (std::size_t i = 0; i < saved.size(); ++i) {
        const auto alike = by_content.find(saved[i].fingerprint);
        if (alike == by_content.end()) continue;
        auto& [effects, taken] = alike->second;
        found[i] = Migration(*effects[taken++ % effects.size()]);
    }
    if (std::ranges::all_of(found, [](const Migration& it) { return it.effect() != nullptr; }))
        return found;

    Unclaimed unclaimed;
    for (const Shared* effect : distinct) {
        // One that has the saved one's name is its edit, even if the snapshot has that too.
        if (by_content[(*effect)->fingerprint].taken == 0 || !(*effect)->file_name.empty())
            unclaimed.emplace((*effect)->file_name, effect);
    }
    for (std::size_t i = 0; i < saved.size() && !in.fault(); ++i) {
        if (!found[i].effect()) found[i] = find_edit(saved[i], unclaimed, in);
    }
    return found;
}

} // namespace motes::detail
