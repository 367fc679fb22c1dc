#include "core/program/graph.hpp"

#include "core/program/kernels.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace motes::detail {
namespace {

/// Folding runs the kernel that a step would, so it cannot change a result.
void fold(Op op, std::span<const Real> inputs, std::span<Real> outputs) {
    std::array<float, max_op_inputs + max_op_outputs> values{};
    std::array<Operand, max_op_inputs + max_op_outputs> operands{};
    for (std::uint32_t i = 0; i < operands.size(); ++i) operands[i] = {Bank::uniform, i};
    std::ranges::transform(inputs, values.begin(), &Real::constant);
    Scalars scalars;
    scalars.bind(Bank::uniform, values.data());
    run_once(op, operands.data(), scalars);
    std::copy_n(values.begin() + inputs.size(), outputs.size(), outputs.begin());
}

} // namespace

bool Real::varies() const {
    return !is_constant() && detail::varies(graph()->nodes()[word()].place.bank);
}

std::optional<Real::Source> Real::source() const {
    if (is_constant() || graph()->nodes()[word()].call == Graph::no_call) return std::nullopt;
    const Graph::Call& call = graph()->calls()[graph()->nodes()[word()].call];
    Source found{call.op, word() - call.first_output, {}};
    for (const std::uint32_t input : call.inputs) {
        const Operand place = graph()->nodes()[input].place;
        found.inputs.push_back(place.bank == Bank::constant
                                   ? Real(graph()->constants()[place.index])
                                   : Real(graph(), input));
    }
    return found;
}

bool Real::same_as(const Real& other) const {
    return graph() == other.graph() && word() == other.word();
}

void Graph::apply(Op op, std::span<const Real> inputs, std::span<Real> outputs) {
    const auto traced = std::ranges::find_if_not(inputs, &Real::is_constant);
    if (traced == inputs.end()) return fold(op, inputs, outputs);
    std::uint32_t node = traced->graph()->call(op, inputs, false);
    for (Real& output : outputs) output = {traced->graph(), node++};
}

void Graph::record(Op op, std::span<const Real> inputs, std::span<Real> outputs) {
    std::uint32_t node = call(op, inputs, true);
    for (Real& output : outputs) output = {this, node++};
}

std::uint32_t Graph::node_of(const Real& value) {
    if (!value.is_constant()) return value.word();
    return leaf(Bank::constant, value.word());
}

std::uint32_t Graph::call(Op op, std::span<const Real> inputs, bool force_varying) {
    std::vector<std::uint32_t> nodes;
    nodes.reserve(inputs.size());
    for (const Real& input : inputs) nodes.push_back(node_of(input));
    const auto first = static_cast<std::uint32_t>(nodes_.size());
    const auto [known, is_new] = known_calls_.try_emplace({op, std::move(nodes)}, first);
    if (!is_new) return known->second;

    const bool varying = force_varying || std::ranges::any_of(inputs, &Real::varies);
    const Node output{{varying ? Bank::temporary : Bank::uniform},
                      static_cast<std::uint32_t>(calls_.size())};
    nodes_.insert(nodes_.end(), signature(op).outputs, output);
    calls_.push_back({op, known->first.second, first});
    return first;
}

/// A constant is known by its bits, and anything else by its index.
std::uint32_t Graph::leaf(Bank bank, std::uint32_t identity) {
    const auto [known, is_new] =
        leaves_.try_emplace({bank, identity}, static_cast<std::uint32_t>(nodes_.size()));
    if (is_new && bank == Bank::constant) {
        nodes_.push_back({{bank, static_cast<std::uint32_t>(constants_.size())}});
        constants_.push_back(std::bit_cast<float>(identity));
    } else if (is_new) {
        nodes_.push_back({{bank, identity}});
    }
    return known->second;
}

} // namespace motes::detail
