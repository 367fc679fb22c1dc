#pragma once

#include "lineup.hpp"
#include "workloads/workloads.hpp"

#include <filesystem>

namespace motes::bench {

/// The scenes that need only the public API, as one build of the engine runs them. No type of
/// the engine's passes through it, so that a module can give that of another revision.
struct Engine {
    std::vector<Entry> (*entries)();
    decltype(&play_preset) play;
    decltype(&workload_groups) groups;
};

/// The engine that this code is linked with.
extern "C" const Engine* motes_bench_engine();

/// Another revision, whose figures are taken in the same rounds.
struct Revision {
    std::string name;
    const Engine* engine;
    std::vector<Entry> entries;
};

/// Loads a module that bench/revision built, for good, and names it by its folder. Throws
/// std::runtime_error if that fails.
Revision load_revision(const std::filesystem::path& module);

} // namespace motes::bench
