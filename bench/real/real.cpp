#include "real/real.hpp"

#include "series.hpp"
#include "stopwatch.hpp"
#include "table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

namespace motes::bench {
namespace {

/// A group's figures in one revision, with an element for each workload.
struct GroupCosts {
    std::vector<double> costs{};
    double slowest_frame = 0;

    void add(const Series& series) {
        costs.push_back(median(series.costs));
        slowest_frame = std::max(slowest_frame, series.total.slowest_frame);
    }
};

std::vector<Workload> workloads_in(const Engine& engine, std::string_view name) {
    const std::vector<WorkloadGroup> groups = engine.groups();
    return std::ranges::find(groups, name, &WorkloadGroup::name)->workloads();
}

class GroupTimer {
public:
    GroupTimer(const WorkloadGroup& group, const Plan& plan) : group_(group), plan_(plan) {
        const std::vector<Workload> own = group.workloads();
        std::vector<Workload> other;
        if (plan.against && !own.empty()) other = workloads_in(*plan.against->engine, group.name);
        for (const Workload& workload : own) {
            const auto twin = std::ranges::find(other, workload.name, &Workload::name);
            if (!plan.against || twin != other.end())
                time(workload, plan.against ? &*twin : nullptr);
        }
    }

    void add_rows(Table& table) const {
        if (names_.empty()) return;
        const std::string count = names_.size() > 1 ? fmt::format(" ({})", names_.size()) : "";
        Table::Row row{std::string(group_.label) + count, unit(),
                       figure(geometric_mean(own_.costs))};
        if (plan_.against) {
            row.insert(row.end(),
                       {figure(geometric_mean(other_.costs)), figure(geometric_mean(speedups_))});
            const auto least = std::ranges::min_element(speedups_);
            if (names_.size() > 1)
                row.push_back(
                    fmt::format("{}: {}", figure(*least), names_[least - speedups_.begin()]));
        }
        table.rows.push_back(std::move(row));
        if (own_.slowest_frame == 0) return;
        table.rows.push_back({"Its slowest frame", "times the median", figure(own_.slowest_frame)});
        if (plan_.against) table.rows.back().push_back(figure(other_.slowest_frame));
    }

private:
    [[nodiscard]] const char* unit() const {
        return group_.cost_per == CostPer::particle ? "ns a particle" : "microseconds";
    }

    void time(const Workload& own, const Workload* other) {
        std::vector<Series> all{{own.start(plan_.simd), group_.cost_per}};
        if (other != nullptr) all.push_back({other->start(plan_.simd), group_.cost_per});
        time_in_turn(own.name, all, plan_.rounds);
        names_.push_back(own.name);
        own_.add(all[0]);
        std::string line = fmt::format("{}: {} {}", own.name, figure(own_.costs.back()), unit());
        if (other != nullptr) {
            other_.add(all[1]);
            speedups_.push_back(median_ratio(all[1].costs, all[0].costs));
            line += fmt::format(", {} times as fast", figure(speedups_.back()));
        }
        fmt::print(stderr, "{}, {}\n", group_.name, line);
    }

    const WorkloadGroup& group_;
    const Plan& plan_;
    std::vector<std::string> names_;
    GroupCosts own_;
    GroupCosts other_;
    std::vector<double> speedups_;
};

} // namespace

void print_real_table(const Plan& plan) {
    Table table{fmt::format("Real effects, on one thread, at {} frames a second with the draw data "
                            "that our renderers use.\nA row of several gives their geometric mean.",
                            host_frame_rate),
                {"Work", "Unit", "This tree"}};
    if (plan.against)
        table.heads.insert(table.heads.end(), {plan.against->name, "Times as fast", "The least"});
    for (const WorkloadGroup& group : workload_groups()) {
        if (std::ranges::count(plan.workload_groups, group.name) != 0)
            GroupTimer(group, plan).add_rows(table);
    }
    table.print();
}

} // namespace motes::bench
