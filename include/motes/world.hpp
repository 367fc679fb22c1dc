#pragma once

#include <motes/bodies.hpp>
#include <motes/budget.hpp>
#include <motes/callback.hpp>
#include <motes/camera.hpp>
#include <motes/compiled_effect.hpp>
#include <motes/draw_list.hpp>
#include <motes/draw_options.hpp>
#include <motes/draw_storage.hpp>
#include <motes/events.hpp>
#include <motes/forces.hpp>
#include <motes/instance.hpp>
#include <motes/math.hpp>
#include <motes/memory.hpp>
#include <motes/modifiers.hpp>
#include <motes/parameter_id.hpp>
#include <motes/particle.hpp>
#include <motes/play_options.hpp>
#include <motes/profiler.hpp>
#include <motes/result.hpp>
#include <motes/world_settings.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace motes {

/// The settings and the state of one instance, as `World::info` gives them.
struct InstanceInfo {
    CompiledEffect effect; ///< The effect that the instance plays, or an equal one.
    std::uint64_t seed = 0;
    std::uint64_t user_data = 0;
    double time_scale = 1;
    float detail = 1; ///< The host's level of detail, times the `Budget`'s for its distance.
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

/// How `World::save` writes a snapshot.
struct SaveOptions {
    /// Adds a checksum, by which `World::restore` finds damage. Without a checksum both calls are
    /// quicker, which suits bytes that never leave memory, as for rollback.
    bool checksum = true;
};

/// What one `advance` did.
struct Advanced {
    std::uint32_t steps = 0;
    double skipped_seconds = 0; ///< The part of `dt` beyond `max_frame_seconds`.
};

/// Holds and simulates instances of effects. Use a world from one thread at a time; separate worlds
/// share nothing that changes. A call that returns `bool` returns false, and changes nothing, if
/// the handle is stale or another world's, or an argument is not finite or out of its range.
///
/// Particles for which there is no memory are dropped and counted, or left out of a draw list. If
/// memory runs out for anything else, a call fails or throws `std::bad_alloc`, and the world is as
/// it was. Only `advance`, `step`, `seek`, `restart` and `add_particles` stop part-way: the
/// instances that were in mid step lose their particles, and play on. A world that has a `Gpu` may
/// only be destroyed after a throw.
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

    /// Starts an instance of the effect at the last whole step, and runs its prewarm. Fails if an
    /// option is out of its range, the effect has no such parameter, or its budget refuses another
    /// instance.
    Result<Instance> try_play(const CompiledEffect& effect, const PlayOptions& options = {});

    /// Starts an instance of the effect at the last whole step, and runs its prewarm. A failure
    /// gives a default handle, which every call refuses; `try_play` gives the reason.
    Instance play(const CompiledEffect& effect, const PlayOptions& options = {});

    /// Ends the instance's emission. The instance ends when its last particle has died.
    bool stop(Instance instance);

    /// Ends the instance and its particles now. The next `advance` or `step` reports it in `ended`.
    bool kill(Instance instance);

    /// Removes the instance's particles and starts it again, with the same seed and its present
    /// pose and parameters.
    bool restart(Instance instance);

    /// Pauses or resumes the instance. A paused instance is drawn, does not age, and emits nothing
    /// when it is moved.
    bool set_paused(Instance instance, bool paused);

    /// Suspends or resumes the instance's emission. While it is suspended, rates, bursts and
    /// durations stand still, but live particles go on and trigger their sub-emitters.
    bool set_emitting(Instance instance, bool emitting);

    /// Shows or hides the instance. A hidden instance is simulated, and is in no draw list.
    bool set_visible(Instance instance, bool visible);

    /// Sets a number that is added to the `layer` of each of the instance's emitters.
    bool set_layer(Instance instance, std::int32_t layer);

    /// Sets the instance's sort key. Within a layer, it is drawn over the instances whose keys are
    /// lower, whatever their depths.
    bool set_sort_key(Instance instance, float key);

    /// Puts the instance only in the draw lists whose `camera_mask` shares a bit with `mask`.
    bool set_camera_mask(Instance instance, std::uint32_t mask);

    /// Replaces all the instance's `Modifiers`, which change how it looks and moves, at once.
    bool set_modifiers(Instance instance, const Modifiers& modifiers);

    /// Multiplies the colour of all the instance's particles, live ones too. No part is negative.
    bool set_tint(Instance instance, Color tint);

    /// Fades the instance, whatever its blend: from 1 to 0, where nothing of it shows.
    bool set_opacity(Instance instance, float opacity);

    /// Flips the instance along its own x. Live particles in world space go on as they were born.
    bool set_mirror(Instance instance, bool mirror);

    /// Stretches the instance along its own axes, on top of its scale. Each part is from 0.001 to
    /// 1000.
    bool set_axis_scale(Instance instance, Vec3 scale);

    /// The instance's modifiers. Nothing for a stale handle.
    [[nodiscard]] std::optional<Modifiers> modifiers(Instance instance) const;

    /// Makes the instance emit from the surface of a mesh, evenly by area, until the next call. The
    /// mesh is copied, so give a skinned one again in each frame. The mesh replaces each emitter's
    /// shape of the type `mesh`, or if the effect has none, the shapes of all the emitters that
    /// emit by themselves. An empty mesh restores the shapes. Returns false if an index is past the
    /// positions, or the triangles have no area.
    bool set_emission_mesh(Instance instance, const EmissionMesh& mesh);

    /// Sets the velocity of the air in the whole world, from the next step on. The wind carries the
    /// particles of emitters whose `external_forces` is above 0.
    bool set_wind(Vec3 velocity);

    /// The velocity of the air, as `set_wind` last gave it.
    [[nodiscard]] Vec3 wind() const;

    /// Replaces the world's force fields from the next step on: at most `limits::force_fields`.
    bool set_force_fields(std::span<const ForceField> fields);

    /// Sets where the instance is at the end of the next `advance` or `step`, and has it emit along
    /// the way. A draw list shows the new pose at once.
    bool move(Instance instance, const Transform& to);

    /// Sets the instance's position at the end of the next `advance` or `step`, and has it emit
    /// along the way. Its rotation and scale stay.
    bool move_to(Instance instance, Vec3 position);

    /// Moves the instance without emitting along the way. Particles in world space stay behind, and
    /// a ribbon breaks.
    bool teleport(Instance instance, const Transform& to);

    /// Moves the instance without emitting along the way, and keeps its rotation and scale.
    /// Particles in world space stay behind, and a ribbon breaks.
    bool teleport_to(Instance instance, Vec3 position);

    /// Gives the velocity that the instance's particles inherit, or in local space are carried
    /// with, in units a second of the world's time. The velocity holds until it is set again or
    /// cleared, and moves nothing. By default it is measured from the instance's moves.
    bool set_velocity(Instance instance, Vec3 velocity);

    /// Undoes `set_velocity`: the instance's velocity is again measured from its moves.
    bool clear_velocity(Instance instance);

    /// Sets a number parameter, with no conversion of units. Drawing shows the value at once, and
    /// the simulation from the next step on. Returns false if the effect has no such parameter.
    bool set_parameter(Instance instance, ParameterId parameter, float value);

    /// Sets a vector parameter, in the world's units and axes. Drawing shows the value at once, and
    /// the simulation from the next step on. Returns false if the effect has no such parameter.
    bool set_vector_parameter(Instance instance, ParameterId parameter, Vec3 value);

    /// Sets a colour parameter. Drawing shows the value at once, and the simulation from the next
    /// step on. Returns false if the effect has no such parameter.
    bool set_color_parameter(Instance instance, ParameterId parameter, Color value);

    /// The value of a number parameter. Nothing for a stale handle or an unknown parameter.
    [[nodiscard]] std::optional<float> parameter(Instance instance, ParameterId parameter) const;

    /// The value of a vector parameter, in the world's units and axes. Nothing for a stale handle
    /// or an unknown parameter.
    [[nodiscard]] std::optional<Vec3> vector_parameter(Instance instance,
                                                       ParameterId parameter) const;

    /// The value of a colour parameter. Nothing for a stale handle or an unknown parameter.
    [[nodiscard]] std::optional<Color> color_parameter(Instance instance,
                                                       ParameterId parameter) const;

    /// Sets how fast the instance's time runs against the world's, from 0 to 100. Its steps keep
    /// their length, so it passes through the same states at any scale. Only while bodies move does
    /// an effect that collides take its steps in parts, to meet them where they are.
    bool set_time_scale(Instance instance, double scale);

    /// Sets the world's time scale, from 0 to 100, which multiplies the `dt` of each `advance`.
    bool set_time_scale(double scale);

    /// Sets the instance's level of detail from the next step on, from 0 to 1. Its births are
    /// thinned by the product of this level, the world's, and its `Budget`'s for its distance.
    bool set_detail(Instance instance, float detail);

    /// Sets the world's level of detail from the next step on, from 0 to 1, as for a quality
    /// setting. It multiplies each instance's own level, and so thins births.
    bool set_detail(float detail);

    /// Sets the instance's priority. When `max_particles` leaves too little room, births of a
    /// higher priority come first, and particles of a lower one end, with no event, to make room.
    bool set_priority(Instance instance, std::int32_t priority);

    /// Gives the instances of an effect, and of any equal one, a budget of their own. A cap on
    /// instances acts when the next instance is played. Snapshots do not hold budgets.
    bool set_budget(const CompiledEffect& effect, const Budget& budget);

    /// Sets the cameras, at most 8, from which budgets measure distance and visibility. With none,
    /// every instance is near and visible. Viewers change the simulation, so a replay must give
    /// them too.
    bool set_viewers(std::span<const Camera> viewers);

    /// Puts the instance to sleep whatever its budget says, as for a room that is closed, or with
    /// false leaves it to the budget again. A sleeping instance is neither simulated nor drawn, and
    /// catches up when it wakes. Returns false if the instance cannot sleep: see
    /// docs/how-to/budgets.md.
    bool set_asleep(Instance instance, bool asleep);

    /// Adds `offset` to every position in the world, bodies included, for games that keep the
    /// player near the origin. Nothing is emitted for the distance.
    bool shift_origin(Vec3 offset);

    /// Gives birth to particles in an emitter, as of the last whole step. Returns how many were
    /// born: none if the handle is stale, the instance stopped or the emitter unknown. Particles
    /// that do not fit, are not finite or have no life are counted in `counts`.
    std::size_t add_particles(Instance instance, std::size_t emitter,
                              std::span<const NewParticle> particles);

    /// Changes live particles as of the last whole step, and returns how many. A change is left out
    /// if its particle has died or a value is not finite. A new position or velocity frees a
    /// particle that is stuck. A jump, as opposed to steady small moves, breaks its trail. A call
    /// looks through the whole emitter, so give many at once.
    std::size_t change_particles(Instance instance, std::size_t emitter,
                                 std::span<const ParticleChange> changes);

    /// Changes one live particle as of the last whole step. Returns false if it has died or a value
    /// is not finite. A call looks through the whole emitter, so use `change_particles` for many.
    bool change_particle(Instance instance, std::size_t emitter, std::uint64_t id,
                         const NewParticle& to);

    /// Removes live particles, and returns how many. They cause no event and trigger no
    /// sub-emitter; for those, change a particle's life to 0 instead.
    std::size_t remove_particles(Instance instance, std::size_t emitter,
                                 std::span<const std::uint64_t> ids);

    /// Removes one live particle, with no event and no sub-emitter's births. Returns false if it
    /// has died. A call looks through the whole emitter, so use `remove_particles` for many.
    bool remove_particle(Instance instance, std::size_t emitter, std::uint64_t id);

    /// The world's bodies, which particles with a `collide` module hit besides their effect's own
    /// colliders. The reference is valid until the world is destroyed, also if the world is moved.
    [[nodiscard]] Bodies& bodies();

    /// The world's bodies, for raycasts and overlap queries.
    [[nodiscard]] const Bodies& bodies() const;

    /// Gives the code for the `callback` modules of this name, in all effects. An empty function
    /// removes it. The callback runs inside `advance`, `step`, `add_particles` and a prewarm.
    /// Particles with a callback at spawn are first drawn after their first whole step.
    bool set_callback(std::string_view name, Callback callback);

    /// Lets `dt` seconds pass, and takes the whole steps that fall due. A `dt` that is negative or
    /// not finite counts as 0.
    Advanced advance(double dt);

    /// Takes exactly one step, for a host with a fixed loop of its own.
    void step();

    /// The instances that ended in the last `advance` or `step`, or were killed before it, each
    /// once. Valid until the next `advance` or `step`; the host may change the world meanwhile.
    [[nodiscard]] std::span<const Ended> ended() const;

    /// The collisions of the last `advance` or `step`, in order of time, from `collide` modules
    /// that have `report`. A prewarm reports none. Valid until the next `advance` or `step`; the
    /// host may change the world meanwhile.
    [[nodiscard]] std::span<const Hit> hits() const;

    /// The births of the last `advance` or `step`, in order of time, from the emitters that report
    /// them. Those of `add_particles` come with the next frame's, and a prewarm reports none. Valid
    /// until the next `advance` or `step`; the host may change the world meanwhile.
    [[nodiscard]] std::span<const ParticleEvent> births() const;

    /// The deaths of the last `advance` or `step`, in order of time, from the emitters that report
    /// them. A prewarm reports none, nor does a particle that the host removes or that is not
    /// finite. Valid until the next `advance` or `step`; the host may change the world meanwhile.
    [[nodiscard]] std::span<const ParticleEvent> deaths() const;

    /// What there is to draw now, the time since the last step included, turned and sorted for this
    /// camera. Instances outside its view are left out; a `Camera{}` sees all. The list is valid
    /// until this call is made again, `trim` is called or the world is destroyed: another thread
    /// may read it while the next frame is simulated.
    [[nodiscard]] DrawList draw_list(const Camera& camera, const DrawListOptions& options = {});

    /// Builds the draw list for a camera in the caller's storage, where it is valid until the
    /// storage is filled again or destroyed. The world's own last list stays valid.
    DrawList draw_list(DrawStorage& storage, const Camera& camera,
                       const DrawListOptions& options = {});

    /// Replaces what `bytes` holds with a snapshot of the instances, the bodies and the clock. The
    /// bytes are the same on any processor. Give the same vector again to reuse its memory.
    Status save(std::vector<std::byte>& bytes, const SaveOptions& options = {});

    /// Replaces what `bytes` holds with a snapshot of one instance. The bytes are the same on any
    /// processor. Give the same vector again to reuse its memory.
    Status save(Instance instance, std::vector<std::byte>& bytes, const SaveOptions& options = {});

    /// Puts the world back to a snapshot of a world. Handles mean what they meant then, and the
    /// last frame's events are cleared. Callbacks, the sweeper and the settings stay. The
    /// snapshot's effects are found by content among `effects` and those that are playing. An
    /// effect that has been edited since is found by its file's name or by similarity, and its
    /// instances go on as after `swap_effect`. Fails, and changes nothing, if the bytes are
    /// damaged, an effect is missing, or the step rate differs.
    Status restore(std::span<const std::byte> bytes, std::span<const CompiledEffect> effects = {});

    /// Puts an instance back to a snapshot of any instance of the same effect, or of an earlier
    /// edit of that effect, from any world. The instance keeps its handle. Fails, and changes
    /// nothing, if the bytes are damaged or do not fit.
    Status restore(Instance instance, std::span<const std::byte> bytes);

    /// Takes the instance to an age, by stepping it with its present pose and parameters: from its
    /// start, if it is past that age. No events are reported. If the effect is over by then, the
    /// next frame ends the instance. Fails if the age is negative or more than `limits::seek_steps`
    /// away.
    Status seek(Instance instance, double seconds);

    /// Gives a live instance another effect, for hot reload. Emitters and parameters are matched by
    /// name. Particles live on under the new rules, new emitters start now, and the particles of
    /// emitters that are gone end with no event.
    Status swap_effect(Instance instance, const CompiledEffect& effect);

    /// Gives `effect` to all the instances of `old` or of a copy of it, for hot reload. Emitters
    /// and parameters are matched by name, and particles live on under the new rules.
    Status swap_effect(const CompiledEffect& old, const CompiledEffect& effect);

    /// Compiles the effect's shaders now, and not when the effect is first played and drawn. Gives
    /// for each emitter success, or the reason why the emitter would run on the CPU.
    [[nodiscard]] std::vector<Status> prepare_for_gpu(const CompiledEffect& effect);

    /// Succeeds if the emitter is on the GPU, or goes back there with its next step. Otherwise the
    /// error says why it runs on the CPU.
    Status runs_on_gpu(Instance instance, std::size_t emitter) const;

    /// Waits for the GPU, so that `counts` are those of the last step.
    void wait_for_gpu();

    /// True until the instance ends, also while it is paused or stopped.
    [[nodiscard]] bool is_playing(Instance instance) const;

    /// Replaces what `found` holds with all the instances that are playing, in the order played.
    void instances(std::vector<Instance>& found) const;

    /// Replaces what `found` holds with the instances of this effect and of any equal one, in the
    /// order played.
    void instances(const CompiledEffect& effect, std::vector<Instance>& found) const;

    /// The instance's settings and state. Nothing for a stale handle.
    [[nodiscard]] std::optional<InstanceInfo> info(Instance instance) const;

    /// How many emitters the instance's effect has. 0 for a stale handle.
    [[nodiscard]] std::size_t emitter_count(Instance instance) const;

    /// The pose that the host last gave the instance. Nothing for a stale handle.
    [[nodiscard]] std::optional<Transform> transform(Instance instance) const;

    /// The instance's age in seconds at its last step, or part of a step. Nothing for a stale
    /// handle.
    [[nodiscard]] std::optional<double> age(Instance instance) const;

    /// A box round the instance's particles as they are drawn now, seen from any side. Sizes in
    /// pixels add nothing. Nothing if there are no particles. The call costs less than drawing
    /// them.
    [[nodiscard]] std::optional<Bounds> bounds(Instance instance) const;

    /// A copy of an emitter's live particles, oldest first where the picture shows their order.
    [[nodiscard]] std::vector<Particle> particles(Instance instance, std::size_t emitter) const;

    /// Replaces what `found` holds with the emitter's particles whose centres are in the sphere.
    void find_particles(Instance instance, std::size_t emitter, const geometry::Sphere& region,
                        std::vector<Particle>& found) const;

    /// Replaces what `found` holds with the emitter's particles whose centres are in the box.
    void find_particles(Instance instance, std::size_t emitter, const Bounds& region,
                        std::vector<Particle>& found) const;

    /// How many of the emitter's particles have their centres in the sphere. None is copied.
    [[nodiscard]] std::size_t count_particles(Instance instance, std::size_t emitter,
                                              const geometry::Sphere& region) const;

    /// How many of the emitter's particles have their centres in the box. None is copied.
    [[nodiscard]] std::size_t count_particles(Instance instance, std::size_t emitter,
                                              const Bounds& region) const;

    /// The counts of all particles since the world was made.
    [[nodiscard]] Counts counts() const;

    /// The instance's counts since it was played or restarted. All 0 for a stale handle.
    [[nodiscard]] Counts counts(Instance instance) const;

    /// One emitter's counts since its instance was played or restarted. All 0 for a stale handle.
    [[nodiscard]] Counts counts(Instance instance, std::size_t emitter) const;

    /// A hash of the whole simulation at the last whole step, for checking determinism. It is the
    /// same on every processor, and may change between releases.
    [[nodiscard]] std::uint64_t hash() const;

    /// A hash of one instance at the last whole step, or 0 for a stale handle. It is the same on
    /// every processor, and may change between releases.
    [[nodiscard]] std::uint64_t hash(Instance instance) const;

    /// The bytes that hold particles, spare room included. The number falls soon after a spike.
    [[nodiscard]] std::size_t particle_bytes() const;

    /// All that the world has from its allocator, with each `DrawStorage` that it has filled.
    [[nodiscard]] MemoryStats memory() const;

    /// Gives back the memory that the world does not need now, as after a level. The world's own
    /// last draw list and the last frame's events are then not valid. A world also trims itself
    /// after a spike.
    bool trim();

    /// Turns on or off the timing of each effect's steps and drawing, for `take_costs`. Timing
    /// costs a little.
    bool set_measuring(bool measures);

    /// Replaces what `costs` holds with an entry for each effect that is playing or has been timed,
    /// the slowest first, and starts their times again from 0.
    void take_costs(std::vector<EffectCost>& costs);

    /// The steps taken since the world was made.
    [[nodiscard]] std::uint64_t step_count() const;

    /// The world's settings, with `simd` naming the target that runs.
    [[nodiscard]] const WorldSettings& settings() const;

private:
    struct State;
    explicit World(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace motes
