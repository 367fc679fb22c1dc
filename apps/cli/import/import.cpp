#include "import/import.hpp"

#include "console.hpp"
#include "import/plan.hpp"

#include <motes/file.hpp>
#include <motes/input_files.hpp>

#include <fmt/format.h>

#include <algorithm>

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

/// What any effect of the plan reads, since the output of one may be an input of another. Finding
/// their images takes a whole import, which is spared if no output could replace one.
std::vector<fs::path> inputs_of(const ImportPlan& plan, const ImportCommand& command) {
    const bool replaces = command.force && std::ranges::any_of(plan.conversions, is_taken);
    std::vector<fs::path> files;
    for (const Conversion& conversion : plan.conversions) {
        files.push_back(conversion.input);
        if (!replaces) continue;
        if (const Result<Imported> imported = import_effect(conversion.input, command.options))
            std::ranges::copy(input_files(imported->effect.expanded()), std::back_inserter(files));
    }
    return files;
}

Status check_output(const Conversion& conversion, const FileSet& guard, bool force) {
    if (Status free = guard.check(conversion.output); !free) return free;
    if (force || !is_taken(conversion)) return {};
    return Error{"exists already; choose another name, or pass --force",
                 conversion.output.string()};
}

Status convert(const Conversion& conversion, const FileSet& guard, const ImportCommand& command) {
    const Result<Imported> imported = import_effect(conversion.input, command.options);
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
    print(fmt::format("{} -> {} ({}, {})\n", printable(conversion.input.string()),
                      printable(conversion.output.string()), imported->format,
                      counted(imported->warnings.size(), "warning")));
    return {};
}

} // namespace

int run_import(const ImportCommand& command) {
    const Result<ImportPlan> plan = plan_import(command.inputs, command.output);
    if (!plan) return fail(plan.error(), exit_wrong_call);

    int status = exit_success;
    for (const Error& error : plan->errors) status = fail(error);
    const FileSet guard(inputs_of(*plan, command));
    std::size_t done = 0;
    for (const Conversion& conversion : plan->conversions) {
        if (const Status converted = convert(conversion, guard, command)) {
            ++done;
        } else {
            status = fail(converted.error());
        }
    }
    if (plan->conversions.size() > 1 || plan->passed_over > 0) {
        const std::string others =
            plan->passed_over == 0 ? ""
                                   : "; passed over " + counted(plan->passed_over, "other file");
        print(fmt::format("imported {} of {}{}\n", done,
                          counted(plan->conversions.size(), "effect"), others));
    }
    return status;
}

} // namespace motes::cli
