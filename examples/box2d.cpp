// A game's own physics answers for the particles' paths: here, hail on a Box2D scene. Each stone
// pushes what it hits. It needs no window.
#include <motes/motes.hpp>

#include <box2d/box2d.h>

#include <array>
#include <iostream>

namespace {

constexpr const char* hail_text = R"({
  "motes": 1,
  "dimensions": 2,
  "emitters": [
    {
      "duration": 1,
      "emit": { "rate": 1000 },
      "shape": { "type": "box", "size": [8, 0] },
      "start": { "life": 3, "position": [0, 10], "velocity": [0, -30], "size": 0.1 },
      "update": [{ "type": "gravity" }, { "type": "collide", "response": "kill", "report": true }]
    }
  ]
})";

/// Keeps the nearest fixture along one ray. Box2D's rays have no radius, so neither has the hail.
class Nearest final : public b2RayCastCallback {
public:
    explicit Nearest(motes::SweepAnswer& answer) : answer_(answer) {}

    float ReportFixture(b2Fixture* fixture, const b2Vec2& point, const b2Vec2& normal,
                        float fraction) override {
        b2Body* body = fixture->GetBody();
        const b2Vec2 velocity = body->GetLinearVelocityFromWorldPoint(point);
        answer_ = {true,
                   fraction,
                   {normal.x, normal.y},
                   {velocity.x, velocity.y},
                   body->GetUserData().pointer};
        return fraction;
    }

private:
    motes::SweepAnswer& answer_;
};

b2Body* add_box(b2World& physics, std::uintptr_t id, b2BodyType type, b2Vec2 centre, b2Vec2 half) {
    b2BodyDef definition;
    definition.type = type;
    definition.position = centre;
    definition.userData.pointer = id;
    b2PolygonShape shape;
    shape.SetAsBox(half.x, half.y);
    b2Body* body = physics.CreateBody(&definition);
    body->CreateFixture(&shape, 1);
    return body;
}

int report(const motes::Error& error) {
    std::cerr << error.text() << '\n';
    return 1;
}

} // namespace

int main() {
    b2World physics({0, -9.81F});
    const std::array bodies{add_box(physics, 0, b2_staticBody, {0, -1}, {20, 1}),
                            add_box(physics, 1, b2_dynamicBody, {0, 1}, {1, 1})};

    motes::World world;
    const auto sweep = [&](std::span<const motes::Ray> rays,
                           std::span<motes::SweepAnswer> answers) {
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const b2Vec2 from{rays[i].from.x, rays[i].from.y};
            const b2Vec2 to{rays[i].to.x, rays[i].to.y};
            Nearest nearest(answers[i]);
            if (b2DistanceSquared(from, to) > 0) physics.RayCast(&nearest, from, to);
        }
    };
    if (const motes::Status set = world.bodies().set_sweeper(sweep); !set)
        return report(set.error());
    const auto hail = motes::read_effect(hail_text);
    if (!hail) return report(hail.error());
    world.play(*hail);

    std::array<int, 2> hits{};
    for (int frame = 0; frame < 120; ++frame) {
        physics.Step(1 / 60.0F, 8, 3);
        world.step();
        for (const motes::Hit& hit : world.hits()) {
            constexpr float mass = 0.001F;
            bodies.at(hit.body_id)
                ->ApplyLinearImpulse({mass * hit.velocity.x, mass * hit.velocity.y},
                                     {hit.point.x, hit.point.y}, true);
            ++hits.at(hit.body_id);
        }
    }
    std::cout << hits[0] << " on the ground, " << hits[1] << " on the crate\n";
}
