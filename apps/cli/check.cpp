#include "backend.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "effect_argument.hpp"

#include <fmt/format.h>

namespace motes::cli {
namespace {

/// A line for each emitter.
std::string describe_backends(const CompiledEffect& effect, const std::shared_ptr<Gpu>& gpu) {
    const std::vector<Status> verdicts = World::create({.gpu = gpu})->prepare_for_gpu(effect);
    std::string lines;
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
        lines +=
            fmt::format("  {}: {}{}\n", printable(effect.emitter_name(i)),
                        verdicts[i] ? "gpu" : "cpu, as ", printable(verdicts[i].error().message));
    }
    return lines;
}

} // namespace

int run_check(const CheckCommand& command) {
    const HeadlessBackend backend(command.backend);
    int status = exit_success;
    for (const std::string& argument : command.effects) {
        const auto effect = open_effect(argument, command.images);
        if (!effect) {
            status = fail(effect.error());
            continue;
        }
        print(printable(argument) + ": ok\n");
        if (command.backend == Backend::gpu) print(describe_backends(*effect, backend.gpu()));
    }
    return status;
}

} // namespace motes::cli
