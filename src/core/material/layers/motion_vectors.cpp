#include "core/material/layer.hpp"

namespace motes::detail::motion_vectors_layer {
namespace {

constexpr Field texture{.name = "texture",
                        .type = FieldType::name,
                        .required = true,
                        .help =
                            "It has the same frames. Red says how far each texel moves to the "
                            "right by the next frame, and green how far up; mid grey is still."};
constexpr Field strength{
    .name = "strength", .initial = {0.1F}, .help = "The longest move, as a share of a frame."};
constexpr std::array table{&texture, &strength};

void apply_layer(PixelState& surface, const Settings& settings, LayerInputs& inputs) {
    const std::optional<LayerInputs::Frames> frames = inputs.sample_frames(settings, texture);
    if (!frames) return settings.fail(R"('motion_vectors' needs a 'flipbook' with "blend": true)");
    const Real reach = settings.number(strength);
    const auto slide = [&](Pair& shift, const Texel& texel, Real share) {
        const auto [right, up] = signed_pair(texel);
        shift = {shift[0] - right * reach * share, shift[1] + up * reach * share};
    };
    slide(surface.shift, frames->shown, frames->mix);
    slide(surface.next_shift, frames->next, frames->mix - 1.0F);
}

} // namespace

extern const LayerType type{.kind = {"motion_vectors",
                                     "Slides each frame of a flipbook into the next, so that few "
                                     "frames play smoothly. The flipbook needs `blend`.",
                                     table},
                            .stage = LayerType::Stage::coordinates,
                            .body = apply_layer};

} // namespace motes::detail::motion_vectors_layer
