#include "ranger/ranger.hpp"

#include <algorithm>

namespace demos::ranger {

/// Walks toward the nearest monster until it has a clear shot, and sprays when several are near.
void Ranger::autoplay(Input& input) const {
    const bool is_spraying = input.held(Key::f) && hero.charge() > 0;
    for (const Key key : {Key::w, Key::s, Key::a, Key::d, Key::space, Key::f})
        input.set(key, false);
    if (is_over()) return;

    const auto how_far = [&](const Monster& each) {
        return distance(each.position, hero.position);
    };
    const Monster& nearest = *std::ranges::min_element(monsters, {}, how_far);
    const float off = turn_between(hero.angles().y, bearing_of(nearest.position - view.target));
    if (std::abs(off) > 1.5F) input.set(off > 0 ? Key::a : Key::d, true);

    const auto in_line = world().bodies().cast({view.target, view.target + hero.forward() * 56});
    const bool has_shot = in_line && in_line->body_id != land_id;
    const auto is_near = [&](const Monster& each) { return how_far(each) < 70; };
    input.set(Key::space, has_shot);
    const bool is_crowded = std::ranges::count_if(monsters, is_near) > 1;
    input.set(Key::f, is_spraying || (has_shot && is_crowded && hero.charge() == 1));
    input.set(Key::w, !has_shot && std::abs(off) < 40 && how_far(nearest) > 20);
    input.set(Key::s, how_far(nearest) < 16);
}

} // namespace demos::ranger
