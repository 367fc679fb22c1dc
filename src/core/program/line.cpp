#include "core/program/line.hpp"

#include "core/program/real.hpp"

namespace motes::detail {
namespace {

std::optional<Line> product(const std::optional<Line>& line, Real factor) {
    if (!line || factor.varies()) return std::nullopt;
    return Line{line->base * factor, line->slope * factor};
}

std::optional<Line> mixed(Real a, Real b, const std::optional<Line>& weight) {
    const std::optional<Line> rise = a.varies() ? std::nullopt : product(weight, b - a);
    return rise ? std::optional(Line{a + rise->base, rise->slope}) : std::nullopt;
}

std::optional<Line> search(Real value, Real t, int depth) {
    if (!value.varies()) return Line{value, 0.0F};
    if (value.same_as(t)) return Line{0.0F, 1.0F};
    const std::optional<Real::Source> source = value.source();
    if (!source || depth == 0) return std::nullopt;
    const std::vector<Real>& in = source->inputs;
    const auto inner = [&](std::size_t i) { return search(in[i], t, depth - 1); };
    switch (source->op) {
    case Op::multiply: return in[0].varies() ? product(inner(0), in[1]) : product(inner(1), in[0]);
    case Op::mix: return mixed(in[0], in[1], inner(2));
    case Op::mix_colors: return mixed(in[source->output], in[source->output + 4], inner(8));
    default: return std::nullopt;
    }
}

} // namespace

std::optional<Line> as_line(Real value, Real t) {
    constexpr int deepest = 6;
    return search(value, t, deepest);
}

} // namespace motes::detail
