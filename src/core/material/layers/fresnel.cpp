#include "core/material/layer.hpp"

namespace motes::detail::fresnel_layer {
namespace {

constexpr Field power{
    .name = "power",
    .initial = {3},
    .min = 0.01F,
    .help = "The rim is (1 − the cosine to the camera) to this power: greater is thinner."};
constexpr Field center{.name = "center",
                       .initial = {0},
                       .min = 0,
                       .help = "Multiplies the alpha where the surface faces the camera."};
constexpr Field rim{
    .name = "rim",
    .initial = {1},
    .min = 0,
    .help = "Multiplies it at the rim. With 0, and a `center` of 1, a mesh has no hard outline."};
constexpr Field color{.name = "color",
                      .type = FieldType::tint,
                      .formula = "#000000",
                      .min = 0,
                      .help = "Light that the rim adds."};
constexpr std::array table{&power, &center, &rim, &color};

void apply_layer(PixelState& surface, const Settings& settings, LayerInputs& inputs) {
    const Real slant = clamp(1.0F - dot(surface.normal, inputs.view()), 0.0F, 1.0F);
    const Real share = pow(slant, settings.number(power));
    const Parts light = settings.parts(color);
    surface.alpha = surface.alpha * mix(settings.number(center), settings.number(rim), share);
    surface.emission = multiply_add(light.vector(), share * light.at[3], surface.emission);
}

} // namespace

extern const LayerType type{
    .kind = {"fresnel",
             "Fades or lights a surface by its angle to the camera, as for a rim light. A "
             "billboard counts as a sphere, and a strip that faces the camera as a tube.",
             table},
    .body = apply_layer};

} // namespace motes::detail::fresnel_layer
