#include "targets.hpp"

#include "table.hpp"

#include <motes/world.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace motes::bench {
namespace {

class Judge {
public:
    explicit Judge(const Results& results) : results_(results) {}

    void fountain(const Plan& plan) {
        const Timing* ours = results_.find("motes", usual_size);
        if (const Timing* peer = results_.quicker("osg", "irrlicht", usual_size)) {
            at_least("Fountain, 100,000", 12, "the faster of osgParticle and Irrlicht",
                     Results::ratio(peer, ours));
        }
        for (const std::size_t size : {1'000'000, 10'000'000}) large_fountain(size);
        if (plan.simd == "best" &&
            at_most("Fountain on AVX2 alone", 1.3, "the best target",
                    Results::ratio(results_.find("avx2", usual_size), ours)) &&
            simd_targets().front() == "avx2") {
            table.rows.back().back() = "untested: AVX2 is the best target here";
        }
        for (const bool draw : {true, false}) {
            at_most(draw ? "2,000 instances of 50" : "Their update alone", draw ? 2 : 3,
                    "one of 100,000",
                    Results::ratio(results_.find("instances", usual_size, draw),
                                   results_.find("motes", usual_size, draw)));
        }
    }

    void battle() {
        const Timing* timing = results_.find("battle", 0);
        if (timing == nullptr) return;
        at_most("A battle, for each particle", 5, "the fountain", results_.times_fountain(*timing));
        at_most("Its 99th-percentile frame", 2, "the median", timing->slow_frame);
    }

    void rows_of(const std::string& work, const Scene& scene) {
        std::vector<double> times;
        int over = 0;
        int unexplained = 0;
        for (const Timing& timing : results_.timings) {
            if (timing.entry->scene != &scene || !results_.times_fountain(timing)) continue;
            times.push_back(*results_.times_fountain(timing));
            if (times.back() <= most_times_fountain) continue;
            ++over;
            unexplained += timing.remarks.reason.empty() ? 1 : 0;
        }
        if (times.empty()) return;
        const auto [least, most] = std::ranges::minmax(times);
        std::string measured = fmt::format("{} to {} times", figure(least), figure(most));
        if (over > 0) measured += fmt::format("; {} of {} are over", over, times.size());
        table.rows.push_back(
            {work, fmt::format("at most {} times the fountain, or a reason", most_times_fountain),
             measured, over > 0 && unexplained == 0 ? "met, with reasons" : verdict(over == 0)});
    }

    void peers() {
        const auto gain = [&](std::string_view ours, std::string_view theirs, std::size_t size) {
            return Results::ratio(results_.find(theirs, size), results_.find(ours, size));
        };
        at_least("Discs, 10,000", 50, "Chipmunk", gain("discs", "chipmunk", 10'000));
        at_least("Discs, 100,000", 50, "Chipmunk", gain("discs", "chipmunk", usual_size));
        at_least("Bullets, 100,000", 25, "Bullet", gain("bullets", "bullet", usual_size));
        at_least("Sorting 100,000 depths", 10, "std::sort", gain("depths", "std-sort", usual_size));
    }

    void memory() {
        constexpr double most_bytes = 64;
        const std::optional<Peak>& peak = results_.peak;
        if (!peak || peak->size != peak_size) return;
        table.rows.push_back({fmt::format("Peak memory, growing to {}", with_commas(peak_size)),
                              fmt::format("at most {} bytes a particle", most_bytes),
                              figure(peak->bytes_each()) + " bytes",
                              verdict(peak->bytes_each() <= most_bytes)});
    }

    Table table{"The targets.", {"Work", "Target", "Measured", "Result"}};

private:
    /// Against each yardstick's quicker kind of store.
    void large_fountain(std::size_t size) {
        constexpr double most_limits = 1.25;
        constexpr double most_loops = 1.1;
        const Timing* ours = results_.find("motes", size);
        const auto limits = Results::ratio(ours, results_.quicker("limit", "limit-nt", size));
        const auto loops = Results::ratio(ours, results_.quicker("fused", "fused-nt", size));
        if (!limits || !loops) return;
        std::string measured = fmt::format("{} and {} times", figure(*limits), figure(*loops));
        if (const auto passes = Results::ratio(ours, results_.find("two-pass", size)))
            measured += fmt::format("; {} times the limit of two passes", figure(*passes));
        table.rows.push_back({"Fountain, " + with_commas(size),
                              fmt::format("at most {} times the limit, or {} times the fused loop",
                                          most_limits, most_loops),
                              measured, verdict(*limits <= most_limits || *loops <= most_loops)});
    }

    void at_least(const std::string& work, double target, std::string_view peer,
                  std::optional<double> times) {
        if (!times) return;
        table.rows.push_back({work, fmt::format("{} times as fast as {}", target, peer),
                              figure(*times) + " times", verdict(*times >= target)});
    }

    /// Returns whether it was measured.
    bool at_most(const std::string& work, double target, std::string_view base,
                 std::optional<double> times) {
        if (!times) return false;
        table.rows.push_back({work, fmt::format("at most {} times {}", target, base),
                              figure(*times) + " times", verdict(*times <= target)});
        return true;
    }

    const Results& results_;
};

} // namespace

void print_targets(const Plan& plan, const Results& results) {
    Judge judge(results);
    judge.fountain(plan);
    judge.battle();
    judge.rows_of("Each module", module_scene);
    judge.rows_of("Each shape", shape_scene);
    judge.rows_of("Each draw type", draw_scene);
    judge.rows_of("An imported effect of each format", corpus_scene);
    judge.peers();
    judge.memory();
    judge.table.print();
}

} // namespace motes::bench
