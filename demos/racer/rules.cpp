#include "racer/circuit.hpp"
#include "racer/racer.hpp"
#include "racer/trail.hpp"

namespace demos::racer {

Racer::Racer(const Setup& setup) : Game(setup), car(spawn<Car>(setup.assets, track)) {
    view = flat_view(2);
    spawn<Circuit>(setup.assets, track);
    add_trail_callbacks(world(), setup.seed);
}

std::string_view Racer::state() const {
    if (is_over()) return score() == laps_to_finish ? "won" : "lost";
    return started_ ? "playing" : "ready";
}

void Racer::input(const Input& input) {
    if (input.held(Key::up) || input.held(Key::down)) started_ = true;
    if (input.pressed(Key::r) || (is_over() && input.pressed(Key::enter)))
        replace_with<Racer>(setup().next_round());
}

void Racer::late_update() {
    if (!started_ || is_over()) return;
    ++clock_;
    // Progress counts down when the car goes backward, so crossing the line twice gains nothing.
    if (car.progress() >= (score() + 1) * track.length()) {
        lap_steps_.push_back(clock_ - lap_began_);
        lap_began_ = clock_;
    }
    car.obeys_keys = !is_over();
}

} // namespace demos::racer
