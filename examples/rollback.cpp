// A networked game's loop: it lends the world its threads, saves each step, and when a late input
// arrives goes back and plays the steps since then again.
#include <motes/motes.hpp>

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <thread>

namespace {

motes::World make_world() {
    motes::Jobs jobs;
    jobs.threads = std::clamp(std::thread::hardware_concurrency(), 1U, 256U);
    jobs.run = [](std::size_t count, const motes::Jobs::Task& task) {
        tbb::parallel_for(std::size_t{0}, count, task);
    };
    return *motes::World::create({.jobs = jobs});
}

/// The player starts to run at step 20. `known` says whether that news has come.
void play_step(motes::World& world, motes::Instance torch, std::size_t step, bool known) {
    if (known && step >= 20) world.move_to(torch, {static_cast<float>(step - 19) / 10, 0, 0});
    world.step();
}

int report(const motes::Error& error) {
    std::fprintf(stderr, "%s\n", error.text().c_str());
    return 1;
}

} // namespace

int main() {
    const auto fire = motes::load_preset("fire");
    if (!fire) return report(fire.error());
    const std::array effects{*fire};

    motes::World world = make_world();
    const motes::Instance torch = world.play(*fire);
    std::array<std::vector<std::byte>, 8> history;
    for (std::size_t step = 0; step < 25; ++step) {
        motes::Status saved = world.save(history[step % 8], {.checksum = false});
        if (!saved) return report(saved.error());
        play_step(world, torch, step, false);
    }
    motes::Status restored = world.restore(history[20 % 8], effects);
    if (!restored) return report(restored.error());
    for (std::size_t step = 20; step < 25; ++step) play_step(world, torch, step, true);

    motes::World peer;
    const motes::Instance own = peer.play(*fire);
    for (std::size_t step = 0; step < 25; ++step) play_step(peer, own, step, true);
    std::puts(world.hash() == peer.hash() ? "in step with the peer" : "out of step");
    return world.hash() == peer.hash() ? 0 : 1;
}
