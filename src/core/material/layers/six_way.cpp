#include "core/material/layer.hpp"

namespace motes::detail::six_way_layer {
namespace {

constexpr Field positive{
    .name = "positive_texture",
    .type = FieldType::name,
    .formula = "builtin:puff_positive",
    .help = "Red, green and blue are lit from the right, the top and the back. Its alpha "
            "multiplies the particle's. `builtin:puff_positive` if it is left out."};
constexpr Field negative{
    .name = "negative_texture",
    .type = FieldType::name,
    .formula = "builtin:puff_negative",
    .help = "From the left, the bottom and the front. `builtin:puff_negative` if it is left out."};
constexpr Field emission{
    .name = "emission",
    .type = FieldType::tint,
    .formula = "#000000",
    .min = 0,
    .help =
        "Light that is added by the alpha of `negative_texture`, as for fire inside the smoke."};
constexpr std::array table{&positive,
                           &negative,
                           &emission,
                           &layer_fields::tiles,
                           &layer_fields::scroll,
                           &layer_fields::offset,
                           &layer_fields::wrap};

void apply_layer(PixelState& surface, const Settings& settings, LayerInputs& inputs) {
    const auto [first, opacity] = inputs.sample_aligned(settings, positive);
    const auto [second, heat] = inputs.sample_aligned(settings, negative);
    const Parts light = settings.parts(emission);
    surface.lightmaps = {first.x, first.y, first.z, second.x, second.y, second.z};
    surface.alpha = surface.alpha * opacity;
    surface.emission = multiply_add(light.vector(), heat * light.at[3], surface.emission);
}

} // namespace

extern const LayerType type{.kind = {"six_way",
                                     "Lights smoke by pictures of it lit from six sides. In a "
                                     "flipbook both textures have the same frames.",
                                     table},
                            .body = apply_layer,
                            .needs_light = true,
                            .has_outline = true};

} // namespace motes::detail::six_way_layer
