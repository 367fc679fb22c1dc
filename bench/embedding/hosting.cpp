#include "effects.hpp"
#include "embedding/embedding.hpp"
#include "embedding/in_turn.hpp"
#include "table.hpp"
#include "workloads/released.hpp"

#include <motes/world.hpp>

#include <array>

namespace motes::bench {
namespace {

/// Instances on a square of ground, which a camera passes over.
class Field {
public:
    Field(std::span<const CompiledEffect> effects, int count, const WorldSettings& settings = {},
          const PlayOptions& like = {})
        : world_(value_or_throw(World::create(settings))) {
        const int side = static_cast<int>(std::ceil(std::sqrt(count)));
        for (int i = 0; i < count; ++i) {
            const int row = i / side;
            PlayOptions placed = like;
            placed.position =
                of_host({static_cast<float>(i % side * 3), 0, static_cast<float>(row * -3)});
            instances_.push_back(
                world_.play(effects[static_cast<std::size_t>(i) % effects.size()], placed));
        }
        middle_ = static_cast<float>(side) * 1.5F;
        for (int step = 0; step < 200; ++step) frame();
    }

    void frame() {
        const WorldSettings& settings = world_.settings();
        const float x = middle_ + std::sin(static_cast<float>(world_.step_count()) * 0.01F);
        const Camera camera =
            perspective_camera({.eye = of_host({x, middle_, 2.5F * middle_}),
                                .target = of_host({x, 0, looks_away ? 9 * middle_ : -middle_}),
                                .up = of_host({0, 1, 0}),
                                .axes = settings.axes},
                               {1920, 1080});
        world_.set_viewers({&camera, 1});
        world_.advance(1 / 59.0);
        world_.draw_list(storage_, camera, options);
    }

    void set_asleep(bool asleep) {
        for (const Instance instance : instances_) world_.set_asleep(instance, asleep);
    }

    /// Turns the camera away until all are asleep.
    void look_away() {
        looks_away = true;
        for (int step = 0; step < 200; ++step) frame();
        for (const Instance instance : instances_) {
            if (!world_.info(instance)->asleep)
                throw std::runtime_error("an unseen instance is awake");
        }
    }

    void sleep_and_wake() {
        set_asleep(true);
        for (int frame = 0; frame < 40; ++frame) world_.advance(0.25);
        set_asleep(false);
        frame();
    }

    void map_memory() {
        memory_.resize(2 * storage_.bytes());
        options.memory = memory_;
    }

    DrawListOptions options;
    bool looks_away = false;

private:
    [[nodiscard]] Vec3 of_host(Vec3 v) const {
        const float unit = world_.settings().units_per_meter;
        return to_axes(world_.settings().axes, {v.x * unit, v.y * unit, v.z * unit});
    }

    World world_;
    DrawStorage storage_;
    std::vector<Instance> instances_;
    std::vector<std::byte> memory_;
    float middle_ = 0;
};

Work one_frame_of(Field& field) {
    return [&field] { field.frame(); };
}

void add_sleep(Table& table, const std::string& name, const CompiledEffect& effect,
               const PlayOptions& options, std::size_t rounds) {
    Field awake({&effect, 1}, 1000, {}, options);
    Field unseen({&effect, 1}, 1000, {.budget = {.sleep_unseen = true}}, options);
    Field waking({&effect, 1}, 1000, {}, options);
    unseen.look_away();
    const std::array<Work, 3> works{one_frame_of(awake), one_frame_of(unseen),
                                    [&] { waking.sleep_and_wake(); }};
    const std::vector<double> times = compare_in_turn(rounds, processor_seconds, works);
    table.rows.push_back({"1,000 of " + name + ", asleep out of sight", "the same, awake",
                          figure(times[0]), figure(times[1] * 100) + "%"});
    table.rows.push_back({"All of them sleep for 10 s, and wake at once", "a frame of them, awake",
                          "", figure(times[2])});
}

} // namespace

void print_hosting_table(std::size_t rounds) {
    Table table{"Inside a game: a frame at 59 a second, with its draw list.",
                {"The cost of", "Over that of", "Which takes, ms", "Times"}};
    add_sleep(table, "`fire`", load_released("fire"), {}, rounds);
    add_sleep(table, "the fountain of 50", load_scene("fountain"),
              {.parameters = {{"rate", 50 / 1.5F}}}, rounds);

    std::vector<CompiledEffect> effects;
    for (const char* name : {"campfire", "smoke", "fire", "bouncing_sparks"})
        effects.push_back(load_released(name));
    std::array fields{Field(effects, 200), Field(effects, 200), Field(effects, 200),
                      Field(effects, 200, {.units_per_meter = 100, .axes = Axes::z_up}),
                      Field(effects, 200, {.color_space = ColorSpace::linear})};
    fields[1].options.order = InstanceOrder::by_effect;
    fields[2].map_memory();
    std::array<Work, fields.size()> works;
    std::ranges::transform(fields, works.begin(), one_frame_of);
    const std::vector<double> times = compare_in_turn(rounds, processor_seconds, works);
    const std::array names{"", "`InstanceOrder::by_effect`", "Records written to the host's memory",
                           "z up, in centimetres", "Linear colour"};
    for (std::size_t i = 1; i < names.size(); ++i)
        table.rows.push_back({names[i], "200 of four presets, by default",
                              i == 1 ? figure(times[0]) : "", figure(times[i])});
    table.print();
}

} // namespace motes::bench
