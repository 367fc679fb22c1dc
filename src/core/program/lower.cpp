#include "core/program/lower.hpp"

#include "core/program/fuse.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

class Lowering {
public:
    Lowering(Graph& graph, std::span<const Write> writes, std::span<const Real> results)
        : graph_(graph) {
        writes_.reserve(writes.size());
        for (const auto& [place, value] : writes) {
            const std::uint32_t old = graph.node_of(graph.read(place.bank, place.index));
            if (graph.node_of(value) != old)
                writes_.push_back({place, survivor(value, writes), old});
        }
        results_.reserve(results.size());
        for (const Real& result : results) results_.push_back(survivor(result, writes));
    }

    Program run() && {
        std::vector<std::uint32_t> roots = results_;
        for (const PendingWrite& write : writes_) roots.push_back(write.node);
        const FusedCalls fused(graph_, roots);
        find_last_uses(fused.calls(), roots);
        places_.resize(graph_.nodes().size());
        std::ranges::transform(graph_.nodes(), places_.begin(), &Graph::Node::place);
        for (std::uint32_t i = 0; i < fused.calls().size(); ++i) emit(fused.calls()[i], i);
        for (const auto& [place, node, occupant] : writes_) {
            if (places_[node] != place) emit_copy(places_[node], place);
        }
        program_.results.reserve(results_.size());
        for (const std::uint32_t node : results_) program_.results.push_back(dense_place(node));
        keep_used_constants();
        find_footprint(program_);
        return std::move(program_);
    }

private:
    static constexpr std::int64_t never = -1;
    static constexpr std::int64_t to_the_end = Graph::no_call;

    struct PendingWrite {
        Operand place;
        std::uint32_t node;
        std::uint32_t occupant; ///< The last node that was put in the place.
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

    /// It also makes room for the calls.
    void find_last_uses(std::span<const Graph::Call> calls, std::span<const std::uint32_t> roots) {
        last_use_.assign(graph_.nodes().size(), never);
        std::size_t operands = 2 * writes_.size();
        std::size_t varying = 0;
        for (std::uint32_t index = 0; index < calls.size(); ++index) {
            const Graph::Call& call = calls[index];
            operands += call.inputs.size() + signature_of(call.op).outputs;
            varying += varies(graph_.nodes()[call.first_output].place.bank) ? 1 : 0;
            for (const std::uint32_t input : call.inputs) last_use_[input] = index;
        }
        for (const std::uint32_t node : roots) last_use_[node] = to_the_end;
        program_.operands.reserve(operands);
        program_.once.reserve(calls.size() - varying);
        program_.each.reserve(varying + writes_.size());
    }

    /// A node that is written goes straight to its place, if no later op reads what is there now.
    Operand allocate(std::uint32_t node, std::uint32_t call) {
        if (!varies(places_[node].bank)) return {Bank::uniform, program_.uniforms++};
        if (last_use_[node] != to_the_end) return new_temporary();
        const auto write = std::ranges::find(writes_, node, &PendingWrite::node);
        if (write == writes_.end() ||
            (places_[write->occupant] == write->place && last_use_[write->occupant] > call))
            return new_temporary();
        write->occupant = node;
        return write->place;
    }

    /// For an output that takes its input's column.
    Operand take_column(std::uint32_t node, std::uint32_t index) {
        const Operand column{Bank::column, index};
        std::ranges::find(writes_, column, &PendingWrite::place)->occupant = node;
        return column;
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
    [[nodiscard]] std::uint32_t in_place_outputs(const Graph::Call& call) const {
        const std::uint32_t index = graph_.nodes()[call.first_output].call;
        const auto count = static_cast<std::uint32_t>(signature_of(call.op).in_place());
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

    void emit(const Graph::Call& call, std::uint32_t index) {
        const std::uint32_t in_place = in_place_outputs(call);
        std::array<Operand, max_inputs> inputs; // NOLINT(*-member-init)
        for (std::size_t i = 0; i < call.inputs.size(); ++i) inputs[i] = places_[call.inputs[i]];
        for (const std::uint32_t input : call.inputs.first(in_place)) {
            if (last_use_[input] > index) dense_place(input);
        }
        const Instruction instruction{call.op, {}, next_operand()};
        for (std::size_t i = 0; i < call.inputs.size(); ++i) program_.operands.push_back(inputs[i]);
        for (const std::uint32_t input : call.inputs) {
            if (last_use_[input] == index) release(input);
        }
        const std::uint32_t end = call.first_output + signature_of(call.op).outputs;
        for (std::uint32_t node = call.first_output; node < end; ++node) {
            const std::uint32_t output = node - call.first_output;
            places_[node] = output < in_place ? take_column(node, output) : allocate(node, index);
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
        constexpr std::uint32_t unused = ~0U;
        std::vector kept(graph_.constants().size(), unused);
        program_.constants.reserve(kept.size());
        for (std::vector<Operand>* operands : {&program_.operands, &program_.results}) {
            for (Operand& operand : *operands) {
                if (operand.bank != Bank::constant) continue;
                std::uint32_t& index = kept[operand.index];
                if (index == unused) {
                    index = static_cast<std::uint32_t>(program_.constants.size());
                    program_.constants.push_back(graph_.constants()[operand.index]);
                }
                operand.index = index;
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

void find_footprint(Program& program) {
    for (Instruction& instruction : program.each)
        instruction.form = form_of(instruction.op, &program.operands[instruction.operands]);

    constexpr std::size_t usual_count = 16;
    Footprint& found = program.footprint;
    found.inputs = 0;
    found.scalars.clear();
    found.scalars.reserve(usual_count);
    found.columns.clear();
    found.columns.reserve(usual_count);
    found.slots.assign(program.operands.size() + program.results.size(), Footprint::no_slot);
    const auto for_each_operand = [&](auto visit) {
        std::uint32_t* slot = found.slots.data();
        for (const Operand operand : program.operands) visit(operand, *slot++);
        for (const Operand operand : program.results) visit(operand, *slot++);
    };
    for_each_operand([&](Operand operand, std::uint32_t& slot) {
        if (operand.bank == Bank::input || operand.bank == Bank::parameter)
            slot = index_in(found.scalars, operand);
        if (operand.bank == Bank::input)
            found.inputs |= std::uint64_t{1} << std::min(operand.index, Footprint::last_bit);
        if (operand.bank == Bank::column) index_in(found.columns, operand.index);
    });
    for_each_operand([&](Operand operand, std::uint32_t& slot) {
        if (operand.bank == Bank::uniform)
            slot = static_cast<std::uint32_t>(found.scalars.size()) + operand.index;
    });
}

Program lower(Graph& graph, std::span<const Write> writes, std::span<const Real> results) {
    return Lowering(graph, writes, results).run();
}

} // namespace motes::detail
