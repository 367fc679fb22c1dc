#include "report.hpp"

#include <motes/version.hpp>
#include <motes/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>

namespace motes::bench {
namespace {

std::string processor_name() {
    std::ifstream info("/proc/cpuinfo");
    std::string name = "an unknown processor";
    std::string model;
    for (std::string line; std::getline(info, line) && !line.empty();) {
        const std::size_t colon = line.find(": ");
        if (colon == std::string::npos) continue;
        const std::string value = line.substr(colon + 2);
        // A virtual machine often hides the name, and leaves the numbers.
        if (line.starts_with("model name")) name = value;
        if (line.starts_with("cpu family")) model += "family " + value;
        if (line.starts_with("model\t")) model += ", model " + value;
    }
    return model.empty() ? name : fmt::format("{} ({})", name, model);
}

std::string with_commas(std::size_t number) {
    if (number < 1000) return std::to_string(number);
    return fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::optional<double> find(std::span<const Timing> timings, std::string_view name, std::size_t size,
                           bool draw = true) {
    for (const Timing& timing : timings) {
        if (timing.entry->name == name && timing.size == size && timing.draw == draw)
            return timing.nanoseconds;
    }
    return std::nullopt;
}

std::string figure(double nanoseconds) {
    return fmt::format("{:.{}f}", nanoseconds, nanoseconds < 10 ? 2 : 1);
}

void print_table(const Plan& plan, const Scene& scene, std::span<const Timing> timings) {
    std::vector<const Entry*> entries = plan.entries;
    std::erase_if(entries, [&](const Entry* entry) { return entry->scene != &scene; });
    std::vector<std::size_t> sizes = plan.sizes;
    std::erase_if(sizes, [&](std::size_t size) {
        return std::ranges::none_of(entries, [&](const Entry* entry) {
            return find(timings, entry->name, size, false).has_value();
        });
    });
    if (sizes.empty()) return;
    std::size_t width = 0;
    for (const Entry* entry : entries) width = std::max(width, entry->label.size());
    constexpr int cell_width = 13;
    fmt::print("{}\n\n| {:{}} |", scene.heading, "", width);
    for (const std::size_t size : sizes) fmt::print(" {:>{}} |", with_commas(size), cell_width);
    fmt::print("\n|{:-<{}}|", "", width + 2);
    for (std::size_t i = 0; i < sizes.size(); ++i) fmt::print("{:->{}}|", ":", cell_width + 2);
    for (const Entry* entry : entries) {
        fmt::print("\n| {:{}} |", entry->label, width);
        for (const std::size_t size : sizes) {
            const auto update = find(timings, entry->name, size, false);
            const auto drawn = find(timings, entry->name, size);
            const std::string cell =
                (update ? figure(*update) : "") + (drawn ? " / " + figure(*drawn) : "");
            fmt::print(" {:>{}} |", cell, cell_width);
        }
    }
    fmt::print("\n\n");
}

const char* verdict(bool met) {
    return met ? "met" : "MISSED";
}

void print_speed_ratios(std::span<const Timing> timings) {
    constexpr std::size_t size = 100'000;
    const auto ours = find(timings, "motes", size);
    const auto limit = find(timings, "limit", size);
    if (!ours) return;
    const auto print = [&](const char* peer, std::optional<double> theirs, double target) {
        if (!theirs) return;
        const double ratio = *theirs / *ours;
        fmt::print("- At {}, motes is {:.2f} times as fast as {}", with_commas(size), ratio, peer);
        if (target > 0) fmt::print(" (target {}: {})", target, verdict(ratio >= target));
        if (limit) fmt::print("; the streaming limit is {:.2f} times", *theirs / *limit);
        fmt::print(".\n");
    };
    const auto osg = find(timings, "osg", size);
    const auto irrlicht = find(timings, "irrlicht", size);
    if (osg && irrlicht) print("the faster engine", std::min(osg, irrlicht), 8);
    print("the plain pool", find(timings, "pool", size), 4);
    print("the pool with the bit trick", find(timings, "tuned-pool", size), 0);
}

/// Against the limit and the hand-fused loop whose names end in `suffix`.
void print_cost_ratios(std::span<const Timing> timings, const std::string& suffix,
                       const char* stores) {
    constexpr std::size_t size = 1'000'000;
    constexpr double limit_target = 1.5;
    constexpr double fused_target = 1.25;
    const auto ours = find(timings, "motes", size);
    const auto limit = find(timings, "limit" + suffix, size);
    const auto fused = find(timings, "fused" + suffix, size);
    if (!ours || !limit || !fused) return;
    fmt::print("- At {}, motes costs {:.2f} times the limit and {:.2f} times the hand-fused loop, "
               "with {} stores in those (target {} or {}: {}).\n",
               with_commas(size), *ours / *limit, *ours / *fused, stores, limit_target,
               fused_target,
               verdict(*ours <= limit_target * *limit || *ours <= fused_target * *fused));
}

/// For a scene that is timed without draw data.
void print_ratio(std::span<const Timing> timings, std::string_view scene, std::string_view peer,
                 std::size_t size, double target) {
    const auto ours = find(timings, scene, size, false);
    const auto theirs = find(timings, peer, size, false);
    if (!ours || !theirs) return;
    fmt::print("- With {} {}, motes is {:.1f} times as fast as its peer (target {}: {}).\n",
               with_commas(size), scene, *theirs / *ours, target,
               verdict(*theirs >= target * *ours));
}

void print_disc_ratios(std::span<const Timing> timings) {
    for (const std::size_t size : {10'000, 100'000})
        print_ratio(timings, "discs", "chipmunk", size, 30);
    const auto few = find(timings, "discs", 10'000, false);
    const auto many = find(timings, "discs", 100'000, false);
    if (!few || !many) return;
    fmt::print("- A disc among 100,000 costs {:.2f} times one among 10,000 (target 1.5: {}).\n",
               *many / *few, verdict(*many <= 1.5 * *few));
}

void print_bullet_ratios(const Plan& plan, std::span<const Timing> timings) {
    constexpr std::size_t size = 100'000;
    if (!find(timings, "bullets", size, false) || !find(timings, "bullet", size, false)) return;
    print_ratio(timings, "bullets", "bullet", size, 15);
    const auto [same, theirs_wrong, ours_wrong] = compare_hits_with_bullet({size, plan.simd});
    fmt::print("- With the boxes held still for a step, {} hits are the same as Bullet's. Where "
               "they differ, brute force finds Bullet wrong {} times, and motes {}.\n",
               with_commas(same), theirs_wrong, ours_wrong);
    if (ours_wrong != 0 || same == 0)
        throw std::runtime_error("motes and Bullet do not find the same hits");
}

double median_spread(std::span<const Timing> timings) {
    std::vector<double> spreads;
    for (const Timing& timing : timings) spreads.push_back(timing.spread);
    std::ranges::sort(spreads);
    return spreads.empty() ? 0 : spreads[spreads.size() / 2];
}

} // namespace

void print_report(const Plan& plan, std::span<const Timing> timings) {
    fmt::print("motes {} with SIMD target {}, on one thread of {}.\n", version(),
               plan.simd == "best" ? simd_targets().front() : std::string_view(plan.simd),
               processor_name());
    fmt::print("Figures are ns for a particle in a step.\n"
               "Each figure is the median of {} rounds; a typical interquartile range is {:.0f}%."
               "\n\n",
               plan.rounds, 100 * median_spread(timings));
    for (const Scene* scene : scenes) print_table(plan, *scene, timings);
    print_speed_ratios(timings);
    print_cost_ratios(timings, "", "ordinary");
    print_cost_ratios(timings, "-nt", "non-temporal");
    print_ratio(timings, "depths", "std-sort", 100'000, 10);
    print_disc_ratios(timings);
    print_bullet_ratios(plan, timings);
}

} // namespace motes::bench
