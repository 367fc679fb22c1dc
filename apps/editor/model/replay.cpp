#include "model/replay.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace motes::editor {

std::string entry_name(const Effect& effect, std::size_t entry) {
    const std::string& name = effect.emitters[entry].name;
    return name.empty() ? std::to_string(entry) : name;
}

Replay::Replay(ReplaySettings settings) : settings_(std::move(settings)) {
    const CompiledEffect& effect = settings_.effect;
    emitters_.resize(effect.source().emitters.size());
    for (std::size_t entry = 0; entry < emitters_.size(); ++entry) {
        const std::string own = entry_name(effect.source(), entry);
        const std::string inner = own + '/';
        const bool is_nested = !effect.source().emitters[entry].effect.empty();
        for (std::size_t i = 0; i < effect.expanded().emitters.size(); ++i) {
            const std::string_view name = effect.emitter_name(i);
            if (name == own || (is_nested && name.starts_with(inner)))
                emitters_[entry].push_back(i);
        }
    }
    rewind();
}

void Replay::rewind() {
    world_ = *World::create(
        {.max_particles = settings_.max_particles, .jobs = settings_.jobs, .gpu = settings_.gpu});
    instance_ =
        world_.play(settings_.effect, {.position = settings_.path ? settings_.path(0) : Vec3{},
                                       .seed = settings_.seed,
                                       .backend = settings_.gpu ? Backend::gpu : Backend::cpu});
    frame_ = 0;
    share_ = 0;
}

void Replay::move_to_frame(double frame) {
    if (settings_.path) world_.move_to(instance_, settings_.path(frame / frame_rate));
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

std::span<const std::size_t> Replay::emitters_of(std::size_t entry) const {
    return entry < emitters_.size() ? std::span(emitters_[entry]) : std::span<const std::size_t>();
}

std::uint64_t Replay::live_in(std::size_t entry) const {
    std::uint64_t live = 0;
    for (const std::size_t emitter : emitters_of(entry))
        live += world().counts(instance(), emitter).live;
    return live;
}

} // namespace motes::editor
