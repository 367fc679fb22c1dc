// The example of particles whose behaviour is the game's own code. "drift" is an attribute that
// the effect file declares and only these two functions use.
#include "racer/trail.hpp"

#include "common/dice.hpp"

namespace demos::racer {
namespace {

constexpr int trail_life_steps = 30;
constexpr float trail_size = 0.05F;
constexpr float max_drift = 0.001F; // A step, on each axis.

void start_trail(const Chunk& born, Dice& dice) {
    const Vec3Span drift = born.attribute("drift").vector();
    for (std::size_t i = 0; i < drift.x.size(); ++i) {
        born.life[i] = in_seconds(trail_life_steps);
        born.size[i] = trail_size;
        drift.x[i] = dice.within(max_drift);
        drift.y[i] = dice.within(max_drift);
    }
}

void move_trail(const Chunk& live) {
    const Vec3Span drift = live.attribute("drift").vector();
    for (std::size_t i = 0; i < drift.x.size(); ++i) {
        live.position.x[i] += drift.x[i];
        live.position.y[i] += drift.y[i];
    }
}

} // namespace

void add_trail_callbacks(World& world, std::uint64_t seed) {
    world.set_callback("start_trail",
                       [dice = Dice(seed)](const Chunk& born) mutable { start_trail(born, dice); });
    world.set_callback("move_trail", move_trail);
}

} // namespace demos::racer
