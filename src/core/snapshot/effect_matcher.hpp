#pragma once

#include "core/memory/array.hpp"
#include "core/snapshot/migration.hpp"

#include <cstdint>
#include <memory>
#include <span>

namespace motes::detail {

struct ReleasedPreset;

/// Finds a snapshot's effects among those that it is given: by their content, or else as the one
/// that is an edit. It keeps its memory, and takes no more unless an effect has been edited.
class EffectMatcher {
public:
    /// Of equal effects, the first is preferred.
    void add(std::shared_ptr<const EffectProgram> effect) { given_.push_back(std::move(effect)); }

    /// One for each saved effect, valid until `clear`. A fault goes to `in`.
    [[nodiscard]] std::span<const Migration> match(std::span<const SavedEffect> saved,
                                                   ByteReader& in);

    /// Lets go of the effects.
    void clear() {
        given_.clear();
        found_.clear();
    }

private:
    struct Candidate {
        std::uint64_t fingerprint = 0;
        std::uint64_t identity = 0;
        std::size_t given = 0;
        std::size_t taken = 0; ///< In the first of a fingerprint: the saved effects that have it.
    };

    void sort_by_content();
    [[nodiscard]] std::span<Candidate> with_fingerprint(std::uint64_t fingerprint);
    void match_released_presets(std::span<const SavedEffect> saved, ByteReader& in);
    [[nodiscard]] Result<Migration> successor_of(const ReleasedPreset& preset);
    void match_edits(std::span<const SavedEffect> saved, ByteReader& in);

    Array<std::shared_ptr<const EffectProgram>> given_;
    Array<Candidate> by_content_; ///< One of each identity.
    Array<Migration> found_;
};

} // namespace motes::detail
