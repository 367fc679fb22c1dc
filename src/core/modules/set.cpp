#include "core/effect/suggest.hpp"
#include "core/modules/module.hpp"

#include <fmt/format.h>

namespace motes::detail::set_module {
namespace {

constexpr std::array<std::string_view, 7> targets{"position", "velocity", "life", "size",
                                                  "rotation", "spin",     "color"};
constexpr Field attribute{.name = "attribute",
                          .type = FieldType::name,
                          .required = true,
                          .help = "`position`, `velocity`, `life`, `size`, `rotation`, `spin`, "
                                  "`color` or one of the emitter's own; or a part, as `color.a`.",
                          .suggestions = targets};
constexpr Field value{
    .name = "value", .type = FieldType::any, .required = true, .help = "What it becomes."};
constexpr std::array table{&attribute, &value};

std::optional<Attribute> find_target(const ParticleState& particle, const Settings& settings) {
    const std::string_view text = settings.text(attribute);
    const std::string_view name = text.substr(0, text.find('.'));
    const Attribute* whole = particle.find(name);
    if (whole == nullptr) {
        std::vector<std::string_view> known;
        for (const Attribute& each : particle.attributes) known.push_back(each.name);
        settings.fail(attribute, unknown_name("attribute", name, known));
        return std::nullopt;
    }
    if (name == text) return *whole;
    const std::string_view letter = text.substr(name.size() + 1);
    if (letter.size() != 1 || part_index(letter[0]) >= whole->size) {
        settings.fail(attribute, fmt::format("{} has no part {}", quote(name), quote(letter)));
        return std::nullopt;
    }
    return Attribute{text, whole->slot + part_index(letter[0]), 1, whole->field};
}

void act(Step& step, const Settings& settings) {
    const std::optional<Attribute> target = find_target(step.particle, settings);
    if (!target) return;
    constexpr std::array types{FieldType::number, FieldType::any, FieldType::vector,
                               FieldType::color};
    const Parts given = settings.parts({.name = value.name, .type = types[target->size - 1]});
    if (given.size != target->size) {
        return settings.fail(value, fmt::format("{} has {} parts, and this is {}",
                                                quote(target->name), target->size, given.kind()));
    }
    const float least = target->field->min;
    const Real scale = target->slot == slot::size ? step.scale_of(settings, value)
                       : target->slot < slot::age ? step.authored.scale
                                                  : Real(1);
    const Parts origin = step.authored.origin;
    for (std::size_t i = 0; i < given.size; ++i) {
        const std::size_t index = target->slot + i;
        step.particle.slots[index] =
            (least > -unbounded ? max(least, given.at[i]) : given.at[i]) * scale +
            (index < slot::velocity ? origin.at[index] : Real(0));
    }
}

} // namespace

extern const ModuleType type{
    {"set", "Gives an attribute a new value as each step begins, and at birth.", table},
    Stage::change,
    act};

} // namespace motes::detail::set_module
