#include "import/plan.hpp"

#include <motes/import.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace motes::cli {
namespace {

namespace fs = std::filesystem;

bool is_folder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

/// A file with the name of an effect gets an error if it is not one.
bool is_wanted(const fs::path& file) {
    const fs::path extension = file.extension();
    return extension == ".pex" || extension == ".p" || extension == ".party" ||
           extension == ".pe" || is_foreign_effect(file);
}

class Planner {
public:
    explicit Planner(fs::path output) : output_(std::move(output)) {}

    void add_file(const fs::path& file, const fs::path& subfolder = {}) {
        const std::string stem = file.stem().string();
        fs::path output = output_ / subfolder / (stem + ".json");
        for (int number = 2; !taken_.insert(output).second; ++number) {
            output.replace_filename(fmt::format("{}-{}.json", stem, number));
        }
        plan.conversions.push_back({file, output});
    }

    void add_folder(const fs::path& folder) {
        const std::size_t before = plan.conversions.size() + plan.errors.size();
        search(folder, {});
        if (plan.conversions.size() + plan.errors.size() > before) return;
        plan.errors.push_back({"the folder holds no effect of another tool", folder.string()});
    }

    ImportPlan plan;

private:
    /// In order of name. A link to a folder is not followed, since it may lead in a circle.
    void search(const fs::path& folder, const fs::path& subfolder) {
        std::error_code error;
        std::set<fs::path> entries;
        for (fs::directory_iterator each(folder, error); !error && each != fs::directory_iterator();
             each.increment(error)) {
            entries.insert(each->path());
        }
        if (error)
            plan.errors.push_back({"cannot read the folder: " + error.message(), folder.string()});
        for (const fs::path& entry : entries) {
            const bool is_hidden = entry.filename().string().starts_with('.');
            if (!is_hidden && fs::is_directory(fs::symlink_status(entry, error))) {
                search(entry, subfolder / entry.filename());
            } else if (!is_hidden && fs::is_regular_file(entry, error) && is_wanted(entry)) {
                add_file(entry, subfolder);
            } else {
                ++plan.passed_over;
            }
        }
    }

    fs::path output_;
    std::set<fs::path> taken_;
};

} // namespace

Result<ImportPlan> plan_import(const std::vector<std::string>& inputs, const fs::path& output) {
    if (output.empty()) return Error{"--output is empty; name a file or a folder"};
    if (output.extension() == ".json" && !is_folder(output)) {
        if (inputs.size() == 1 && !is_folder(inputs[0])) return ImportPlan{{{inputs[0], output}}};
        return Error{fmt::format("--output '{}' is one file; for several effects, name a folder",
                                 output.string())};
    }
    Planner planner(output);
    for (const std::string& input : inputs) {
        if (is_folder(input)) {
            planner.add_folder(input);
        } else {
            planner.add_file(input);
        }
    }
    return std::move(planner.plan);
}

} // namespace motes::cli
