#pragma once

#include "world/instance.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace motes::detail {

/// A world's instances, and the handles that name them. One that ends leaves its place and its
/// small arrays to a later one.
class Roster {
public:
    /// An instance of the effect, with a new handle and everything else at its default.
    InstanceState& add(std::shared_ptr<const EffectProgram> effect);

    /// Null for a stale handle.
    [[nodiscard]] InstanceState* find(Instance handle);

    /// Makes the instance's handle stale. It stays in `all`, with no effect, until `sweep`.
    void retire(InstanceState& instance);
    void sweep();

    /// In the order in which they are stepped and drawn: those of one effect together, in the order
    /// in which they were played.
    [[nodiscard]] std::span<InstanceState* const> all() const { return order_; }

    [[nodiscard]] std::size_t particle_bytes() const;

private:
    std::vector<std::unique_ptr<InstanceState>> places_;
    std::vector<InstanceState*> order_;
    std::vector<InstanceState*> free_;
    std::size_t retired_ = 0; ///< Of `order_`.
};

} // namespace motes::detail
