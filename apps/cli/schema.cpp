#include "commands.hpp"
#include "console.hpp"

#include <motes/effect_file.hpp>

namespace motes::cli {

int run_schema(const SchemaCommand& command) {
    print(command.markdown ? effect_reference() : effect_schema());
    return exit_success;
}

} // namespace motes::cli
