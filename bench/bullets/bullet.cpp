// Bullet's collision world, with no dynamics: one ray test for each bullet in each step. A ray test
// sees the boxes standing still, which is less work than a sweep against moving ones.
#include "bullets/bullets.hpp"
#include "contender.hpp"

#include <motes/draw_list.hpp>

#include <btBulletCollisionCommon.h>

#include <deque>

namespace motes::bench {
namespace bullets {
namespace {

btVector3 to_bullet(Vec3 v) {
    return {v.x, v.y, v.z};
}

} // namespace

struct Peer::State {
    std::deque<btBoxShape> shapes;
    std::deque<btCollisionObject> objects;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btNullPairCache no_pairs;
    btDbvtBroadphase broadphase{&no_pairs};
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
};

Peer::Peer(const std::vector<Box>& boxes) : state_(std::make_unique<State>()) {
    for (const Box& box : boxes) {
        btBoxShape& shape = state_->shapes.emplace_back(to_bullet(box.size) / 2);
        shape.setMargin(0);
        btCollisionObject& object = state_->objects.emplace_back();
        const auto [x, y, z, w] = box.rotation;
        object.setWorldTransform(btTransform(btQuaternion(x, y, z, w), to_bullet(box.position)));
        object.setCollisionShape(&shape);
        object.setUserIndex(state_->world.getNumCollisionObjects());
        state_->world.addCollisionObject(&object);
    }
    state_->broadphase.optimize();
}

Peer::~Peer() = default;

void Peer::move(const std::vector<Box>& boxes) {
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        state_->objects[i].getWorldTransform().setOrigin(to_bullet(boxes[i].position));
    }
    state_->world.updateAabbs();
    state_->world.computeOverlappingPairs(); // This is where it rebalances its tree.
}

std::optional<std::uint64_t> Peer::cast(Vec3 from, Vec3 to) const {
    btCollisionWorld::ClosestRayResultCallback nearest(to_bullet(from), to_bullet(to));
    state_->world.rayTest(nearest.m_rayFromWorld, nearest.m_rayToWorld, nearest);
    if (!nearest.hasHit()) return std::nullopt;
    return nearest.m_collisionObject->getUserIndex();
}

} // namespace bullets

namespace {

class Bullet final : public Contender {
public:
    explicit Bullet(std::size_t count) : shots_(count), records_(count) {
        int index = 0;
        for (Shot& shot : shots_) shot = fire(1 + index++ % bullets::life_steps);
    }

    void frame(bool draw) override {
        for (bullets::Box& box : boxes_) box.step();
        peer_.move(boxes_);
        hits_ = 0;
        for (Shot& shot : shots_) {
            const Vec3 from = shot.position;
            shot.position = {from.x + shot.way.x, from.y + shot.way.y, from.z + shot.way.z};
            const bool hit = peer_.cast(from, shot.position).has_value();
            hits_ += hit ? 1 : 0;
            if (hit || --shot.steps_left == 0) shot = fire(bullets::life_steps);
        }
        for (std::size_t i = 0; draw && i < shots_.size(); ++i)
            records_[i] = {.position = shots_[i].position, .width = 0.1F, .height = 0.1F};
    }

    [[nodiscard]] Census census() const override {
        return {shots_.size(), static_cast<double>(hits_) / static_cast<double>(shots_.size())};
    }

private:
    struct Shot {
        Vec3 position;
        Vec3 way;
        int steps_left;
    };

    Shot fire(int steps) {
        constexpr float reach = bullets::reach;
        constexpr float length = bullets::speed / 60;
        const float up = dice_.between(-1, 1);
        const float out = length * std::sqrt(1 - up * up);
        const float turn = dice_.between(0, 6.2831853F);
        return {{dice_.between(-reach, reach), dice_.between(-reach, reach),
                 dice_.between(-reach, reach)},
                {out * std::cos(turn), length * up, out * std::sin(turn)},
                steps};
    }

    std::vector<bullets::Box> boxes_ = bullets::boxes();
    bullets::Peer peer_{boxes_};
    Dice dice_;
    std::vector<Shot> shots_;
    std::vector<Billboard> records_;
    std::size_t hits_ = 0;
};

} // namespace

std::unique_ptr<Contender> make_bullet(const Setup& setup) {
    return std::make_unique<Bullet>(setup.live);
}

} // namespace motes::bench
