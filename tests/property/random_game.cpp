// The calls that a `RandomGame` makes.
#include "property/random_game.hpp"

#include "property/random_effect.hpp"

#include <gtest/gtest.h>

#include <algorithm>

// Dice are thrown in braces or in statements of their own, as the order of a function's arguments
// differs between compilers.
namespace motes::test {
namespace {

void slow_down(ChunkParticle& particle) {
    particle.velocity.x *= 0.9F;
    particle.size += particle.age;
}

void spoil_some(ChunkParticle& particle) {
    const std::array spoilt{&particle.position.y, &particle.velocity.x, &particle.life,
                            &particle.size,       &particle.rotation,   &particle.spin,
                            &particle.color.g,    &particle.color.a,    particle.attribute("u")};
    const std::uint64_t index = particle.id % 64;
    if (index >= spoilt.size() || spoilt[index] == nullptr) return;
    *spoilt[index] = std::array{not_a_number, infinity, -1.0F, 3e38F}[particle.id / 64 % 4];
}

void sweep_floor(std::span<const Ray> rays, std::span<SweepAnswer> answers) {
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const float from = rays[i].from.y + 1;
        const float to = rays[i].to.y + 1;
        if (to < 0) answers[i] = {true, from / (from - to), {0, 1, 0}, {1, 0, 0}, 77};
    }
}

} // namespace

RandomGame::RandomGame(Dice dice, std::vector<CompiledEffect> effects)
    : dice_(dice), extreme_share_(dice_.one_of({0.0F, 0.01F, 0.06F})),
      effects_(std::move(effects)) {}

void RandomGame::attach(World& world) {
    world_ = &world;
    world.set_callback(random_names[0], has_callbacks_ ? for_each_particle(slow_down) : nullptr);
    world.set_callback(random_names[1], has_callbacks_ ? for_each_particle(spoil_some) : nullptr);
    EXPECT_TRUE(world.bodies().set_sweeper(has_sweeper_ ? sweep_floor : Sweeper()));
}

std::vector<Turn> RandomGame::take_turns(std::size_t count) {
    std::vector<Turn> turns;
    turns.reserve(count);
    for (std::uint64_t before = checked_state(); turns.size() < count;) {
        const Choice& choice = choose();
        SCOPED_TRACE(testing::Message() << "turn " << turns.size() << ": " << choice.name);
        outcome_ = 0;
        const bool may_have_changed = (this->*choice.call)();
        turns.push_back({choice.name, checked_state(), mixed(outcome_, may_have_changed)});
        EXPECT_TRUE(may_have_changed || turns.back().state == before) << "it changed the world";
        if (turns.back().state != before) coverage_.insert(choice.name);
        before = turns.back().state;
    }
    return turns;
}

const RandomGame::Choice& RandomGame::choose() {
    static constexpr std::array choices = std::to_array<Choice>({
        {"play", &RandomGame::play, 8},
        {"play_many", &RandomGame::play_many, 1},
        {"advance", &RandomGame::advance, 32},
        {"end", &RandomGame::end, 3},
        {"move", &RandomGame::move, 8},
        {"tune", &RandomGame::tune, 6},
        {"arrange", &RandomGame::arrange, 4},
        {"budget", &RandomGame::budget, 5},
        {"modify", &RandomGame::modify, 4},
        {"shift_origin", &RandomGame::shift_origin, 1},
        {"add_particles", &RandomGame::add_particles, 3},
        {"change_particles", &RandomGame::change_particles, 3},
        {"add_body", &RandomGame::add_body, 5},
        {"change_body", &RandomGame::change_body, 5},
        {"switch_hooks", &RandomGame::switch_hooks, 1},
        {"save", &RandomGame::save, 4},
        {"restore", &RandomGame::restore, 2},
        {"seek", &RandomGame::seek, 2},
        {"swap", &RandomGame::swap, 2},
        {"draw", &RandomGame::draw, 16},
        {"inspect", &RandomGame::inspect, 6},
        {"query_bodies", &RandomGame::query_bodies, 2},
    });
    if (instances_.size() <= effects_.size()) return choices[0];
    for (;;) {
        const Choice& choice = dice_.among(choices);
        if (dice_.below(32) < choice.weight) return choice;
    }
}

bool RandomGame::play() {
    const Transform at = pose();
    PlayOptions options{.position = at.position,
                        .rotation = at.rotation,
                        .scale = at.scale,
                        .keep_alive = dice_.chance(0.2F),
                        .user_data = dice_.bits(),
                        .detail = dice_.chance(0.8F) ? 1 : number(0, 1),
                        .backend = dice_.chance(0.1F) ? Backend::gpu : Backend::cpu};
    if (dice_.chance(0.3F)) options.seed = dice_.bits();
    if (dice_.chance(0.1F)) options.velocity = point(3);
    if (dice_.chance(0.1F)) options.parameters = {{"p", number(-2, 2)}};
    const Instance played = world_->play(effect(), options);
    if (std::ranges::count(instances_, played) == 0) instances_.push_back(played);
    note(played.id);
    return played != Instance{};
}

/// Enough that threads share them.
bool RandomGame::play_many() {
    for (int i = 0; i < 32; ++i) play();
    return true;
}

bool RandomGame::advance() {
    if (dice_.chance(0.2F)) {
        world_->step();
    } else {
        const double steps = dice_.chance(0.3F) ? number(0, 1) : number(0, 9);
        note(world_->advance(steps / world_->settings().step_rate).steps);
    }
    note_events();
    return true;
}

bool RandomGame::end() {
    const auto call = dice_.one_of({&World::stop, &World::kill, &World::restart});
    return (world_->*call)(instance());
}

bool RandomGame::move() {
    const Instance moved = instance();
    switch (dice_.below(8)) {
    case 0: return world_->teleport(moved, pose());
    case 1: return world_->teleport_to(moved, point(3));
    case 2: return world_->move_to(moved, point(3));
    case 3: return world_->set_velocity(moved, point(3));
    case 4: return world_->clear_velocity(moved);
    default: return world_->move(moved, pose());
    }
}

bool RandomGame::tune() {
    const Instance tuned = instance();
    const std::string_view name = dice_.among(random_parameters);
    const Vec3 value = point(3);
    switch (dice_.below(10)) {
    case 0: return world_->set_paused(tuned, dice_.chance(0.5F));
    case 1: return world_->set_time_scale(tuned, number(0, 3));
    case 2: return world_->set_time_scale(number(0, 2));
    case 3: return world_->set_detail(tuned, number(0, 1));
    case 4: return world_->set_detail(number(0, 1));
    default:
        return world_->set_parameter(tuned, name, value.x) ||
               world_->set_vector_parameter(tuned, name, value) ||
               world_->set_color_parameter(tuned, name, {value.x, value.y, value.z, 0.5F});
    }
}

bool RandomGame::arrange() {
    const Instance arranged = instance();
    switch (dice_.below(5)) {
    case 0: return world_->set_visible(arranged, dice_.chance(0.7F));
    case 1: return world_->set_layer(arranged, dice_.one_of({-1, 0, 1, 0x7fffffff}));
    case 2: return world_->set_sort_key(arranged, number(-1, 1));
    case 3: return world_->set_camera_mask(arranged, dice_.one_of({1U, 2U, 3U}));
    default: return world_->set_emitting(arranged, dice_.chance(0.6F));
    }
}

bool RandomGame::budget() {
    const Instance chosen = instance();
    const std::array viewers{camera(), camera()};
    switch (dice_.below(6)) {
    case 0: return world_->set_priority(chosen, dice_.one_of({-1, 1, 2}));
    case 1: return world_->set_viewers(std::span(viewers).first(dice_.below(3)));
    case 2: return world_->trim();
    default: return world_->set_asleep(chosen, dice_.chance(0.5F));
    }
}

bool RandomGame::modify() {
    const Instance modified = instance();
    const std::array corners{point(2), point(2), point(2), point(2)};
    constexpr std::array<std::uint32_t, 6> triangles{0, 1, 2, 2, 1, 3};
    const Vec3 factors{number(0, 3), number(0, 3), number(0, 3)};
    const std::array fields{ForceField{corners[0], number(0, 5), number(0, 1), number(-9, 9),
                                       number(-9, 9), corners[1], corners[2], number(0, 2)},
                            ForceField{.attraction = 1}, ForceField{.radius = 9, .vortex = 2}};
    switch (dice_.below(8)) {
    case 0: return world_->set_tint(modified, {factors.x, factors.y, factors.z, 1});
    case 1: return world_->set_modifiers(modified, {.opacity = number(0, 1), .scale_forces = true});
    case 2: return world_->set_axis_scale(modified, factors);
    case 3: return world_->set_wind(dice_.chance(0.3F) ? Vec3{} : corners[0]);
    case 4: return world_->set_force_fields(std::span(fields).first(dice_.below(4)));
    case 5:
        return world_->set_emission_mesh(modified,
                                         {corners, std::span(triangles).first(3 * dice_.below(3))});
    default: return world_->set_mirror(modified, dice_.chance(0.7F));
    }
}

bool RandomGame::shift_origin() {
    return world_->shift_origin(point(2));
}

/// In a large world, enough that threads split the emitter.
bool RandomGame::add_particles() {
    std::vector particles{particle(), particle(), particle(), NewParticle{}};
    particles.resize(world_->settings().max_particles > 17'000 ? 17'000 : dice_.below(40));
    const Instance to = instance();
    note(world_->add_particles(to, dice_.below(3), particles));
    return true;
}

bool RandomGame::change_particles() {
    const Instance in = instance();
    const std::size_t emitter = dice_.below(2);
    const Counts counts = world_->counts(in, emitter);
    std::vector<std::uint64_t> ids(1 + dice_.below(20));
    for (std::uint64_t& id : ids) id = dice_.below(counts.spawned + counts.dropped + 1);
    if (dice_.chance(0.4F)) return world_->remove_particles(in, emitter, ids) != 0;
    std::vector<ParticleChange> changes(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) changes[i] = {ids[i], particle()};
    note(world_->change_particles(in, emitter, changes));
    return true;
}

bool RandomGame::add_body() {
    const Transform at = pose();
    const BodyOptions options{at.position, at.rotation, at.scale, dice_.bits(),
                              dice_.one_of({1U, 2U, all_layers})};
    const Result<Body> body = world_->bodies().add(geometry(), options);
    if (body) bodies_.push_back(*body);
    note(bodies_.back().handle);
    return static_cast<bool>(body);
}

bool RandomGame::change_body() {
    Bodies& bodies = world_->bodies();
    const Body body = dice_.among(bodies_);
    const auto change = [&] {
        switch (dice_.below(8)) {
        case 0: return bodies.remove(body);
        case 1: return bodies.teleport(body, pose());
        case 2: return bodies.reshape(body, geometry());
        case 3: return bodies.set_layers(body, dice_.one_of({0U, 1U, 6U}));
        case 4: return bodies.move_to(body, point(3));
        default: return bodies.move(body, pose());
        }
    };
    return static_cast<bool>(change());
}

bool RandomGame::switch_hooks() {
    has_callbacks_ = dice_.chance(0.7F);
    has_sweeper_ = dice_.chance(0.7F);
    attach(*world_);
    return false;
}

bool RandomGame::save() {
    const SaveOptions options{.checksum = dice_.chance(0.5F)};
    const std::size_t which = dice_.below(2);
    std::vector<std::byte>& bytes = snapshots_[which];
    const Status saved =
        which == 0 ? world_->save(bytes, options) : world_->save(instance(), bytes, options);
    EXPECT_TRUE(saved || which == 1) << saved.error().message;
    note(digest_of(bytes.data(), bytes.size()));
    return false;
}

bool RandomGame::restore() {
    if (snapshots_[0].empty() || dice_.chance(0.5F)) {
        const Status restored = world_->restore(instance(), snapshots_[1]);
        EXPECT_EQ(restored.error().message.find("damaged"), std::string::npos)
            << restored.error().message;
        return static_cast<bool>(restored);
    }
    const Status restored = world_->restore(snapshots_[0], effects_);
    EXPECT_TRUE(restored) << restored.error().message;
    return true;
}

bool RandomGame::seek() {
    const double steps = std::min(number(-1, 40), 100.0F);
    return static_cast<bool>(world_->seek(instance(), steps / world_->settings().step_rate));
}

bool RandomGame::swap() {
    const CompiledEffect& to = effect();
    return static_cast<bool>(dice_.chance(0.5F) ? world_->swap_effect(instance(), to)
                                                : world_->swap_effect(effect(), to));
}

bool RandomGame::draw() {
    const Camera view = camera();
    const DrawListOptions options{
        .cull = dice_.chance(0.7F),
        .max_layer = dice_.one_of({0, 0x7fffffff, 0x7fffffff}),
        .camera_mask = dice_.one_of({1U, 3U}),
        .order = dice_.one_of({InstanceOrder::automatic, InstanceOrder::automatic,
                               InstanceOrder::as_played, InstanceOrder::by_effect}),
        .motion_vectors = dice_.chance(0.2F),
        .compact = dice_.chance(0.5F)};
    for (const Batch& batch : world_->draw_list(view, options).batches) note(batch);
    return false;
}

bool RandomGame::inspect() {
    const Instance seen = instance();
    if (const std::optional<Bounds> box = world_->bounds(seen)) {
        note_finite("the bounds", {box->min, box->max});
        EXPECT_TRUE(box->min.x <= box->max.x && box->min.y <= box->max.y &&
                    box->min.z <= box->max.z);
    }
    if (const std::optional<Transform> at = world_->transform(seen)) {
        const auto [x, y, z, w] = at->rotation;
        note_finite("the pose", {at->position, Vec3{x, y, z}, Vec3{w, at->scale}});
        note_finite("the age", {*world_->age(seen)});
    }
    const std::size_t emitter = dice_.below(3);
    std::vector<Particle> particles = world_->particles(seen, emitter);
    EXPECT_EQ(particles.size(), world_->counts(seen, emitter).live);
    note(particles);
    world_->find_particles(seen, emitter, geometry::Sphere{point(2), number(0, 2)}, particles);
    note(particles);
    world_->find_particles(seen, emitter, Bounds{{-1, -1, -1}, point(2)}, particles);
    note(particles);
    note(world_->hash(seen));
    return false;
}

bool RandomGame::query_bodies() {
    const Bodies& bodies = world_->bodies();
    if (const std::optional<RayHit> hit = bodies.cast({point(5), point(5), number(0, 0.3F)})) {
        note_finite("a ray's hit", {hit->point, hit->normal, Vec3{hit->fraction}});
        note(hit->body.handle);
    }
    std::vector<Overlap> found;
    if (dice_.chance(0.5F)) {
        bodies.overlaps(geometry::Sphere{point(2), number(0, 2)}, found);
    } else {
        bodies.overlaps(Bounds{{-2, -2, -2}, point(2)}, found);
    }
    for (const Overlap& overlap : found) note(overlap.body.handle);
    note(bodies.size());
    return false;
}

} // namespace motes::test
