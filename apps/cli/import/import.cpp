#include "import/import.hpp"

#include "console.hpp"
#include "import/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::cli {
namespace {

namespace fs = std::filesystem;

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Status check_output(const Conversion& conversion, const ImportPlan& plan, bool force) {
    std::error_code ignored;
    if (!fs::exists(fs::symlink_status(conversion.output, ignored))) return {};
    const auto is_output = [&](const Conversion& each) {
        return fs::equivalent(each.input, conversion.output, ignored);
    };
    if (std::ranges::any_of(plan.conversions, is_output)) {
        return Error{"is a file to import, and is never replaced; choose another output",
                     conversion.output.string()};
    }
    if (force) return {};
    return Error{"exists already; choose another name, or pass --force",
                 conversion.output.string()};
}

Status convert(const Conversion& conversion, const ImportPlan& plan, const ImportCommand& command) {
    const Result<Imported> imported = import_effect(conversion.input, command.options);
    if (!imported) return imported.error();
    if (imported->format == "motes" && command.options.scale != 1) {
        return Error{"is a motes effect already, which --scale does not change; scale its instance",
                     conversion.input.string()};
    }
    if (Status free = check_output(conversion, plan, command.force); !free) return free;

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
    std::size_t done = 0;
    for (const Conversion& conversion : plan->conversions) {
        if (const Status converted = convert(conversion, *plan, command)) {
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
