#include "gpu/twins.hpp"

namespace motes::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view spray =
    R"("emit": {"rate": "flow", "per_distance": 40, "bursts": [{"time": 0.205, "count": 300}]},
       "prewarm": 0.2,
       "start": {"life": {"min": 0.2, "max": 1}, "speed": 3, "spread": 40}, "update": ["gravity"])";
constexpr std::string_view flow = R"("parameters": {"flow": 700})";

CompiledEffect effect_from(const std::string& emitters) {
    auto effect = read_effect(R"({"motes": 1, "emitters": [)" + emitters + "]}");
    if (!effect) throw std::runtime_error(effect.error().text());
    return *std::move(effect);
}

using GpuWorld = Twins;

TEST_F(GpuWorld, TheSameCallsSteerAnInstanceOnEitherSide) {
    device->late_frames = 3;
    play(effect_of(spray, flow));
    const auto then = [&](auto act) {
        both(act);
        run(7, 0.013);
        expect_alike(0, 100);
        EXPECT_EQ(gpu.counts(played), cpu.counts(played));
        EXPECT_EQ(reason(), "");
    };
    then([&](World& w) { w.move(played, {{3, 0, 0}, rotation_about({0, 0, 1}, 50), 2}); });
    then([&](World& w) { w.set_parameter(played, "flow", 3000); });
    then([&](World& w) { w.teleport_to(played, {0, 5, 0}); });
    then([&](World& w) { w.shift_origin({10, -20, 30}); });
    then([&](World& w) { w.set_time_scale(played, 2.5); });
    then([&](World& w) { w.set_paused(played, true); });
    then([&](World& w) { w.set_paused(played, false); });
    then([&](World& w) { w.restart(played); });
    then([&](World& w) {
        const std::uint64_t id = by_id(w, played).back().id;
        EXPECT_TRUE(w.remove_particle(played, 0, id));
        EXPECT_TRUE(w.change_particle(played, 0, id - 1, {.position = Vec3{7, 7, 7}, .life = 9}));
    });
    then([&](World& w) {
        EXPECT_EQ(w.add_particles(played, 0, std::array{NewParticle{.size = 3}}), 1U);
    });

    std::vector<Particle> near[2];
    const geometry::Sphere region{cpu.transform(played)->position, 1};
    cpu.find_particles(played, 0, region, near[0]);
    gpu.find_particles(played, 0, region, near[1]);
    EXPECT_EQ(near[1].size(), near[0].size());
    EXPECT_FALSE(near[1].empty());

    const std::uint64_t hash = gpu.hash();
    EXPECT_EQ(gpu.hash(), hash);
    EXPECT_TRUE(gpu.remove_particle(played, 0, near[1].front().id));
    gpu.step();
    EXPECT_NE(gpu.hash(), hash);
    EXPECT_GT(gpu.particle_bytes(), 0U);
    EXPECT_TRUE(gpu.kill(played));
    EXPECT_EQ(gpu.counts().live, 0U);
}

TEST_F(GpuWorld, SnapshotsSeekingAndSwappingReadItBackAndItThenReturns) {
    device->late_frames = 3;
    play(effect_of(spray, flow));
    run(20);
    const auto then = [&](auto act) {
        both(act);
        const int before = device->dispatches;
        run(5);
        EXPECT_GT(device->dispatches, before);
        expect_alike(0, 100);
        EXPECT_EQ(gpu.counts(), cpu.counts());
    };
    std::map<const World*, std::vector<std::byte>> whole;
    std::vector<std::byte> one;
    then([&](World& w) { EXPECT_TRUE(w.save(whole[&w])); });
    then([&](World& w) { EXPECT_TRUE(w.seek(played, 1.5)); });
    then([&](World& w) { EXPECT_TRUE(w.restore(whole[&w])); });
    EXPECT_EQ(gpu.age(played), 25 / 60.0);
    EXPECT_TRUE(gpu.save(played, one));
    then([&](World& w) { EXPECT_TRUE(w.seek(played, 0.1)); });
    then([&](World& w) { EXPECT_TRUE(w.restore(played, one)); });
    const CompiledEffect other = effect_of(R"("emit": {"rate": 500}, "update": ["drag"])");
    then([&](World& w) { EXPECT_TRUE(w.swap_effect(played, other)); });

    const std::vector<Particle> before = gpu.particles(played, 0);
    EXPECT_TRUE(
        gpu.swap_effect(played, effect_of(R"("emit": {"rate": 9}, "update": ["contacts"])")));
    EXPECT_THAT(reason(), HasSubstr("contacts"));
    EXPECT_EQ(gpu.particles(played, 0).size(), before.size());
}

// The device checks the thread of each call.
TEST_F(GpuWorld, WorkersStepOtherInstancesAndLeaveTheGpuAlone) {
    int shared = 0;
    start({.jobs = {2, [&](std::size_t count, const Jobs::Task& task) {
                        ++shared;
                        for (std::size_t i = 0; i < count; ++i) std::thread(task, i).join();
                    }}});
    const CompiledEffect effect = effect_of(spray, flow);
    const PlayOptions heavy{.seed = 1, .parameters = {{"flow", 20'000}}};
    both([&](World& w) {
        for (int i = 0; i < 8; ++i) w.play(effect, heavy);
    });
    play(effect, heavy);
    run(5);
    both([&](World& w) { w.remove_particle(played, 0, by_id(w, played).back().id); });
    run(5);
    EXPECT_NE(gpu.draw_list({}).batches.back().gpu.buffer, 0U);
    expect_alike(0, 5000);
    EXPECT_EQ(gpu.counts(), cpu.counts());
    EXPECT_GT(shared, 20);
}

TEST_F(GpuWorld, AnInstanceEndsAFewFramesAfterItsLastParticleAndNeverBefore) {
    device->late_frames = 3;
    play(effect_of(spray, flow));
    run(20);
    both([&](World& w) { w.stop(played); });
    while (cpu.is_playing(played)) run(1);
    EXPECT_TRUE(gpu.is_playing(played));
    run(6);
    EXPECT_FALSE(gpu.is_playing(played));
    EXPECT_EQ(gpu.counts(), cpu.counts());
    EXPECT_LT(gpu.particle_bytes(), 70'000U);
}

TEST_F(GpuWorld, CountsCatchUpWhileAnInstanceIsPaused) {
    device->late_frames = 3;
    play(effect_of(spray, flow));
    run(1, 8 / 60.0); // More steps than there are reports.
    both([&](World& w) { w.set_paused(played, true); });
    run(10);
    EXPECT_EQ(gpu.counts(), cpu.counts());
    EXPECT_EQ(device->waits, 0);
}

TEST_F(GpuWorld, RemaindersAreExactThoughQuotientsAreNot) {
    device->divides_roughly = true;
    play(effect_of(R"~("emit": {"bursts": [{"count": 500}]},
        "start": {"position": ["id % 3", "floor(id / 7)", "ceil(-id / 5)"]})~"));
    run(1);
    expect_alike(0, 500);
    EXPECT_EQ(reason(), "");
}

TEST_F(GpuWorld, CountsWhatDoesNotFitAndWhatIsNotFinite) {
    device->late_frames = 1000; // It must then wait now and again.
    start({.max_particles = 900});
    play(effect_from(R"~({"capacity": 500, "emit": {"rate": 6000, "bursts": [{"count": 1e11}]},
        "start": {"life": "random() < 0.1 ? 0 : random(0.05, 0.2)"},
        "update": [{"type": "gravity", "acceleration": "vec3(0, id % 9 < 1 ? log(0) : 1, 0)"}]})~"));
    run(40);
    gpu.wait_for_gpu();
    EXPECT_EQ(gpu.counts(), cpu.counts());
    EXPECT_GT(gpu.counts().non_finite, 50U);
    EXPECT_GT(gpu.counts().dropped, std::uint64_t{1} << 36U);
    EXPECT_EQ(reason(), "");

    start({.max_particles = 900});
    play(effect_of(R"("emit": {"rate": 6000}, "start": {"life": 9})"));
    run(40);
    expect_alike(0, 900);
    EXPECT_EQ(gpu.counts(), cpu.counts());
}

TEST_F(GpuWorld, LargeRequestsAndChainsOfChildrenAreBornAsOnTheProcessor) {
    device->late_frames = 2;
    play(labelled(effect_from(R"(
        {"emit": {"bursts": [{"count": 3}]}, "start": {"life": {"min": 0.1, "max": 0.11}, "speed": 5, "spread": 90},
         "on": [{"event": "death", "spawn": "stars", "count": 7001, "inherit_velocity": 0.5},
                {"event": "birth", "spawn": "chain", "count": 2}]},
        {"name": "stars", "start": {"life": 1, "speed": 2, "spread": 180}},
        {"name": "chain", "start": {"life": 1, "position": [1, 0, 0]},
         "on": [{"event": "birth", "spawn": "chain", "count": 2}]})")
                      .source()));
    run(10);
    expect_alike(1, 21'003, 0, true);
    expect_alike(2, 1530, 0, true); // 6 and its doubles, for 8 generations.
    EXPECT_EQ(gpu.counts(), cpu.counts());
    EXPECT_EQ(gpu.counts().dropped, 1536U);
    EXPECT_EQ(reason(0) + reason(1) + reason(2), "");
}

TEST_F(GpuWorld, SaysWhichEmittersRunOnTheProcessorAndWhy) {
    const CompiledEffect effect = effect_from(R"(
        {"emit": {"rate": 60}},
        {"emit": {"rate": 60}, "update": [{"type": "callback", "name": "steer"}]},
        {"emit": {"rate": 60}, "update": ["contacts"]},
        {"emit": {"rate": 60}, "draw": {"type": "ribbon"}},
        {"emit": {"rate": 60}, "on": [{"event": "birth", "spawn": "told"}]},
        {"name": "told", "report": {"birth": true}, "on": [{"event": "birth", "spawn": "last"}]},
        {"name": "last"})");
    const std::vector<Status> verdicts = gpu.prepare_for_gpu(effect);
    const std::size_t compiled = device->sources.size();
    play(effect);
    run(30, 0.01);
    EXPECT_FALSE(gpu.draw_list({}).batches.empty());
    EXPECT_EQ(device->sources.size(), compiled);
    std::vector<std::string> reasons;
    for (std::size_t i = 0; i < emitters; ++i) {
        reasons.push_back(reason(i));
        EXPECT_EQ(verdicts[i].error().message, reason(i));
        expect_alike(i, 10);
    }
    EXPECT_THAT(reasons, testing::ElementsAre("", "it has the callback 'steer', which is C++ code",
                                              "it has contacts between its particles",
                                              "it is drawn as a ribbon, which joins its particles",
                                              "its children are in 'told', which runs on the CPU",
                                              "it reports events to the game",
                                              "its parents are in 'told', which runs on the CPU"));
    EXPECT_EQ(cpu.runs_on_gpu(played, 0).error().message, "the instance was played on the CPU");
    EXPECT_FALSE(gpu.runs_on_gpu(played, 7));
    EXPECT_FALSE(gpu.runs_on_gpu({}, 0));
}

TEST_F(GpuWorld, ShadersHoldNoNamesOrNumbersFromAFileAndAreShared) {
    const auto named = [](const std::string& name, const std::string& speed) {
        return effect_of(R"("name": ")" + name + R"(", "emit": {"rate": 60},
            "start": {"attributes": {"x_)" +
                             name + R"(": )" + speed + R"(}, "speed": "x_)" + name + " * " + name +
                             "\"}",
                         R"("parameters": {")" + name + R"(": 2})");
    };
    const CompiledEffect effect = named("zebra", "3.25");
    play(effect);
    const std::vector<std::string> first = std::exchange(device->sources, {});
    EXPECT_THAT(first, testing::Each(testing::Not(HasSubstr("zebra"))));
    play(effect);
    EXPECT_TRUE(device->sources.empty());
    play(named("main", "7.5"));
    ASSERT_EQ(device->sources.size(), 2U);
    EXPECT_THAT(device->sources, testing::IsSubsetOf(first));

    const auto real = *gl::open_gpu();
    EXPECT_TRUE(real->begin());
    EXPECT_EQ(*real->compile(first[0]), *real->compile(first[0]));
    real->end();
}

class GpuFailure : public Twins {
protected:
    /// Plays, grows, sorts and measures. Returns the reasons that it then has for the CPU.
    std::string go_through_everything() {
        start();
        play(effect_);
        for (int frame = 0; frame < 4; ++frame) {
            run(1, 0.04);
            EXPECT_FALSE(gpu.draw_list({}).batches.empty());
        }
        both([](World& w) { w.shift_origin({1, 0, 0}); });
        EXPECT_TRUE(gpu.bounds(played));
        expect_alike(0, 500);
        expect_alike(1, 500, 0, true);
        EXPECT_EQ(gpu.counts(), cpu.counts());
        return reason(0) + reason(1);
    }

private:
    CompiledEffect effect_ = labelled(effect_from(R"(
        {"emit": {"rate": 4000}, "start": {"speed": 1}, "draw": {"order": "depth"},
         "on": [{"event": "birth", "spawn": "b"}]},
        {"name": "b", "capacity": 900, "draw": {"type": "none"}})")
                                          .source());
};

TEST_F(GpuFailure, WhicheverAllocationOrShaderFailsTheParticlesGoOnOnTheProcessor) {
    for (int* left : {&device->allocations_left, &device->compilations_left}) {
        int allowed = 0;
        for (;; ++allowed) {
            SCOPED_TRACE(allowed);
            *left = allowed;
            const std::string reasons = go_through_everything();
            if (*left > 0) break;
            if (reasons.empty()) continue; // It needed exactly so many, or could do without.
            EXPECT_THAT(reasons,
                        HasSubstr(left == &device->allocations_left ? "no memory" : "refused"));
        }
        EXPECT_GT(allowed, 10);
        *left = -1;
    }
}

TEST_F(GpuFailure, TheDriversLimitsAndTheHostsBudgetAreKept) {
    device->chosen_limits.buffer_bytes = 20'000;
    EXPECT_THAT(go_through_everything(), HasSubstr("the driver's limit is 20000"));
    device->chosen_limits = {1 << 24, 200, 65535};
    EXPECT_THAT(go_through_everything(), HasSubstr("bytes of uniforms"));
    start({});
    gpu = *World::create({.gpu = *gl::open_gpu({.most_bytes = 50'000})});
    play(effect_of(R"("emit": {"rate": 6000})"));
    run(1);
    EXPECT_EQ(reason(), "");
    run(20);
    EXPECT_THAT(reason(), HasSubstr("the budget of 50000"));
    expect_alike(0, 2000);

    std::string modules = R"("emit": {"rate": 60}, "update": ["gravity")";
    for (int i = 1; i < 200; ++i)
        modules.append(R"(, {"type": "noise", "frequency": )")
            .append(std::to_string(i))
            .append("}");
    play(effect_of(modules + "]"));
    EXPECT_THAT(reason(), HasSubstr("and the limit is 1048576"));
}

TEST_F(GpuFailure, WithNoComputeShadersOrNoContextItSaysSo) {
    const CompiledEffect effect = effect_of(spray, flow);
    play(effect);
    run(5);
    offscreen.reset();
    run(5);
    EXPECT_THAT(reason(), HasSubstr("its particles were lost, as no OpenGL context is current"));
    EXPECT_EQ(gpu.counts().live, gpu.particles(played, 0).size());
    EXPECT_THAT(gl::open_gpu().error().message, HasSubstr("no OpenGL context is current"));
    device.reset();
    start();

    offscreen = *gl::Offscreen::create({.api = gl::Api::opengl_es});
    EXPECT_THAT(gl::open_gpu().error().message, HasSubstr("need OpenGL 4.3"));
    play(effect);
    both([](World& w) { take_steps(w, 20); });
    EXPECT_EQ(reason(), "the world has no GPU");
    EXPECT_EQ(gpu.hash(), cpu.hash());
}

} // namespace
} // namespace motes::test
