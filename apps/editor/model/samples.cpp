#include "model/samples.hpp"

#include <algorithm>

namespace motes::editor {

Sample material_sample(const Effect& effect, const Emitter& emitter, const Draw& draw,
                       std::size_t layers) {
    constexpr float life = 0.15F;
    const bool is_mesh = draw.type == DrawType::mesh;
    const bool is_strip = draw.type == DrawType::ribbon || draw.type == DrawType::trail ||
                          draw.type == DrawType::beam;
    Emitter one;
    one.duration = 1;
    one.emit.bursts.emplace_back();
    one.start.life = life;
    one.start.color = emitter.start.color;
    one.start.attributes = emitter.start.attributes;
    one.over_life.color = emitter.over_life.color;

    Draw& look = one.draw;
    look.type = is_mesh || draw.type == DrawType::disc ? draw.type : DrawType::billboard;
    const bool has_default = draw.texture == look.texture && !draw.keeps_soft_texture;
    look.texture = is_strip && has_default ? "builtin:beam" : draw.texture;
    look.keeps_soft_texture = draw.keeps_soft_texture;
    look.blend = draw.blend;
    look.flipbook = draw.flipbook;
    look.tiles = draw.tiles;
    look.lighting = draw.lighting;
    if (is_mesh) {
        look.mesh = draw.mesh;
        look.mesh_shape = draw.mesh_shape;
    }
    if (layers > 0 || draw.material.color) look.material = draw.material;
    look.material.layers.resize(std::min(layers, look.material.layers.size()));

    Sample sample{.seconds = life / 3, .view = bake::View{.flat = true, .height = 1.05F}};
    if (is_mesh) sample.view = {.target = {0, 0.08F, 0}, .height = 1.25F, .yaw = 20, .pitch = 25};
    sample.effect.parameters = effect.parameters;
    sample.effect.dimensions = effect.dimensions;
    sample.effect.folder = effect.folder;
    sample.effect.emitters.push_back(std::move(one));
    return sample;
}

} // namespace motes::editor
