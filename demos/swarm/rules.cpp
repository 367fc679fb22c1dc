#include "swarm/swarm.hpp"

#include <algorithm>

namespace demos::swarm {
namespace {

/// More discs get more room, so that they are as dense.
float zoom_for(std::size_t count) {
    return std::sqrt(std::max(static_cast<float>(count) / default_count, 1.0F));
}

} // namespace

Swarm::Swarm(const Setup& setup)
    : Game(setup), count(setup.count.value_or(default_count)), zoom(zoom_for(count)),
      discs(world().play(setup.assets.effect("discs.json"),
                         {.seed = setup.seed,
                          .parameters = {{"count", static_cast<float>(count)},
                                         {"arena", Vec3{view.screen.x, view.screen.y} * zoom}}})) {
    if (!discs) check(Error{"it needs the parameters 'count' and 'arena'", "discs.json"});
    view = flat_view(view.screen.x * zoom);
    world().set_parameter(discs, "least_size", min_drawn_size * zoom);
    // Light falls to 232/255 of itself in a step. The pass wants the time to a tenth.
    passes.afterimage_seconds = std::log(0.1F) / std::log(232.0F / 255) * step_seconds;
    passes.cover_afterimages = true;
}

std::string_view Swarm::state() const {
    if (is_over()) return rings_ == rings_to_win ? "won" : "lost";
    return started_ ? "playing" : "ready";
}

void Swarm::input(const Input& input) {
    pulling_ = input.held(Key::pointer);
    started_ = started_ || pulling_;
    world().set_vector_parameter(discs, "pointer", view.to_world(input.pointer()));
    world().set_parameter(discs, "pull", pulling_ ? 1 : 0);
    world().set_parameter(discs, "scatter", input.released(Key::pointer) ? 1 : 0);

    // A last, late press must not start the next round.
    const bool tapped_again = steps_over_ > in_steps(1) && !input.taps().empty();
    if (input.pressed(Key::r) || tapped_again || (is_over() && input.pressed(Key::enter)))
        replace_with<Swarm>(setup().next_round());
}

void Swarm::late_update() {
    if (is_over()) ++steps_over_;
    if (!started_ || is_over()) return;
    ++clock_;
    // Counting looks at every disc, so it is done seldom, and only while they are being herded.
    if (!pulling_) ring_fill_ = 0;
    if (pulling_ && clock_ % 6 == 0) measure_ring();
    if (ring_fill_ < 1) return;

    ++rings_;
    ring_fill_ = 0;
    ring_ = {std::copysign(dice_.between(150, 520), -ring_.x), dice_.within(190)};
}

void Swarm::measure_ring() {
    const geometry::Circle circle{view.to_world(ring_), ring_radius * zoom};
    const std::size_t in_ring = world().count_particles(discs, 0, circle);
    ring_fill_ = static_cast<float>(in_ring) / (share_to_fill * static_cast<float>(count));
}

} // namespace demos::swarm
