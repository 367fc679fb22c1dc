#pragma once

#include "world/simulator.hpp"
#include "world/troupe.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace motes::detail {

/// Shares the instances' parts of one of the world's steps among its team.
///
/// Instances depend on each other only through the world's limit on particles, which they meet in
/// order. Where their births are known beforehand to fit, they take their whole steps at once. The
/// number of children is not known, so an effect with rules only moves its particles ahead.
class Errands {
public:
    enum class Share : std::uint8_t { nothing, moves, step };

    struct Errand {
        InstanceState* instance = nullptr;
        std::uint32_t due = 0;        ///< Steps.
        Simulator::Opening opening{}; ///< The first of them.
        Share share = Share::nothing;
        std::size_t cost = 0;
        std::uint64_t births = 0; ///< That a whole step asks for.
        std::vector<Simulator::Moves> moves{};

        /// By emitter. Empty if its particles have not been moved ahead.
        [[nodiscard]] std::span<const Simulator::Moves> moved() const {
            return std::span(moves).first(share == Share::moves ? instance->emitters.size() : 0);
        }
    };

    void clear() { count_ = 0; }
    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] const Errand& operator[](std::size_t index) const { return errands_[index]; }

    /// Adds the next instance, for which so many steps are due, the first of them this one.
    void add(InstanceState& instance, std::uint32_t due, const Simulator::Opening& first,
             Team& team);

    /// Does what can be done for all of them in any order.
    void look_ahead(Team& team);

    /// Takes the one due step of as many as it can from this one on, and returns how many.
    std::size_t step_together(std::size_t first, Simulator& lead);

private:
    std::vector<Errand> errands_; ///< Those past the count keep their memory.
    std::size_t count_ = 0;
    std::vector<Troupe> troupes_; ///< By hand.
};

} // namespace motes::detail
