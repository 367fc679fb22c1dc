#include "core/program/lower.hpp"

#include <algorithm>
#include <map>
#include <optional>

namespace motes::detail {
namespace {

class Lowering {
public:
    Lowering(Graph& graph, std::span<const Write> writes, std::span<const Real> results)
        : graph_(graph) {
        for (const Write& write : writes) {
            const std::uint32_t node = graph.node_of(write.value);
            if (graph.nodes()[node].place == write.place && is_leaf(node)) continue;
            writes_.push_back({write.place, survivor(write.value, writes)});
        }
        for (const Real& result : results) results_.push_back(survivor(result, writes));
    }

    Program run() && {
        find_last_uses();
        for (const Graph::Node& node : graph_.nodes()) places_.push_back(node.place);
        for (std::uint32_t call = 0; call < graph_.calls().size(); ++call) {
            if (is_needed(call)) emit(call);
        }
        for (const auto& [place, node] : writes_) {
            if (places_[node] != place) emit_copy(places_[node], place);
        }
        for (const std::uint32_t node : results_) program_.results.push_back(dense_place(node));
        keep_used_constants();
        survey(program_);
        return std::move(program_);
    }

private:
    static constexpr std::int64_t never = -1;
    static constexpr std::int64_t to_the_end = Graph::no_call;

    struct PendingWrite {
        Operand place;
        std::uint32_t node;
    };

    [[nodiscard]] bool is_leaf(std::uint32_t node) const {
        return graph_.nodes()[node].call == Graph::no_call;
    }

    [[nodiscard]] std::uint32_t next_operand() const {
        return static_cast<std::uint32_t>(program_.operands.size());
    }

    /// A node with the value that outlasts the writes: a copy, if it is read from one's place.
    std::uint32_t survivor(const Real& value, std::span<const Write> writes) {
        const std::uint32_t node = graph_.node_of(value);
        const Operand place = graph_.nodes()[node].place;
        const bool overwritten = is_leaf(node) && std::ranges::count(writes, place, &Write::place);
        return overwritten ? graph_.node_of(graph_.record(Op::copy, {&value, 1})) : node;
    }

    [[nodiscard]] bool is_needed(std::uint32_t index) const {
        const Graph::Call& call = graph_.calls()[index];
        const auto first = last_use_.begin() + call.first_output;
        return std::any_of(first, first + signature(call.op).outputs,
                           [](std::int64_t use) { return use != never; });
    }

    void find_last_uses() {
        last_use_.assign(graph_.nodes().size(), never);
        for (const PendingWrite& write : writes_) last_use_[write.node] = to_the_end;
        for (const std::uint32_t node : results_) last_use_[node] = to_the_end;
        for (auto call = static_cast<std::uint32_t>(graph_.calls().size()); call-- > 0;) {
            if (!is_needed(call)) continue;
            for (const std::uint32_t input : graph_.calls()[call].inputs) {
                last_use_[input] = std::max<std::int64_t>(last_use_[input], call);
            }
        }
    }

    /// The place that the node is written to, if no later op reads what is there now.
    [[nodiscard]] std::optional<Operand> final_place(std::uint32_t node, std::uint32_t call) const {
        const auto write = std::ranges::find(writes_, node, &PendingWrite::node);
        if (write == writes_.end()) return std::nullopt;
        for (std::uint32_t old = 0; old < graph_.nodes().size(); ++old) {
            if (places_[old] == write->place && last_use_[old] > call) return std::nullopt;
        }
        return write->place;
    }

    Operand allocate(std::uint32_t node, std::uint32_t call) {
        if (!varies(places_[node].bank)) return {Bank::uniform, program_.uniforms++};
        const std::optional<Operand> place = final_place(node, call);
        return place ? *place : new_temporary();
    }

    Operand new_temporary() {
        if (free_.empty()) return {Bank::temporary, program_.temporaries++};
        const Operand reused{Bank::temporary, free_.back()};
        free_.pop_back();
        return reused;
    }

    void release(std::uint32_t node) {
        const Operand place = places_[node];
        if (place.bank == Bank::temporary && std::ranges::count(free_, place.index) == 0) {
            free_.push_back(place.index);
        }
    }

    void emit_copy(Operand from, Operand to) {
        program_.each.push_back({.op = Op::copy, .operands = next_operand()});
        program_.operands.insert(program_.operands.end(), {from, to});
    }

    /// Where the node is as one array, which a column of blocks is not.
    Operand dense_place(std::uint32_t node) {
        const Operand place = places_[node];
        if (place.bank != Bank::column) return place;
        emit_copy(place, places_[node] = new_temporary());
        return places_[node];
    }

    /// How many of a call's first outputs may take their inputs' columns until those are written.
    [[nodiscard]] std::uint32_t in_place_outputs(const Graph::Call& call,
                                                 std::uint32_t index) const {
        const std::uint32_t count = signature(call.op).in_place;
        for (std::uint32_t i = 0; i < count; ++i) {
            const Operand column{Bank::column, i};
            const std::uint32_t output = call.first_output + i;
            const auto write = std::ranges::find(writes_, column, &PendingWrite::place);
            if (places_[call.inputs[i]] != column || write == writes_.end() ||
                (write->node != output &&
                 (last_use_[output] == to_the_end || graph_.nodes()[write->node].call <= index)))
                return 0;
        }
        return count;
    }

    void emit(std::uint32_t index) {
        const Graph::Call& call = graph_.calls()[index];
        const std::uint32_t in_place = in_place_outputs(call, index);
        std::vector<Operand> inputs;
        inputs.reserve(call.inputs.size());
        for (const std::uint32_t input : call.inputs) inputs.push_back(places_[input]);
        for (const std::uint32_t input : std::span(call.inputs).first(in_place)) {
            if (last_use_[input] > index) dense_place(input);
        }
        const Instruction instruction{call.op, 0, next_operand()};
        program_.operands.insert(program_.operands.end(), inputs.begin(), inputs.end());
        for (const std::uint32_t input : call.inputs) {
            if (last_use_[input] == index) release(input);
        }
        const std::uint32_t end = call.first_output + signature(call.op).outputs;
        for (std::uint32_t node = call.first_output; node < end; ++node) {
            const std::uint32_t output = node - call.first_output;
            places_[node] = output < in_place ? inputs[output] : allocate(node, index);
            program_.operands.push_back(places_[node]);
        }
        for (std::uint32_t node = call.first_output; node < end; ++node) {
            if (last_use_[node] == never) release(node);
        }
        const bool varying = varies(places_[call.first_output].bank);
        (varying ? program_.each : program_.once).push_back(instruction);
    }

    /// The graph may hold those of many other programs.
    void keep_used_constants() {
        std::map<std::uint32_t, std::uint32_t> kept;
        for (std::vector<Operand>* operands : {&program_.operands, &program_.results}) {
            for (Operand& operand : *operands) {
                if (operand.bank != Bank::constant) continue;
                const auto next = static_cast<std::uint32_t>(kept.size());
                const auto [entry, is_new] = kept.try_emplace(operand.index, next);
                if (is_new) program_.constants.push_back(graph_.constants()[operand.index]);
                operand.index = entry->second;
            }
        }
    }

    Graph& graph_;
    std::vector<PendingWrite> writes_;
    std::vector<std::uint32_t> results_;
    std::vector<std::int64_t> last_use_; ///< For each node, the last call that reads it.
    std::vector<Operand> places_;
    std::vector<std::uint32_t> free_; ///< Temporaries that hold nothing.
    Program program_;
};

template <class T>
std::uint32_t index_in(std::vector<T>& list, T value) {
    const auto index = static_cast<std::uint32_t>(std::ranges::find(list, value) - list.begin());
    if (index == list.size()) list.push_back(value);
    return index;
}

} // namespace

void survey(Program& program) {
    for (Instruction& instruction : program.each)
        instruction.form = form_of(instruction.op, &program.operands[instruction.operands]);

    std::vector<Operand> all = program.operands;
    all.insert(all.end(), program.results.begin(), program.results.end());

    Footprint& found = program.footprint = {};
    found.slots.assign(all.size(), Footprint::no_slot);
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].bank == Bank::input || all[i].bank == Bank::parameter)
            found.slots[i] = index_in(found.scalars, all[i]);
        if (all[i].bank == Bank::input)
            found.inputs |= std::uint64_t{1} << std::min(all[i].index, Footprint::last_bit);
        if (all[i].bank == Bank::column) index_in(found.columns, all[i].index);
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].bank == Bank::uniform)
            found.slots[i] = static_cast<std::uint32_t>(found.scalars.size()) + all[i].index;
    }
}

Program lower(Graph& graph, std::span<const Write> writes, std::span<const Real> results) {
    return Lowering(graph, writes, results).run();
}

} // namespace motes::detail
