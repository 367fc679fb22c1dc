#include "demos/playing.hpp"
#include "ranger/ranger.hpp"
#include "starfighter/scenes.hpp"

#include <array>

namespace demos::starfighter {
namespace {

auto is_from(float min, float max) {
    return testing::AllOf(testing::Ge(min - 1e-3F), testing::Le(max + 1e-3F));
}

/// A battle whose one enemy waits for ever, behind the ship.
struct Range : Playing<Battle> {
    Range() : Playing("starfighter") {
        for (Enemy* enemy : (*this)->all<Enemy>()) enemy->remove();
        (*this)->spawn<Enemy>((*this)->art, Raid{.bearing = 180, .speed = 1, .wait = 1e6F});
    }
};

TEST(Starfighter, EnemiesHaveTheirFigures) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const std::vector<Raid> raids = plan_raids(enemy_count, Dice(seed));
        ASSERT_EQ(raids.size(), 15U);
        for (int i = 0; i < 15; ++i) {
            const Raid& raid = raids[i];
            const float wave = std::floor(static_cast<float>(i) / 3);
            EXPECT_THAT(turn_between(i > 0 ? raids[i - 1].bearing : 0, raid.bearing),
                        is_from(-60, 60));
            EXPECT_THAT(raid.speed / (1 + 0.02F * static_cast<float>(i)), is_from(25, 45));
            EXPECT_THAT(raid.scale, is_from(1, 3));
            EXPECT_THAT(raid.wait, is_from(4 * wave, 5.5F * wave));
            EXPECT_LE(std::abs(raid.sway.x), i % 3 == 2 ? 10 : 7);
            EXPECT_LE(std::abs(raid.sway.y), i % 3 == 2 ? 8.5F : 0);
        }
    }
}

TEST(Starfighter, BearingsAndSwaysFillTheirRanges) {
    std::array<std::vector<float>, 4> shares; // Of the most.
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const std::vector<Raid> raids = plan_raids(enemy_count, Dice(seed));
        for (std::size_t i = 2; i < raids.size(); i += 3) {
            shares[0].push_back(turn_between(raids[i - 1].bearing, raids[i].bearing) / 60);
            shares[1].push_back(raids[i - 1].sway.x / 7);
            shares[2].push_back(raids[i].sway.x / 10);
            shares[3].push_back(raids[i].sway.y / 8.5F);
        }
    }
    for (const std::vector<float>& drawn : shares) {
        EXPECT_LT(std::ranges::min(drawn), -0.85F);
        EXPECT_GT(std::ranges::max(drawn), 0.85F);
    }
}

TEST(Starfighter, AnEnemyWaitsThenSwaysInAndSpinsAtTheCentre) {
    Range game;
    const Enemy& enemy = game->spawn<Enemy>(game->art, Raid{90, 50, 2, 1, {6, 4}});
    const auto expect_at = [&](float out) {
        const float swing = std::cos(game->seconds() / 0.2F);
        EXPECT_TRUE(are_near(enemy.position, {-out, 4 * swing, 6 * swing}, 0.01F));
        EXPECT_TRUE(are_near(enemy.forward(), {1, 0, 0}));
    };
    game.step(60);
    expect_at(150);
    game.step(60);
    expect_at(100);
    game.step(180);
    EXPECT_EQ(game.state(), "game_over");
    EXPECT_TRUE(are_near(enemy.position, {}));
    const float facing = enemy.angles().y;
    game.step();
    EXPECT_NEAR(turn_between(facing, enemy.angles().y), 1200.0 / 60, 0.01);
}

TEST(Starfighter, TheShipTurnsAndBanksAndTheCameraFollows) {
    Range game;
    const Ship& ship = *game->ship();
    game.stage.input.set(Key::a, true);
    game.step(45);
    EXPECT_TRUE(are_near(ship.angles(), {0, 90, Ship::full_bank}, 0.01F));
    EXPECT_TRUE(game->view.eye.x > 0 && game->view.eye.y > 0 && game->view.target.x < 0);
    game.stage.input.set(Key::d, true);
    game.step(30);
    EXPECT_TRUE(are_near(ship.angles(), {0, 90, 0}, 0.01F));
    game.stage.input.set(Key::a, false);
    game.step(60);
    EXPECT_TRUE(are_near(ship.angles(), {0, 330, 360 - Ship::full_bank}, 0.01F));
    EXPECT_EQ(ship.position, Vec3{});

    const std::vector<Sky*> skies = game->all<Sky>();
    EXPECT_TRUE(skies.at(0)->scale == 1.2F && skies.at(1)->scale == 0.65F);
    EXPECT_NEAR(skies[0]->angles().y, 5 * game->seconds(), 0.01);
    EXPECT_NEAR(skies[1]->angles().y, 7 * game->seconds(), 0.01);
}

TEST(Starfighter, AMissileStartsThreeAheadIsAimedAndEndsAtItsRange) {
    for (const auto& [key, tilt] : {std::pair{Key::x, 0.0F}, {Key::w, 9.0F}, {Key::s, -9.0F}}) {
        Range game;
        game.stage.input.set(key, true);
        game.press(Key::k);
        const Vec3 way{0, std::sin(radians(tilt)), -std::cos(radians(tilt))};
        int steps = 1;
        for (; !game->all<Missile>().empty(); ++steps, game.step()) {
            const Vec3 wanted = Vec3{0, 0, -3} + way * (Missile::usual_speed * in_seconds(steps));
            ASSERT_TRUE(are_near(game->all<Missile>()[0]->position, wanted, 0.01F));
        }
        EXPECT_EQ(steps, std::ceil(Missile::range / Missile::usual_speed * 60));
    }
}

TEST(Starfighter, TheGunHasACooldown) {
    Range game;
    game.stage.input.set(Key::k, true);
    game.step(2 * Ship::cooldown_steps);
    EXPECT_EQ(game->all<Missile>().size(), 2U);
    game.step();
    EXPECT_EQ(game->all<Missile>().size(), 3U);
}

TEST(Starfighter, AMissileOfAnySpeedDestroysTheFirstEnemyInItsWay) {
    for (const float speed : {60.0F, 190.0F, 1e6F}) {
        Range game;
        // All wait at one place, so the largest is met first. It is neither made first nor last.
        const auto add_enemy = [&](float scale) {
            return game->spawn<Enemy>(game->art, Raid{.speed = 1, .scale = scale, .wait = 1e6F})
                .id();
        };
        const std::array ids{add_enemy(1), add_enemy(3), add_enemy(1)};
        game->spawn<Missile>(game->art, Vec3{0, 0, -100}, Vec3{}, speed);
        game.step(60);
        for (const auto id : ids) EXPECT_EQ(game->find(id) == nullptr, id == ids[1]) << speed;
        EXPECT_TRUE(game->all<Missile>().empty());
    }
}

TEST(Starfighter, MarkersPointToEnemiesOffScreenAndShrinkWithDistance) {
    Range game;
    game->spawn<Enemy>(game->art, Raid{.bearing = 135, .speed = 37.5F});
    const auto arrows = [&] {
        std::vector<Sprite> found;
        for (const Batch& batch : game.stage.frame({1280, 720}).overlay.batches) {
            if (batch.texture == &game->art.arrow)
                found.assign(batch.sprites().begin(), batch.sprites().end());
        }
        return found;
    };
    game.step(60);
    const Sprite halfway = arrows().back();
    EXPECT_NEAR(halfway.position.x, -0.95 * 640, 0.1); // It is behind, and to the left.
    EXPECT_TRUE(are_near(normalize(halfway.right), normalize(halfway.position)));
    game.step(60);
    const float full = length(arrows().back().right);
    EXPECT_NEAR(length(halfway.right), full / 2, 0.01);
    game.step(60);
    EXPECT_NEAR(length(arrows().back().right), full, 0.01);
    EXPECT_EQ(marker_scale(150), 0);
}

TEST(Starfighter, GoesFromReadyToGameOverAndBack) {
    Playing<Ready> game("starfighter");
    const float far_off = length(game->view.eye);
    const Vec3 angles = game->all<Ship>().at(0)->angles();
    for (const Key key : {Key::a, Key::k}) game.stage.input.set(key, true);
    game.step(in_steps(fly_in_seconds));
    EXPECT_LT(length(game->view.eye), far_off / 5);
    EXPECT_EQ(game->all<Ship>().at(0)->angles(), angles);
    EXPECT_TRUE(game->all<Missile>().empty());

    game.stage.input.set(Key::k, false);
    game.press(Key::enter);
    EXPECT_EQ(game.state(), "playing");
    ASSERT_TRUE(game.play_until("game_over", 7));
    const Vec3 eye = game.stage.scene().view.eye;
    game.step(aftermath_steps - 2);
    EXPECT_EQ(game.stage.scene().view.eye, eye);
    game.step(2);
    EXPECT_NE(dynamic_cast<End*>(&game.stage.scene()), nullptr);
    game.press(Key::enter);
    EXPECT_EQ(game.state(), "ready");
}

TEST(Starfighter, TheBotClearsIt) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        Playing<Ready> game("starfighter", seed);
        start_autoplay(game.stage);
        EXPECT_TRUE(game.play_until("cleared", 35)) << seed;
        EXPECT_EQ(game_on(game.stage).score(), 15);
    }
}

} // namespace
} // namespace demos::starfighter

namespace demos::ranger {
namespace {

/// A game with one monster, which stands where it is put until it is hit.
struct Hunt : Playing<Ranger> {
    explicit Hunt(Vec3 place) : Playing("ranger", 1, 1) {
        Monster& monster = (*this)->monsters.at(0);
        monster.position = on_ground((*this)->terrain, place);
        monster.heading = {};
        monster.waiting = INT32_MAX;
        step();
    }

    /// Fires once, and gives the bullet after each step that it outlives.
    std::vector<Particle> flight() {
        std::vector<Particle> path;
        for (press(Key::space); counts((*this)->hero.rifle).live > 0; step())
            path.push_back(particles((*this)->hero.rifle).at(0));
        return path;
    }
};

TEST(Ranger, ABulletFliesLevelFromTheCamerasTargetTwoUnitsAStepForThirtySteps) {
    Hunt game({300, 0, 300});
    game->hero.set_angles({0, 30, 0});
    const std::vector<Particle> path = game.flight();
    const Vec3 look = game->view.target - game->view.eye;
    const Vec3 level = normalize({look.x, 0, look.z});
    ASSERT_EQ(path.size(), 29U); // It ends with its thirtieth.
    for (float steps = 1; const Particle& bullet : path)
        EXPECT_TRUE(are_near(bullet.position, game->view.target + level * (2 * steps++), 1e-3F));
    EXPECT_TRUE(are_near(Vec3{path[0].color.r, path[0].color.g, path[0].color.b} * 255,
                         {250, 250, 0}, 0.01F));
    EXPECT_EQ(game.counts(game->dust).spawned, 0U);
}

TEST(Ranger, TheMuzzleFlashesOnceForAShotAndAHitFlashesToo) {
    Hunt game({0, 0, -50});
    game.step(10);
    EXPECT_EQ(game.counts(game->hero.flash).spawned, 0U);
    game.flight();
    EXPECT_EQ(game->world().particles(game->sparks, 1).size(), 1U);
    game.step(30);
    EXPECT_NEAR(static_cast<double>(game.counts(game->hero.flash).spawned), 2, 1);
    EXPECT_EQ(game.counts(game->hero.flash).live, 0U);
}

TEST(Ranger, AHeldPointerTurnsTheHeroTowardItAndFires) {
    Hunt game({300, 0, 300});
    game.stage.input.press_pointer({-600, 0});
    game.step(15);
    EXPECT_NEAR(game->hero.angles().y, 30, 0.01);
    EXPECT_GT(game.counts(game->hero.rifle).spawned, 0U);
}

TEST(Ranger, ABulletEndsAtTheTerrainInDustAndAtTheWorldsEdge) {
    Hunt game({300, 0, 300});
    game->hero.position = {0, 0, -500}; // Below the mountains.
    EXPECT_LT(game.flight().size(), 20U);
    ASSERT_EQ(game.counts(game->dust).spawned, 1U);
    const Vec3 hit = game->world().hits()[0].point;
    EXPECT_NEAR(hit.y, game->terrain.height_at(hit), 0.01);

    game->hero.position = {0, 0, -1000};
    game.step(Hero::shot_steps);
    EXPECT_EQ(game->hero.position.z, -630);
    EXPECT_TRUE(game.flight().empty()); // It starts 1.4 units from the edge.
    EXPECT_EQ(game.counts(game->hero.rifle).died, 2U);
    EXPECT_EQ(game.counts(game->dust).spawned, 1U);
}

TEST(Ranger, AHitTakesTenAndProvokesAndTheFifthRemovesTheMonster) {
    Hunt game({0, 0, -50});
    EXPECT_FALSE(game->monsters[0].attacking);
    for (int life = 40; life > 0; life -= 10) {
        game.flight();
        EXPECT_EQ(game->monsters.at(0).life, life);
        EXPECT_TRUE(game->monsters[0].attacking);
        game.step(Hero::shot_steps);
        EXPECT_EQ(game->world().bodies().transform(game->monsters[0].body)->position,
                  game->monsters[0].position);
    }
    EXPECT_GT(game->monsters[0].position.z, -40);
    EXPECT_GT(game.counts(game->sparks).spawned, 0U);
    game.flight();
    EXPECT_EQ(game.state(), "won");
    EXPECT_EQ(game->score(), 1);
    EXPECT_EQ(game->world().bodies().size(), 1U); // The ground.
}

TEST(Ranger, TheSprayIsThousandsOfBulletsAndNoHitIsLost) {
    Hunt game({0, 0, -55});
    constexpr int tough = 1'000'000;
    game->monsters[0].life = tough;
    game.stage.input.set(Key::f, true);
    game.step(30);
    EXPECT_GT(game.counts(game->hero.spray).live, 2000U);
    game.stage.input.set(Key::f, false);

    // A volley that cannot miss, and arrives in one step.
    game.step(30);
    const int life = game->monsters[0].life;
    EXPECT_LT(life, tough - 1000);
    const NewParticle bullet{game->monsters[0].position + Vec3{0, 10, 0}, Vec3{0, -120, 0}};
    game->world().add_particles(game->hero.rifle, 0, std::vector(700, bullet));
    game.step();
    EXPECT_EQ(game->monsters[0].life, life - 7000);
}

TEST(Ranger, IsLostToTheMonstersAndCanThenBeWon) {
    Playing<Ranger> game("ranger");
    EXPECT_EQ(game->monsters.size(), default_monsters);
    ASSERT_TRUE(game.play_until("lost", 60));
    EXPECT_EQ(game->hero.life, 0);
    game.press(Key::enter);
    start_autoplay(game.stage);
    game.step(in_steps(10));
    EXPECT_GT(game->score(), 0);
    EXPECT_TRUE(game.play_until("won", 200));
}

} // namespace
} // namespace demos::ranger
