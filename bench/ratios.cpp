#include "ratios.hpp"

#include "table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace motes::bench {
namespace {

class Ratios {
public:
    explicit Ratios(const Results& results) : results_(results) {}

    void add_fountain(std::size_t size) {
        const std::string at = ", " + with_commas(size);
        const Timing* ours = find("motes", size);
        add("The faster of osgParticle and Irrlicht" + at, "motes",
            results_.quicker("osg", "irrlicht", size), ours);
        add("The fountain" + at, "the quicker streaming limit", ours,
            results_.quicker("limit", "limit-nt", size));
        add("The fountain" + at, "the quicker fused loop", ours,
            results_.quicker("fused", "fused-nt", size));
        add("The fountain" + at, "the limit of two passes", ours, find("two-pass", size));
        add("The fountain on AVX2 alone" + at, "the target that was chosen", find("avx2", size),
            ours);
    }

    void add_instances(std::size_t size) {
        for (const auto& [name, each] : {std::pair("instances", 50), {"instances-5", 5}}) {
            const std::string work =
                fmt::format("{} instances of {}", with_commas(size / each), each);
            const std::string base = "one of " + with_commas(size);
            add(work, base, find(name, size), find("motes", size));
            add(work + ", the update alone", base, results_.find(name, size, false),
                results_.find("motes", size, false));
        }
    }

    void add_idle() {
        for (const char* name : {"empty", "paused"}) {
            const Timing* idle = results_.find(name, 0, false);
            if (idle == nullptr) continue;
            add(idle->entry->label + ", in a step", "the update of a fountain particle", idle,
                results_.find("motes", usual_size, false));
        }
    }

    void add_c_api() {
        add("A frame of small instances through C", "C++", find("c", 0), find("cpp", 0));
    }

    void add_battle() {
        add("A battle, for each particle", "the fountain", find("battle", 0),
            find("motes", usual_size));
    }

    void add_range(const std::string& work, const Scene& scene) {
        std::vector<double> times;
        for (const Timing& timing : results_.timings) {
            if (timing.entry->scene != &scene) continue;
            if (const auto ratio = results_.times_fountain(timing)) times.push_back(*ratio);
        }
        if (times.empty()) return;
        const auto [least, most] = std::ranges::minmax(times);
        table.rows.push_back({work + ": the least / the most", "the fountain",
                              figure(least) + " / " + figure(most)});
    }

    void add_peers(std::size_t size) {
        const std::string count = with_commas(size);
        add("Chipmunk, " + count + " discs", "motes", find("chipmunk", size), find("discs", size));
        add("Bullet, " + count + " bullets", "motes", find("bullet", size), find("bullets", size));
        add("std::sort, " + count + " depths", "motes", find("std-sort", size),
            find("depths", size));
    }

    Table table{"Ratios of costs.", {"The cost of", "Over that of", "Times"}};

private:
    [[nodiscard]] const Timing* find(std::string_view name, std::size_t size) const {
        return results_.find(name, size);
    }

    /// Adds nothing unless both ran.
    void add(const std::string& work, const std::string& against, const Timing* cost,
             const Timing* base) {
        if (const auto times = Results::ratio(cost, base))
            table.rows.push_back({work, against, figure(*times)});
    }

    const Results& results_;
};

Table table_against(const Revision& revision, const Results& results) {
    Table table{fmt::format("Against revision {}: update / update and draw data.", revision.name),
                {"Contender", "Size", "This tree, ns", revision.name + ", ns", "Times as fast"}};
    for (const Timing& drawn : results.timings) {
        if (!drawn.draw || drawn.speedup == 0) continue;
        const auto cell = [&](double Timing::* field) { return results.cell(drawn, field); };
        table.rows.push_back({drawn.entry->name,
                              with_commas(drawn.size == 0 ? drawn.live : drawn.size),
                              cell(&Timing::nanoseconds), cell(&Timing::revision_nanoseconds),
                              cell(&Timing::speedup)});
    }
    return table;
}

} // namespace

void print_ratios(const Plan& plan, const Results& results) {
    std::set<std::size_t> sizes;
    for (const Timing& timing : results.timings) sizes.insert(timing.size);
    Ratios ratios(results);
    for (const std::size_t size : sizes) ratios.add_fountain(size);
    for (const std::size_t size : sizes) ratios.add_instances(size);
    ratios.add_idle();
    ratios.add_c_api();
    ratios.add_battle();
    ratios.add_range("Modules", module_scene);
    ratios.add_range("Shapes", shape_scene);
    ratios.add_range("Draw types", draw_scene);
    ratios.add_range("Imported effects", corpus_scene);
    for (const std::size_t size : sizes) ratios.add_peers(size);
    ratios.table.print();
    if (plan.against) table_against(*plan.against, results).print();
}

} // namespace motes::bench
