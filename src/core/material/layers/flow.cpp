#include "core/material/layer.hpp"

namespace motes::detail::flow_layer {
namespace {

constexpr Field texture{.name = "texture",
                        .type = FieldType::name,
                        .formula = "builtin:flow",
                        .help = "Red pushes to the right and green up, and mid grey not at all. "
                                "`builtin:flow` if it is left out."};
constexpr Field strength{.name = "strength",
                         .initial = {0.1F},
                         .help = "The longest push, as a share of the main texture."};
constexpr std::array table{&texture,
                           &strength,
                           &layer_fields::tiles,
                           &layer_fields::scroll,
                           &layer_fields::offset,
                           &layer_fields::wrap};

void apply_layer(PixelState& surface, const Settings& settings, LayerInputs& inputs) {
    const auto [right, up] = signed_pair(inputs.sample(settings, texture));
    const Real reach = settings.number(strength);
    for (Pair* shift : {&surface.shift, &surface.next_shift})
        *shift = {(*shift)[0] - right * reach, (*shift)[1] + up * reach};
}

} // namespace

extern const LayerType type{
    .kind =
        {"flow",
         "Distorts the main texture by another. Other textures follow if their `offset` is `flow`.",
         table},
    .stage = LayerType::Stage::coordinates,
    .body = apply_layer};

} // namespace motes::detail::flow_layer
