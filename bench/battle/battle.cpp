// Ten presets, as they are shipped, among soldiers who walk over a field. Each new instance is any
// of the ten, at any soldier. Half of the presets end by themselves; of the others, the oldest
// instance makes room for a new one.
#include "battle/battle.hpp"

#include "dice.hpp"
#include "effects.hpp"
#include "workloads/playback.hpp"
#include "workloads/released.hpp"
#include "workloads/renderer_options.hpp"

#include <motes/world.hpp>

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <deque>

namespace motes::bench {
namespace {

struct Role {
    std::string_view preset;
    float height; ///< Above the ground.
    bool lasts = false;
    bool follows = false; ///< Its soldier.
};

constexpr std::array roles{
    Role{"muzzle_flash", 1.4F},
    Role{"sword_slash", 1.2F},
    Role{"explosion", 1},
    Role{"blast", 0.05F},
    Role{"shock_wave", 0.05F},
    Role{"lightning", 0.05F, true},
    Role{"bouncing_sparks", 1, true},
    Role{"fire", 0, true},
    Role{"smoke", 0, true},
    Role{"healing_aura", 0, true, true},
};

class Battle final : public battle::Scene {
public:
    explicit Battle(const WorldSettings& settings)
        : world_(value_or_throw(World::create(settings))) {
        for (const Role& role : roles) effects_.push_back(load_released(role.preset));
        value_or_throw(world_.bodies().add(geometry::Plane{}));
        for (Soldier& soldier : soldiers_) {
            soldier.at = {dice_.between(-reach, reach), 0, dice_.between(-reach, reach)};
            soldier.way = {dice_.between(-stride, stride), 0, dice_.between(-stride, stride)};
            soldier.body = value_or_throw(world_.bodies().add(
                geometry::Capsule{{0, 0.3F, 0}, {0, 1.5F, 0}, 0.3F}, {.position = soldier.at}));
        }
    }

    void frame(bool draw) override {
        for (Soldier& soldier : soldiers_) walk(soldier);
        for (const Lasting& each : lasting_) {
            if (each.follows != nullptr) world_.move_to(each.instance, each.follows->at);
        }
        for (++frames_; started_ < frames_ * battle::starts_a_second / host_frame_rate; ++started_)
            start();
        for (; playing() > battle::instances; lasting_.pop_front())
            killed_ += world_.kill(lasting_.front().instance) ? 1 : 0;
        world_.advance(1.0 / host_frame_rate);
        ended_ += world_.ended().size();
        killed_ = 0;
        if (draw) draw_list();
    }

    DrawList draw_list() override { return world_.draw_list(camera_, renderer_options()); }

    [[nodiscard]] Census census() const override {
        return {world_.counts().live, static_cast<double>(playing()), world_.hash()};
    }

    [[nodiscard]] std::optional<std::size_t> live_now() const override {
        return world_.counts().live;
    }

    [[nodiscard]] Remarks remarks() const override {
        return {fmt::format("{} instances of {} presets, {} started and ended each second",
                            battle::instances, roles.size(), battle::starts_a_second)};
    }

private:
    static constexpr float reach = 30;
    static constexpr float stride = 2.0F / host_frame_rate;

    struct Soldier {
        Vec3 at;
        Vec3 way; ///< In a frame.
        Body body;
    };

    struct Lasting {
        Instance instance;
        const Soldier* follows;
    };

    [[nodiscard]] std::size_t playing() const { return started_ - ended_ - killed_; }

    std::size_t any_below(std::size_t count) {
        return static_cast<std::size_t>(dice_.between(0, static_cast<float>(count))) % count;
    }

    void walk(Soldier& soldier) {
        for (float Vec3::* axis : {&Vec3::x, &Vec3::z}) {
            soldier.at.*axis += soldier.way.*axis;
            if (std::abs(soldier.at.*axis) > reach)
                soldier.way.*axis = std::copysign(soldier.way.*axis, -(soldier.at.*axis));
        }
        must(world_.bodies().move_to(soldier.body, soldier.at));
    }

    void start() {
        const std::size_t kind = any_below(roles.size());
        const Role& role = roles[kind];
        const Soldier& soldier = soldiers_[any_below(soldiers_.size())];
        const float aside = role.follows ? 0 : 0.8F;
        const Instance instance = world_.play(
            effects_[kind], {.position = {soldier.at.x + aside, role.height, soldier.at.z},
                             .rotation = rotation_about({0, 1, 0}, dice_.between(0, 360))});
        if (role.lasts) lasting_.push_back({instance, role.follows ? &soldier : nullptr});
    }

    World world_;
    Camera camera_ = battle::camera();
    Dice dice_;
    std::vector<CompiledEffect> effects_;
    std::array<Soldier, battle::soldiers> soldiers_{};
    std::deque<Lasting> lasting_; ///< Oldest first.
    std::size_t frames_ = 0;
    std::size_t started_ = 0;
    std::size_t ended_ = 0;
    std::size_t killed_ = 0; ///< And not yet reported as ended.
};

} // namespace

std::unique_ptr<Contender> make_battle(const Setup& setup) {
    return std::make_unique<Battle>(WorldSettings{.simd = setup.simd});
}

std::unique_ptr<battle::Scene> battle::make_on(const Jobs& jobs) {
    return std::make_unique<Battle>(WorldSettings{.jobs = jobs});
}

} // namespace motes::bench
