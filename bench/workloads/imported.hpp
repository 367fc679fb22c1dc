#pragma once

#include <filesystem>
#include <vector>

namespace motes::bench {

/// Other tools' effects, beside the checkout. It need not exist.
std::filesystem::path corpus_folder();

/// The effects in that folder, in order of name.
std::vector<std::filesystem::path> corpus_files();

} // namespace motes::bench
