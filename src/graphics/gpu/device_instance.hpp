#pragma once

#include "core/world/instances.hpp"
#include "core/world/simulation.hpp"
#include "graphics/gpu/birth_plan.hpp"
#include "graphics/gpu/counter_readback.hpp"
#include "graphics/gpu/device_spawn_queue.hpp"
#include "graphics/gpu/device_store.hpp"
#include "graphics/gpu/scenery.hpp"

#include <optional>
#include <span>
#include <vector>

namespace motes::detail {

/// What all of a world's work on the GPU is done with.
struct GpuContext {
    Device device;
    Simulation& simulation;
    Instances& instances;
    Scenery scenery{};
    Array<BirthRun> runs{};
    RunQueue queue{};
    std::vector<std::uint32_t> table{};
};

/// Why an emitter cannot stay on the GPU. Its particles are as they were.
struct Fallback {
    std::size_t emitter = 0;
    Error reason{};
};

/// The emitters of an instance that are on the GPU. Unless a call says otherwise, the instance has
/// begun a span, and its collision is prepared.
class DeviceInstance {
public:
    DeviceInstance(InstanceState& instance, GpuContext& gpu_context);

    /// Takes the particles of the emitters whose status is success, or else of none. This and
    /// the next four need no span.
    std::optional<Fallback> upload(std::span<const Status> suitabilities);

    /// Copies an emitter's particles to its list, and makes the counts exact.
    [[nodiscard]] bool download(std::size_t emitter);

    /// Brings the world's counts up to the latest report, or if `waits` to the present.
    void catch_up(bool waits);

    /// Adds to a column of all of an emitter's particles.
    void shift(std::size_t emitter, std::uint32_t column, float amount);

    /// True only if there are surely no particles.
    [[nodiscard]] bool is_empty() const;

    std::optional<Fallback> step();

    /// Plans the births of the span, and moves the schedule past it.
    void plan(std::size_t emitter, Schedule& schedule, std::uint64_t room, BirthPlan& plan);

    /// Sees to all that the emitter's kernels need, with room for these births.
    Status reserve_for(std::size_t emitter, std::size_t births);

    /// Puts the births past the emitter's rows, without keeping them.
    void preview(std::size_t emitter, const BirthPlan& plan);

    [[nodiscard]] Result<const DeviceKernel*> kernel(std::size_t emitter, Role role,
                                                     const Style* style = nullptr) const;

    /// Starts the GPU context's table, and binds all but the rows. With no births, it is for the
    /// stored particles.
    [[nodiscard]] Launch launch_for(std::size_t emitter, const DeviceKernel& kernel, Births births);

    /// No more rows than this are in use.
    [[nodiscard]] std::size_t most_rows(std::size_t emitter) const;

    [[nodiscard]] const DeviceStore& store(std::size_t emitter) const {
        return parts_[emitter].store;
    }
    [[nodiscard]] InstanceState& instance() const { return *gpu_context_.instances.find(handle_); }
    [[nodiscard]] std::size_t bytes() const;

private:
    struct Part {
        DeviceStore store;
        bool has_parents = false;
        Schedule schedule{}; ///< After the step that is planned.
        BirthPlan plan{};
        std::uint64_t expected_children = 0; ///< That its parents may yet give it.
        std::uint64_t expected_requests = 0; ///< In one step.
        bool has_requests = false;           ///< That may be waiting.
        std::uint32_t non_finite = 0;        ///< Of its tally, that the world has counted.
    };

    [[nodiscard]] std::uint64_t max_own(std::size_t emitter) const;
    [[nodiscard]] Scene scene_for(std::size_t emitter) const;
    void update_counts();
    void expect_children(std::size_t parent);
    Status reserve_spawn_queue();
    void admit(Births births, std::span<const Admission> admissions);
    void run(std::size_t emitter, Role role, std::size_t invocations, Births births = Births::none,
             const BirthPlan* plan = nullptr);
    void give_birth();
    void give_birth_to_children();

    Instance handle_; ///< Its row may move.
    GpuContext& gpu_context_;
    std::vector<Part> parts_;
    std::vector<std::size_t> on_gpu_; ///< The emitters that are on the GPU.
    std::vector<Admission> admissions_;
    CounterReadback counters_;
    const Gpu::Buffer* tables_ = nullptr;
    DeviceSpawnQueue spawn_queue_;
};

/// The kernels that step an emitter.
[[nodiscard]] std::vector<Role> stepping_roles(const EffectProgram& effect, std::size_t emitter);

} // namespace motes::detail
