#include "demos/playing.hpp"
#include "racer/racer.hpp"
#include "swarm/swarm.hpp"
#include "swatter/swatter.hpp"

#include <array>

namespace demos::swatter {
namespace {

void tap_fly(Playing<Swatter>& game, float miss_by = 0) {
    game.stage.input.press_pointer(game->view.to_screen(game->flies()[0].position).value() +
                                   Vec2{0, miss_by});
    game.stage.input.set(Key::pointer, false);
}

TEST(Swatter, EachFlyLeavesOneWhiteParticleAStepAtItsPosition) {
    Playing<Swatter> game("swatter");
    game.step(20);
    const std::vector<Particle> trail = game.particles(game->trails);
    ASSERT_EQ(trail.size(), 20 * fly_count);
    for (std::size_t i = 0; i < fly_count; ++i) {
        const Particle& last = trail[19 * fly_count + i];
        EXPECT_TRUE(are_near(last.position, game->flies()[i].position, 0.3F));
        EXPECT_EQ(with_alpha(last.color, 1), Color{});
        EXPECT_GT(length(last.velocity), 0);
    }
}

TEST(Swatter, AHitScoresAndBurstsBlueAndAMissDoesNot) {
    Playing<Swatter> game("swatter");
    tap_fly(game, swat_reach + 1);
    game.step();
    EXPECT_EQ(game->score(), 0);
    const Vec3 spot = game->flies()[0].position;
    tap_fly(game, swat_reach - 1);
    game.step(10);
    EXPECT_EQ(game->score(), 1);
    const std::vector<Particle> burst = game.particles(game->bursts);
    ASSERT_EQ(burst.size(), burst_particles);
    for (const Particle& each : burst) {
        EXPECT_GT(each.color.b, 2 * each.color.r);
        EXPECT_TRUE(are_near(normalize(each.position - spot), normalize(each.velocity), 0.01F));
    }
}

TEST(Swatter, EachEffectFadesInAndOutAndIsOneDrawCallWithTheSnowBehind) {
    Playing<Swatter> game("swatter");
    game.step(60);
    tap_fly(game);
    game.step(15);
    for (const Instance effect : {game->snow, game->trails, game->bursts}) {
        const std::vector<Particle> all = game.particles(effect);
        const Particle& peak = *std::ranges::max_element(all, {}, fade_of);
        for (const Particle& each : all)
            EXPECT_NEAR(each.color.a, fade_of(each) * peak.color.a / fade_of(peak), 1e-3);
    }
    std::vector<std::string> calls;
    for (const Batch& batch : game.stage.frame({1280, 720}).world.blended.batches)
        calls.push_back(batch.texture->source.substr(batch.texture->source.find_last_of("/:") + 1));
    EXPECT_THAT(calls,
                testing::ElementsAre("night.png", "snowflake", "soft", "glow", "sprites.png"));
}

TEST(Swatter, SnowFallsAndSways) {
    Playing<Swatter> game("swatter");
    Particle last = game.particles(game->snow).back();
    std::array<bool, 2> went{};
    for (int i = 0; i < 20; ++i) {
        game.step(30);
        const std::vector<Particle> all = game.particles(game->snow);
        const Particle now = *std::ranges::find(all, last.id, &Particle::id);
        EXPECT_LT(now.position.y, last.position.y);
        if (now.position.x != last.position.x)
            went.at(now.position.x > last.position.x ? 1 : 0) = true;
        last = now;
    }
    EXPECT_THAT(went, testing::Each(true));
}

TEST(Swatter, AFullPoolDropsNewParticles) {
    Playing<Swatter> game("swatter");
    for (int i = 0; i < 10; ++i) {
        tap_fly(game);
        game.step();
    }
    EXPECT_EQ(game.counts(game->bursts).live, 1000U);
    EXPECT_EQ(game.counts(game->bursts).dropped, game->score() * burst_particles - 1000);
}

TEST(Swatter, IsLostWhenTimeRunsOutAndCanThenBeWon) {
    Playing<Swatter> game("swatter");
    game.step(round_steps - 1);
    EXPECT_EQ(game.state(), "playing");
    game.step();
    tap_fly(game);
    game.step();
    EXPECT_EQ(game.state(), "lost");
    EXPECT_EQ(game->score(), 0);
    game.press(Key::enter);
    start_autoplay(game.stage);
    game.step(in_steps(10));
    EXPECT_GT(game->score(), 0);
    EXPECT_TRUE(game.play_until("won", 20));
}

TEST(Swatter, ATapStartsTheNextRoundASecondAfterTheEnd) {
    Playing<Swatter> game("swatter");
    game.step(round_steps + in_steps(1) + 1);
    game.stage.input.press_pointer({});
    game.step();
    EXPECT_EQ(game.state(), "playing");
}

} // namespace
} // namespace demos::swatter

namespace demos::racer {
namespace {

TEST(Racer, TheTrailHasItsFigures) {
    Playing<Racer> game("racer");
    EXPECT_TRUE(are_near(game->view.to_world({640, 0}), {1, 0, 0}));
    game.step(100);
    const std::vector<Particle> before = game.particles(game->car.trail());
    game.step();
    const std::vector<Particle> after = game.particles(game->car.trail());
    ASSERT_EQ(after.size(), 30U);
    EXPECT_EQ(game.counts(game->car.trail()).spawned, 101U);
    EXPECT_EQ(game.assets.effect("trail.json").source().emitters[0].capacity, 30U);
    float most = 0;
    for (std::size_t i = 0; i + 1 < after.size(); ++i) {
        EXPECT_EQ(after[i].life, 0.5F);
        EXPECT_EQ(after[i].size, 0.05F);
        EXPECT_NEAR(after[i].color.a, fade_of(after[i]), 1e-3);
        const Vec3 drift = after[i].position - before[i + 1].position;
        most = std::max({most, std::abs(drift.x), std::abs(drift.y)});
        // The car stands still, so each has gone straight from where the newest is.
        const float steps = std::round(after[i].age * 60);
        EXPECT_TRUE(are_near(after[i].position, after.back().position + drift * steps, 1e-5F));
    }
    EXPECT_NEAR(most, 0.00095, 0.000051);
}

TEST(Racer, LeavesAStreakOnEachSideOfItsWay) {
    Playing<Racer> game("racer");
    game.step(30);
    EXPECT_EQ(game.counts(game->car.streaks()).spawned, 0U);
    game.stage.input.set(Key::up, true);
    game.step(70);
    const Vec3 left = rotate(game->car.transform().rotation, {0, 1});
    for (const std::size_t lamp : {0U, 1U}) {
        const std::vector<Particle> streak = game->world().particles(game->car.streaks(), lamp);
        EXPECT_GT(streak.size(), 10U);
        for (const Particle& it : streak)
            EXPECT_NEAR(dot(it.position - game->car.position, left), lamp == 0 ? 0.014 : -0.014,
                        1e-4);
    }
}

TEST(Racer, SmokesByDistanceInASkidAndSparksAtAWall) {
    Playing<Racer> game("racer");
    game.stage.input.set(Key::up, true);
    game.step(70);
    EXPECT_EQ(game.counts(game->car.smoke()).spawned + game.counts(game->car.sparks()).spawned, 0U);
    game.stage.input.set(Key::left, true);
    int smoky_steps = 0;
    for (int i = 0; i < 60; ++i) {
        const auto tyres = [&] { return game->world().transform(game->car.smoke())->position; };
        const Vec3 from = tyres();
        const std::uint64_t before = game.counts(game->car.smoke()).spawned;
        const std::uint64_t sparks = game.counts(game->car.sparks()).spawned;
        game.step();
        if (const auto puffs = game.counts(game->car.smoke()).spawned - before; puffs > 0) {
            ++smoky_steps;
            EXPECT_NEAR(static_cast<double>(puffs), 240 * distance(from, tyres()), 1);
        }
        const float aside = distance(game->car.position, game->track.point(game->car.progress()));
        EXPECT_LE(aside, Track::half_width - Car::radius + 1e-5F);
        if (game.counts(game->car.sparks()).spawned > sparks) {
            EXPECT_NEAR(aside, Track::half_width - Car::radius, 1e-5F);
        }
    }
    EXPECT_GT(smoky_steps, 5);
    EXPECT_GT(game.counts(game->car.sparks()).spawned, 0U);
    const Frame frame = game.stage.frame({1280, 720});
    EXPECT_EQ(frame.world.blended.batches.size(), 1U);
    EXPECT_EQ(frame.overlay.batches.size(), 1U);
}

TEST(Racer, IsLostByRockingOverTheLineAndCanThenBeWon) {
    Playing<Racer> game("racer");
    game.step(race_steps + 1);
    EXPECT_EQ(game.state(), "ready");
    game.stage.bot = [&](Input& input) {
        input.set(Key::up, game->car.progress() < 0);
        input.set(Key::down, game->car.progress() >= 0);
    };
    game.step(race_steps - 1);
    EXPECT_EQ(game.state(), "playing");
    game.step();
    EXPECT_EQ(game.state(), "lost");
    EXPECT_EQ(game->score(), 0);

    game.press(Key::enter);
    game.stage.input = {};
    start_autoplay(game.stage);
    ASSERT_TRUE(game.play_until("won", 40));
    const std::vector<int>& laps = game->lap_steps();
    EXPECT_EQ(laps.at(0) + laps.at(1) + laps.at(2), static_cast<int>(game->steps()));
}

} // namespace
} // namespace demos::racer

namespace demos::swarm {
namespace {

/// One step of the rules, over all pairs. Velocities are in pixels a step.
std::vector<Particle> plain_step(const std::vector<Particle>& discs, std::optional<Vec3> pointer,
                                 Vec3 arena) {
    std::vector<Particle> next = discs;
    for (Particle& disc : next) {
        Vec3 velocity = disc.velocity * step_seconds;
        float kept = 1;
        for (const Particle& other : discs) {
            const float depth =
                (disc.size + other.size) / 2 - distance(disc.position, other.position);
            if (other.id == disc.id || depth <= 0) continue;
            velocity += normalize(disc.position - other.position) * (0.4F * depth);
            kept *= 0.95F;
        }
        velocity = pointer ? (*pointer - disc.position) * 0.1F : velocity * kept;
        disc.position += velocity;
        for (float Vec3::* axis : {&Vec3::x, &Vec3::y}) {
            const float wall = std::copysign((arena.*axis - disc.size) / 2, disc.position.*axis);
            if (std::abs(disc.position.*axis) <= std::abs(wall)) continue;
            disc.position.*axis = 2 * wall - disc.position.*axis;
            velocity.*axis = -(velocity.*axis);
        }
        disc.velocity = velocity * steps_a_second;
    }
    return next;
}

float fastest_part(const std::vector<Particle>& discs) {
    float most = 0;
    for (const Particle& disc : discs)
        most = std::max({most, std::abs(disc.velocity.x), std::abs(disc.velocity.y)});
    return most * step_seconds;
}

TEST(Swarm, StartsWithItsFigures) {
    Playing<Swarm> game("swarm");
    game.step();
    const std::vector<Particle> discs = game.particles(game->discs);
    ASSERT_EQ(discs.size(), 100U);
    const auto [smallest, largest] = std::ranges::minmax(discs, {}, &Particle::size);
    EXPECT_NEAR(smallest.size / 2, 5.25, 0.25);
    EXPECT_NEAR(largest.size / 2, 14.75, 0.25);
    EXPECT_NEAR(fastest_part(discs), 3.9, 0.1);
    EXPECT_NE(discs[0].color, discs[1].color);
    EXPECT_NEAR(std::pow(0.1, step_seconds / game->passes.afterimage_seconds), 232 / 255.0, 1e-6);
}

TEST(Swarm, FollowsAPlainAllPairsVersionOfItsRulesStepByStep) {
    Playing<Swarm> game("swarm");
    game.step();
    int bounces = 0;
    for (int step = 0; step < 260; ++step) {
        const bool pulls = step >= 120 && step < 140;
        game.stage.input.move_pointer({-500, 200});
        game.stage.input.set(Key::pointer, pulls);
        const std::vector<Particle> before = game.particles(game->discs);
        game.step();
        if (step == 140) continue; // The release is random.
        const std::vector<Particle> found = game.particles(game->discs);
        const std::vector<Particle> wanted =
            plain_step(before, pulls ? std::optional(Vec3{-500, 200}) : std::nullopt, {1280, 720});
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            ASSERT_TRUE(are_near(found[i].position, wanted[i].position, 0.02F)) << step;
            ASSERT_TRUE(are_near(found[i].velocity * step_seconds,
                                 wanted[i].velocity * step_seconds, 0.002F))
                << step;
            bounces += distance(found[i].position,
                                before[i].position + found[i].velocity * step_seconds) > 0.1F
                           ? 1
                           : 0;
        }
    }
    EXPECT_GT(bounces, 20);
}

TEST(Swarm, EachReleaseGivesNewVelocitiesOfUpToFive) {
    Playing<Swarm> game("swarm");
    std::array<std::vector<Particle>, 2> thrown;
    for (std::vector<Particle>& discs : thrown) {
        game.press(Key::pointer);
        game.step();
        discs = game.particles(game->discs);
        EXPECT_NEAR(fastest_part(discs), 4.9, 0.1);
    }
    Vec3 sum;
    float agreement = 0;
    for (std::size_t i = 0; i < 100; ++i) {
        sum += thrown[0][i].velocity * step_seconds;
        agreement += dot(normalize(thrown[0][i].velocity), normalize(thrown[1][i].velocity));
    }
    EXPECT_LT(length(sum) / 100, 1);
    EXPECT_LT(std::abs(agreement) / 100, 0.25);
}

TEST(Swarm, MoreDiscsKeepTheDensityAndNoneIsEverOutside) {
    Playing<Swarm> game("swarm", 1, 1600);
    EXPECT_TRUE(are_near(game->view.to_world({640, 360}), {2560, 1440}, 0.01F));
    game.stage.input.move_pointer({2000, -2000});
    for (int step = 0; step < 90; ++step) {
        game.stage.input.set(Key::pointer, step > 20 && step < 50);
        game.step();
        const std::vector<Particle> discs = game->world().particles(game->discs, 0);
        ASSERT_EQ(discs.size(), 1600U);
        ASSERT_TRUE(std::ranges::all_of(discs, [](const Particle& disc) {
            return std::abs(disc.position.x) + disc.size / 2 <= 2560.01F &&
                   std::abs(disc.position.y) + disc.size / 2 <= 1440.01F;
        })) << step;
    }
}

TEST(Swarm, IsLostWhenTimeRunsOutAndCanThenBeWon) {
    Playing<Swarm> game("swarm");
    game.press(Key::pointer);
    game.step(round_steps - 2);
    EXPECT_EQ(game.state(), "playing");
    game.step();
    EXPECT_EQ(game.state(), "lost");
    game.press(Key::enter);
    EXPECT_EQ(game.state(), "ready");
    start_autoplay(game.stage);
    EXPECT_TRUE(game.play_until("won", 17));
}

TEST(Swarm, ATapStartsTheNextRoundButNotInTheSecondAfterTheEnd) {
    Playing<Swarm> game("swarm");
    game.press(Key::pointer);
    ASSERT_TRUE(game.play_until("lost", 15));
    for (const std::string_view state : {"lost", "ready"}) {
        game.step(in_steps(0.75));
        game.stage.input.press_pointer({});
        game.press(Key::pointer);
        EXPECT_EQ(game.state(), state);
    }
}

} // namespace
} // namespace demos::swarm
