#include "import/plan.hpp"

#include "argument_path.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <map>
#include <set>

namespace motes::cli {
namespace {

namespace fs = std::filesystem;

bool is_folder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

/// A file with the name of an effect gets an error if it is not one.
bool is_wanted(const fs::path& file, Importer& importer) {
    const fs::path extension = file.extension();
    return extension == ".pex" || extension == ".p" || extension == ".party" ||
           extension == ".pe" || importer.is_foreign_effect(file);
}

class Planner {
public:
    Planner(fs::path output, Importer& importer)
        : output_(std::move(output)), importer_(importer) {}

    void add_file(const fs::path& file, const fs::path& subfolder = {}) {
        if (importer_.is_archive(file)) return add_archive(file, subfolder);
        const std::string stem = file.stem().string();
        fs::path output = output_ / subfolder / (stem + ".json");
        for (int& number = last_numbers_[output]; !taken_.insert(output).second;) {
            number = std::max(number + 1, 2);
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
    using Clock = std::chrono::steady_clock;

    void add_archive(const fs::path& archive, const fs::path& subfolder) {
        const Result<std::vector<fs::path>> effects = importer_.effects_in_archive(archive);
        if (!effects) return plan.errors.push_back(effects.error());
        if (effects->empty())
            plan.errors.push_back({"the archive holds no effect", archive.string()});
        for (const fs::path& effect : *effects)
            add_file(effect, subfolder / effect.lexically_relative(archive).parent_path());
    }

    /// Once a second, so that a short search says nothing.
    void show_progress() {
        if (Clock::now() - last_shown_ < std::chrono::seconds(1)) return;
        last_shown_ = Clock::now();
        const std::string line =
            fmt::format("searching: {} effects among {} files so far\n", plan.conversions.size(),
                        plan.conversions.size() + plan.passed_over);
        std::fputs(line.c_str(), stderr);
    }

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
            show_progress();
            const bool is_hidden = entry.filename().string().starts_with('.');
            if (!is_hidden && fs::is_directory(fs::symlink_status(entry, error))) {
                search(entry, subfolder / entry.filename());
            } else if (!is_hidden && fs::is_regular_file(entry, error) &&
                       is_wanted(entry, importer_)) {
                add_file(entry, subfolder);
            } else {
                ++plan.passed_over;
            }
        }
    }

    fs::path output_;
    Importer& importer_;
    std::set<fs::path> taken_;
    std::map<fs::path, int> last_numbers_;
    Clock::time_point last_shown_ = Clock::now();
};

} // namespace

Result<ImportPlan> plan_import(const std::vector<std::string>& inputs, const fs::path& output,
                               Importer& importer) {
    if (output.empty()) return Error{"--output is empty; name a file or a folder"};
    if (output.extension() == ".json" && !is_folder(output)) {
        if (inputs.size() == 1 && !is_folder(argument_path(inputs[0])))
            return ImportPlan{{{argument_path(inputs[0]), output}}};
        return Error{fmt::format("--output '{}' is one file; for several effects, name a folder",
                                 output.string())};
    }
    Planner planner(output, importer);
    for (const std::string& argument : inputs) {
        const fs::path input = argument_path(argument);
        if (is_folder(input)) {
            planner.add_folder(input);
        } else {
            planner.add_file(input);
        }
    }
    return std::move(planner.plan);
}

} // namespace motes::cli
