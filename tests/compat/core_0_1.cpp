// Uses motes::core as the docs of 0.1 show. Its argument is the folder of samples.
#include "check.h"

#include <motes/effect_fields.hpp>
#include <motes/effect_text.hpp>
#include <motes/motes.hpp>

#include <utility>

using namespace motes;
namespace fs = std::filesystem;

namespace {

void use_values() {
    CHECK(parse_color("#f00") == Color{1, 0, 0, 1} && Value("#f00") == Value(1, 0, 0, 1));
    CHECK(Value(Vec3{1, 2, 3}) == Value(1, 2, 3) && Value(1, 2).parts[1].number == 2);
    CHECK(Value(std::string("age")).text == "age" && !Value().is_set());
    CHECK(Value::range(1, 2).form == Value::Form::range &&
          Value::choose({1, 2, 3}).parts.size() == 3);
    const Value curve = Value::curve({{0, 1}, {1, 2}}, Ease::smooth, "speed");
    CHECK(curve.times[1] == 1 && curve.ease == Ease::smooth && curve.text == "speed");

    const Error error{.message = "m", .file = "f", .line = 1, .column = 2, .field = "a"};
    const Result<int> failed = error;
    const Status refused = error;
    CHECK(!failed && failed.error().text() == "f:1:2: m" && !refused &&
          refused.error().field == "a");
    CHECK(*Result<int>(3) == 3 && Status());
}

void use_files(const fs::path& samples) {
    const Loaders loaders{.mesh = [](std::string_view) -> Result<MeshData> { return Error{}; },
                          .image = [](std::string_view) -> Result<Image> { return Error{}; }};
    for (const char* name : {"version_1.json", "version_1_flat.json", "version_1_looks.json"}) {
        const Result<CompiledEffect> effect = load_effect(samples / "effects" / name);
        CHECK(effect && load_effect(samples / "effects" / name, loaders));
        const auto any = [](const std::string&) { return Status(); };
        const auto again =
            read_effect(*write_effect(effect->source()), {.file = samples / "effects" / name,
                                                          .check_texture = any,
                                                          .check_mesh = any,
                                                          .loaders = loaders});
        CHECK(again && again->source() == effect->source() && compile(again->source(), loaders));
    }
    const FileReader archive = [](std::string_view) -> Result<std::string> {
        return std::string(presets()[0].text);
    };
    CHECK(*read_file_from(archive, "a") == presets()[0].text);
    CHECK(load_effect_from(archive, "a.json")->source() ==
          load_preset(presets()[0].name)->source());
    CHECK(effect_schema().starts_with('{') && !effect_reference().empty());

    const fs::path file = "core_0_1.json";
    CHECK(save_effect(load_preset("fire")->source(), file) && load_effect(file));
    CHECK(write_file(file, "old"));
    FileSet files;
    CHECK(files.add(file, "new") && files.paths().size() == 1 && *read_file(file) == "old");
    CHECK(files.commit() && *read_file(file, 3) == "new" && fs::remove(file));
}

void use_tools() {
    EffectText text = *EffectText::parse(R"({"a": [1], "b": 2})");
    CHECK(text.set("c", JsonValue::object().put("d", JsonValue::boolean(true))) && text.erase("b"));
    CHECK(text.append("a", JsonValue::string("s")) && text.duplicate("a", 0) &&
          text.move("a", 2, 0));
    CHECK(*text.root().find("a") ==
          JsonValue::list({JsonValue::string("s"), JsonValue::number(1), JsonValue::number(1)}));
    JsonValue root = EffectText::parse(text.text())->root();
    CHECK(root.find("a[1]")->as_number() == 1 && root.type == JsonValue::Type::object);
    CHECK(root.find("c")->children[0].key == "d" && root.find("c.d")->text == "true");

    const FieldInfo format = effect_fields();
    const FieldInfo& delay = *format.find("emitters")->fields[0].find("delay");
    CHECK(delay.kind == FieldInfo::Kind::value && delay.parts == FieldInfo::Parts::number &&
          delay.name == "delay");
    CHECK(!delay.unit.empty() && !delay.help.empty() && !delay.required && delay.min < delay.max);
    CHECK(delay.initial == JsonValue::number(0) && delay.words.empty());
    const ExpressionTerm term = expression_terms()[0];
    CHECK(!term.usage.empty() && !term.help.empty());

    const BuiltinTexture texture = builtin_textures()[0];
    const Image image = *generate_texture(texture.source);
    CHECK(!texture.help.empty() &&
          image.pixels.size() == std::size_t{4} * image.width * image.height);
    const BuiltinMesh builtin = builtin_meshes()[0];
    CHECK(!builtin.help.empty() && check_mesh(*generate_mesh(builtin.source)));
    MeshData mesh{.vertices = {{.position = {4, 0, 0}, .normal = {}, .u = 0, .v = 0}},
                  .indices = {}};
    fit_to_unit_cube(mesh);
    CHECK(mesh.vertices[0].position.x == 0.5F && !check_mesh(mesh));
}

CompiledEffect make_gun() {
    Emitter shots{.name = "shots", .report = {true, true}};
    shots.start = {.life = "heat",
                   .velocity = "wind",
                   .color = "tint",
                   .attributes = {{.name = "charge", .value = 3}}};
    shots.update = {Module{.type = "callback", .settings = {{"name", "steer"}}},
                    {"collide", {{"response", "kill"}, {"report", true}}}};
    const CompiledEffect gun = *compile(
        {.parameters = {{"heat", 2}, {"wind", Vec3{}}, {"tint", "#f00"}}, .emitters = {shots}});
    CHECK(gun.emitter_name(0) == "shots" && gun.find_emitter("shots") == 0U &&
          gun.bytes_per_particle(0) > 0);
    CHECK(gun.check_parameter("heat", 1) && !gun.check_parameter("cold", 1));
    return gun;
}

void use_instances(World& world, const CompiledEffect& gun) {
    const Instance it = world.play(gun, {.position = {1, 0, 0},
                                         .rotation = rotation_about({0, 0, 1}, 90),
                                         .scale = 2,
                                         .seed = 7,
                                         .parameters = {{"heat", 5}},
                                         .keep_alive = true,
                                         .user_data = 42,
                                         .detail = 1});
    CHECK(it && it.id != 0 && world.transform(it)->scale == 2);
    CHECK(world.move(it, {}) && world.move_to(it, {}) && world.teleport(it, {}) &&
          world.teleport_to(it, {0, 3, 0}));
    CHECK(world.shift_origin({0, 1, 0}) && world.transform(it)->position == Vec3{0, 4, 0});
    CHECK(world.restart(it) && world.set_detail(it, 1) && world.set_detail(1));
    CHECK(world.set_time_scale(it, 2) && world.set_time_scale(1));
    const Advanced advanced = world.advance(0.75);
    CHECK(advanced.steps == 50 && advanced.skipped_seconds == 0.25 && world.set_paused(it, true));
    world.step();
    CHECK(world.age(it) == 1.0 && world.step_count() == 51 && world.hash(it) != 0 &&
          world.hash() != 0);
    CHECK(world.stop(it) && world.kill(it) && !world.is_playing(it));
    world.step();
    const Ended ended = world.ended()[0];
    CHECK(ended.instance == it && ended.user_data == 42 && ended.killed);
}

void use_particles(World& world, Instance it) {
    CHECK(world.set_parameter(it, "heat", 4) && world.set_vector_parameter(it, "wind", {0, 0, 6}));
    CHECK(world.set_color_parameter(it, "tint", {0, 1, 0, 1}));
    world.step();
    const NewParticle added[] = {
        {.position = Vec3{9, 0, 0}},
        {.velocity = Vec3{}, .size = 2, .color = Color{}, .life = 8, .user_data = 5}};
    const ParticleChange changes[] = {{.id = 1, .to = {.size = 3}}};
    CHECK(world.add_particles(it, 0, added) == 2 && world.change_particles(it, 0, changes) == 1);
    CHECK(world.change_particle(it, 0, 1, {.life = 7}) && world.particles(it, 0).size() == 2);
    std::vector<Particle> found;
    world.find_particles(it, 0, geometry::Circle{}, found);
    CHECK(found.at(0) == Particle{.id = 1,
                                  .age = 0,
                                  .life = 7,
                                  .position = {},
                                  .velocity = {},
                                  .size = 3,
                                  .rotation = 0,
                                  .color = {},
                                  .user_data = 5});
    world.find_particles(it, 0, Bounds{.min = {8, -1, -1}, .max = {10, 1, 1}}, found);
    CHECK(found.at(0).life == 4 && found[0].velocity.z == 6 && found[0].color.r == 0);
    CHECK(world.bounds(it)->max.x > 9 && world.particle_bytes() > 0);
    const std::uint64_t ids[] = {0};
    CHECK(world.remove_particles(it, 0, ids) == 1 && world.remove_particle(it, 0, 1));
    const Counts counts{.live = 0, .spawned = 2, .died = 2, .dropped = 0, .non_finite = 0};
    CHECK(world.counts() == counts && world.counts(it) == counts && world.counts(it, 0) == counts);
}

void use_bodies(World& world) {
    // Each is first met at y = 0 by a ray that comes down the y axis, once the body is raised by 2.
    const Geometry forms[] = {
        geometry::Plane{.point = {0, -2, 0}, .normal = {0, 1, 0}},
        geometry::Sphere{.center = {0, -3, 0}, .radius = 1},
        geometry::Segment{geometry::Capsule{.from = {0, -4, 0}, .to = {0, -3, 0}, .radius = 1}},
        geometry::Box{.center = {0, -3, 0}, .size = {2, 2, 2}, .rotation = {}},
        geometry::Walls{.center = {0, 8, 0}, .size = {20, 20, 20}, .rotation = {}},
        geometry::HeightField{
            .columns = 2, .rows = 2, .heights = {-2, -2, -2, -2}, .spacing_x = 1, .spacing_z = 1},
        geometry::TriangleMesh{.vertices = {{0, -2, 0}, {0, -2, 1}, {1, -2, 0}},
                               .indices = {0, 1, 2}}};
    Bodies& bodies = world.bodies();
    for (const Geometry& form : forms) {
        const Body body =
            *bodies.add(form, {.position = {}, .rotation = {}, .scale = 1, .id = 8, .layers = 1});
        CHECK(body.handle != 0 && bodies.move(body, {}) && bodies.teleport(body, {}) &&
              bodies.set_layers(body, 2));
        CHECK(bodies.reshape(body, form));
        CHECK(bodies.move_to(body, {-0.01F, 2, -0.01F}) && bodies.transform(body)->position.y == 2);
        const RayHit hit =
            std::as_const(world)
                .bodies()
                .cast({.from = {0, 4, 0}, .to = {0, -4, 0}, .radius = 0, .layers = 2})
                .value_or(RayHit{});
        CHECK(hit.body == body && hit.body_id == 8 && hit.normal.y > 0.99F);
        CHECK_NEAR(hit.fraction, 0.5);
        std::vector<Overlap> found;
        bodies.overlaps(geometry::Sphere{hit.point}, found);
        CHECK(found.size() == bodies.size() && found[0].body == body && found[0].body_id == 8);
        bodies.overlaps(Bounds{{-1, -1, -1}, {1, 1, 1}}, found, 1);
        CHECK(found.empty() && bodies.remove(body));
    }
}

void steer(ChunkParticle& particle) {
    const Chunk& chunk = particle.chunk;
    const std::size_t i = particle.index;
    const AttributeSpan charge = chunk.attribute(chunk.attributes[0].name);
    CHECK(chunk.instance && chunk.emitter == 0 && i < chunk.count && chunk.dt == 0.01F &&
          chunk.time > 0);
    CHECK(&charge.number()[i] == particle.attribute("charge") && charge.parts[1].empty());
    CHECK(charge.vector().x.size() == charge.color().r.size());
    CHECK(particle.position == chunk.position.get(i) && particle.color == chunk.color.get(i));
    CHECK(particle.life == chunk.life[i] && particle.size == chunk.size[i] &&
          particle.age == chunk.age[i]);
    CHECK(particle.rotation == chunk.rotation[i] && particle.spin == chunk.spin[i]);
    CHECK(particle.id == chunk.id[i] && particle.user_data == chunk.user_data[i]);
    chunk.velocity.set(i, {});
    chunk.color.set(i, {});
    particle.velocity.z = charge.number()[i];
}

// The game's own physics has a wall at z = 1.
void sweep(std::span<const Ray> rays, std::span<SweepAnswer> answers) {
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const float from = rays[i].from.z;
        if (rays[i].to.z < 1) continue;
        answers[i] = {.hit = true,
                      .fraction = (1 - from) / (rays[i].to.z - from),
                      .normal = {0, 0, -1},
                      .velocity = {},
                      .body_id = 6};
    }
}

void use_events(World& world, Instance it) {
    const NewParticle shot[] = {{.user_data = 9}};
    const double start = static_cast<double>(world.step_count()) / 100;
    CHECK(world.set_callback("steer", Callback(for_each_particle(steer))));
    CHECK(world.bodies().set_sweeper(Sweeper(sweep)) && world.add_particles(it, 0, shot) == 1);
    world.advance(0.5);
    const Hit hit = world.hits()[0];
    const ParticleEvent death = world.deaths()[0];
    CHECK(hit.instance == it && hit.emitter == 0 && hit.particle_id == 2 && hit.body_id == 6 &&
          hit.user_data == 9);
    CHECK(hit.normal == Vec3{0, 0, -1} && hit.velocity.z == 3 && death != world.births().back());
    CHECK_NEAR(hit.point.z, 1);
    CHECK_NEAR(hit.time - start, 1 / 3.0);
}

void use_drawing(World& world, Instance it) {
    const Camera deep = perspective_camera({.eye = {0, 0, 9},
                                            .target = {},
                                            .up = {0, 1, 0},
                                            .fov_degrees = 90,
                                            .near_distance = 1,
                                            .far_distance = 99},
                                           {.width = 2, .height = 1});
    const Camera aside = orthographic_camera(
        {.center = {50, 0, 0}, .height = 4, .forward = {0, 0, -1}, .up = {0, 1, 0}, .depth = 9},
        {2, 1});
    CHECK(deep.view[14] == -9 && aside.projection[5] == 0.5F && deep.viewport == Viewport{2, 1});
    const NewParticle one[] = {{}};
    CHECK(world.add_particles(it, 0, one) == 1 && world.draw_list(aside).batches.empty());
    const DrawList list = world.draw_list(aside, DrawListOptions{.cull = false});
    const Batch& batch = list.batches[0];
    const Texture& texture = *batch.texture;
    CHECK(texture.source == "builtin:soft" && texture.id == source_id(texture.source) &&
          batch.blend == blend::alpha);
    CHECK(batch.layout == Layout::billboard && batch.size_unit == SizeUnit::world &&
          batch.material == Material{});
    CHECK(batch.count == 1 && batch.stride == 32 && batch.data == batch.billboards().data() &&
          batch.mesh == nullptr);
    CHECK(batch.sprites().empty() && batch.ribbon_vertices().empty());
    CHECK(batch.gpu.buffer + batch.gpu.offset + batch.gpu.count_offset == 0);

    const Billboard record = batch.billboards()[0];
    const std::array<float, 4> green{0, 1, 0, 1};
    CHECK(record.position == Vec3{} && record.width == 1 && record.height == 1 &&
          record.rotation == 0);
    CHECK(unpack_color(record) == green && unpack_half(record.color[1]) == 1 &&
          record.color == pack_color({0, 1, 0, 1}));
    CHECK(unpack_color(Sprite{.position = {},
                              .right = {},
                              .up = {},
                              .front = {},
                              .color = record.color,
                              .frame = {},
                              .next_frame = {},
                              .frame_mix = 0,
                              .erosion = 0}) == green);
    CHECK(unpack_color(RibbonVertex{
              .position = {}, .u = 0, .v = 0, .erosion = 0, .width = 0, .color = record.color}) ==
          green);

    Quads quads;
    build_quads(list, deep, quads);
    build_quads(list, deep, quads, FindMesh([](const MeshName& name) {
                    CHECK(name.id == source_id(name.source));
                    return nullptr;
                }));
    const QuadVertex corner = quads.vertices[quads.indices[quads.ranges[0].first_index]];
    CHECK(quads.ranges[0].index_count == 6 && corner.color == green);
    CHECK(corner.position == Vec3{corner.u - 0.5F, 0.5F - corner.v, 0});
}

void use_snapshots(World& world) {
    const CompiledEffect effects[] = {*load_preset("fire"), *load_preset("smoke")};
    const Instance it = world.play(effects[0]);
    CHECK(world.seek(it, 0.5));
    const std::uint64_t then = world.hash(it);
    std::vector<std::byte> one;
    std::vector<std::byte> all;
    CHECK(world.save(it, one, SaveOptions{.checksum = false}) && world.save(all));
    world.step();
    CHECK(world.restore(it, one) && world.hash(it) == then);
    CHECK(world.swap_effect(effects[0], effects[1]) && world.swap_effect(it, effects[1]));
    CHECK(!world.restore(all) && world.restore(all, effects) && world.hash(it) == then);
}

void run_backwards(std::size_t count, const Jobs::Task& task) {
    while (count > 0) task(--count);
}

} // namespace

int main(int, char** argv) {
    use_values();
    use_files(argv[1]);
    use_tools();

    World world;
    world = World(*World::create({.step_rate = 100,
                                  .max_frame_seconds = 0.5,
                                  .max_particles = 1000,
                                  .seed = 3,
                                  .simd = std::string(simd_targets().back()),
                                  .jobs = {.threads = 4, .run = run_backwards}}));
    World moved(std::move(world));
    CHECK(moved.settings().simd == "scalar");
    use_instances(moved, make_gun());
    use_bodies(moved);
    const Instance it = moved.play(make_gun());
    use_particles(moved, it);
    use_events(moved, it);
    use_drawing(moved, it);
    use_snapshots(moved);
}
