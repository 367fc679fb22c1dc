#include "measure.hpp"

#include "stopwatch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <random>
#include <stdexcept>

namespace motes::bench {
namespace {

constexpr int least_frames = 3;
constexpr double warming_seconds = 0.03;
constexpr double timed_seconds = 0.025;

/// A case in one revision.
struct Side {
    std::shared_ptr<Contender> contender;
    std::size_t live = 0;
    std::vector<double> samples{};
};

struct Case {
    Timing timing;
    std::vector<Side> sides; ///< This tree's, and then the other revision's if that has the scene.
};

/// The live count, once it and the scene's other figure are seen to be right.
std::size_t checked_live(Contender& contender, const Entry& entry, std::size_t size) {
    contender.frame(true);
    const Census census = contender.census();
    const auto require = [&](const char* what, double found, double expected, double tolerance) {
        if (std::abs(found / expected - 1) <= tolerance) return;
        throw std::runtime_error(fmt::format("{} at {}: the {} is {:.6g}, and should be {:.6g}",
                                             entry.label, size, what, found, expected));
    };
    if (census.live == 0) throw std::runtime_error(entry.label + " has no particles");
    if (size != 0)
        require("live count", static_cast<double>(census.live), static_cast<double>(size), 0.05);
    const Scene& scene = *entry.scene;
    if (census.mean) require(scene.checked, *census.mean, scene.expected(), scene.tolerance);
    return census.live;
}

/// Runs frames for at least `seconds`, and returns the mean time of one.
double seconds_a_frame(Contender& contender, bool draw, double seconds) {
    const double start = processor_seconds();
    double elapsed = 0;
    int frames = 0;
    // Reading the clock costs as much as a small frame, so the batches between readings grow.
    for (int batch = least_frames; elapsed < seconds; batch = std::max(1, frames / 2)) {
        for (int i = 0; i < batch; ++i) contender.frame(draw);
        frames += batch;
        elapsed = processor_seconds() - start;
    }
    return elapsed / frames;
}

std::vector<std::size_t> sizes_for(const Entry& entry, const Plan& plan) {
    if (entry.sizes.empty()) return {0};
    std::vector<std::size_t> sizes = plan.sizes_or(entry.sizes);
    std::erase_if(sizes,
                  [&](std::size_t size) { return size > entry.max_live || size < entry.min_live; });
    // Scenes with a count of their own are measured by the fountain at the usual size.
    const auto has_own = [](const Entry* other) { return other->sizes.empty(); };
    if (entry.name == "motes" && std::ranges::any_of(plan.entries, has_own) &&
        std::ranges::count(sizes, usual_size) == 0) {
        sizes.push_back(usual_size);
    }
    return sizes;
}

/// The entry's contender in each revision that can run it, in its steady state.
std::vector<Side> settled_sides(const Entry& entry, std::size_t size, const Plan& plan) {
    std::vector<const Entry*> makers{&entry};
    if (plan.against) {
        const auto twin = std::ranges::find(plan.against->entries, entry.name, &Entry::name);
        if (twin != plan.against->entries.end()) makers.push_back(&*twin);
    }
    std::vector<Side> sides;
    for (const Entry* maker : makers) {
        const std::shared_ptr<Contender> contender = maker->make({size, plan.simd});
        if (!contender) break;
        for (int i = 0; i < entry.scene->settling_frames; ++i) contender->frame(false);
        sides.push_back({contender, checked_live(*contender, entry, size)});
    }
    return sides;
}

std::vector<Case> prepare(const Plan& plan) {
    std::vector<Case> cases;
    for (const Entry* entry : plan.entries) {
        fmt::print(stderr, "Starting: {}\n", entry->name);
        for (const std::size_t size : sizes_for(*entry, plan)) {
            const std::vector<Side> sides = settled_sides(*entry, size, plan);
            if (sides.empty()) break;
            for (const bool draw : {false, true}) {
                const Timing timing{entry, size, draw};
                if (draw || entry->scene->times_update) cases.push_back({timing, sides});
            }
        }
    }
    return cases;
}

void take_sample(Side& side, bool draw) {
    seconds_a_frame(*side.contender, draw, warming_seconds);
    const double seconds = seconds_a_frame(*side.contender, draw, timed_seconds);
    const std::size_t live = side.contender->live_now().value_or(side.live);
    side.samples.push_back(seconds * 1e9 / static_cast<double>(live));
}

Timing timing_of(const Case& run) {
    Timing timing = run.timing;
    const Side& own = run.sides.front();
    timing.live = checked_live(*own.contender, *timing.entry, timing.size);
    timing.nanoseconds = median(own.samples);
    timing.spread =
        (quantile(own.samples, 0.75) - quantile(own.samples, 0.25)) / timing.nanoseconds;
    timing.remarks = own.contender->remarks();
    if (const Side& other = run.sides.back(); &other != &own) {
        checked_live(*other.contender, *timing.entry, timing.size);
        timing.revision_nanoseconds = median(other.samples);
        timing.speedup = median_ratio(other.samples, own.samples);
    }
    return timing;
}

} // namespace

std::vector<Timing> measure(const Plan& plan) {
    std::vector<Case> cases = prepare(plan);
    if (cases.empty()) return {};
    std::mt19937 random(1);
    fmt::print(stderr, "Timing {} cases in {} rounds\n", cases.size(), plan.rounds);
    std::vector<Case*> order;
    order.reserve(cases.size());
    for (Case& run : cases) order.push_back(&run);
    for (std::size_t round = 0; round < plan.rounds; ++round) {
        std::ranges::shuffle(order, random);
        for (Case* run : order) {
            // The revisions take turns to go first.
            for (std::size_t i = 0; i < run->sides.size(); ++i)
                take_sample(run->sides[(i + round) % run->sides.size()], run->timing.draw);
        }
    }

    std::vector<Timing> timings;
    timings.reserve(cases.size());
    for (const Case& run : cases) timings.push_back(timing_of(run));
    return timings;
}

} // namespace motes::bench
