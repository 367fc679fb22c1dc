#include "ranger/ranger.hpp"

#include <algorithm>

namespace demos::ranger {

/// Walks to the nearest monster and shoots it, and sprays when several are near.
void Ranger::autoplay(Input& input) const {
    for (const Key key : {Key::w, Key::s, Key::a, Key::d, Key::space, Key::f})
        input.set(key, false);
    if (is_over()) return;

    const auto how_far = [&](const Monster& each) {
        return distance(each.position, hero.position);
    };
    const Monster& nearest = *std::ranges::min_element(monsters, {}, how_far);
    const float off = turn_between(hero.angles().y, bearing_of(nearest.position - hero.position));
    const bool has_shot = std::abs(off) < 12 && how_far(nearest) < 60;
    const auto near =
        std::ranges::count_if(monsters, [&](const Monster& each) { return how_far(each) < 70; });

    if (std::abs(off) > 1.5F) input.set(off > 0 ? Key::a : Key::d, true);
    input.set(Key::w, std::abs(off) < 40 && how_far(nearest) > 36);
    input.set(Key::s, how_far(nearest) < 16);
    input.set(Key::space, has_shot);
    input.set(Key::f, has_shot && near > 1);
}

} // namespace demos::ranger
