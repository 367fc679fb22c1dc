#pragma once

#include "support/dice.hpp"

#include <motes/compiled_effect.hpp>

#include <array>
#include <string>
#include <string_view>

namespace motes::test {

/// What random effects call their emitters and callbacks, and their parameters.
inline constexpr std::array<std::string_view, 3> random_names{"a", "b", "c"};
inline constexpr std::array<std::string_view, 3> random_parameters{"p", "q", "r"};

struct RandomEffect {
    std::string text;
    CompiledEffect compiled;
};

/// A valid effect. It is made from `effect_fields` and `expression_terms`, so a new field, module
/// or function turns up by itself.
RandomEffect random_effect(Dice& dice);

/// `read_effect`, with the image that such an effect may emit from.
Result<CompiledEffect> read_random_effect(std::string_view text);

} // namespace motes::test
