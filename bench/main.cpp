#include "measure.hpp"
#include "report.hpp"
#include "scrub/scrub.hpp"

#include <motes/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <stdexcept>

namespace motes::bench {
namespace {

constexpr std::string_view scrub_name = "scrub";

void print_help() {
    fmt::print("Times the scenes of bench/*.json in motes and in its peers.\n"
               "Usage: scripts/bench [OPTIONS]\n\n"
               "  --only NAME,...  These contenders (default: all)\n"
               "  --sizes N,...    Live particles (default 10000,100000,1000000)\n"
               "  --simd NAME      The target for motes: best (the default), {}\n"
               "  --rounds N       Timings of each case (default {})\n\nContenders:\n",
               fmt::join(simd_targets(), ", "), Plan{}.rounds);
    for (const Entry& entry : lineup) fmt::print("  {:15}  {}\n", entry.name, entry.label);
    fmt::print("  {:15}  {}\n", scrub_name, "The editor's scrub and edit, for each preset");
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

/// Null for the editor's table, which is no contender.
const Entry* read_entry(std::string_view name) {
    if (name == scrub_name) return nullptr;
    const auto* entry = std::ranges::find(lineup, name, &Entry::name);
    if (entry == lineup.end()) throw std::invalid_argument(fmt::format("no contender '{}'", name));
    return entry;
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

Plan read_plan(std::span<const std::string_view> arguments) {
    Plan plan;
    for (const Entry& entry : lineup) plan.entries.push_back(&entry);
    plan.entries.push_back(read_entry(scrub_name));
    for (std::size_t i = 0; i < arguments.size(); i += 2) {
        const std::string_view flag = arguments[i];
        const std::string_view value = i + 1 < arguments.size() ? arguments[i + 1] : "";
        if (flag == "--only")
            plan.entries = read_list(value, read_entry);
        else if (flag == "--sizes")
            plan.sizes = read_list(value, read_size);
        else if (flag == "--simd")
            plan.simd = value;
        else if (flag == "--rounds")
            plan.rounds = read_count(value, 1, 1000);
        else
            throw std::invalid_argument(fmt::format("no option '{}'", flag));
    }
    if (const auto world = World::create({.simd = plan.simd}); !world)
        throw std::invalid_argument(world.error().text());
    return plan;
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
        Plan plan = read_plan(arguments);
        const bool scrubs = std::erase(plan.entries, nullptr) > 0;
        if (!plan.entries.empty()) print_report(plan, measure(plan));
        if (scrubs) print_scrub_table(plan.rounds);
        return 0;
    } catch (const std::invalid_argument& error) {
        std::fprintf(stderr, "motes-bench: %s; see --help\n", error.what());
        return 2;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "motes-bench: %s\n", error.what());
        return 1;
    }
}
