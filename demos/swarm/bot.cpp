#include "swarm/swarm.hpp"

namespace demos::swarm {

/// Watches for a while, then leads the discs from ring to ring, and lets them go now and then.
void Swarm::autoplay(Input& input) const {
    input.move_pointer(input.pointer() + (ring_ - input.pointer()) * 0.2F);
    const bool rests = clock_ % in_steps(4) > in_steps(3);
    input.set(Key::pointer, seconds() >= 2 && !rests && !is_over());
}

} // namespace demos::swarm
