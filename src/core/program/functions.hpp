#pragma once

#include "core/effect/field.hpp"
#include "core/program/scope.hpp"

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace motes::detail {

/// A call of a function, or a use of an operator, in an expression.
struct Call {
    std::span<const Parts> arguments{};
    bool flat = false;            ///< In a 2D effect, a vector of 2 passes for one of 3.
    std::function<Real()> draw{}; ///< Gives the next random draw.
    std::string error{};          ///< Set if the arguments do not fit.
};

struct Function {
    Term term{}; ///< Its usage starts with its name.
    std::size_t min_arguments = 1;
    std::size_t max_arguments = 1;
    Parts (*body)(Call& call) = nullptr;

    [[nodiscard]] std::string_view name() const {
        return term.usage.substr(0, term.usage.find('('));
    }
};

/// All that an expression can call.
[[nodiscard]] std::span<const Function> functions();

/// Applies `each` to the arguments part by part, with a number standing for every part.
Parts partwise(Call& call, const std::function<Real(std::span<const Real>)>& each);

/// GLSL's `mod`: the result has the sign of `divisor`.
Real modulo(Real x, Real divisor);

} // namespace motes::detail
