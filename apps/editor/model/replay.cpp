#include "model/replay.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace motes::editor {

Replay::Replay(Script script) : script_(std::move(script)) {
    rewind();
}

void Replay::rewind() {
    world_ = *World::create(
        {.max_particles = script_.max_particles, .jobs = script_.jobs, .gpu = script_.gpu});
    instance_ = world_.play(script_.effect, {.position = script_.path ? script_.path(0) : Vec3{},
                                             .seed = script_.seed,
                                             .backend = script_.gpu ? Backend::gpu : Backend::cpu});
    frame_ = 0;
    share_ = 0;
}

void Replay::move_to_frame(double frame) {
    if (script_.path) world_.move_to(instance_, script_.path(frame / frame_rate));
}

void Replay::step() {
    move_to_frame(++frame_);
    world_.advance((1 - std::exchange(share_, 0)) / frame_rate);
}

bool Replay::seek(double frame, double budget_seconds) {
    using Clock = std::chrono::steady_clock;
    const auto start = Clock::now();
    const int whole = static_cast<int>(frame);
    // The world takes a step that is due within a thousandth.
    const double share = std::min(frame - whole, 0.99);
    if (whole < frame_ || (whole == frame_ && share < share_)) rewind();
    while (frame_ < whole) {
        step();
        const std::chrono::duration<double> spent = Clock::now() - start;
        if (frame_ < whole && spent.count() > budget_seconds) return false;
    }
    if (share > share_) {
        move_to_frame(whole + share);
        world_.advance((share - share_) / frame_rate);
        share_ = share;
    }
    return true;
}

} // namespace motes::editor
