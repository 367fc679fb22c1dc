#include "bullets/bullets.hpp"
#include "contender.hpp"
#include "effects.hpp"

#include <motes/world.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <map>

namespace motes::bench {
namespace {

constexpr std::uint64_t nothing = ~std::uint64_t{0};

/// The share of the way at which it enters the box, grown by a margin. Infinite if it never does.
double entry_into(const bullets::Box& box, double margin, Vec3 from, Vec3 to) {
    const auto wide = [](Vec3 v) { return glm::dvec3(v.x, v.y, v.z); };
    const glm::dquat back =
        glm::inverse(glm::dquat(box.rotation.w, box.rotation.x, box.rotation.y, box.rotation.z));
    const glm::dvec3 start = back * (wide(from) - wide(box.position));
    const glm::dvec3 way = back * (wide(to) - wide(from));
    const glm::dvec3 half = wide(box.size) / 2.0 + margin;
    const glm::dvec3 enter = glm::min((-half - start) / way, (half - start) / way);
    const glm::dvec3 leave = glm::max((-half - start) / way, (half - start) / way);
    const double first = std::max({enter.x, enter.y, enter.z, 0.0});
    return first <= std::min({leave.x, leave.y, leave.z}) ? first : HUGE_VAL;
}

class MotesBullets final : public Contender {
public:
    explicit MotesBullets(const Setup& setup)
        : world_(value_or_throw(World::create({.simd = setup.simd}))) {
        const double life =
            bullets::life_steps * (1 - bullets::hits_a_step * bullets::life_steps / 2) / 60;
        instance_ = world_.play(load_scene("bullets"),
                                {.parameters = {{"rate", static_cast<double>(setup.live) / life}}});
        for (const bullets::Box& box : boxes_) {
            bodies_.push_back(value_or_throw(world_.bodies().add(
                geometry::Box{.size = box.size},
                {.position = box.position, .rotation = box.rotation, .id = bodies_.size()})));
        }
    }

    void frame(bool draw) override {
        for (std::size_t i = 0; i < boxes_.size(); ++i) {
            boxes_[i].step();
            must(world_.bodies().move_to(bodies_[i], boxes_[i].position));
        }
        world_.step();
        if (draw) (void)world_.draw_list({});
    }

    [[nodiscard]] Census census() const override {
        const std::uint64_t live = world_.counts().live;
        return {live, static_cast<double>(world_.hits().size()) / static_cast<double>(live)};
    }

    /// Takes a step in which the boxes stand still, as a ray test needs, and casts the same rays.
    void compare_a_step(bullets::Peer& peer, Agreement& agreement) {
        const std::vector<Particle> before = world_.particles(instance_, 0);
        world_.step();
        std::map<std::uint64_t, std::uint64_t> ours;
        for (const Hit& hit : world_.hits()) ours[hit.particle_id] = hit.body_id;
        peer.move(boxes_);
        for (const Particle& bullet : before) {
            const float seconds = std::fmin(bullet.life - bullet.age, 1 / 60.0F);
            const Vec3 p = bullet.position;
            const Vec3 v = bullet.velocity;
            const Vec3 end{p.x + v.x * seconds, p.y + v.y * seconds, p.z + v.z * seconds};
            const std::uint64_t theirs = peer.cast(p, end).value_or(nothing);
            const std::uint64_t own = ours.contains(bullet.id) ? ours[bullet.id] : nothing;
            if (theirs == own) {
                agreement.same += own != nothing ? 1 : 0;
            } else {
                ++(is_right(own, p, end) ? agreement.theirs_wrong : agreement.ours_wrong);
            }
        }
    }

    [[nodiscard]] const std::vector<bullets::Box>& boxes() const { return boxes_; }

private:
    /// Whether a plain test of every box finds this one first, give or take a millimetre.
    [[nodiscard]] bool is_right(std::uint64_t found, Vec3 from, Vec3 to) const {
        double surely = HUGE_VAL;
        for (const bullets::Box& box : boxes_)
            surely = std::fmin(surely, entry_into(box, -0.001, from, to));
        if (found == nothing) return surely > 1;
        return entry_into(boxes_[found], 0.001, from, to) <= std::fmin(surely, 1);
    }

    World world_;
    Instance instance_;
    std::vector<bullets::Box> boxes_ = bullets::boxes();
    std::vector<Body> bodies_;
};

} // namespace

std::unique_ptr<Contender> make_motes_bullets(const Setup& setup) {
    return std::make_unique<MotesBullets>(setup);
}

Agreement compare_hits_with_bullet(const Setup& setup) {
    MotesBullets ours(setup);
    bullets::Peer peer(ours.boxes());
    Agreement agreement;
    for (int round = 0; round < 20; ++round) {
        for (int frame = 0; frame < 10; ++frame) ours.frame(false);
        ours.compare_a_step(peer, agreement);
    }
    return agreement;
}

} // namespace motes::bench
