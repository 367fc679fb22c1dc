#include "model/birth_box.hpp"

#include <motes/world.hpp>

#include <glm/common.hpp>

namespace motes::editor {
namespace {

/// An effect that gives birth in the emitter's places at once, to particles that stay there.
Effect probe_for(const Effect& effect, const Emitter& emitter) {
    constexpr int samples = 2000;
    Emitter still{
        .duration = emitter.duration,
        .emit{.bursts{{.count = samples}}},
        .shape = emitter.shape,
        .start{.position = emitter.start.position, .attributes = emitter.start.attributes}};
    still.transform = emitter.transform;
    return {.dimensions = effect.dimensions,
            .parameters = effect.parameters,
            .emitters{still},
            .folder = effect.folder};
}

std::vector<Polyline> box_round_births(const CompiledEffect& probe) {
    World world;
    const Instance instance = world.play(probe, {.seed = 1});
    world.step();
    std::optional<std::pair<glm::vec3, glm::vec3>> box;
    for (const Particle& particle : world.particles(instance, 0)) {
        const glm::vec3 at{particle.position.x, particle.position.y, particle.position.z};
        box = box ? std::pair(glm::min(box->first, at), glm::max(box->second, at))
                  : std::pair(at, at);
    }
    if (!box || box->first == box->second) return {};
    return box_edges((box->first + box->second) / 2.0F, box->second - box->first);
}

} // namespace

const std::vector<Polyline>& BirthBox::edges(const Effect& effect, std::size_t emitter,
                                             const Loaders& loaders) {
    Effect probe =
        emitter < effect.emitters.size() ? probe_for(effect, effect.emitters[emitter]) : Effect{};
    if (probe == probe_) return edges_;
    probe_ = std::move(probe);
    const Result<CompiledEffect> compiled = compile(probe_, loaders);
    edges_ = compiled ? box_round_births(*compiled) : std::vector<Polyline>{};
    return edges_;
}

} // namespace motes::editor
