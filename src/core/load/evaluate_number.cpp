#include "core/effect/suggest.hpp"
#include "core/program/trace_value.hpp"

#include <motes/effect_fields.hpp>

#include <cmath>

namespace motes {
namespace {

/// A place with no particle and no time.
class ArithmeticScope : public detail::Scope {
public:
    using Scope::Scope;

    std::optional<detail::Parts> variable(std::string_view /*name*/) override { return {}; }

    [[nodiscard]] std::optional<std::string> why_unknown(std::string_view name) const override {
        return detail::quote(name) + " is not a number";
    }

    detail::Real curve_time() override { return 0.0F; }

    detail::Real key() override {
        tracer().fail({}, "a random draw is not a constant");
        return 0.0F;
    }
};

} // namespace

Result<float> evaluate_number(std::string_view expression) {
    std::size_t operations = 0;
    detail::Tracer tracer(false, &operations);
    ArithmeticScope scope(tracer);
    const detail::Parts result = detail::trace_expression(expression, {}, scope);
    if (tracer.fault()) return Error{tracer.fault()->message};
    if (result.size != 1 || !result.at[0].is_constant() || !std::isfinite(result.at[0].constant()))
        return Error{"the result is not one finite number"};
    return result.at[0].constant();
}

} // namespace motes
