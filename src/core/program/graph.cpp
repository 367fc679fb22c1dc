#include "core/program/graph.hpp"

#include "core/program/kernels.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace motes::detail {
namespace {

constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
constexpr std::uint64_t call_bit = std::uint64_t{1} << 63U; ///< No leaf's key has it.

/// Folding runs the kernel that a step would, so it cannot change a result.
void fold(Op op, std::span<const Real> inputs, std::span<Real> outputs) {
    std::array<float, max_op_inputs + max_op_outputs> values{};
    static constexpr auto operands = [] {
        std::array<Operand, max_op_inputs + max_op_outputs> all{};
        for (std::uint32_t i = 0; i < all.size(); ++i) all[i] = {Bank::uniform, i};
        return all;
    }();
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
    found.inputs.reserve(call.inputs.size());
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

Graph::Entry& Graph::find(std::uint64_t key, auto fits) {
    const std::size_t mask = table_.size() - 1;
    for (auto at = static_cast<std::size_t>(key * golden_ratio >> 40U);; ++at) {
        Entry& entry = table_[at & mask];
        if (entry.key == 0 || (entry.key == key && fits(entry.node))) return entry;
    }
}

/// For one more entry, and the nodes that the table has room for.
void Graph::make_room() {
    constexpr std::size_t min_size = 512;
    if (2 * nodes_.size() < table_.size()) return;
    const std::size_t size = std::max(4 * table_.size(), min_size);
    nodes_.reserve(size / 2);
    calls_.reserve(size / 4);
    constants_.reserve(size / 8);
    for (const Entry& entry : std::exchange(table_, std::vector<Entry>(size))) {
        if (entry.key != 0) find(entry.key, [](std::uint32_t) { return false; }) = entry;
    }
}

std::span<const std::uint32_t> Graph::store(std::span<const std::uint32_t> inputs) {
    constexpr std::size_t page_size = 1024;
    if (input_pages_.empty() || input_pages_.back().size() + inputs.size() > page_size)
        input_pages_.emplace_back().reserve(page_size);
    std::vector<std::uint32_t>& page = input_pages_.back();
    return {page.insert(page.end(), inputs.begin(), inputs.end()), page.end()};
}

std::uint32_t Graph::call(Op op, std::span<const Real> inputs, bool force_varying) {
    std::array<std::uint32_t, max_inputs> room; // NOLINT(*-member-init)
    const std::span nodes = std::span(room).first(inputs.size());
    auto key = static_cast<std::uint64_t>(op) + 1;
    bool varying = force_varying;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        nodes[i] = node_of(inputs[i]);
        key = key * golden_ratio + nodes[i];
        varying = varying || varies(nodes_[nodes[i]].place.bank);
    }
    key |= call_bit;
    make_room();
    Entry& entry = find(key, [&](std::uint32_t node) {
        const Call& known = calls_[nodes_[node].call];
        return known.op == op && std::ranges::equal(known.inputs, nodes);
    });
    if (entry.key != 0) return entry.node;

    const auto first = static_cast<std::uint32_t>(nodes_.size());
    entry = {key, first};
    const Node output{{varying ? Bank::temporary : Bank::uniform},
                      static_cast<std::uint32_t>(calls_.size())};
    for (std::size_t i = 0; i < signature_of(op).outputs; ++i) nodes_.push_back(output);
    calls_.push_back({op, store(nodes), first});
    return first;
}

/// A constant is known by its bits, and anything else by its index.
std::uint32_t Graph::leaf(Bank bank, std::uint32_t identity) {
    const std::uint64_t key = (static_cast<std::uint64_t>(bank) + 1) << 32U | identity;
    make_room();
    Entry& entry = find(key, [](std::uint32_t) { return true; });
    if (entry.key != 0) return entry.node;

    const auto node = static_cast<std::uint32_t>(nodes_.size());
    entry = {key, node};
    const bool is_constant = bank == Bank::constant;
    nodes_.push_back(
        {{bank, is_constant ? static_cast<std::uint32_t>(constants_.size()) : identity}});
    if (is_constant) constants_.push_back(std::bit_cast<float>(identity));
    return node;
}

} // namespace motes::detail
