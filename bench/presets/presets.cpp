#include "presets/presets.hpp"

#include "series.hpp"
#include "stopwatch.hpp"
#include "table.hpp"
#include "workloads/released.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace motes::bench {
namespace {

constexpr std::uint32_t preset_copies = 100;

/// Many instances and then one, of this engine and then of the other revision.
std::vector<Series> time_preset(const std::string& name, const Plan& plan) {
    std::vector<Series> all;
    const auto add = [&](const Engine& engine) {
        all.push_back({engine.play(name, preset_copies, 1, plan.simd)});
        all.push_back({engine.play(name, 1, preset_copies, plan.simd)});
    };
    add(*motes_bench_engine());
    if (plan.against) add(*plan.against->engine);
    time_in_turn(name, all, plan.rounds);
    return all;
}

/// The ratios of one column, by preset.
struct RatioColumn {
    std::string head;
    std::size_t cost; ///< Which `Series` is divided,
    std::size_t base; ///< and by which.
    std::vector<double> ratios{};
};

/// Adds a row that sums up each column of ratios.
void add_summary(Table& table, const char* label, std::span<const RatioColumn> columns,
                 double (*summary)(const std::vector<double>&)) {
    Table::Row& row = table.rows.emplace_back(1, label);
    row.resize(table.heads.size() - columns.size());
    for (const RatioColumn& column : columns) row.push_back(figure(summary(column.ratios)));
}

} // namespace

void print_presets_table(const Plan& plan) {
    Table table{
        fmt::format(
            "Each preset of 0.1.0 as {0} instances, and as one with {0} times the births, at "
            "{1} frames a second with draw data.\nCosts are ns for a particle in a "
            "frame.",
            preset_copies, host_frame_rate),
        {"Preset", "Particles in many", "In one", "Many, ns", "One, ns"}};
    std::vector<RatioColumn> columns{{"Many / one", 0, 1}};
    if (plan.against) {
        columns.insert(columns.end(), {{"That in " + plan.against->name, 2, 3},
                                       {"Many, times as fast", 2, 0},
                                       {"One, times as fast", 3, 1}});
    }
    for (const RatioColumn& column : columns) table.heads.push_back(column.head);
    for (const ReleasedPreset& preset : released) {
        fmt::print(stderr, "Timing the preset {}\n", preset.name);
        const std::vector<Series> all = time_preset(std::string(preset.name), plan);
        Table::Row row{std::string(preset.name), with_commas(std::lround(all[0].mean_live())),
                       with_commas(std::lround(all[1].mean_live())), figure(median(all[0].costs)),
                       figure(median(all[1].costs))};
        for (RatioColumn& column : columns) {
            column.ratios.push_back(median_ratio(all[column.cost].costs, all[column.base].costs));
            row.push_back(figure(column.ratios.back()));
        }
        table.rows.push_back(std::move(row));
    }
    add_summary(table, "Geometric mean", columns, geometric_mean);
    add_summary(table, "Least", columns, [](const auto& all) { return std::ranges::min(all); });
    add_summary(table, "Most", columns, [](const auto& all) { return std::ranges::max(all); });
    table.print();
}

} // namespace motes::bench
