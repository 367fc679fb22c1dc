#include "games/games.hpp"

#include "effects.hpp"
#include "ranger/ranger.hpp"
#include "stopwatch.hpp"
#include "swarm/swarm.hpp"
#include "table.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::bench {
namespace {

namespace ranger = demos::ranger;
using scene::Assets;
using scene::Stage;

constexpr std::uint64_t game_seed = 1;
constexpr int settling_steps = 40;
constexpr int timed_steps = 30; // In a round.

/// A game, and a world that is given the same work by hand.
struct Pairing {
    std::function<void()> step_game;
    std::function<void(int step)> step_bare;
    std::function<bool()> agree;
};

Table::Row pairing_row(const std::string& label, const Pairing& pairing, std::size_t rounds) {
    int step = 0;
    const auto take_steps = [&](int count) {
        const double game = milliseconds_of(pairing.step_game, count);
        const double bare = milliseconds_of([&] { pairing.step_bare(step++); }, count);
        if (!pairing.agree()) throw std::runtime_error(label + ": the bare engine did other work");
        return std::pair(game, bare);
    };
    take_steps(settling_steps);
    std::vector<std::pair<double, double>> samples(rounds);
    for (auto& sample : samples) sample = take_steps(timed_steps);
    std::ranges::sort(samples, {}, [](const auto& sample) { return sample.first / sample.second; });
    const auto [game, bare] = samples[rounds / 2];
    return {label, figure(game), figure(bare), figure(game / bare)};
}

/// A game that is herded has the pointer held in the middle, away from the ring, so that it goes on
/// counting the discs and is never won.
Table::Row swarm_row(bool herded, std::size_t rounds) {
    constexpr std::size_t count = 100'000;
    Assets assets(MOTES_BENCH_DIR "/../demos/swarm/assets");
    Stage stage(assets,
                std::make_unique<demos::swarm::Swarm>(demos::Setup{assets, game_seed, count}));
    const auto& game = static_cast<demos::swarm::Swarm&>(stage.scene());

    World bare;
    const Instance discs =
        bare.play(assets.effect("discs.json"),
                  {.seed = game_seed,
                   .parameters = {{"count", count},
                                  {"least_size", demos::swarm::min_drawn_size * game.zoom},
                                  {"arena", Vec3{1280 * game.zoom, 720 * game.zoom}}}});
    const auto agree = [&] {
        return bare.counts().live == count &&
               bare.particles(discs, 0) == game.world().particles(game.discs, 0);
    };
    stage.input.set(scene::Key::pointer, herded);
    bare.set_parameter(discs, "pull", herded ? 1 : 0);
    // A game that is over counts no discs.
    constexpr std::size_t most_rounds = (demos::swarm::round_steps - settling_steps) / timed_steps;
    Table::Row row = pairing_row(herded ? "swarm: 100,000 discs, herded" : "swarm: 100,000 discs",
                                 {[&] { stage.step(); }, [&](int) { bare.step(); }, agree},
                                 std::min(rounds, most_rounds));
    if (game.is_over()) throw std::runtime_error("swarm: the game ended while it was timed");
    return row;
}

/// A hero who cannot die, and sprays without end.
struct Siege {
    Siege(Assets& assets, float rate)
        : stage(assets, std::make_unique<ranger::Ranger>(demos::Setup{assets, game_seed, 1000},
                                                         ranger::Spray{rate, 1e9F})) {
        game.hero.life = INT32_MAX;
        stage.input.set(scene::Key::f, true);
    }

    Stage stage;
    ranger::Ranger& game = static_cast<ranger::Ranger&>(stage.scene());
};

/// Does what ranger asks of the engine, from a recording of where its monsters go. It has no rules.
class BareRanger {
public:
    BareRanger(Assets& assets, float rate, std::size_t steps)
        : defeat_(assets.effect("defeat.json")) {
        Siege recorded(assets, rate);
        const ranger::Ranger& game = recorded.game;
        // The game's order, which gives each instance the same seed.
        world_.play(assets.effect("bullet.json"));
        spray = world_.play(assets.effect("spray.json"));
        world_.play(assets.effect("muzzle.json"), {.parameters = {{"firing", 1}}});
        sparks_ = world_.play(assets.effect("sparks.json"));
        dust_ = world_.play(assets.effect("dust.json"));
        world_.move(spray, {game.view.target});
        world_.set_parameter(spray, "rate", rate);
        value_or_throw(game.terrain.add_to(world_.bodies(), ranger::land_id));
        bodies_.resize(game.monsters.size() + 1);
        for (const ranger::Monster& monster : game.monsters) {
            bodies_[monster.id] = value_or_throw(world_.bodies().add(
                ranger::Monster::shape, {.position = monster.position, .id = monster.id}));
        }
        places_.resize(steps);
        fallen_.resize(steps);
        for (std::size_t step = 0; step < steps; ++step) record(recorded, step);
    }

    void step(int index) {
        for (const Place& place : places_[index])
            std::ignore = world_.bodies().move_to(place.body, place.at);
        world_.step();
        new_sparks_.clear();
        new_flashes_.clear();
        new_dust_.clear();
        for (const Hit& hit : world_.hits()) {
            if (hit.body_id == ranger::land_id) {
                new_dust_.push_back({hit.point});
            } else {
                new_sparks_.insert(new_sparks_.end(), ranger::sparks_a_hit, {hit.point});
                new_flashes_.push_back({hit.point});
            }
        }
        for (const Place& place : fallen_[index]) {
            world_.play(defeat_, {.position = place.at});
            std::ignore = world_.bodies().remove(place.body);
        }
        world_.add_particles(sparks_, 0, new_sparks_);
        world_.add_particles(sparks_, 1, new_flashes_);
        world_.add_particles(dust_, 0, new_dust_);
    }

    [[nodiscard]] const World& world() const { return world_; }

    Instance spray;
    double mean_bullets = 0; ///< Once it has settled.

private:
    struct Place {
        Body body;
        Vec3 at;
    };

    void record(Siege& siege, std::size_t step) {
        const ranger::Ranger& game = siege.game;
        const std::vector<ranger::Monster> before = game.monsters;
        siege.stage.step();
        for (const ranger::Monster& monster : before) {
            const bool lives = game.world().bodies().transform(monster.body).has_value();
            const Vec3 at =
                lives ? game.world().bodies().transform(monster.body)->position : monster.position;
            places_[step].push_back({bodies_[monster.id], at});
            if (!lives) fallen_[step].push_back(places_[step].back());
        }
        if (step >= settling_steps) {
            mean_bullets += static_cast<double>(game.world().counts(game.hero.spray).live) /
                            static_cast<double>(places_.size() - settling_steps);
        }
    }

    World world_ = value_or_throw(World::create({.seed = game_seed}));
    const CompiledEffect& defeat_;
    Instance sparks_;
    Instance dust_;
    std::vector<Body> bodies_; ///< By id.
    std::vector<std::vector<Place>> places_;
    std::vector<std::vector<Place>> fallen_;
    std::vector<NewParticle> new_sparks_;
    std::vector<NewParticle> new_flashes_;
    std::vector<NewParticle> new_dust_;
};

Table::Row ranger_row(std::size_t rounds) {
    Assets assets(MOTES_BENCH_DIR "/../demos/ranger/assets");
    const std::size_t steps = settling_steps + rounds * timed_steps;
    // Some bullets end early, so a first run finds the rate that keeps 20,000 in the air.
    constexpr float first_rate = 40'000;
    const auto rate = static_cast<float>(first_rate * 20'000 /
                                         BareRanger(assets, first_rate, steps).mean_bullets);
    BareRanger bare(assets, rate, steps);
    Siege siege(assets, rate);

    // A falling monster's last move is not recorded, so a few bullets may end a step apart.
    const auto agree = [&] {
        const auto is_close = [](std::uint64_t a, std::uint64_t b) {
            return std::abs(static_cast<double>(a) / static_cast<double>(b) - 1) < 0.01;
        };
        const World& world = siege.game.world();
        return world.bodies().size() == bare.world().bodies().size() &&
               is_close(world.counts().spawned, bare.world().counts().spawned) &&
               is_close(world.counts(siege.game.hero.spray).live,
                        bare.world().counts(bare.spray).live);
    };
    return pairing_row(fmt::format("ranger: {:.0f} bullets, 1,000 monsters", bare.mean_bullets),
                       {[&] { siege.stage.step(); }, [&](int step) { bare.step(step); }, agree},
                       rounds);
}

} // namespace

void print_games_table(std::size_t rounds) {
    Table{"The demos' simulation, in ms a step: the round with the median ratio.",
          {"", "The game", "The bare engine", "Ratio"},
          {swarm_row(false, rounds), swarm_row(true, rounds), ranger_row(rounds)}}
        .print();
}

} // namespace motes::bench
