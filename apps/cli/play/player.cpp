#include "play/player.hpp"

#include "console.hpp"
#include "effect_argument.hpp"
#include "jobs.hpp"

#include <algorithm>

namespace motes::cli {
namespace {

constexpr double rest_seconds = 0.4;

} // namespace

Player::Player(std::vector<Entry> entries, std::uint64_t seed, Viewport first_viewport,
               std::shared_ptr<Gpu> gpu)
    : viewport(first_viewport), entries_(std::move(entries)), seed_(seed), gpu_(std::move(gpu)) {
    select(0);
}

bake::Take Player::take() const {
    bake::Take take{entry().effect(), {.seed = seed_, .parameters = entry().parameters()}, motion_};
    if (unbounded_) take.max_particles = bake::unbounded_preview_particles;
    return take;
}

void Player::limit_particles(std::optional<Error> unbounded) {
    unbounded_ = std::move(unbounded);
    if (unbounded_) warn(in_effect(*unbounded_, entry().name()));
}

void Player::advance(double dt) {
    if (!paused) run(std::min(dt * speed, world_.settings().max_frame_seconds));
}

void Player::step() {
    paused = true;
    run(1 / world_.settings().step_rate);
    world_.wait_for_gpu();
}

void Player::run(double dt) {
    clock_ += dt;
    motion_time_ += dt;
    world_.move_to(instance_, from_glm(emitter()));
    world_.advance(dt);
    // A slider may set it off later.
    if (!unbounded_) {
        limit_particles(bake::find_unbounded_emitter(world_, instance_, entry().effect()));
        if (unbounded_) return restart();
    }
    if (world_.is_playing(instance_)) {
        fallbacks_ = bake::fallbacks_of(world_, instance_, entry().effect());
        age_ += dt;
        return;
    }
    rest_ += dt;
    if (rest_ >= rest_seconds) restart();
}

void Player::restart() {
    PlayOptions options = take().options;
    options.position = from_glm(emitter());
    // A new world has no part of a step left over, so each playing is the same.
    world_ =
        *World::create({.max_particles = take().max_particles, .jobs = make_jobs(), .gpu = gpu_});
    options.backend = gpu_ ? Backend::gpu : Backend::cpu;
    instance_ = world_.play(entry().effect(), options);
    age_ = 0;
    rest_ = 0;
}

void Player::select(std::ptrdiff_t index) {
    const std::ptrdiff_t count = std::ssize(entries_);
    index_ = (index % count + count) % count;
    set_looping(bake::needs_motion(entry().effect().expanded()));
    home_ = glm::vec3(0);
    paused = false;
    limit_particles(bake::find_unbounded_emitter(take()));
    restart();
    frame();
}

bool Player::refresh() {
    const bool needed_motion = bake::needs_motion(entry().effect().expanded());
    if (!entries_[index_].refresh()) return false;
    const Effect& effect = entry().effect().expanded();
    if (bake::needs_motion(effect) != needed_motion) set_looping(!needed_motion);
    limit_particles(bake::find_unbounded_emitter(take()));
    if (View::for_effect(effect).flat != view.flat) frame();
    // A paused effect is shown at the same age, so that the edit can be compared.
    const double age = paused ? std::min(age_, 60.0) : 0;
    restart();
    const double step = 1 / world_.settings().step_rate;
    while (age_ + step / 2 < age && world_.is_playing(instance_)) run(step);
    return true;
}

void Player::frame() {
    // The sides of a wide window are left to the panels.
    const Viewport middle{std::min(viewport.width, viewport.height), viewport.height};
    view = bake::frame_take(take(), View::for_effect(entry().effect().expanded()), middle);
    view.target = from_glm(to_glm(view.target) + home_);
}

void Player::move_emitter(glm::vec3 position) {
    set_looping(false);
    home_ = position;
}

void Player::set_looping(bool looping) {
    home_ = emitter();
    motion_ = looping ? bake::looping_motion(take()) : bake::Motion{};
    motion_time_ = 0;
}

void Player::set_parameter(const NamedValue& parameter) {
    if (!entries_[index_].set_parameter(parameter)) return;
    const auto& [name, value] = parameter;
    const auto part = [&parts = value.parts](std::size_t i) {
        return i < parts.size() ? parts[i].number : 0;
    };
    if (value.parts.empty()) {
        world_.set_parameter(instance_, name, value.number);
    } else if (value.parts.size() < 4) {
        world_.set_vector_parameter(instance_, name, {part(0), part(1), part(2)});
    } else {
        world_.set_color_parameter(instance_, name, {part(0), part(1), part(2), part(3)});
    }
}

} // namespace motes::cli
