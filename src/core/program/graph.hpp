#pragma once

#include "core/program/program.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

namespace motes::detail {

class Graph;

/// `signature`, for an op that is known only at run time.
constexpr Signature signature_of(Op op) {
    return of_each_op<signature>[static_cast<std::size_t>(op)];
}

/// Of any op, with a body or without.
inline constexpr std::size_t max_inputs =
    std::ranges::max(of_each_op<signature>, {}, &Signature::inputs).inputs;

/// The tracing number type: arithmetic on it records ops in a graph. Constants belong to no graph,
/// and fold as they go.
class Real {
public:
    Real(float constant = 0) : Real(nullptr, std::bit_cast<std::uint32_t>(constant)) {}

    [[nodiscard]] bool is_constant() const { return graph() == nullptr; }
    [[nodiscard]] bool is(float value) const { return is_constant() && constant() == value; }
    [[nodiscard]] float constant() const {
        return is_constant() ? std::bit_cast<float>(word()) : 0;
    }

    /// Whether it can differ between the particles of one run.
    [[nodiscard]] bool varies() const;

    struct Source {
        Op op;
        std::size_t output;
        std::vector<Real> inputs;
    };

    /// The op that computes it. Nothing for a constant or a value that is read.
    [[nodiscard]] std::optional<Source> source() const;

    /// Whether both are known to be the same.
    [[nodiscard]] bool same_as(const Real& other) const;

private:
    friend class Graph;

    struct Parts {
        Graph* graph;
        std::uintptr_t word; ///< Its node in the graph, or a constant's bits.
    };
    /// WebAssembly passes a struct of one number in a register, and copies any other to memory for
    /// each call. That would double the size of all code that traces.
    using Packed = std::conditional_t<sizeof(Parts) == 8, std::uint64_t, Parts>;

    Real(Graph* graph, std::uint32_t word) : packed_(std::bit_cast<Packed>(Parts{graph, word})) {}

    [[nodiscard]] Graph* graph() const { return std::bit_cast<Parts>(packed_).graph; }
    [[nodiscard]] std::uint32_t word() const {
        return static_cast<std::uint32_t>(std::bit_cast<Parts>(packed_).word);
    }

    Packed packed_;
};

/// Ops in single-assignment form, in the order in which they were traced. No op is held twice.
class Graph {
public:
    static constexpr std::uint32_t no_call = ~0U;

    /// A value: one that is read from `place`, or an output of a call.
    struct Node {
        Operand place{}; ///< For an output, only whether its bank varies is settled.
        std::uint32_t call = no_call;
    };

    struct Call {
        Op op = Op::copy;
        std::span<const std::uint32_t> inputs{}; ///< They last as long as the graph.
        std::uint32_t first_output = 0;
    };

    Graph() = default;
    Graph(const Graph&) = delete;
    Graph& operator=(const Graph&) = delete;

    /// A value that is in memory when the program starts.
    Real read(Bank bank, std::size_t at) {
        return {this, leaf(bank, static_cast<std::uint32_t>(at))};
    }

    /// Records the op in the graph of its inputs, or computes it if they are all constant.
    static void apply(Op op, std::span<const Real> inputs, std::span<Real> outputs);

    /// Records the op even if its inputs are constant, to run for each particle.
    Real record(Op op, std::span<const Real> inputs) { return {this, call(op, inputs, true)}; }
    void record(Op op, std::span<const Real> inputs, std::span<Real> outputs);

    /// The node that holds the value. A constant gets one here.
    std::uint32_t node_of(const Real& value);

    /// The inverse, for a node that is no constant.
    [[nodiscard]] Real value_of(std::uint32_t node) { return {this, node}; }

    [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
    [[nodiscard]] const std::vector<Call>& calls() const { return calls_; }
    [[nodiscard]] const std::vector<float>& constants() const { return constants_; }

private:
    /// A place in the hash table of nodes. A leaf's key is its bank and identity, and a call's is a
    /// hash of its op and inputs.
    struct Entry {
        std::uint64_t key = 0; ///< 0 if it is free.
        std::uint32_t node = 0;
    };

    /// The entry with this key whose node `fits`, or else the free one that is to be it.
    Entry& find(std::uint64_t key, auto fits);
    void make_room();
    std::span<const std::uint32_t> store(std::span<const std::uint32_t> inputs);
    std::uint32_t call(Op op, std::span<const Real> inputs, bool force_varying);
    std::uint32_t leaf(Bank bank, std::uint32_t identity);

    std::vector<Node> nodes_;
    std::vector<Call> calls_;
    std::vector<float> constants_;
    std::vector<std::vector<std::uint32_t>> input_pages_; ///< None outgrows its capacity.
    std::vector<Entry> table_; ///< Its size is a power of two, and at most half of it is taken.
};

} // namespace motes::detail
