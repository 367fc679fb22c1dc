#include "exercise.hpp"
#include "targets.hpp"

#include <motes/effect_file.hpp>
#include <motes/vector_field.hpp>

namespace motes::fuzz {

bool run_vector_field(std::string_view input) {
    Result<VectorField> field = read_vector_field(input);
    if (!field) {
        check_message(field.error());
        require(field.error().line != 0, "an error has a line");
        return false;
    }
    require(static_cast<bool>(check_vector_field(*field)), "a field that loads passes its check");
    const Result<CompiledEffect> effect = read_effect(
        R"({"motes": 1, "emitters": [{"emit": {"rate": 60}, "shape": "sphere", "update": [
            {"type": "vector_field", "file": "a.fga"},
            {"type": "vector_field", "file": "a.fga", "mode": "velocity", "tile": true}]}]})",
        {.loaders = {.vector_field = [&](std::string_view) { return field; }}});
    require(static_cast<bool>(effect), "a field that loads can be played");
    check_playing(*effect);
    return true;
}

} // namespace motes::fuzz
