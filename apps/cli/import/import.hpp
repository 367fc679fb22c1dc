#pragma once

#include <motes/import.hpp>

#include <string>
#include <vector>

namespace motes::cli {

struct ImportCommand {
    std::vector<std::string> inputs{};
    std::string output{};
    ImportOptions options{};
    bool force = false;
};

int run_import(const ImportCommand& command);

} // namespace motes::cli
