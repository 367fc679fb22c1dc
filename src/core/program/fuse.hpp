#pragma once

#include "core/program/graph.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace motes::detail {

/// The calls of a graph that some nodes need, with each pair that `fusions` lists as one call.
///
/// Most ops are so short that storing their result is most of their cost.
class FusedCalls {
public:
    FusedCalls(const Graph& graph, std::span<const std::uint32_t> roots);
    FusedCalls(const FusedCalls&) = delete;
    FusedCalls& operator=(const FusedCalls&) = delete;
    ~FusedCalls() = default;

    /// In the order in which to run them.
    [[nodiscard]] std::span<const Graph::Call> calls() const { return calls_; }

private:
    static constexpr std::uint32_t none = ~0U;

    bool fuse(Graph::Call& outer);
    void join(Graph::Call& outer, std::size_t input, const Fusion& fusion);

    std::vector<Graph::Call> calls_;
    std::vector<std::uint32_t>
        inputs_;                      ///< Of those that are fused. It never outgrows its capacity.
    std::vector<std::uint32_t> uses_; ///< By node.
    /// By node: its call among `calls_`, if that may become a part of the one that reads it.
    std::vector<std::uint32_t> inner_;
    std::uint32_t first_movable_ = 0;
};

} // namespace motes::detail
