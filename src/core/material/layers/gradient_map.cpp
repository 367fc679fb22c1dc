#include "core/material/layer.hpp"

namespace motes::detail::gradient_map_layer {
namespace {

constexpr Field colors{
    .name = "colors",
    .type = FieldType::tint,
    .formula = "#ffffff",
    .min = 0,
    .help = "A curve that runs from dark, at 0, to bright. Its alpha multiplies the particle's.",
    .curve_axis = "brightness"};
constexpr Field texture{.name = "texture",
                        .type = FieldType::name,
                        .help = "A ramp from left to right, which multiplies `colors`."};
constexpr Field shift{.name = "shift",
                      .help = "Added to the brightness. A falling curve cools a flame."};
constexpr Field keep_alpha{
    .name = "keep_alpha",
    .type = FieldType::flag,
    .initial = {1},
    .help = "If false, the alpha is that of the gradient alone, as for hard cartoon edges."};
constexpr std::array table{&colors, &texture, &shift, &keep_alpha, &layer_fields::channel};

void apply_layer(PixelState& surface, const Settings& settings, LayerInputs& inputs) {
    const Real brightness = channel_of({surface.color, surface.alpha}, settings);
    const Real level = clamp(brightness + settings.number(shift), 0.0F, 1.0F);
    const Parts mapped = inputs.along(settings, colors, level);
    const Texel ramp =
        settings.find(texture) != nullptr ? inputs.sample_ramp(settings, texture, level) : Texel{};
    surface.color = {mapped.at[0] * ramp.color.x, mapped.at[1] * ramp.color.y,
                     mapped.at[2] * ramp.color.z};
    surface.alpha = (settings.flag(keep_alpha) ? surface.alpha : 1.0F) * mapped.at[3] * ramp.alpha;
}

} // namespace

extern const LayerType type{
    .kind = {"gradient_map", "Recolours the particle by its own brightness.", table},
    .body = apply_layer};

} // namespace motes::detail::gradient_map_layer
