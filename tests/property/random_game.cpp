#include "property/random_game.hpp"

#include "property/random_effect.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

// Dice are thrown in braces or in statements of their own, as the order of a function's arguments
// differs between compilers.
namespace motes::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

std::uint64_t mixed(std::uint64_t digest, std::uint64_t word) {
    return Dice(std::rotl(digest, 17) ^ word).bits();
}

std::uint64_t digest_of(const void* data, std::size_t bytes) {
    return std::hash<std::string_view>()({static_cast<const char*>(data), bytes});
}

/// Every layout is floats, but for one run of half floats.
bool has_finite_records(const Batch& batch) {
    const bool is_ribbon = batch.layout == Layout::ribbon;
    const std::size_t color =
        batch.stride == sizeof(Sprite) ? offsetof(Sprite, color) : offsetof(Billboard, color);
    const std::size_t halves = is_ribbon ? offsetof(RibbonVertex, erosion) : color;
    const auto* bytes = static_cast<const char*>(batch.data);
    for (std::size_t at = 0; at < batch.count * batch.stride; at += 4) {
        std::uint32_t word = 0;
        std::memcpy(&word, bytes + at, 4);
        const std::size_t offset = at % batch.stride;
        const bool is_pair = offset >= halves && offset < color + 8;
        if (is_pair ? (~word & 0x7c00U) == 0 || (~word & 0x7c000000U) == 0
                    : (~word & 0x7f800000U) == 0) {
            return false;
        }
    }
    return true;
}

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
    : dice_(dice), wildness_(dice_.one_of({0.0F, 0.01F, 0.06F})), effects_(std::move(effects)) {}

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
        if (turns.back().state != before) sights_.insert(choice.name);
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
                               InstanceOrder::as_played, InstanceOrder::by_effect})};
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

float RandomGame::number(float low, float high) {
    if (!dice_.chance(wildness_)) return dice_.between(low, high);
    return dice_.chance(0.8F) ? dice_.extreme() : dice_.one_of({not_a_number, infinity, -infinity});
}

Vec3 RandomGame::point(float reach) {
    return {number(-reach, reach), number(-reach, reach), number(-reach, reach)};
}

Transform RandomGame::pose() {
    Transform made{point(2)};
    if (dice_.chance(0.5F)) made.rotation = {number(-1, 1), number(-1, 1), number(-1, 1), 0.5F};
    if (dice_.chance(0.3F)) made.scale = number(0.3F, 3);
    return made;
}

Geometry RandomGame::geometry() {
    const Vec3 size{number(0, 4), number(0, 4), number(0, 4)};
    switch (dice_.below(std::variant_size_v<Geometry>)) {
    case 0: return geometry::Plane{point(2), point(1)};
    case 1: return geometry::Sphere{point(1), number(0, 2)};
    case 2: return geometry::Capsule{point(2), point(2), number(0, 1)};
    case 3: return geometry::Box{point(1), size, pose().rotation};
    case 4: return geometry::Walls{point(1), {size.x + 3, size.y + 3, size.z}, pose().rotation};
    case 5:
        return geometry::HeightField{
            3, 2, {number(-1, 1), number(-1, 1), 0, 0, number(-1, 1), 1}, size.x, size.z};
    default:
        return geometry::TriangleMesh{{point(4), point(4), point(4), point(4)},
                                      {0, 1, 2, 1, 2, 3, 0, 0, 3}};
    }
}

NewParticle RandomGame::particle() {
    NewParticle made;
    if (dice_.chance(0.5F)) made.position = point(2);
    if (dice_.chance(0.5F)) made.velocity = point(9);
    if (dice_.chance(0.2F)) made.size = number(0, 1);
    if (dice_.chance(0.2F)) made.color = Color{number(0, 2), 0.5F, 1, number(0, 1)};
    if (dice_.chance(0.2F)) made.life = number(0, 1);
    if (dice_.chance(0.2F)) made.user_data = dice_.bits();
    return made;
}

Camera RandomGame::camera() {
    const Viewport viewport{static_cast<int>(dice_.below(900)), 600};
    switch (dice_.below(4)) {
    case 0: return {};
    case 1: return orthographic_camera({point(2), number(1, 9), point(1)}, viewport);
    default: return perspective_camera({point(7), point(1), {0, 1, 0}, number(20, 90)}, viewport);
    }
}

/// Mostly one that is playing.
Instance RandomGame::instance() {
    Instance chosen = dice_.among(instances_);
    for (int tries = 0; tries < 2 && !world_->is_playing(chosen); ++tries) {
        chosen = dice_.among(instances_);
    }
    return chosen;
}

void RandomGame::note(std::uint64_t word) {
    outcome_ = mixed(outcome_, word);
}

void RandomGame::note_finite(std::string_view what, std::initializer_list<double> numbers) {
    for (const double number : numbers) {
        if (!std::isfinite(number)) ADD_FAILURE() << number << " in " << what;
    }
    note(digest_of(numbers.begin(), numbers.size() * sizeof(double)));
}

void RandomGame::note_finite(std::string_view what, std::initializer_list<Vec3> vectors) {
    for (const Vec3& vector : vectors) note_finite(what, {vector.x, vector.y, vector.z});
}

void RandomGame::note(const std::vector<Particle>& particles) {
    for (const Particle& it : particles) {
        const auto& [p, v, c] = std::tie(it.position, it.velocity, it.color);
        note_finite("a particle", {it.age, it.life, it.size, it.rotation, p.x, p.y, p.z, v.x, v.y,
                                   v.z, c.r, c.g, c.b, c.a});
        note(it.id ^ it.user_data);
    }
}

void RandomGame::note(const Batch& batch) {
    EXPECT_TRUE(has_finite_records(batch))
        << "in the layout " << static_cast<int>(batch.layout) << ", with " << batch.texture->source;
    constexpr std::array layouts{"billboards", "sprites", "meshes", "ribbons"};
    sights_.insert(layouts.at(static_cast<std::size_t>(batch.layout)));
    note(batch.texture->id);
    note(digest_of(batch.data, batch.count * batch.stride));
}

void RandomGame::note_events() {
    if (!world_->hits().empty()) sights_.insert("hits");
    if (!world_->ended().empty()) sights_.insert("endings");
    if (world_->counts().dropped != 0) sights_.insert("dropped");
    if (world_->counts().non_finite != 0) sights_.insert("not finite");
    for (const auto events : {world_->births(), world_->hits(), world_->deaths()}) {
        for (const ParticleEvent& it : events) {
            const auto& [p, n, v] = std::tie(it.point, it.normal, it.velocity);
            note_finite("an event", {it.time, p.x, p.y, p.z, n.x, n.y, n.z, v.x, v.y, v.z});
            note_finite("an event's look",
                        {it.size, it.color.r, it.color.g, it.color.b, it.color.a});
            note(it.instance.id + (it.particle_id << 8U) + it.emitter + it.body_id + it.user_data);
        }
    }
    for (const Ended& ended : world_->ended()) {
        EXPECT_FALSE(world_->is_playing(ended.instance));
        note(ended.instance.id + ended.user_data + ended.killed);
    }
}

std::uint64_t RandomGame::checked_state() {
    const auto adds_up = [](const Counts& it) {
        return it.spawned == it.live + it.died && it.died <= it.spawned && it.non_finite <= it.died;
    };
    const Counts all = world_->counts();
    std::uint64_t live = 0;
    for (const Instance each : instances_) {
        const Counts counts = world_->counts(each);
        if (!adds_up(counts)) ADD_FAILURE() << "an instance's counts do not add up";
        live += counts.live;
    }
    EXPECT_TRUE(adds_up(all));
    EXPECT_EQ(all.live, live);
    EXPECT_LE(all.live, world_->settings().max_particles);
    return mixed(world_->hash(), digest_of(&all, sizeof(all)));
}

} // namespace motes::test
