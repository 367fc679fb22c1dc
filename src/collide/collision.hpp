#pragma once

#include "collide/flights.hpp"
#include "collide/kernels.hpp"
#include "collide/shortlist.hpp"

#include <motes/bodies.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace motes::detail {

/// A particle's meeting with a body. Resting and sliding make none.
struct Impact {
    std::uint32_t index = 0; ///< Among the flights.
    std::uint32_t round = 0; ///< How many things it has met before in this flight.
    float steps = 0;         ///< Into the flight.
    float clearance = 0;     ///< What starts this far out from `point` is sure to be outside.
    std::uint64_t body_id = 0;
    Vec3 point{};    ///< On the body's surface.
    Vec3 normal{};   ///< Out of the body.
    Vec3 velocity{}; ///< The particle's, as it arrives.
};

/// Sweeps particles' flights and bends them round what is in the way.
class Collision {
public:
    explicit Collision(const CollideKernels& kernels) : kernels_(&kernels) {}

    /// Writes the flights' outputs. The sweeper may be empty.
    void run(const Flights& flights, Scene scene, const Sweeper& sweeper);

    /// Of the last run.
    [[nodiscard]] std::span<const Impact> impacts() const { return impacts_; }

private:
    void fly_near(const Flights& flights, const Scene& scene);
    void fly_batch(const Flights& flights, std::size_t batch, const Scene& scene,
                   const Sweeper& sweeper);
    void fly(const Flights& flights, const Scene& scene, const Sweeper& sweeper);
    void ask(const Sweeper& sweeper, const Flights& flights, const Scene& scene,
             std::uint32_t round);
    void note_impacts(const Flights& flights, const Scene& scene, std::uint32_t round);

    const CollideKernels* kernels_;
    std::unique_ptr<Legs> legs_;
    std::unique_ptr<Sweeps> trials_;
    SweepScratch scratch_;
    Sieve sieve_;
    std::unique_ptr<Shortlist> shortlist_;
    std::vector<Impact> impacts_;
    std::vector<Ray> rays_;
    std::vector<SweepAnswer> answers_;
    std::array<std::uint64_t, batch_size> answered_ids_{};
};

} // namespace motes::detail
