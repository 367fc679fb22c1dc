#include "core/modules/module.hpp"

namespace motes::detail::callback_module {
namespace {

constexpr Field name{
    .name = "name",
    .type = FieldType::name,
    .required = true,
    .help = "As the game gives it to `World::set_callback`. If it gives none, nothing happens."};
constexpr std::array<std::string_view, 2> moments{"step", "spawn"};
constexpr Field at{.name = "at",
                   .type = FieldType::word,
                   .words = moments,
                   .help =
                       "As each whole step begins; or once, after `start` and before any module."};
constexpr std::array table{&name, &at};

Pause pause(const Step& /*step*/, const Settings& settings) {
    return {settings.text(at) == "step" ? Pause::Kind::step_callback : Pause::Kind::spawn_callback,
            std::string(settings.text(name))};
}

} // namespace

extern const ModuleType type{{"callback", "Hands the particles to the game's own code.", table},
                             Stage::change,
                             nullptr,
                             pause};

} // namespace motes::detail::callback_module
