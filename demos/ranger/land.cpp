#include "ranger/land.hpp"

#include "common/dice.hpp"

namespace demos::ranger {
namespace {

constexpr Color horizon = rgb(0xcfe0e8);
constexpr Vec3 sunlight{0.75F, -0.45F, -0.2F};

float land_height(float x, float z) {
    const Vec3 at{x, 0, z};
    const float hills = 22 * noise(at * (1 / 280.0F)) + 3 * noise(at * (1 / 80.0F));
    const float rim = smoothstep(440, 630, std::max(std::abs(x), std::abs(z)));
    const float mountains = 85 + 50 * noise(at * (1 / 170.0F), 3);
    return hills * smoothstep(40, 130, length(at)) + rim * mountains + 0.45F * noise(at);
}

Color sky_toward(Vec3 way) {
    const Color clear = mix(horizon, rgb(0x3f86d8), smoothstep(-0.05F, 0.45F, way.y));
    if (way.y <= 0) return clear;
    const Vec3 on_ceiling = way * (0.9F / (way.y + 0.22F));
    const float cloud = smoothstep(0.1F, 0.6F, noise({on_ceiling.x, 0, on_ceiling.z}, 3));
    return mix(clear, rgb(0xfffaf2), cloud * smoothstep(0, 0.15F, way.y) * 0.9F);
}

} // namespace

Terrain make_terrain() {
    return {land_side, 127, land_height};
}

Scenery::Scenery(Scene& scene, Assets& assets, const Terrain& terrain)
    : Actor(scene), sky_(assets.texture("sky", [] { return paint_skybox(256, sky_toward); })) {
    scene.light = {.direction = sunlight,
                   .color = rgb(0xc8ac78),
                   .ambient = rgb(0x949cb0),
                   .fog = horizon,
                   .fog_distance = 900};
    add<MeshComponent>(assets.model("ground", [&] {
        return ModelData{
            {{.mesh = terrain.mesh(), .texture = assets.texture("ground.png").source}}};
    }));

    Dice dice(3);
    const auto scatter = [&](std::string_view file, int count, float seen_within) {
        const Model& model = assets.model(file);
        for (int i = 0; i < count; ++i) {
            const Vec3 at = on_ground(terrain, {dice.within(540), 0, dice.within(540)});
            const Transform transform{at, rotation_of({0, dice.within(180), 0}),
                                      dice.between(0.7F, 1.4F)};
            const bool blocks_start = model.bounds.max.y > 2 && length(at) < 50;
            if (!blocks_start && at.y < 50) props_.push_back({&model, transform, seen_within});
        }
    };
    scatter("pine.obj", 380, 900);
    scatter("oak.obj", 160, 700);
    scatter("rock.obj", 420, 350);
    scatter("flowers.obj", 7000, 130);
}

void Scenery::draw(Canvas& canvas) const {
    const View& view = scene().view;
    canvas.skybox(sky_, {.position = view.eye});
    for (const Prop& prop : props_) {
        const Vec3 away = prop.transform.position - view.eye;
        const bool is_ahead = dot(away, view.target - view.eye) > 0;
        const bool blocks_view =
            length(away) < 1.3F * prop.model->bounds.max.y * prop.transform.scale;
        if (is_ahead && !blocks_view && length(away) < prop.seen_within)
            canvas.model(*prop.model, prop.transform);
    }
}

} // namespace demos::ranger
