#include "commands.hpp"
#include "console.hpp"
#include "effect_argument.hpp"

namespace motes::cli {

int run_check(const CheckCommand& command) {
    int status = exit_success;
    for (const std::string& argument : command.effects) {
        if (const auto effect = open_effect(argument))
            print(printable(argument) + ": ok\n");
        else
            status = fail(effect.error());
    }
    return status;
}

} // namespace motes::cli
