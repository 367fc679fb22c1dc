#include "core/material/layer.hpp"

namespace motes::detail::normal_map_layer {
namespace {

constexpr Field texture{
    .name = "texture",
    .type = FieldType::name,
    .formula = "builtin:bumps",
    .help = "Red leans to the right and green up. `builtin:bumps` if it is left out."};
constexpr Field strength{.name = "strength", .initial = {1}, .help = "Multiplies the slopes."};
constexpr Field flip_green{.name = "flip_green",
                           .type = FieldType::flag,
                           .help = "For a map whose green leans down, as DirectX has it."};
constexpr std::array table{&texture,
                           &strength,
                           &flip_green,
                           &layer_fields::tiles,
                           &layer_fields::scroll,
                           &layer_fields::offset,
                           &layer_fields::wrap};

void apply_layer(PixelState& surface, const Settings& settings, LayerInputs& inputs) {
    const auto [x, y] = signed_pair(inputs.sample_aligned(settings, texture));
    const auto [right, up, front] = inputs.tangent_frame();
    const Vector lean = right * x + up * (settings.flag(flip_green) ? -y : y);
    const Real out = sqrt(max(1.0F - x * x - y * y, 1e-6F));
    surface.normal = unit_vector(lean * settings.number(strength) + front * out);
}

} // namespace

extern const LayerType type{.kind = {"normal_map",
                                     "Bends the normal, for the light and for a `fresnel` that "
                                     "follows. In a flipbook its texture has the same frames.",
                                     table},
                            .body = apply_layer,
                            .needs_light = true};

} // namespace motes::detail::normal_map_layer
