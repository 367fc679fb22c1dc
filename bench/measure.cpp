#include "measure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <random>
#include <stdexcept>

namespace motes::bench {
namespace {

constexpr int least_frames = 3;
constexpr double warming_seconds = 0.03;
constexpr double timed_seconds = 0.025;

struct Case {
    Timing timing;
    std::shared_ptr<Contender> contender;
    std::size_t live = 0;
    std::vector<double> samples{};
};

/// The processor time of this process, which leaves out the time that it waits for a busy machine.
double processor_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

/// The live count, once it and the scene's other figure are seen to be right.
std::size_t checked_live(Contender& contender, const Entry& entry, std::size_t size) {
    contender.frame(true);
    const Census census = contender.census();
    const auto require = [&](const char* what, double found, double expected, double tolerance) {
        if (std::abs(found / expected - 1) <= tolerance) return;
        throw std::runtime_error(fmt::format("{} at {}: the {} is {:.6g}, and should be {:.6g}",
                                             entry.label, size, what, found, expected));
    };
    require("live count", static_cast<double>(census.live), static_cast<double>(size), 0.05);
    const Scene& scene = *entry.scene;
    if (census.mean) require(scene.checked, *census.mean, scene.expected(), scene.tolerance);
    return census.live;
}

/// Runs frames for at least `seconds`, and returns the mean time of one.
double seconds_a_frame(const Case& run, double seconds) {
    const double start = processor_seconds();
    double elapsed = 0;
    int frames = 0;
    // Reading the clock costs as much as a small frame, so the batches between readings grow.
    for (int batch = least_frames; elapsed < seconds; batch = std::max(1, frames / 2)) {
        for (int i = 0; i < batch; ++i) run.contender->frame(run.timing.draw);
        frames += batch;
        elapsed = processor_seconds() - start;
    }
    return elapsed / frames;
}

std::vector<Case> prepare(const Plan& plan) {
    std::vector<Case> cases;
    for (const Entry* entry : plan.entries) {
        fmt::print(stderr, "Starting: {}\n", entry->name);
        for (const std::size_t size : plan.sizes) {
            if (size > entry->max_live || size < entry->min_live) continue;
            const std::shared_ptr<Contender> contender = entry->make({size, plan.simd});
            for (int i = 0; i < entry->scene->settling_frames; ++i) contender->frame(false);
            const std::size_t live = checked_live(*contender, *entry, size);
            cases.push_back({{entry, size, false}, contender, live});
            if (entry->scene->draws) cases.push_back({{entry, size, true}, contender, live});
        }
    }
    return cases;
}

} // namespace

std::vector<Timing> measure(const Plan& plan) {
    std::vector<Case> cases = prepare(plan);
    std::mt19937 random(1);
    fmt::print(stderr, "Timing {} cases in {} rounds\n", cases.size(), plan.rounds);
    for (std::size_t round = 0; round < plan.rounds; ++round) {
        std::ranges::shuffle(cases, random);
        for (Case& run : cases) {
            seconds_a_frame(run, warming_seconds);
            run.samples.push_back(seconds_a_frame(run, timed_seconds) * 1e9 /
                                  static_cast<double>(run.live));
        }
    }

    std::vector<Timing> timings;
    for (Case& run : cases) {
        checked_live(*run.contender, *run.timing.entry, run.timing.size);
        std::ranges::sort(run.samples);
        const auto quartile = [&](std::size_t n) { return run.samples[plan.rounds * n / 4]; };
        run.timing.nanoseconds = quartile(2);
        run.timing.spread = (quartile(3) - quartile(1)) / quartile(2);
        timings.push_back(run.timing);
    }
    return timings;
}

} // namespace motes::bench
