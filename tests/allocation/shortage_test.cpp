// Fails each allocation of each call of a short game in turn.
#include "allocation/heap.hpp"
#include "support/battle.hpp"

#include <motes/motes.h>

#include <new>

namespace motes::test {
namespace {

/// A world, and what its host keeps.
struct Session {
    World world;
    std::vector<Instance> instances = std::vector<Instance>(80);
    Body body{};
    std::vector<std::byte> of_world{};
    std::vector<std::byte> of_instance{};
};

/// What is promised of a call that lacks memory, besides a sound world.
enum class Promise : std::uint8_t { nothing_more, as_it_was };

struct Act {
    std::string_view name;
    Promise promise;
    std::function<Status(Session&)> make;
};

struct Script {
    WorldSettings settings;
    std::vector<CompiledEffect> effects;
    std::vector<Act> acts;
};

const Camera& onlooker() {
    static const Camera camera = perspective_camera({.eye = {3, 4, 20}}, {640, 480});
    return camera;
}

/// Of what `make` returns, only a `Status` counts.
template <class Make>
Act act(std::string_view name, Promise promise, const Make& make) {
    return {name, promise, [make](Session& session) -> Status {
                if constexpr (std::is_same_v<decltype(make(session)), Status>) return make(session);
                (void)make(session);
                return {};
            }};
}

Session session_before(const Script& script, std::size_t end) {
    Session session{*World::create(script.settings)};
    for (const Act& each : std::span(script.acts).first(end)) EXPECT_TRUE(each.make(session));
    return session;
}

void expect_counts_to_add_up(const Session& session) {
    const World& world = session.world;
    std::uint64_t live = 0;
    for (const Instance instance : session.instances) {
        for (std::size_t emitter = 0; emitter < 4 && world.is_playing(instance); ++emitter) {
            const Counts counts = world.counts(instance, emitter);
            EXPECT_EQ(counts.spawned, counts.live + counts.died);
            live += counts.live;
        }
    }
    EXPECT_EQ(world.counts().live, live);
    EXPECT_EQ(world.counts().spawned, live + world.counts().died);
}

Transcript next_frames(World& world) {
    Transcript seen;
    for (int frame = 0; frame < 2; ++frame) {
        world.advance(1.25 / world.settings().step_rate);
        seen.note(world, onlooker());
    }
    return seen;
}

/// A new world has nothing left over from the call, so the two agree only if this one has nothing
/// either. A snapshot is refused if the rows and the counts differ.
void expect_future_of_its_snapshot(const Script& script, Session& session) {
    World fresh = *World::create(script.settings);
    const Status restored = fresh.restore(saved(session.world), script.effects);
    ASSERT_TRUE(restored) << restored.error().message;
    expect_same(next_frames(session.world), next_frames(fresh));
    expect_counts_to_add_up(session);
}

/// False if the act makes no more allocations than that.
bool try_shortage(const Script& script, std::size_t index, std::size_t successes, bool lasts) {
    const Act& tried = script.acts[index];
    Session session = session_before(script, index);
    World& world = session.world;
    const auto state = [&] {
        return std::tuple(world.hash(), world.counts(), world.bodies().size());
    };
    const auto before = state();
    bool has_failed = true;
    {
        const heap::Shortage shortage(successes, lasts);
        try {
            has_failed = !tried.make(session);
        } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch)
        }
        if (!shortage.has_struck()) return false;
    }
    SCOPED_TRACE(testing::Message() << tried.name << " (act " << index << "), allocation "
                                    << successes << (lasts ? " and all after it" : ""));
    expect_counts_to_add_up(session);
    if (has_failed && tried.promise == Promise::as_it_was) {
        EXPECT_TRUE(state() == before);
        EXPECT_TRUE(tried.make(session));
        Session spared = session_before(script, index + 1);
        expect_same(next_frames(world), next_frames(spared.world));
    } else {
        expect_future_of_its_snapshot(script, session);
    }
    return true;
}

/// Returns how many allocations the script makes from that act on.
std::size_t try_each_shortage(const Script& script, std::size_t first = 0) {
    std::size_t total = 0;
    for (std::size_t index = first; index < script.acts.size(); ++index) {
        for (std::size_t successes = 0; !testing::Test::HasFailure(); ++successes, ++total) {
            if (!try_shortage(script, index, successes, true)) break;
            const std::size_t held = heap::live_bytes();
            try_shortage(script, index, successes, false);
            EXPECT_EQ(heap::live_bytes(), held) << "a leak in " << script.acts[index].name;
        }
    }
    return total;
}

Act playing(const CompiledEffect& effect, std::size_t index) {
    return act("play", Promise::as_it_was,
               [=](Session& it) { it.instances[index] = it.world.play(effect); });
}

Act adding(const Geometry& geometry) {
    return act("add a body", Promise::as_it_was,
               [=](Session& it) { it.body = *it.world.bodies().add(geometry); });
}

Act advancing(double seconds) {
    return act("advance", Promise::nothing_more, [=](Session& it) { it.world.advance(seconds); });
}

Act drawing() {
    return act("draw_list", Promise::as_it_was,
               [](Session& it) { return it.world.draw_list(onlooker()); });
}

CompiledEffect busy_effect(std::string_view prewarm) {
    return effect_of(std::string(prewarm) + R"("emit": {"rate": 90, "bursts": [{"count": 9}]},
        "start": {"life": {"choose": [0.06, 0.1, 1]}, "speed": 9, "spread": 180, "size": 0.5},
        "update": ["gravity", "contacts", {"type": "collide", "report": true}],
        "report": {"birth": true, "death": true}, "draw": {"order": "depth"},
        "on": [{"event": "death", "spawn": "1"}, {"event": "hit", "spawn": "2", "count": 2}]},
        {"start": {"life": 0.2, "speed": 1}, "draw": {"type": "trail", "order": "depth"},
         "update": [{"type": "callback", "name": "idle"}]},
        {"emit": {"rate": 50}, "start": {"speed": 2, "spread": 40}, "draw": {"type": "ribbon"})",
                     R"("colliders": [{"type": "plane", "point": [0, -0.4, 0]}])");
}

TEST(Shortage, InAFrameOrADrawingLeavesTheWorldSound) {
    const CompiledEffect warm = busy_effect(R"("prewarm": 0.1, )");
    const CompiledEffect brief = effect_of(burst_of(3, R"("start": {"life": 0.05})"));
    const std::array<NewParticle, 2> grains{};
    using enum Promise;
    const Script script{
        {.step_rate = 30},
        {warm, brief},
        {act("set_callback", as_it_was,
             [](Session& it) { it.world.set_callback("idle", [](const Chunk&) {}); }),
         adding(geometry::Sphere{{1, 0, 0}, 0.6F}), playing(brief, 0), playing(warm, 1),
         playing(warm, 2),
         act("set_time_scale", as_it_was,
             [](Session& it) { it.world.set_time_scale(it.instances[2], 2.5); }),
         advancing(0.12), drawing(),
         act("bounds", as_it_was, [](Session& it) { return it.world.bounds(it.instances[1]); }),
         act("add_particles", nothing_more,
             [&](Session& it) { it.world.add_particles(it.instances[1], 0, grains); }),
         act("change_particle", as_it_was,
             [](Session& it) { it.world.change_particle(it.instances[1], 2, 3, {.size = 2}); }),
         act("remove_particle", as_it_was,
             [](Session& it) { it.world.remove_particle(it.instances[1], 2, 3); }),
         act("seek", nothing_more, [](Session& it) { return it.world.seek(it.instances[1], 0.4); }),
         act("kill", as_it_was, [](Session& it) { it.world.kill(it.instances[2]); }),
         advancing(0.05)}};
    EXPECT_GT(try_each_shortage(script), 100U);
}

TEST(Shortage, InARestartsPrewarmLeavesTheWorldSound) {
    const CompiledEffect warm = effect_of(R"("prewarm": 0.3, "emit": {"rate": "rate"},
        "on": [{"event": "birth", "spawn": "1"}]}, {)",
                                          R"("parameters": {"rate": 0})");
    const Act restarting = act("restart", Promise::nothing_more, [](Session& it) {
        it.world.set_parameter(it.instances[0], "rate", 200);
        it.world.restart(it.instances[0]);
    });
    EXPECT_GT(try_each_shortage({{}, {warm}, {playing(warm, 0), restarting}}), 15U);
}

TEST(Shortage, InSavingRestoringOrSwappingChangesNothing) {
    const std::vector effects{busy_effect(""), hail_of(4)};
    std::vector<std::byte> larger;
    std::vector<Instance> in_larger(5);
    {
        World other;
        const Arena arena(other);
        for (std::size_t i = 0; i < 5; ++i) in_larger[i] = other.play(effects[i % 2]);
        take_steps(other, 3);
        other.add_particles(in_larger[4], 0, std::array<NewParticle, 2>{});
        arena.move(other);
        larger = saved(other);
    }
    using enum Promise;
    const Script script{
        {},
        effects,
        {playing(effects[1], 0), playing(effects[1], 1), adding(geometry::Box{}), advancing(0.02),
         act("save", as_it_was, [](Session& it) { return it.world.save(it.of_world); }),
         act("save an instance", as_it_was,
             [](Session& it) { return it.world.save(it.instances[0], it.of_instance); }),
         act("restore an instance", as_it_was,
             [](Session& it) { return it.world.restore(it.instances[1], it.of_instance); }),
         act("swap_effect", as_it_was,
             [&](Session& it) { return it.world.swap_effect(effects[1], effects[0]); }),
         act("restore a larger world", as_it_was,
             [&](Session& it) {
                 Status status = it.world.restore(larger, effects);
                 if (status) it.instances = in_larger;
                 return status;
             }),
         act("restore a smaller world", as_it_was,
             [&](Session& it) { return it.world.restore(it.of_world, effects); })}};
    EXPECT_GT(try_each_shortage(script), 100U);
}

TEST(Shortage, InChangingOrQueryingBodiesChangesNothing) {
    const CompiledEffect hail = hail_of(12);
    const Geometry field = geometry::HeightField{3, 2, {0, 1, 0, 1, 0, 1}, 2, 2};
    const auto changing = [](std::string_view name, auto change) {
        return act(name, Promise::as_it_was,
                   [=](Session& it) { return change(it.world.bodies(), it.body); });
    };
    Script script{{}, {hail}, {playing(hail, 0), adding(geometry::Plane{{0, -1, 0}})}};
    script.acts.reserve(30);
    for (int i = 0; i < 18; ++i) {
        script.acts.push_back(adding(geometry::Sphere{{static_cast<float>(i % 9 - 4), 1, 0}}));
    }
    script.acts.insert(
        script.acts.end(),
        {changing("cast", [](Bodies& all, Body) { return all.cast({{0, 5, 0}, {0, -5, 0}}); }),
         changing("move", [](Bodies& all, Body it) { return all.move_to(it, {0, 30, 0}); }),
         changing("reshape", [&](Bodies& all, Body it) { return all.reshape(it, field); }),
         advancing(0.02),
         changing("reshape",
                  [](Bodies& all, Body it) { return all.reshape(it, geometry::Walls{}); }),
         changing("remove", [](Bodies& all, Body it) { return all.remove(it); }), adding(field)});
    EXPECT_GT(try_each_shortage(script), 100U);
}

// The tasks run one after another, so that the allocations keep their order.
TEST(Shortage, OnAThreadReachesTheCallerAndNotTheJobSystem) {
    std::size_t runs = 0;
    const Jobs jobs{2, [&](std::size_t count, const Jobs::Task& task) {
                        ++runs;
                        for (std::size_t i = 0; i < count; ++i) [&]() noexcept { task(i); }();
                    }};
    const std::string dying = R"("start": {"life": "id % 900 < 1 ? 0.03 : 9"}, "shape": "box",
        "report": {"death": true})";
    const std::vector effects{
        effect_of(burst_of(2, dying + R"(, "draw": {"order": "depth"})")),
        effect_of(burst_of(2, dying + R"(, "on": [{"event": "death", "spawn": "1"}]}, {)")),
        effect_of(burst_of(17'000, dying + R"(, "draw": {"type": "none"})"))};
    const auto crowd = [&](std::size_t effect) {
        return act("play", Promise::nothing_more, [&, effect](Session& it) {
            for (Instance& each : it.instances) each = it.world.play(effects[effect]);
            it.world.step();
        });
    };
    const auto one_large = act("play", Promise::nothing_more, [&](Session& it) {
        it.instances[0] = it.world.play(effects[2]);
        it.world.step();
    });
    for (const Act& opening : {crowd(0), crowd(1), one_large}) {
        runs = 0;
        EXPECT_GT(
            try_each_shortage({{.jobs = jobs}, effects, {opening, advancing(0.02), drawing()}}, 1),
            3U);
        EXPECT_GT(runs, 0U);
    }
}

TEST(Shortage, InReadingOrWritingAnEffectThrowsAndLeaksNothing) {
    const std::string text = effect_text(R"("emit": {"rate": "9 * heat"}, "shape": "sphere",
        "over_life": {"size": {"curve": [[0, 1], [1, 0]]}})",
                                         R"("parameters": {"heat": 1})");
    const auto rewritten = [&] { return *write_effect(read_effect(text)->source()); };
    const std::string expected = rewritten();
    const std::size_t held = heap::live_bytes();
    std::size_t successes = 0;
    // Compiling makes the same calls again and again, so the steps may grow.
    for (bool has_failed = true; has_failed; successes += 1 + successes / 400) {
        const heap::Shortage shortage(successes, true);
        try {
            has_failed = rewritten() != expected;
            ASSERT_FALSE(has_failed);
        } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch)
        }
    }
    EXPECT_EQ(heap::live_bytes(), held);
    EXPECT_GT(successes, 500U);
}

TEST(Shortage, IsOutOfMemoryInC) {
    const std::string text = effect_text(burst_of(99, R"("start": {"speed": 1})"));
    motes_effect* effect = nullptr;
    motes_buffer* bytes = nullptr;
    ASSERT_EQ(motes_effect_read(text.data(), text.size(), nullptr, nullptr, &effect, nullptr),
              MOTES_OK);
    ASSERT_EQ(motes_buffer_create(&bytes), MOTES_OK);
    std::size_t failures = 0;
    for (bool goes_on = true; goes_on; ++failures) {
        std::array<motes_world*, 2> worlds{};
        const heap::Shortage shortage(failures, false);
        motes_status status = motes_world_create(nullptr, &worlds[0], nullptr);
        const auto next = [&](auto call, auto... arguments) {
            if (status == MOTES_OK) status = call(arguments...);
        };
        next(motes_world_create, nullptr, &worlds[1], nullptr);
        next(motes_world_play, worlds[0], effect, nullptr, nullptr, nullptr);
        next(motes_world_step, worlds[0]);
        next(motes_world_swap_effect, worlds[0], effect, effect, nullptr);
        next(motes_world_save, worlds[0], nullptr, bytes, nullptr);
        next(motes_world_restore, worlds[1], motes_buffer_data(bytes), motes_buffer_size(bytes),
             &effect, std::size_t{1}, nullptr);
        goes_on = shortage.has_struck();
        EXPECT_TRUE(status == MOTES_OK || (goes_on && status == MOTES_OUT_OF_MEMORY)) << status;
        for (motes_world* world : worlds) motes_world_destroy(world);
    }
    EXPECT_GT(failures, 30U);
    motes_buffer_destroy(bytes);
    motes_effect_destroy(effect);
}

} // namespace
} // namespace motes::test
