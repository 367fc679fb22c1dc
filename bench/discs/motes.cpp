#include "contender.hpp"
#include "discs/discs.hpp"
#include "effects.hpp"

#include <motes/world.hpp>

namespace motes::bench {
namespace {

class MotesDiscs final : public Contender {
public:
    explicit MotesDiscs(const Setup& setup)
        : world_(value_or_throw(World::create({.simd = setup.simd}))),
          side_(discs::side_for(setup.live)),
          instance_(world_.play(load_scene("discs"), {.parameters = {{"side", side_}}})) {
        std::vector<NewParticle> all;
        for (const discs::Disc& disc : discs::scatter(setup.live)) {
            all.push_back({Vec3{disc.x, disc.y, 0}, Vec3{disc.vx, disc.vy, 0}, disc.radius * 2});
        }
        world_.add_particles(instance_, 0, all);
    }

    void frame(bool draw) override {
        world_.step();
        if (draw) (void)world_.draw_list({});
    }

    [[nodiscard]] Census census() const override {
        std::size_t inside = 0;
        double speeds = 0;
        for (const Particle& disc : world_.particles(instance_, 0)) {
            inside +=
                std::fmax(std::abs(disc.position.x), std::abs(disc.position.y)) < side_ / 2 ? 1 : 0;
            speeds += std::hypot(disc.velocity.x, disc.velocity.y);
        }
        return {inside, speeds / static_cast<double>(inside)};
    }

private:
    World world_;
    float side_;
    Instance instance_;
};

} // namespace

std::unique_ptr<Contender> make_motes_discs(const Setup& setup) {
    return std::make_unique<MotesDiscs>(setup);
}

} // namespace motes::bench
