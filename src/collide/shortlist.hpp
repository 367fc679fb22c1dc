#pragma once

#include "collide/flights.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace motes::detail {

/// A copy of the few flights that may meet something, side by side, so that they fill the vectors.
class Shortlist {
public:
    /// `near` has a word for each batch. Particles that stick cannot be listed.
    const Flights& take(const Flights& flights, std::span<const Chosen> near);

    /// Copies back the outputs of those that touched something.
    void give_back(const Flights& flights) const;

    /// Of a listed flight, among those that it was taken from.
    [[nodiscard]] std::uint32_t index(std::size_t listed) const { return indices_[listed]; }

private:
    Flights listed_;
    std::vector<std::uint32_t> indices_;
    std::vector<float> arrays_;
};

} // namespace motes::detail
