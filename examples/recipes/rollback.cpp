// A networked game that learns of a remote player's shot five steps late, rolls back and simulates
// those steps again. It also runs its world on oneTBB. example-rollback [OUT.png]
#include "preview.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <thread>
#include <vector>

namespace {

motes::World make_world() {
    motes::Jobs jobs;
    jobs.threads = std::clamp(std::thread::hardware_concurrency(), 1U, 256U);
    jobs.run = [](std::size_t count, const motes::Jobs::Task& task) {
        tbb::parallel_for(std::size_t{0}, count, task);
    };
    return *motes::World::create({.jobs = jobs});
}

struct Input {
    bool fires = false;
};

struct Game {
    motes::World world;
    motes::CompiledEffect explosion;
    std::array<std::vector<std::byte>, 8> history{}; // the world before each of the last 8 steps

    motes::Status simulate(std::size_t step, Input input) {
        motes::Status saved = world.save(history[step % history.size()], {.checksum = false});
        if (input.fires) world.play(explosion, {.position = {2, 1, 0}});
        world.step();
        return saved;
    }

    // Call it when the input for step `from` turns out to differ from the prediction.
    motes::Status roll_back(std::size_t from, std::span<const Input> inputs) {
        motes::Status status = world.restore(history[from % history.size()], {&explosion, 1});
        for (std::size_t step = from; status && step < inputs.size(); ++step)
            status = simulate(step, inputs[step]);
        return status;
    }
};

Game play(motes::World world, std::span<const Input> inputs) {
    Game game{std::move(world), preview::checked(motes::load_preset("explosion"))};
    game.world.play(preview::checked(motes::load_preset("fire")), {.position = {-2, 0, 0}});
    for (std::size_t step = 0; step < inputs.size(); ++step)
        preview::check(game.simulate(step, inputs[step]));
    return game;
}

void compare(const Game& ours, const Game& peer) {
    std::cout << (ours.world.hash() == peer.world.hash() ? "in sync\n" : "out of sync\n");
}

} // namespace

int main(int argc, char** argv) {
    std::vector<Input> inputs(25);
    Game ours = play(make_world(), inputs); // We predicted that nobody fires.

    inputs[20].fires = true;
    const Game peer = play(motes::World{}, inputs);
    compare(ours, peer);
    preview::check(ours.roll_back(20, inputs));
    compare(ours, peer);

    const motes::PerspectiveView view{.eye = {0, 1.5F, 6}, .target = {0.3F, 1, 0}};
    if (argc > 1)
        preview::save(ours.world, motes::perspective_camera(view, preview::size), argv[1]);
}
