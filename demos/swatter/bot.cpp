#include "swatter/swatter.hpp"

#include <algorithm>

namespace demos::swatter {

/// Moves toward the nearest fly no faster than a hand, and clicks when it is over it.
void Swatter::autoplay(Input& input) const {
    input.set(Key::pointer, false);
    if (is_over()) return;

    const Vec3 hand = view.to_world(input.pointer());
    const auto how_far = [&](const Fly& fly) { return distance(hand, fly.position); };
    const Fly& nearest = *std::ranges::min_element(flies_, {}, how_far);
    const Vec3 move = normalize(nearest.position - hand) * std::min(how_far(nearest), 9.0F);
    input.move_pointer(input.pointer() + Vec2{move.x, move.y});
    if (how_far(nearest) < swat_reach / 2 && seconds() - swatted_at_ > 0.4F)
        input.press_pointer(input.pointer());
}

} // namespace demos::swatter
