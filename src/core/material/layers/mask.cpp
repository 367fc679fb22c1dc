#include "core/material/layer.hpp"

namespace motes::detail::mask_layer {
namespace {

constexpr Field texture{.name = "texture",
                        .type = FieldType::name,
                        .formula = "builtin:soft",
                        .help = "`builtin:soft` if it is left out."};
constexpr Field strength{
    .name = "strength", .initial = {1}, .min = 0, .max = 1, .help = "With 0 it hides nothing."};
constexpr Field invert{
    .name = "invert", .type = FieldType::flag, .help = "Hides the bright parts instead."};
constexpr std::array table{&texture,
                           &strength,
                           &invert,
                           &layer_fields::channel,
                           &layer_fields::tiles,
                           &layer_fields::scroll,
                           &layer_fields::offset,
                           &layer_fields::wrap};

void apply_layer(PixelState& surface, const Settings& settings, LayerInputs& inputs) {
    const Real level = channel_of(inputs.sample(settings, texture), settings);
    const Real shown = settings.flag(invert) ? 1.0F - level : level;
    surface.alpha = surface.alpha * mix(1.0F, shown, settings.number(strength));
}

} // namespace

extern const LayerType type{.kind = {"mask", "Multiplies the alpha by a texture.", table},
                            .body = apply_layer};

} // namespace motes::detail::mask_layer
