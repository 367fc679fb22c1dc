#include "embedding/embedding.hpp"
#include "games/games.hpp"
#include "gpu/gpu.hpp"
#include "measure.hpp"
#include "report.hpp"
#include "scrub/scrub.hpp"

#include <motes/world.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <stdexcept>

namespace motes::bench {
namespace {

/// A table of its own, which is no contender.
struct Extra {
    std::string_view name;
    std::string_view label;
    void (*print)(const Plan& plan);
};

constexpr std::array extras{
    Extra{"scrub", "The editor's scrub and edit, for each preset",
          [](const Plan& plan) { print_scrub_table(plan.rounds); }},
    Extra{"threads", "Two threads against one",
          [](const Plan& plan) { print_threads_table(plan.rounds); }},
    Extra{"snapshots", "Saving and restoring, beside memcpy",
          [](const Plan& plan) { print_snapshots_table(plan.rounds); }},
#ifdef MOTES_BENCH_GAMES
    Extra{"games", "The demos swarm and ranger, beside the bare engine",
          [](const Plan& plan) { print_games_table(plan.rounds); }},
#endif
#ifdef MOTES_BENCH_GPU
    Extra{"gpu", "The fountain in compute shaders, beside one thread and a plain copy",
          [](const Plan& plan) { print_gpu_table(plan.gpu_sizes, plan.rounds, plan.simd); }},
#endif
};

struct Request {
    Plan plan;
    std::vector<const Extra*> extras;
};

void print_help() {
    fmt::print("Times the scenes of bench/*.json in motes and in its peers.\n"
               "Usage: scripts/bench [OPTIONS]\n\n"
               "  --only NAME,...  These contenders (default: all)\n"
               "  --sizes N,...    Live particles (default 10000,100000,1000000;\n"
               "                   for gpu, 1000000,10000000)\n"
               "  --simd NAME      The target for motes: best (the default), {}\n"
               "  --rounds N       Timings of each case (default {})\n\nContenders:\n",
               fmt::join(simd_targets(), ", "), Plan{}.rounds);
    for (const Entry& entry : lineup) fmt::print("  {:15}  {}\n", entry.name, entry.label);
    for (const Extra& extra : extras) fmt::print("  {:15}  {}\n", extra.name, extra.label);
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

void choose(std::string_view name, Request& request) {
    const auto* entry = std::ranges::find(lineup, name, &Entry::name);
    const auto* extra = std::ranges::find(extras, name, &Extra::name);
    if (entry != lineup.end())
        request.plan.entries.push_back(entry);
    else if (extra != extras.end())
        request.extras.push_back(extra);
    else
        throw std::invalid_argument(fmt::format("no contender '{}'", name));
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
            plan.sizes = plan.gpu_sizes = read_list(value, read_size);
        else if (flag == "--simd")
            plan.simd = value;
        else if (flag == "--rounds")
            plan.rounds = read_count(value, 1, 1000);
        else
            throw std::invalid_argument(fmt::format("no option '{}'", flag));
    }
    if (const auto world = World::create({.simd = plan.simd}); !world)
        throw std::invalid_argument(world.error().text());
    for (const std::string_view name : only) choose(name, request);
    if (!only.empty()) return request;
    for (const Entry& entry : lineup) choose(entry.name, request);
    for (const Extra& extra : extras) choose(extra.name, request);
    return request;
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
        const auto [plan, tables] = read_request(arguments);
        if (!plan.entries.empty()) print_report(plan, measure(plan));
        for (const Extra* table : tables) table->print(plan);
        return 0;
    } catch (const std::invalid_argument& error) {
        std::fprintf(stderr, "motes-bench: %s; see --help\n", error.what());
        return 2;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "motes-bench: %s\n", error.what());
        return 1;
    }
}
