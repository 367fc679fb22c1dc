#include "chart.hpp"
#include "embedding/embedding.hpp"
#include "games/games.hpp"
#include "godot/godot.hpp"
#include "gpu/gpu.hpp"
#include "measure.hpp"
#include "memory/memory.hpp"
#include "presets/presets.hpp"
#include "ratios.hpp"
#include "real/real.hpp"
#include "renderers/renderers.hpp"
#include "report.hpp"
#include "scaling/scaling.hpp"
#include "scrub/scrub.hpp"

#include <motes/world.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <filesystem>
#include <set>
#include <stdexcept>

namespace motes::bench {
namespace {

/// A table of its own, which is no contender.
struct Extra {
    std::string_view name;
    std::string_view label;
    void (*print)(const Plan& plan);
    bool only_by_name = false;
};

constexpr std::array extras{
    Extra{"presets", "Each preset as 100 instances, against the same particles in one",
          print_presets_table},
    Extra{"scrub", "The editor's scrub and edit, for each preset",
          [](const Plan& plan) { print_scrub_table(plan.rounds); }},
    Extra{"threads", "Two threads against one",
          [](const Plan& plan) { print_threads_table(plan.rounds); }},
    Extra{"snapshots", "Saving and restoring, beside memcpy",
          [](const Plan& plan) { print_snapshots_table(plan.rounds); }},
    Extra{"hosting", "Sleep, the order of instances, mapped memory and conventions",
          [](const Plan& plan) { print_hosting_table(plan.rounds); }},
    Extra{"plays", "Playing and killing instances of ten effects, against those of one",
          [](const Plan& plan) {
              print_plays_table(std::min(std::ranges::max(plan.sizes_or({usual_size})), usual_size),
                                plan.rounds);
          }},
    Extra{"restores", "Restoring 100 effects, and 2,000",
          [](const Plan& plan) { print_restores_table(plan.rounds); }},
#ifdef MOTES_BENCH_IMPORT
    Extra{"godot", "Imported Godot 3 effects as 100 instances, beside godot3-runner",
          [](const Plan& plan) { print_godot_table(plan.rounds); }},
#endif
#ifdef MOTES_BENCH_GAMES
    Extra{"games", "The demos swarm and ranger, beside the bare engine",
          [](const Plan& plan) { print_games_table(plan.rounds); }},
#endif
#ifdef MOTES_BENCH_RENDERERS
    Extra{"renderers", "What OpenGL and Vulkan take to submit the battle",
          [](const Plan& plan) { print_renderers_table(plan.rounds); }},
#endif
#ifdef MOTES_BENCH_GPU
    Extra{"gpu", "The fountain in compute shaders, beside one thread and a plain copy",
          [](const Plan& plan) {
              print_gpu_table(plan.sizes_or({1'000'000, 10'000'000}), plan.rounds, plan.simd);
          },
          true},
#endif
};

struct Request {
    Plan plan;
    std::vector<const Extra*> extras;
    bool memory = false;
    std::string chart;
};

void print_help() {
    fmt::print(
        "Times the scenes of bench/*.json in motes and in its peers.\n"
        "Usage: scripts/bench [OPTIONS]\n\n"
        "  --only NAME,...  These contenders, or whole groups (default: all but gpu)\n"
        "  --sizes N,...    Live particles, for the contenders that can hold so many\n"
        "                   (default: each has its own, from 10000 to 10000000)\n"
        "  --simd NAME      The target for motes: best (the default), {}\n"
        "  --rounds N       Timings of each case (default {})\n"
        "  --against REV    Also builds this git revision, and times it in the same rounds, on\n"
        "                   the real effects and the scenes that need only the core\n"
        "  --chart FILE     Also draws the results, as SVG\n",
        fmt::join(simd_targets(), ", "), Plan{}.rounds);
    fmt::print("\nThe group real:\n");
    for (const WorkloadGroup& group : workload_groups())
        fmt::print("  {:18}  {}\n", group.name, group.label);
    for (const Scene* scene : scenes) {
        fmt::print("\nThe group {}:\n", scene->name);
        for (const Entry& entry : lineup()) {
            if (entry.scene == scene) fmt::print("  {:18}  {}\n", entry.name, entry.label);
        }
    }
    fmt::print("\nOthers:\n  {:18}  {}\n", "memory",
               "The peak while the fountain grows, and what a burst leaves");
    for (const Extra& extra : extras) fmt::print("  {:18}  {}\n", extra.name, extra.label);
}

std::size_t read_count(std::string_view text, std::size_t min, std::size_t max) {
    std::size_t count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error == std::errc{} && end == text.data() + text.size() && count >= min && count <= max)
        return count;
    throw std::invalid_argument(fmt::format("'{}' is not a number from {} to {}", text, min, max));
}

std::size_t read_size(std::string_view text) {
    return read_count(text, 1000, 10'000'000);
}

/// With no names, it chooses all.
void choose(std::span<const std::string_view> names, Request& request) {
    std::set<std::string_view> unknown(names.begin(), names.end());
    const auto is_named = [&](std::string_view name) {
        unknown.erase(name);
        return names.empty() || std::ranges::count(names, name) > 0;
    };
    for (const Entry& entry : lineup()) {
        const bool by_group = is_named(entry.scene->name);
        if (is_named(entry.name) || by_group) request.plan.entries.push_back(&entry);
    }
    for (const WorkloadGroup& group : workload_groups()) {
        const bool with_all = is_named("real");
        if (is_named(group.name) || with_all) request.plan.workload_groups.push_back(group.name);
    }
    for (const Extra& extra : extras) {
        if (is_named(extra.name) && !(extra.only_by_name && names.empty()))
            request.extras.push_back(&extra);
    }
    request.memory = is_named("memory");
    if (!unknown.empty())
        throw std::invalid_argument(fmt::format("no contender '{}'", *unknown.begin()));
    add_yardstick(request.plan.entries);
}

template <class T>
std::vector<T> read_list(std::string_view text, T (*read)(std::string_view)) {
    std::vector<T> items;
    for (std::size_t comma = 0; comma != std::string_view::npos; text.remove_prefix(comma + 1)) {
        comma = text.find(',');
        items.push_back(read(text.substr(0, comma)));
    }
    return items;
}

/// A long run should not end in finding that its chart has nowhere to go.
std::string checked_chart_file(std::string_view file) {
    const std::filesystem::path path = std::filesystem::absolute(file.empty() ? "." : file);
    if (std::filesystem::is_directory(path) || !std::filesystem::is_directory(path.parent_path()))
        throw std::invalid_argument(fmt::format("cannot write a chart to '{}'", file));
    return std::string(file);
}

Request read_request(std::span<const std::string_view> arguments) {
    Request request;
    Plan& plan = request.plan;
    std::vector<std::string_view> only;
    for (std::size_t i = 0; i < arguments.size(); i += 2) {
        const std::string_view flag = arguments[i];
        const std::string_view value = i + 1 < arguments.size() ? arguments[i + 1] : "";
        if (flag == "--only")
            only = read_list(value, +[](std::string_view name) { return name; });
        else if (flag == "--sizes")
            plan.sizes = read_list(value, read_size);
        else if (flag == "--simd")
            plan.simd = value;
        else if (flag == "--rounds")
            plan.rounds = read_count(value, 1, 1000);
        else if (flag == "--against") // scripts/bench puts a module in place of the revision.
            plan.against = load_revision(value);
        else if (flag == "--chart")
            request.chart = checked_chart_file(value);
        else
            throw std::invalid_argument(fmt::format("no option '{}'", flag));
    }
    if (const auto world = World::create({.simd = plan.simd}); !world)
        throw std::invalid_argument(world.error().text());
    choose(only, request);
    return request;
}

void run_request(const Request& request) {
    const Plan& plan = request.plan;
    Results results;
    // First, while this process has no freed memory that a child could use again.
    if (request.memory) {
        const std::size_t size = std::ranges::max(plan.sizes_or({peak_size}));
        results.peak = measure_peak(size, plan.simd);
        results.spike = measure_spike(size, plan.simd);
    }
    results.timings = measure(plan);
    print_report(plan, results);
    print_ratios(plan, results);
    print_real_table(plan);
    for (const Extra* extra : request.extras) extra->print(plan);
    if (!request.chart.empty()) write_chart(plan, results, request.chart);
}

} // namespace
} // namespace motes::bench

int main(int argc, char** argv) {
    using namespace motes::bench;
    try {
        const std::vector<std::string_view> arguments(argv + 1, argv + argc);
        if (std::ranges::count(arguments, "--help") + std::ranges::count(arguments, "-h") > 0) {
            print_help();
            return 0;
        }
        run_request(read_request(arguments));
        return 0;
    } catch (const std::invalid_argument& error) {
        std::fprintf(stderr, "motes-bench: %s; see --help\n", error.what());
        return 2;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "motes-bench: %s\n", error.what());
        return 1;
    }
}
