#include "core/material/layer.hpp"

namespace motes::detail::emission_layer {
namespace {

constexpr Field color{.name = "color",
                      .type = FieldType::tint,
                      .formula = "#ffffff",
                      .min = 0,
                      .help = "It may exceed 1, for bloom."};
constexpr Field strength{.name = "strength", .initial = {1}, .min = 0, .help = "Multiplies it."};
constexpr Field texture{
    .name = "texture", .type = FieldType::name, .help = "Multiplies it too, if it is given."};
constexpr Field aligned{
    .name = "aligned",
    .type = FieldType::flag,
    .help = "The texture follows the main one, through its `flow` and its flipbook's frames."};
constexpr std::array table{&color,
                           &strength,
                           &texture,
                           &aligned,
                           &layer_fields::tiles,
                           &layer_fields::scroll,
                           &layer_fields::offset,
                           &layer_fields::wrap};

void apply_layer(PixelState& surface, const Settings& settings, LayerInputs& inputs) {
    Texel texel;
    if (settings.find(texture) != nullptr)
        texel = settings.flag(aligned) ? inputs.sample_aligned(settings, texture)
                                       : inputs.sample(settings, texture);
    const auto [r, g, b, a] = settings.parts(color).at;
    const Vector light{r * texel.color.x, g * texel.color.y, b * texel.color.z};
    surface.emission =
        multiply_add(light, texel.alpha * (a * settings.number(strength)), surface.emission);
}

} // namespace

extern const LayerType type{
    .kind = {"emission",
             "Adds light, which neither the particle's colour nor the scene's light changes.",
             table},
    .body = apply_layer};

} // namespace motes::detail::emission_layer
