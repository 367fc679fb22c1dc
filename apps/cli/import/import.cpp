#include "import/import.hpp"

#include "argument_path.hpp"
#include "console.hpp"
#include "import/plan.hpp"

#include <motes/file.hpp>
#include <motes/input_files.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <set>

namespace motes::cli {
namespace {

namespace fs = std::filesystem;

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

bool is_taken(const Conversion& conversion) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(conversion.output, ignored));
}

/// What any effect of the plan reads, since the output of one may be an input of another.
class InputGuard {
public:
    /// Finding their images takes a whole import, which is spared if no output could replace one.
    InputGuard(const ImportPlan& plan, bool force, Importer& importer) {
        const bool replaces = force && std::ranges::any_of(plan.conversions, is_taken);
        for (const Conversion& conversion : plan.conversions) {
            add(conversion.input);
            if (!replaces) continue;
            if (const Result<Imported> imported = importer.import_effect(conversion.input))
                for (const fs::path& file : input_files(imported->effect.expanded())) add(file);
        }
    }

    Status check(const fs::path& output) const {
        const auto alike = files_.find(mark_of(output));
        if (alike == files_.end()) return {};
        return FileSet({alike->second.begin(), alike->second.end()}).check(output);
    }

private:
    /// The same for every name of a file, so that an output is compared with few inputs.
    using Mark = std::pair<std::uintmax_t, fs::file_time_type>;

    static Mark mark_of(const fs::path& file) {
        std::error_code ignored;
        return {fs::file_size(file, ignored), fs::last_write_time(file, ignored)};
    }

    void add(const fs::path& file) {
        std::error_code ignored;
        if (fs::is_regular_file(file, ignored)) files_[mark_of(file)].insert(file);
    }

    std::map<Mark, std::set<fs::path>> files_;
};

Status check_output(const Conversion& conversion, const InputGuard& guard, bool force) {
    if (Status free = guard.check(conversion.output); !free) return free;
    if (force || !is_taken(conversion)) return {};
    return Error{"exists already; choose another name, or pass --force",
                 conversion.output.string()};
}

Status convert(const Conversion& conversion, const InputGuard& guard, const ImportCommand& command,
               Importer& importer, std::string_view progress) {
    const Result<Imported> imported = importer.import_effect(conversion.input);
    if (!imported) return imported.error();
    if (imported->format == "motes" && command.options.scale != 1) {
        return Error{"is a motes effect already, which --scale does not change; scale its instance",
                     conversion.input.string()};
    }
    if (Status free = check_output(conversion, guard, command.force); !free) return free;

    const fs::path folder = conversion.output.parent_path();
    std::error_code error;
    if (!folder.empty()) fs::create_directories(folder, error);
    if (error) return Error{"cannot make the folder: " + error.message(), folder.string()};
    if (Status saved = save_with_textures(imported->effect.source(), conversion.output); !saved)
        return saved;

    for (const Error& warning : imported->warnings) warn(warning);
    print(fmt::format("{}{} -> {} ({}, {})\n", progress, printable(conversion.input.string()),
                      printable(conversion.output.string()), imported->format,
                      counted(imported->warnings.size(), "warning")));
    std::fflush(stdout);
    return {};
}

} // namespace

int run_import(const ImportCommand& command) {
    Importer importer(command.options);
    const Result<ImportPlan> plan =
        plan_import(command.inputs, argument_path(command.output), importer);
    if (!plan) return fail(plan.error(), exit_wrong_call);

    int status = exit_success;
    for (const Error& error : plan->errors) status = fail(error);
    const InputGuard guard(*plan, command.force, importer);
    std::size_t done = 0;
    const std::size_t count = plan->conversions.size();
    for (std::size_t i = 0; i < count; ++i) {
        const std::string progress = count == 1 ? "" : fmt::format("[{}/{}] ", i + 1, count);
        if (const Status converted =
                convert(plan->conversions[i], guard, command, importer, progress)) {
            ++done;
        } else {
            status = fail(converted.error());
        }
    }
    if (count > 1 || plan->passed_over > 0) {
        const std::string others =
            plan->passed_over == 0 ? ""
                                   : "; passed over " + counted(plan->passed_over, "other file");
        print(fmt::format("imported {} of {}{}\n", done, counted(count, "effect"), others));
    }
    return status;
}

} // namespace motes::cli
