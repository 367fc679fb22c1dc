#include "core/modules/spacing.hpp"

#include <algorithm>

namespace motes::detail::spacing {
namespace {

/// Of whole numbers. A quotient that rounds up to a whole number must not make it negative.
Real remainder_of(Real number, Real divisor) {
    const Real rest = number - floor(number / divisor) * divisor;
    return if_less(rest, 0.0F, rest + divisor, rest);
}

/// How many passes have been made by the birth.
Real passes(const Settings& settings) {
    const Real rate = settings.number(speed);
    if (rate.varies()) {
        settings.fail(speed, "'speed' must be a constant or a parameter; for a sweep that speeds "
                             "up, give a curve to where the arc or the line starts");
    }
    return settings.birth_order().seconds * rate;
}

/// The index of a birth's place among `count`.
Real place_index(const Settings& settings, Real count) {
    const std::string_view way = settings.text(order);
    const Real any = min(floor(settings.draw(0) * count), count - 1.0F);
    if (way == "random") return any;

    const BirthOrder birth = settings.birth_order();
    if (way == "burst") {
        const Real spread = floor((birth.burst_index * count + 0.5F) / birth.burst_size);
        return if_less(0.0F, birth.burst_size, min(spread, count - 1.0F), any);
    }
    const bool is_timed = settings.find(speed) != nullptr;
    if (way == "loop") {
        // A birth at the very moment of a move belongs to the new place, however it was rounded.
        constexpr float grace = 1e-3F;
        const Real moves = is_timed ? floor(passes(settings) * count + grace) : birth.number;
        return remainder_of(moves, count);
    }
    const Real last = max(count - 1.0F, 1.0F);
    const Real moves = is_timed ? floor(passes(settings) * last + 0.5F) : birth.number;
    return min(last - abs(remainder_of(moves, last * 2.0F) - last), count - 1.0F);
}

/// An open way has a place at each end, or else its only one in the middle.
Real share_of_place(Real index, Real count, Real is_closed) {
    const Real open = if_less(count, 2.0F, 0.5F, index / (count - 1.0F));
    return if_less(0.0F, is_closed, index / count, open);
}

Real along_freely(const Settings& settings, Real is_closed) {
    const std::string_view way = settings.text(order);
    if (way == "random") return settings.draw(0);
    if (way == "burst") {
        const BirthOrder birth = settings.birth_order();
        return if_less(0.0F, birth.burst_size,
                       share_of_place(birth.burst_index, birth.burst_size, is_closed),
                       settings.draw(0));
    }
    const Real made = passes(settings);
    if (way == "loop") return made - floor(made);
    return 1.0F - abs(made - floor(made * 0.5F) * 2.0F - 1.0F);
}

} // namespace

Real along(const Settings& settings, Real is_closed) {
    const std::string_view way = settings.text(order);
    if (settings.find(speed) != nullptr && way != "loop" && way != "ping_pong")
        settings.fail(speed, "'speed' needs the 'order' 'loop' or 'ping_pong'");
    const Real count = floor(settings.number(places) + 0.5F);
    const Real free = along_freely(settings, is_closed);
    if (count.is(0)) return free;
    return if_less(0.0F, count, share_of_place(place_index(settings, count), count, is_closed),
                   free);
}

Vector bearing(const Settings& settings, float squeeze) {
    const Real turns = settings.number(arc) / 360.0F * squeeze;
    const Real share = along(settings, if_less(turns, 1.0F, 0.0F, 1.0F));
    const Real start = settings.number(arc_start) * (radians_per_degree * squeeze);
    const SinCos turn = sin_cos(multiply_add(share, turns * (2 * pi), start));
    return settings.flat() ? Vector{turn.cos, turn.sin, 0.0F} : Vector{turn.cos, 0.0F, turn.sin};
}

bool is_arranged(const Settings& settings) {
    return std::ranges::any_of(
        std::array{&arc, &arc_start, &order, &places, &speed},
        [&](const Field* field) { return settings.find(*field) != nullptr; });
}

Real shell(const Settings& settings, const Field& surface) {
    if (!settings.flag(surface)) return settings.number(thickness);
    if (settings.find(thickness) != nullptr)
        settings.fail(thickness, "'surface' is a 'thickness' of 0; give only one of them");
    return 0.0F;
}

Real radius_in(Real shell, int dimensions, Real draw) {
    const Real hollow = pow(1.0F - shell, static_cast<float>(dimensions));
    const Real filled = hollow.is(0) ? draw : mix(hollow, 1.0F, draw);
    return pow(filled, 1.0F / static_cast<float>(dimensions));
}

} // namespace motes::detail::spacing
