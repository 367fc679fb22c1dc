#pragma once

#include <motes/import.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace motes::cli {

struct Conversion {
    std::filesystem::path input{};
    std::filesystem::path output{};
};

/// What a call of `motes import` is to do.
struct ImportPlan {
    std::vector<Conversion> conversions{}; ///< No two have one output.
    std::size_t passed_over = 0;           ///< Files in the folders that are not effects.
    std::vector<Error> errors{};           ///< Of folders that cannot be read, or hold no effect.
};

/// An effect found in a folder or an archive keeps its path from there. Fails if the call is wrong.
Result<ImportPlan> plan_import(const std::vector<std::string>& inputs,
                               const std::filesystem::path& output, Importer& importer);

} // namespace motes::cli
