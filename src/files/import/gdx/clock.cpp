#include "files/import/gdx/clock.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail::gdx {
namespace {

constexpr double frame_ms = 1000 / frames_per_second;

/// Each frame with a birth loses the fraction of a millisecond that is left over.
double real_rate(double rate) {
    if (rate < 1) return 0;
    constexpr int frames = 600;
    const double gap = 1000 / rate;
    double waited = 0;
    double lost = 0;
    for (int frame = 0; frame < frames; ++frame) {
        waited += frame % 3 == 0 ? 16 : 17;
        if (waited < gap) continue;
        const double left = std::fmod(waited, gap);
        waited = std::floor(left + 1e-6);
        lost += left - waited;
    }
    const double real = rate * (1 - lost / (frames * frame_ms));
    return real < 100 ? std::round(real * 10) / 10 : std::round(real);
}

/// A draw is cut to a whole number, and so never reaches the top of its range.
MinMax real_range(MinMax range) {
    const double least = std::trunc(std::min(range.min, range.max));
    const double most = range.varies() ? std::ceil(std::max(range.min, range.max)) - 1 : least;
    const auto real = [](double rate) { return std::copysign(real_rate(std::abs(rate)), rate); };
    return {real(least), real(std::max(least, most))};
}

/// In milliseconds, and never 0.
double mean_duration(const Settings& settings) {
    return std::max((settings.duration.min + settings.duration.max) / 2, 1e-3);
}

} // namespace

MinMax emitting_seconds(const Settings& settings) {
    const auto seconds = [&](double ms) {
        ms = std::max(ms, 0.0);
        // A new cycle starts in a frame of its own, in which the emitter goes on.
        if (settings.continuous) return (ms + frame_ms) / 1000;
        if (settings.duration.varies()) return (ms + frame_ms / 2) / 1000;
        // The clock starts at -1.
        return std::ceil((ms + 1) / frame_ms) * frame_seconds;
    };
    const auto [least, most] = std::minmax(settings.duration.min, settings.duration.max);
    return {seconds(least), seconds(most)};
}

double seconds_at(double time, const Settings& settings) {
    // A frame's births all read the clock at its end. A continuous emitter's extra frame, at the
    // start of each cycle, makes up for that.
    const double lead = settings.continuous ? 0 : frame_ms / 2 - 1;
    return std::max(time * mean_duration(settings) - lead, 0.0) / 1000;
}

Track real_rate(const Scaled& emission) {
    Scaled real = emission;
    real.low = real_range(emission.low);
    real.high = real_range(emission.high);
    return real.track("rate");
}

std::map<std::uint32_t, BankedBirths> banked_births(const Settings& settings) {
    constexpr double most_frames = 600 * frames_per_second;
    const Track rates = real_rate(settings.emission);
    const double frames = Sum::drawn({}, emitting_seconds(settings)).mean() * frames_per_second;
    std::map<std::uint32_t, BankedBirths> banks;
    if (rates.is_steady() || rates.low() > 0) return banks;

    double banked = 0;
    bool was_idle = false;
    for (double BankedBirths::* const count :
         {&BankedBirths::in_first_cycle, &BankedBirths::in_later_cycles}) {
        for (std::uint32_t frame = 0; frame + 0.5 < std::min(frames, most_frames); ++frame) {
            const double rate = rates.at((frame + 1) * frame_ms / mean_duration(settings)).mean();
            banked += frame_seconds;
            was_idle = was_idle || rate <= 0;
            const double births = std::floor(banked * rate);
            if (births <= 0) continue;
            const double extra = births - std::ceil(rate * frame_seconds);
            if (was_idle && extra > 0)
                banks[frame].*count = std::min(extra, 1.0 * settings.max_count);
            banked -= births / rate;
            was_idle = false;
        }
        if (!settings.continuous) break;
    }
    return banks;
}

} // namespace motes::detail::gdx
