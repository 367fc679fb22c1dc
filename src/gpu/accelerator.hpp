#pragma once

#include "draw/sight.hpp"
#include "gpu/device_painter.hpp"

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace motes::detail {

/// Decides which of a world's emitters are on the GPU, and moves their particles there and back.
/// It does nothing for an instance whose backend is the CPU. While an emitter is `on_gpu` its
/// store is empty, and the rest of the world leaves its particles and its schedule alone.
class Accelerator {
public:
    /// The GPU may be null. Only the thread that has the simulator calls it.
    Accelerator(std::shared_ptr<Gpu> gpu, Simulator& simulator);

    /// Keeps the GPU ready while it lives, if any instance is there. That only saves time.
    [[nodiscard]] std::optional<Device::Session> hold();

    /// Why each emitter would run on the CPU, with all of the effect's kernels compiled.
    [[nodiscard]] std::vector<Status> prepare(const std::shared_ptr<const EffectProgram>& effect);

    /// Moves what can be there to the GPU, unless that is done.
    void send(InstanceState& instance);

    /// Brings it all back, until the next `send` or `step`.
    void recall(InstanceState& instance);

    /// Drops what is on the GPU, and what has been decided. The particles count as dead.
    void forget(InstanceState& instance);

    /// Takes a step of the emitters on the GPU. The simulator's step of the instance comes next.
    void step(InstanceState& instance, const Transform& pose, BodyView view);

    /// Starts a frame, or with `waits` makes the counts exact.
    void catch_up(bool waits);

    /// Adds to a column of an emitter that is on the GPU, or if it cannot recalls the instance.
    void shift(InstanceState& instance, std::size_t emitter, std::uint32_t column, float amount);

    /// Valid until the next call. The simulator's machine is left with this view.
    std::span<const DeviceBatch> paint(std::span<InstanceState* const> instances,
                                       const Sight& sight, double remainder);

    /// Of the emitters on the GPU. If it was also asked in the last frame, it does not wait, and
    /// gives the latest that has arrived.
    std::optional<Bounds> measure(InstanceState& instance, double remainder);

    /// While it lives, the stores of an instance's emitters on the GPU have copies of their
    /// particles: of all, or of only one.
    class Loan {
    public:
        Loan(Accelerator& accelerator, InstanceState& instance,
             std::optional<std::size_t> only = {});
        Loan(const Loan&) = delete;
        Loan& operator=(const Loan&) = delete;
        ~Loan();

    private:
        void release_copies();

        InstanceState& instance_;
    };

    Status verdict(const InstanceState& instance, std::size_t emitter) const;

    /// False only if it surely has no particles on the GPU.
    [[nodiscard]] bool may_have_particles(const InstanceState& instance) const;
    [[nodiscard]] std::size_t bytes() const;

private:
    struct Measurement {
        DeviceArray box;
        DeviceArray report;
        std::optional<Bounds> latest{};
        std::optional<std::uint64_t> asked_in{}; ///< A frame.
        bool is_on_its_way = false;
    };

    struct Tenant {
        std::vector<Status> verdicts{};
        std::unique_ptr<DeviceInstance> device{}; ///< Null while nothing of it is there.
        Measurement measurement{};
    };

    [[nodiscard]] std::vector<Status> first_verdicts(const EffectProgram& effect) const;
    [[nodiscard]] DeviceInstance* find(const InstanceState& instance) const;
    void refuse(InstanceState& instance, const Setback& setback);
    bool is_lost(InstanceState& instance, const Device::Session& session);
    void read_box(Measurement& measurement);

    Simulator& simulator_;
    std::optional<Workshop> workshop_;
    std::optional<DevicePainter> painter_;
    std::map<const InstanceState*, Tenant> tenants_;
    std::vector<DeviceInstance*> painted_;
    std::uint64_t frame_ = 0;
};

} // namespace motes::detail
