#pragma once

#include <motes/bodies.hpp>
#include <motes/budget.hpp>
#include <motes/callback.hpp>
#include <motes/camera.hpp>
#include <motes/compiled_effect.hpp>
#include <motes/conventions.hpp>
#include <motes/draw_list.hpp>
#include <motes/draw_storage.hpp>
#include <motes/events.hpp>
#include <motes/forces.hpp>
#include <motes/gpu.hpp>
#include <motes/instance.hpp>
#include <motes/jobs.hpp>
#include <motes/math.hpp>
#include <motes/memory.hpp>
#include <motes/modifiers.hpp>
#include <motes/parameter_id.hpp>
#include <motes/profiler.hpp>
#include <motes/result.hpp>
#include <motes/value.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace motes {

struct WorldSettings {
    double step_rate = 60;           ///< Steps a second, from 1 to 10,000.
    double max_frame_seconds = 0.25; ///< `advance` skips what a frame has beyond this; at most 60.
    /// Live at once, and born in one step. More are dropped and counted.
    std::uint32_t max_particles = 16'000'000;
    std::uint64_t seed = 0;    ///< Gives seeds to instances played without one.
    std::string simd = "best"; ///< Or one of `simd_targets()`. Results are the same.
    /// Other threads to share the work. Callbacks and sweepers stay on the one that calls the
    /// world.
    Jobs jobs{};
    std::shared_ptr<Gpu> gpu{}; ///< For instances with `Backend::gpu`. See docs/how-to/gpu.md.

    /// Every position, length, direction and rotation that goes into the world or comes out of it
    /// is in these units and axes. Effects are always written in metres, with y up.
    float units_per_meter = 1; ///< From 0.001 to 10,000: 100 for centimetres.
    Axes axes = Axes::y_up;
    ColorSpace color_space = ColorSpace::srgb; ///< Of draw lists. All other colours are sRGB.
    DepthRange depth_range = DepthRange::any;  ///< Of the host's cameras.

    Budget budget{}; ///< Of each effect that `World::set_budget` has not named.
    Allocator allocator{};
    Profiler profiler{};
};

/// The SIMD targets that this processor can run, from the best to "scalar".
[[nodiscard]] std::vector<std::string_view> simd_targets();

struct PlayOptions {
    Vec3 position{};
    Quat rotation{};
    float scale = 1;
    std::optional<std::uint64_t> seed{};  ///< With none, each instance gets another.
    std::vector<NamedValue> parameters{}; ///< In force from the start, prewarm included.
    /// Stays until it is stopped or killed, even with nothing left to emit, so that the host can
    /// add particles or restart it. An effect that emits nothing by itself always does.
    bool keep_alive = false;
    std::uint64_t user_data = 0; ///< Comes back in `Ended`.
    float detail = 1;            ///< As for `World::set_detail`.
    /// Emitters that cannot run on the GPU run on the CPU: see `World::runs_on_gpu`.
    Backend backend = Backend::cpu;
    std::optional<Vec3> velocity{}; ///< As for `World::set_velocity`. A prewarm does not see it.
    Modifiers modifiers{};          ///< In force from the start, prewarm included.
    bool prewarm = true;            ///< With false, each emitter starts empty, also when restarted.

    // As for `World::set_priority`, `set_visible` and so on.
    std::int32_t priority = 0;
    bool visible = true;
    bool emitting = true;
    std::int32_t layer = 0;
    float sort_key = 0;
    std::uint32_t camera_mask = ~std::uint32_t{0};
};

/// What the host has set in an instance, and what has become of it.
struct InstanceInfo {
    CompiledEffect effect; ///< The one that it plays, or one that is equal to it.
    std::uint64_t seed = 0;
    std::uint64_t user_data = 0;
    double time_scale = 1;
    float detail = 1; ///< The host's, times what its distance leaves.
    std::int32_t priority = 0;
    std::int32_t layer = 0;
    float sort_key = 0;
    std::uint32_t camera_mask = 0;
    bool visible = true;
    bool emitting = true;
    bool paused = false;
    bool stopped = false;
    bool asleep = false;
};

/// A particle that the host adds. What is left out comes from the emitter's shape and `start`.
struct NewParticle {
    std::optional<Vec3> position{}; ///< In the emitter's space.
    std::optional<Vec3> velocity{}; ///< Likewise.
    std::optional<float> size{};
    std::optional<Color> color{};
    std::optional<float> life{};
    std::optional<std::uint64_t> user_data{}; ///< Comes back in its events; 0 if it is left out.
};

/// New values for a live particle. What is left out stays as it is.
struct ParticleChange {
    std::uint64_t id = 0;
    NewParticle to{};
};

/// A live particle at the last whole step, in world space, with size and colour as drawn.
struct Particle {
    std::uint64_t id = 0; ///< Counts the births asked of its emitter in its instance, from 0.
    float age = 0;
    float life = 0;
    Vec3 position{};
    Vec3 velocity{}; ///< All of its motion, with that of the modules and whatever carries it.
    float size = 0;
    float rotation = 0; ///< Degrees.
    Color color{};      ///< With straight alpha.
    std::uint64_t user_data = 0;

    bool operator==(const Particle&) const = default;
};

struct Counts {
    std::uint64_t live = 0;
    std::uint64_t spawned = 0;    ///< Born so far: live + died.
    std::uint64_t died = 0;       ///< Of age, by a module or the host, or by not being finite.
    std::uint64_t dropped = 0;    ///< Never born, for want of room.
    std::uint64_t non_finite = 0; ///< Those of `died` whose state stopped being finite.

    bool operator==(const Counts&) const = default;
};

/// How the instances of one layer and one sort key follow each other in a draw list.
enum class InstanceOrder : std::uint8_t {
    /// Far to near. 2D effects that a parallel projection sees are in the order played.
    automatic,
    far_to_near, ///< By their positions. Those at one depth are in the order played.
    as_played,
    /// Effect by effect and emitter by emitter, whatever the sort keys. It gives the fewest
    /// batches.
    by_effect,
};

struct DrawListOptions {
    bool cull = true; ///< Turn it off for a list that other cameras draw too.
    /// Only the batches and lights of these layers, both included.
    std::int32_t min_layer = std::numeric_limits<std::int32_t>::min();
    std::int32_t max_layer = std::numeric_limits<std::int32_t>::max();
    /// Only the instances whose camera mask shares a bit with this.
    std::uint32_t camera_mask = ~std::uint32_t{0};
    /// Only these instances, unless it is absent. Stale ones are left out.
    std::optional<std::span<const Instance>> instances{};
    InstanceOrder order = InstanceOrder::automatic;
    /// Gives each record the extra attribute `previous_position`: where it was one `advance` ago.
    bool motion_vectors = false;
    /// Where to write the records, such as a mapped buffer, which is never read. It starts at a
    /// multiple of 16 bytes. The batches then point into it, unless it is too small or not aligned:
    /// none does then. `DrawStorage::bytes` says what is needed.
    std::span<std::byte> memory{};
};

struct SaveOptions {
    /// Without one, saving and restoring are quicker, and damage to a number may go unnoticed. That
    /// suits bytes that never leave memory, as for rollback.
    bool checksum = true;
};

/// What one `advance` did.
struct Advanced {
    std::uint32_t steps = 0;
    double skipped_seconds = 0; ///< Of `dt`, beyond `max_frame_seconds`.
};

/// Holds and simulates instances of effects. Use a world from one thread at a time; separate
/// worlds share nothing that changes. A call that returns `bool` returns false, and changes
/// nothing, if the handle is stale or another world's, or an argument is not finite or out of its
/// range.
///
/// Particles for which there is no memory are dropped and counted, or left out of a draw list. For
/// any other want of memory a call fails or throws `std::bad_alloc`, and the world is as it was.
/// Only `advance`, `step`, `seek`, `restart` and `add_particles` stop part-way: the instances that
/// were in mid step lose their particles, and play on. A world that has a `Gpu` may only be
/// destroyed after a throw.
class World {
public:
    /// A world with the default settings.
    World();

    /// Fails if a setting is out of its range or this processor lacks the SIMD target.
    static Result<World> create(const WorldSettings& settings);

    /// A world that was moved from may only be assigned to or destroyed.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    /// Starts an instance at the last whole step, and runs its prewarm. Fails if an option is out
    /// of its range, the effect has no such parameter, or its budget refuses another instance.
    Result<Instance> try_play(const CompiledEffect& effect, const PlayOptions& options = {});

    /// As `try_play`, but a failure gives a default handle, which every call refuses.
    Instance play(const CompiledEffect& effect, const PlayOptions& options = {});

    /// Ends emission. The instance ends when its last particle has died.
    bool stop(Instance instance);

    /// Ends the instance and its particles now. The next `advance` or `step` reports it.
    bool kill(Instance instance);

    /// Removes its particles and starts it again, with its seed and its present pose and
    /// parameters.
    bool restart(Instance instance);

    /// A paused instance is drawn, and does not age. Moving it emits nothing.
    bool set_paused(Instance instance, bool paused);

    /// With false, its emitters' rates, bursts and durations stand still, and go on from there with
    /// true. Live particles go on, and have their sub-emitters' children.
    bool set_emitting(Instance instance, bool emitting);

    /// A hidden instance is simulated, and is in no draw list.
    bool set_visible(Instance instance, bool visible);

    /// Adds this to the `layer` of each of its emitters.
    bool set_layer(Instance instance, std::int32_t layer);

    /// Within a layer, it is drawn over the instances whose keys are lower, whatever their depths.
    bool set_sort_key(Instance instance, float key);

    /// It is in the draw lists whose `camera_mask` shares a bit with this.
    bool set_camera_mask(Instance instance, std::uint32_t mask);

    /// Changes how the instance looks and moves, at once. See `Modifiers`.
    bool set_modifiers(Instance instance, const Modifiers& modifiers);

    /// Each sets one of the instance's `Modifiers`, and keeps the others.
    bool set_tint(Instance instance, Color tint);
    bool set_opacity(Instance instance, float opacity);
    bool set_mirror(Instance instance, bool mirror);
    bool set_axis_scale(Instance instance, Vec3 scale);

    /// Nothing for a stale handle.
    [[nodiscard]] std::optional<Modifiers> modifiers(Instance instance) const;

    /// Makes the instance emit from the surface of a mesh, evenly by area, until the next call. The
    /// mesh is copied, so give a skinned one again in each frame. It takes the place of the shape
    /// of the emitters whose shape is a `mesh`, or if there are none, of all that emit by
    /// themselves. An empty mesh gives them their shapes back. Also returns false if an index is
    /// past the positions, or the triangles have no area.
    bool set_emission_mesh(Instance instance, const EmissionMesh& mesh);

    /// The velocity of the air in the whole world, from the next step on. It carries the particles
    /// of emitters whose `external_forces` is above 0.
    bool set_wind(Vec3 velocity);
    [[nodiscard]] Vec3 wind() const;

    /// Replaces the world's force fields from the next step on: at most `limits::force_fields`.
    bool set_force_fields(std::span<const ForceField> fields);

    /// Sets where the instance is at the end of the next `advance` or `step`. It emits along the
    /// way. A draw list shows it there at once.
    bool move(Instance instance, const Transform& to);

    /// Likewise, keeping its rotation and scale.
    bool move_to(Instance instance, Vec3 position);

    /// Moves the instance without emitting along the way. Particles in world space stay behind, and
    /// a ribbon breaks.
    bool teleport(Instance instance, const Transform& to);

    /// Likewise, keeping its rotation and scale.
    bool teleport_to(Instance instance, Vec3 position);

    /// Gives the velocity that the instance's particles inherit, or in local space are carried
    /// with, in units a second of the world's time. It holds until it is set again or cleared, and
    /// moves nothing. Without one, the velocity is measured from the moves.
    bool set_velocity(Instance instance, Vec3 velocity);
    bool clear_velocity(Instance instance);

    /// Sets a parameter, to a constant of the kind that the effect declares. Drawing shows it at
    /// once, and the simulation from the next step on. A vector is in the world's units and axes,
    /// as a position or a velocity is. A number is as the effect reads it.
    bool set_parameter(Instance instance, ParameterId parameter, float value);
    bool set_vector_parameter(Instance instance, ParameterId parameter, Vec3 value);
    bool set_color_parameter(Instance instance, ParameterId parameter, Color value);

    /// A parameter's value. Nothing if the handle is stale, or there is none of that name and kind.
    [[nodiscard]] std::optional<float> parameter(Instance instance, ParameterId parameter) const;
    [[nodiscard]] std::optional<Vec3> vector_parameter(Instance instance,
                                                       ParameterId parameter) const;
    [[nodiscard]] std::optional<Color> color_parameter(Instance instance,
                                                       ParameterId parameter) const;

    /// How fast the instance's time runs against the world's, from 0 to 100. Its steps keep their
    /// length, so it passes through the same states at any scale. Only while bodies move does an
    /// effect that collides take its steps in parts, to meet them where they are.
    bool set_time_scale(Instance instance, double scale);

    /// Multiplies the `dt` of each `advance`, from 0 to 100.
    bool set_time_scale(double scale);

    /// The level of detail from the next step on, from 0 to 1: of one instance, or of all, as by a
    /// quality setting. Their product, with what a `Budget` leaves at its distance, thins births.
    bool set_detail(Instance instance, float detail);
    bool set_detail(float detail);

    /// When `max_particles` leaves too little room, births of a higher priority come first, and
    /// particles of lower ones end to make room for them, with no event.
    bool set_priority(Instance instance, std::int32_t priority);

    /// Gives the instances of an effect, and of any equal one, a budget of their own. A cap acts
    /// when the next one is played. Like the settings, budgets are in no snapshot.
    bool set_budget(const CompiledEffect& effect, const Budget& budget);

    /// The cameras that budgets measure distance and sight from, until the next call: at most 8.
    /// With none, all is near and seen. They change the simulation, so a replay must give them too.
    bool set_viewers(std::span<const Camera> viewers);

    /// Puts the instance to sleep whatever its budget says, as for a room that is closed, or with
    /// false leaves it to the budget again. One that is asleep is neither simulated nor drawn, and
    /// catches up when it wakes. Also returns false if it cannot sleep: see docs/how-to/budgets.md.
    bool set_asleep(Instance instance, bool asleep);

    /// Adds `offset` to every position in the world, bodies included, for games that keep the
    /// player near the origin. Nothing is emitted for the distance.
    bool shift_origin(Vec3 offset);

    /// Gives birth to particles in an emitter, as of the last whole step. Returns how many were
    /// born: none if the handle is stale, the instance stopped or the emitter unknown. Those that
    /// do not fit, are not finite or have no life are counted in `counts`.
    std::size_t add_particles(Instance instance, std::size_t emitter,
                              std::span<const NewParticle> particles);

    /// Changes live particles as of the last whole step, and returns how many. A change is left out
    /// if its particle has died or a value is not finite. A new position or velocity frees a
    /// particle that is stuck. A jump, as opposed to steady small moves, breaks its trail. A call
    /// looks through the whole emitter, so give many at once.
    std::size_t change_particles(Instance instance, std::size_t emitter,
                                 std::span<const ParticleChange> changes);
    bool change_particle(Instance instance, std::size_t emitter, std::uint64_t id,
                         const NewParticle& to);

    /// Likewise removes them, with no event and no sub-emitter's births. To have those, change the
    /// life to 0.
    std::size_t remove_particles(Instance instance, std::size_t emitter,
                                 std::span<const std::uint64_t> ids);
    bool remove_particle(Instance instance, std::size_t emitter, std::uint64_t id);

    /// What particles with a `collide` module hit, besides their effect's own colliders. The
    /// reference is valid until the world's end, also if the world is moved.
    [[nodiscard]] Bodies& bodies();
    [[nodiscard]] const Bodies& bodies() const;

    /// Gives the code for the `callback` modules of this name, in all effects. An empty one removes
    /// it. It runs inside `advance`, `step`, `add_particles` and a prewarm. Particles with a
    /// callback at spawn are first drawn after their first whole step.
    bool set_callback(std::string_view name, Callback callback);

    /// Lets `dt` seconds pass, and takes the whole steps that fall due. A `dt` that is negative or
    /// not finite counts as 0.
    Advanced advance(double dt);

    /// Takes exactly one step, for a host with a fixed loop of its own.
    void step();

    /// The instances that ended in the last `advance` or `step`, or were killed before it, each
    /// once. Valid until the next one; the host may change the world while it reads them.
    [[nodiscard]] std::span<const Ended> ended() const;

    /// Likewise for particles, in order of time, from the emitters that report them. Births by
    /// `add_particles` come with the next frame's. There are none from a prewarm, and none for
    /// particles that the host ends or that are not finite.
    [[nodiscard]] std::span<const Hit> hits() const;
    [[nodiscard]] std::span<const ParticleEvent> births() const;
    [[nodiscard]] std::span<const ParticleEvent> deaths() const;

    /// What there is to draw now, the time since the last step included, turned and sorted for this
    /// camera. Instances outside its view are left out; a `Camera{}` sees all. Valid until the next
    /// such list or the world's end, whatever else is called: another thread may read it while
    /// the next frame is simulated.
    [[nodiscard]] DrawList draw_list(const Camera& camera, const DrawListOptions& options = {});

    /// The same, but valid as long as the storage is. The world's own last list stays valid.
    DrawList draw_list(DrawStorage& storage, const Camera& camera,
                       const DrawListOptions& options = {});

    /// Replaces what `bytes` holds with a snapshot of the instances, the bodies and the clock. The
    /// bytes are the same on any processor. Give the same vector again to reuse its memory.
    Status save(std::vector<std::byte>& bytes, const SaveOptions& options = {});

    /// Likewise of one instance.
    Status save(Instance instance, std::vector<std::byte>& bytes, const SaveOptions& options = {});

    /// Puts the world back to a snapshot of a world. Handles mean what they meant then, and the
    /// last frame's events are cleared. Callbacks, the sweeper and the settings stay. Its effects
    /// are found among `effects` and those that are playing: by their content, or if one has been
    /// edited by its file's name or its likeness. Its instances then go on as after `swap_effect`.
    /// Fails, and changes nothing, if the bytes are damaged, an effect is missing, or the step rate
    /// is another.
    Status restore(std::span<const std::byte> bytes, std::span<const CompiledEffect> effects = {});

    /// Likewise puts an instance back to a snapshot of any instance of the same effect, or of an
    /// earlier edit of it, from any world. It keeps its handle.
    Status restore(Instance instance, std::span<const std::byte> bytes);

    /// Takes the instance to an age, by stepping it with its present pose and parameters: from its
    /// start, if it is older. That reports no events. If it is over by then, the next frame ends
    /// it. Fails if the age is negative or more than `limits::seek_steps` away.
    Status seek(Instance instance, double seconds);

    /// Gives a live instance another effect, as when a file was edited. Emitters and parameters are
    /// matched by name. Particles live on under the new rules, new emitters start now, and the
    /// particles of emitters that are gone end with no event.
    Status swap_effect(Instance instance, const CompiledEffect& effect);

    /// Likewise for all the instances of `old` or of a copy of it.
    Status swap_effect(const CompiledEffect& old, const CompiledEffect& effect);

    /// Compiles the effect's shaders now, and not when it is first played and drawn. Gives for each
    /// emitter success, or the reason why it would run on the CPU.
    [[nodiscard]] std::vector<Status> prepare_for_gpu(const CompiledEffect& effect);

    /// Success if the emitter is on the GPU, or goes back there with its next step; or else why
    /// not.
    Status runs_on_gpu(Instance instance, std::size_t emitter) const;

    /// Waits for the GPU, so that `counts` are those of the last step.
    void wait_for_gpu();

    /// True until the instance ends, also while it is paused or stopped.
    [[nodiscard]] bool is_playing(Instance instance) const;

    /// Replaces what `found` holds with the instances that are playing, in the order played: all,
    /// or those of an effect and of any equal one.
    void instances(std::vector<Instance>& found) const;
    void instances(const CompiledEffect& effect, std::vector<Instance>& found) const;

    /// Nothing for a stale handle.
    [[nodiscard]] std::optional<InstanceInfo> info(Instance instance) const;

    /// How many emitters the instance's effect has. 0 for a stale handle.
    [[nodiscard]] std::size_t emitter_count(Instance instance) const;

    /// The pose that the host last gave it.
    [[nodiscard]] std::optional<Transform> transform(Instance instance) const;

    /// The instance's age in seconds at its last step, or part of one.
    [[nodiscard]] std::optional<double> age(Instance instance) const;

    /// A box round the instance's particles as they are drawn now, seen from any side. Sizes in
    /// pixels add nothing. Nothing if it has no particles. Costs less than drawing it.
    [[nodiscard]] std::optional<Bounds> bounds(Instance instance) const;

    /// A copy of an emitter's live particles, oldest first where the picture shows their order.
    [[nodiscard]] std::vector<Particle> particles(Instance instance, std::size_t emitter) const;

    /// Replaces what `found` holds with those of them whose centres are in the region.
    void find_particles(Instance instance, std::size_t emitter, const geometry::Sphere& region,
                        std::vector<Particle>& found) const;
    void find_particles(Instance instance, std::size_t emitter, const Bounds& region,
                        std::vector<Particle>& found) const;

    /// How many `find_particles` would give, without the cost of copying them.
    [[nodiscard]] std::size_t count_particles(Instance instance, std::size_t emitter,
                                              const geometry::Sphere& region) const;
    [[nodiscard]] std::size_t count_particles(Instance instance, std::size_t emitter,
                                              const Bounds& region) const;

    /// Over the world's whole life; over an instance since it was played or restarted; and over one
    /// of its emitters. All 0 for a stale handle.
    [[nodiscard]] Counts counts() const;
    [[nodiscard]] Counts counts(Instance instance) const;
    [[nodiscard]] Counts counts(Instance instance, std::size_t emitter) const;

    /// A hash of the simulation's state at the last whole step: of the whole world, or of one
    /// instance (0 if it is stale). It is the same on every processor, and may change between
    /// releases.
    [[nodiscard]] std::uint64_t hash() const;
    [[nodiscard]] std::uint64_t hash(Instance instance) const;

    /// The memory that holds particles, spare room included. It falls soon after a spike.
    [[nodiscard]] std::size_t particle_bytes() const;

    /// All that the world has from its allocator, with each `DrawStorage` that it has filled.
    [[nodiscard]] MemoryStats memory() const;

    /// Gives back the memory that it does not need now, as after a level. Its own last draw list
    /// and the last frame's events are then not valid. It also does this by itself after a spike.
    bool trim();

    /// Whether to time each effect's steps and drawing, which costs a little.
    bool set_measuring(bool measures);

    /// Replaces what `costs` holds with an entry for each effect that is playing or has been timed,
    /// the slowest first, and starts their times again from 0.
    void take_costs(std::vector<EffectCost>& costs);

    /// The steps taken since the world was made.
    [[nodiscard]] std::uint64_t step_count() const;

    /// The settings, with `simd` naming the target that runs.
    [[nodiscard]] const WorldSettings& settings() const;

private:
    struct State;
    explicit World(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace motes
