#pragma once

#include "world/instance.hpp"

#include <cstdint>
#include <functional>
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

    /// Undoes the `add` that has just given this instance. It takes no memory.
    void take_back(InstanceState& instance);

    /// Null for a stale handle.
    [[nodiscard]] InstanceState* find(Instance handle);

    /// Makes the instance's handle stale. It stays in `all`, with no effect, until `sweep`.
    void retire(InstanceState& instance);
    void sweep();

    /// In the order in which they are stepped and drawn: those of one effect together, in the order
    /// in which they were played.
    [[nodiscard]] std::span<InstanceState* const> all() const { return order_; }

    /// Gives instances of one effect another, and moves them to stand with those of that. They are
    /// given in the order of `all`. It takes no memory.
    void change_effect(std::span<InstanceState* const> instances,
                       const std::shared_ptr<const EffectProgram>& effect);

    [[nodiscard]] std::size_t particle_bytes() const;

    /// What decides the handles that there are, and those to come. The lists are of places.
    struct Seating {
        std::vector<std::uint32_t> generations{}; ///< By place.
        std::vector<std::uint32_t> order{};
        std::vector<std::uint32_t> free{};
    };

    [[nodiscard]] Seating seating() const;

    /// What is or was in a place. Null if there has been no such place.
    [[nodiscard]] InstanceState* at(std::size_t place) const {
        return place < places_.size() ? places_[place].get() : nullptr;
    }

    /// After this, `reseat` takes no memory for so many places.
    void reserve(std::size_t places);

    /// Takes another seating. In between, while no place has an effect, `fill` gives the live ones
    /// theirs.
    void reseat(const Seating& seating, const std::function<void()>& fill);

private:
    /// Where the next instance of the effect goes.
    std::vector<InstanceState*>::iterator
    end_of(const std::shared_ptr<const EffectProgram>& effect);

    /// Adds one that has been reserved.
    InstanceState& add_place();

    std::vector<std::unique_ptr<InstanceState>> places_;
    std::vector<std::unique_ptr<InstanceState>> reserved_; ///< Not yet among the places.
    std::vector<InstanceState*> order_;
    std::vector<InstanceState*> free_;
    std::size_t retired_ = 0; ///< Of `order_`.
};

} // namespace motes::detail
