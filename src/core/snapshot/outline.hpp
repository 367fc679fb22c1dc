#pragma once

#include "core/compile/effect_program.hpp"
#include "core/snapshot/bytes.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace motes::detail {

/// What a snapshot keeps of an effect: enough to carry its instances over to an edit of it.
struct Outline {
    struct OwnAttribute {
        std::string name{};
        std::uint32_t slot = 0;
        std::uint32_t size = 1;
    };

    /// A slot with no column, whose value is not 0.
    struct Constant {
        std::uint32_t slot = 0;
        float value = 0;
    };

    struct EmitterOutline {
        std::string name{};
        bool local = false;
        std::uint64_t timing = 0; ///< `EmissionProgram::fingerprint`.
        std::uint32_t slots = 0;  ///< How many there are.
        std::vector<OwnAttribute> attributes{};
        std::array<std::vector<Constant>, 2> constants{}; ///< Of the lean layout, and of the open.
    };

    static constexpr std::size_t max_terms = 32;

    std::string name{};
    std::vector<std::uint32_t> terms{}; ///< The lowest of `EffectProgram::terms`, as a fair sample.
    std::uint32_t dimensions = 3;
    std::vector<Parameter> parameters{};
    std::vector<float> parameter_values{};
    std::vector<EmitterOutline> emitters{};
};

/// An effect as a snapshot names it. Its outline is read only if the effect has changed.
struct SavedEffect {
    std::uint64_t fingerprint = 0;
    std::span<const std::byte> outline{}; ///< Empty in version 1.
    std::span<const std::byte> label{};   ///< In version 1, its first emitter's name, if any.
};

void write_saved_effect(ByteWriter& out, const EffectProgram& effect);

/// `has_label` is for the effects of a world.
[[nodiscard]] SavedEffect read_saved_effect(ByteReader& in, bool has_label);

/// A fault goes to `in`.
[[nodiscard]] Outline read_outline(const SavedEffect& effect, ByteReader& in);

} // namespace motes::detail
