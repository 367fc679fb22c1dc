#include "core/program/fuse.hpp"

#include <algorithm>
#include <utility>

namespace motes::detail {
namespace {

/// For each op, a bit for each of the `fusions` of which it is the outer one.
constexpr auto fusions_by_outer = [] {
    std::array<std::uint32_t, static_cast<std::size_t>(Op::look_up) + 1> bits{};
    for (std::size_t i = 0; i < fusions.size(); ++i)
        bits[static_cast<std::size_t>(fusions[i].outer)] |= 1U << i;
    return bits;
}();

/// Whether its first two inputs may change places.
constexpr bool is_commutative(Op op) {
    return op == Op::add || op == Op::multiply || op == Op::multiply_add;
}

} // namespace

FusedCalls::FusedCalls(const Graph& graph, std::span<const std::uint32_t> roots)
    : uses_(graph.nodes().size()), inner_(graph.nodes().size(), none) {
    for (const std::uint32_t root : roots) ++uses_[root];
    calls_.reserve(graph.calls().size());
    for (std::size_t i = graph.calls().size(); i-- > 0;) {
        const Graph::Call& call = graph.calls()[i];
        const auto uses =
            std::span(uses_).subspan(call.first_output, signature_of(call.op).outputs);
        if (std::ranges::max(uses) == 0) continue;
        for (const std::uint32_t input : call.inputs) ++uses_[input];
        calls_.push_back(call);
    }
    std::ranges::reverse(calls_);

    // Each fusion takes one call away.
    inputs_.reserve(calls_.size() * signature(Op::ramp_mix_colors).inputs);
    for (std::uint32_t i = 0; i < calls_.size(); ++i) {
        Graph::Call& call = calls_[i];
        if (!varies(graph.nodes()[call.first_output].place.bank)) continue;
        // What is read before a column changes in place would have to be copied, to be read after.
        if (signature_of(call.op).is_in_place) first_movable_ = i;
        while (fuse(call)) {
        }
        if (uses_[call.first_output] == 1) inner_[call.first_output] = i;
    }
    std::erase_if(calls_, [](const Graph::Call& call) { return call.inputs.empty(); });
}

bool FusedCalls::fuse(Graph::Call& outer) {
    for (std::uint32_t rest = fusions_by_outer[static_cast<std::size_t>(outer.op)]; rest != 0;
         rest &= rest - 1) {
        const Fusion& fusion = fusions[std::countr_zero(rest)];
        const std::size_t last = fusion.input == 0 && is_commutative(outer.op) ? 1 : fusion.input;
        for (std::size_t input = fusion.input; input <= last; ++input) {
            const std::uint32_t inner = inner_[outer.inputs[input]];
            if (inner == none || inner < first_movable_ || calls_[inner].op != fusion.inner)
                continue;
            join(outer, input, fusion);
            return true;
        }
    }
    return false;
}

/// It leaves the inner call with no inputs.
void FusedCalls::join(Graph::Call& outer, std::size_t input, const Fusion& fusion) {
    const std::size_t first = inputs_.size();
    for (const std::uint32_t node : std::exchange(calls_[inner_[outer.inputs[input]]].inputs, {}))
        inputs_.push_back(node);
    for (std::size_t i = 0; i < outer.inputs.size(); ++i) {
        if (i != input) inputs_.push_back(outer.inputs[i]);
    }
    outer = {fusion.fused, std::span(inputs_).subspan(first), outer.first_output};
}

} // namespace motes::detail
