#include "features/features.hpp"

#include "effects.hpp"

#include <motes/effect_fields.hpp>
#include <motes/effect_text.hpp>
#include <motes/world.hpp>

#include <fmt/format.h>

#include <utility>

namespace motes::bench {
namespace {

EffectText text_of(const std::string& name) {
    return value_or_throw(
        EffectText::parse(value_or_throw(read_file(MOTES_BENCH_DIR "/" + name + ".json"))));
}

class Feature final : public Contender {
public:
    Feature(const CompiledEffect& effect, const Setup& setup, std::string reason)
        : world_(value_or_throw(World::create({.simd = setup.simd}))), reason_(std::move(reason)) {
        world_.set_callback("sway", for_each_particle([](ChunkParticle& particle) {
                                particle.velocity.x -= particle.position.x * particle.chunk.dt;
                            }));
        world_.play(effect, {.parameters = {{"rate", fountain::rate_for(setup.live)}}});
    }

    void frame(bool draw) override {
        world_.advance(1 / 60.0);
        if (draw) (void)world_.draw_list(camera_);
    }

    [[nodiscard]] Census census() const override { return {world_.counts().live}; }
    [[nodiscard]] Remarks remarks() const override { return {.reason = reason_}; }

private:
    World world_;
    Camera camera_ = perspective_camera({.eye{0, 4, 15}, .target{0, 2, 0}}, {1920, 1080});
    std::string reason_;
};

CompiledEffect fountain_with(const Scene& scene, std::string_view type, const JsonValue& row) {
    EffectText text = text_of("fountain");
    const JsonValue* settings = row.find("with");
    JsonValue feature = settings != nullptr ? *settings : JsonValue::object();
    feature.put("type", JsonValue::string(type));
    if (&scene == &module_scene) must(text.append("emitters[0].update", feature));
    if (&scene == &shape_scene) must(text.set("emitters[0].shape", feature));
    if (&scene == &draw_scene) {
        if (type != "light") feature.put("blend", JsonValue::string("add"));
        must(text.set("emitters[0].draw", feature));
    }
    if (const JsonValue* colliders = row.find("colliders")) must(text.set("colliders", *colliders));
    return value_or_throw(read_effect(text.text()));
}

std::vector<std::string_view> types_of(const FieldInfo& typed) {
    std::vector<std::string_view> types;
    types.reserve(typed.fields.size());
    for (const FieldInfo& type : typed.fields) types.push_back(type.name);
    return types;
}

} // namespace

void add_features(std::vector<Entry>& entries) {
    const EffectText rows = text_of("features");
    const auto add = [&](const Scene& scene, std::string_view kind,
                         const std::vector<std::string_view>& types) {
        for (const std::string_view type : types) {
            const JsonValue* found = rows.root().find(fmt::format("{}.{}", scene.name, type));
            if (found == nullptr) {
                throw std::runtime_error(
                    fmt::format("bench/features.json has no row for the {} '{}'", kind, type));
            }
            const auto make = [&scene, type, row = *found](const Setup& setup) {
                const JsonValue* reason = row.find("reason");
                return std::make_unique<Feature>(fountain_with(scene, type, row), setup,
                                                 reason != nullptr ? reason->text : "");
            };
            entries.push_back({fmt::format("{}-{}", kind, type), std::string(type), make, &scene});
        }
    };
    const FieldInfo effect = effect_fields();
    const FieldInfo& emitter = effect.find("emitters")->fields.front();
    add(module_scene, "module", types_of(emitter.find("update")->fields.front()));
    add(shape_scene, "shape", types_of(*emitter.find("shape")));
    add(draw_scene, "draw", emitter.find("draw")->find("type")->words);
}

} // namespace motes::bench
