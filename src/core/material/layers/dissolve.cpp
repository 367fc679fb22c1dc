#include "core/material/layer.hpp"

namespace motes::detail::dissolve_layer {
namespace {

constexpr Field texture{.name = "texture",
                        .type = FieldType::name,
                        .formula = "builtin:noise",
                        .help = "`builtin:noise` if it is left out."};
constexpr Field amount{.name = "amount",
                       .formula = "age / life",
                       .min = 0,
                       .max = 1,
                       .help = "With 0 all is there, and with 1 all is gone."};
constexpr Field softness{.name = "softness",
                         .initial = {0.02F},
                         .min = 0,
                         .max = 1,
                         .help = "The range of the texture's levels over which it fades out."};
constexpr Field edge_width{.name = "edge_width",
                           .initial = {0.08F},
                           .min = 0,
                           .max = 1,
                           .help = "The range of levels that glows, next to what is gone."};
constexpr Field edge_color{.name = "edge_color",
                           .type = FieldType::tint,
                           .formula = "vec3(2.5, 0.7, 0.12)",
                           .min = 0,
                           .help = "Neither the particle's colour nor the light changes it."};
constexpr std::array table{&texture,
                           &amount,
                           &softness,
                           &edge_width,
                           &edge_color,
                           &layer_fields::channel,
                           &layer_fields::tiles,
                           &layer_fields::scroll,
                           &layer_fields::offset,
                           &layer_fields::wrap};

void apply_layer(PixelState& surface, const Settings& settings, LayerInputs& inputs) {
    const Real level = channel_of(inputs.sample(settings, texture), settings);
    const Real soft = max(settings.number(softness), 1e-4F);
    const Real width = settings.number(edge_width);
    // The threshold starts so low that no edge shows.
    const Real above = level - mix(-(soft + width), 1.0F, settings.number(amount));
    surface.cutout = surface.cutout * clamp(above / soft, 0.0F, 1.0F);
    if (width.is(0)) return;

    const Parts glow = settings.parts(edge_color);
    const Real inside = clamp((above - soft) / max(width, 1e-6F), 0.0F, 1.0F);
    const Real edge = (1.0F - inside * inside) * min(glow.at[3], 1.0F);
    surface.color = surface.color * (1.0F - edge);
    surface.emission = multiply_add(glow.vector(), edge, surface.emission * (1.0F - edge));
}

} // namespace

extern const LayerType type{
    .kind = {"dissolve",
             "Eats the particle away, first where a texture is dark, with a glowing edge.", table},
    .body = apply_layer};

} // namespace motes::detail::dissolve_layer
