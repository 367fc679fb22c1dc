#include "core/modules/attributes.hpp"

#include <algorithm>

namespace motes::detail {

const Attribute* ParticleState::find(std::string_view name) const {
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    return found == attributes.end() ? nullptr : &*found;
}

Parts ParticleState::get(std::size_t first, std::size_t size) const {
    Parts value;
    value.size = size;
    std::copy_n(&slots[first], size, value.at.begin());
    return value;
}

void ParticleState::set(std::size_t first, const Parts& value) {
    std::copy_n(value.at.begin(), value.size, &slots[first]);
}

Real integral_so_far(Real stored, Real rate, Real seconds) {
    return if_equal(stored, not_integrated, rate * seconds, stored);
}

std::array<Real, pose_size> pose_of(const Frame& frame) {
    const auto [x, y, z] = frame.origin;
    const auto [axis, w] = frame.rotation;
    return {x, y, z, axis.x, axis.y, axis.z, w, frame.scale};
}

Frame frame_of(std::span<const Real> pose) {
    return {{pose[0], pose[1], pose[2]}, {{pose[3], pose[4], pose[5]}, pose[6]}, pose[7]};
}

} // namespace motes::detail
