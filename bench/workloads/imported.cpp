#include "workloads/imported.hpp"

#include "effects.hpp"
#include "workloads/instances.hpp"
#include "workloads/workloads.hpp"

#include <motes/import.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

namespace motes::bench {
namespace {

/// Effects in pixels differ much in size, so the camera is the default one, which culls nothing.
Playback play_imported(const std::filesystem::path& file, const std::string& simd) {
    return play_instances(value_or_throw(import_effect(file)).effect, usual_instances, {}, simd);
}

} // namespace

std::filesystem::path corpus_folder() {
    return std::filesystem::path(MOTES_BENCH_DIR "/../../shared/corpus").lexically_normal();
}

std::vector<std::filesystem::path> corpus_files() {
    std::vector<std::filesystem::path> files;
    if (!std::filesystem::is_directory(corpus_folder())) return files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus_folder())) {
        if (is_foreign_effect(entry.path())) files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

std::vector<Workload> imported_effects() {
    std::vector<Workload> all;
    for (const std::filesystem::path& file : corpus_files()) {
        all.push_back({file.lexically_relative(corpus_folder()).generic_string(),
                       std::bind_front(play_imported, file)});
    }
    if (all.empty())
        fmt::print(stderr, "Skipped: there are no effects in {}\n", corpus_folder().string());
    return all;
}

} // namespace motes::bench
