#include "report.hpp"

#include "stopwatch.hpp"
#include "table.hpp"

#include <motes/version.hpp>
#include <motes/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <set>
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

/// A row for each contender, and a column for each size.
Table table_of_sizes(const Plan& plan, const Scene& scene, const Results& results) {
    std::set<std::size_t> sizes;
    for (const Timing& timing : results.timings) {
        if (timing.entry->scene == &scene) sizes.insert(timing.size);
    }
    Table table{std::string(scene.heading), {""}};
    for (const std::size_t size : sizes) table.heads.push_back(with_commas(size));
    for (const Entry* entry : plan.entries) {
        if (entry->scene != &scene || sizes.empty()) continue;
        auto& row = table.rows.emplace_back(1, entry->label);
        for (const std::size_t size : sizes) {
            const Timing* drawn = results.find(entry->name, size);
            row.push_back(drawn != nullptr ? results.cell(*drawn) : "");
        }
    }
    return table;
}

Table table_beside_fountain(const Scene& scene, const Results& results) {
    constexpr double many_times = 6;
    Table table{std::string(scene.heading),
                {"", &scene == &idle_scene ? "Instances" : "Particles", "ns", "Times the fountain",
                 "Why so many"}};
    for (const Timing& timing : results.timings) {
        if (timing.entry->scene != &scene || !timing.draw) continue;
        const auto& [subject, reason] = timing.remarks;
        const std::optional<double> times = results.times_fountain(timing);
        auto& row = table.rows.emplace_back();
        row = {subject.empty() ? timing.entry->label
                               : fmt::format("{}: {}", timing.entry->label, subject),
               with_commas(timing.size == 0 ? timing.live : timing.size), results.cell(timing),
               times ? figure(*times) : ""};
        if (times > many_times && !reason.empty()) row.push_back(reason);
    }
    return table;
}

void check_hits(const Plan& plan, const Results& results) {
    if (!results.find("bullets", usual_size) || !results.find("bullet", usual_size)) return;
    const auto [same, theirs_wrong, ours_wrong] = compare_hits_with_bullet({usual_size, plan.simd});
    fmt::print("With the boxes held still for a step, {} hits are the same as Bullet's. Where "
               "they differ, brute force finds Bullet wrong {} times, and motes {}.\n\n",
               with_commas(same), theirs_wrong, ours_wrong);
    if (ours_wrong != 0 || same == 0)
        throw std::runtime_error("motes and Bullet do not find the same hits");
}

void print_method(const Plan& plan, std::span<const Timing> timings) {
    if (timings.empty()) return;
    std::vector<double> spreads(timings.size());
    std::ranges::transform(timings, spreads.begin(), &Timing::spread);
    fmt::print("Figures are ns for a particle in a step, on one thread, with draw data.\n"
               "Each is the median of {} rounds; a typical interquartile range is {:.0f}%.\n",
               plan.rounds, 100 * median(spreads));
}

void print_peak(const Peak& peak) {
    fmt::print("While the fountain grows to {} particles without draw data, its process's resident "
               "memory peaks {:.1f} MB higher: {:.1f} bytes each.\n\n",
               with_commas(peak.size), peak.bytes / 1e6, peak.bytes_each());
}

void print_spike(const Spike& spike) {
    const auto row = [](const std::string& when, const Footprint& footprint) -> Table::Row {
        return {when, figure(footprint.resident_bytes / 1e6),
                figure(footprint.particle_bytes / 1e6)};
    };
    Table{fmt::format("One burst of {} with draw data, in MB more than before it.",
                      with_commas(spike.size)),
          {"When", "Resident", "particle_bytes()"},
          {row("While it lives", spike.during),
           row(fmt::format("{} s after it has died", seconds_after_spike), spike.after)}}
        .print();
}

} // namespace

std::string describe_machine(const Plan& plan) {
    return fmt::format("motes {} with SIMD target {}, on {}", version(),
                       plan.simd == "best" ? simd_targets().front() : std::string_view(plan.simd),
                       processor_name());
}

void print_report(const Plan& plan, const Results& results) {
    fmt::print("{}.\n", describe_machine(plan));
    print_method(plan, results.timings);
    fmt::print("\n");
    for (const Scene* scene : scenes) {
        (scene->beside_fountain ? table_beside_fountain(*scene, results)
                                : table_of_sizes(plan, *scene, results))
            .print();
    }
    check_hits(plan, results);
    if (results.peak) print_peak(*results.peak);
    if (results.spike) print_spike(*results.spike);
}

} // namespace motes::bench
