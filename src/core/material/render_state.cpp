#include "core/material/compiled_material.hpp"

namespace motes {

std::size_t texture_count(const Batch& batch) {
    return 1 + (batch.compiled_material != nullptr ? batch.compiled_material->textures.size() : 0);
}

BatchTexture batch_texture(const Batch& batch, std::size_t index) {
    const Material& m = batch.material;
    if (index == 0) return {batch.texture, m.filter, m.repeat, m.mirror, m.clamp_u, m.clamp_v};
    if (index >= texture_count(batch)) return {};
    const CompiledMaterial::Slot& slot = batch.compiled_material->textures[index - 1];
    BatchTexture found = slot.sampling;
    found.texture = &slot.texture;
    return found;
}

// A blend that keeps all of the picture hides none of the background, and any other hides the
// fragment's share. So an opaque picture stays opaque.
RenderState render_state(const Batch& batch) {
    const bool distorts = batch.material.distortion > 0;
    const Blend& blend = distorts ? blend::alpha : batch.blend;
    RenderState state{.color_source = blend.source,
                      .color_destination = blend.destination,
                      .writes_depth = batch.material.solid,
                      .far_side_first = batch.layout == Layout::mesh && !batch.material.solid &&
                                        !distorts && batch.material.cull == Cull::none &&
                                        blend == blend::alpha};
    if (distorts || blend.destination == BlendFactor::one) {
        state.alpha_source = BlendFactor::zero;
        state.alpha_destination = BlendFactor::one;
    }
    return state;
}

} // namespace motes
