#include "model/length.hpp"

#include "model/bars.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace motes::editor {
namespace {

constexpr double min_endless_seconds = 4;
constexpr double longest_life_shown = 8;
constexpr double longest_fitted_seconds = 60;

/// With room to drag past the end, in tenths of a second.
int frames_with_room(double seconds) {
    const double tenths = std::ceil(std::clamp(seconds * 1.1 + 0.1, 0.5, 600.0) * 10);
    return static_cast<int>(tenths) * frame_rate / 10;
}

} // namespace

void LengthFinder::restart(ReplaySettings settings, const EffectText& text) {
    bool is_endless = false;
    bars_end_ = endless_length_ = 0;
    for (std::size_t i = 0; i < elements_of(text, "emitters").size(); ++i) {
        const Bar bar = bar_of(text, i);
        double repeat = bar.loops ? bar.duration.value_or(0) : 0;
        for (const Bar::Burst& burst : bar.bursts) repeat = std::max(repeat, burst.every);
        is_endless = is_endless || bar.is_endless();
        bars_end_ = std::max(bars_end_, bar.end());
        const double life = bar.life < longest_fitted_seconds ? bar.life : 0;
        endless_length_ =
            std::max(endless_length_, bar.end() + repeat + std::min(life, longest_life_shown));
    }
    endless_length_ = std::max(endless_length_, min_endless_seconds);
    if (is_endless || frames_ == 0) frames_ = frames_with_room(endless_length_);
    replay_.reset();
    if (!is_endless) replay_.emplace(std::move(settings));
}

bool LengthFinder::work(double budget_seconds) {
    using Clock = std::chrono::steady_clock;
    const auto until = Clock::now() + std::chrono::duration<double>(budget_seconds);
    while (replay_) {
        const double seconds = static_cast<double>(replay_->frame()) / frame_rate;
        const bool has_ended = !replay_->world().is_playing(replay_->instance());
        if (has_ended || seconds > longest_fitted_seconds) {
            frames_ = frames_with_room(has_ended ? std::max(seconds, bars_end_) : endless_length_);
            replay_.reset();
        } else {
            replay_->step();
            if (Clock::now() > until) return true;
        }
    }
    return false;
}

} // namespace motes::editor
