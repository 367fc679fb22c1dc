#pragma once

#include "core/api/accelerator.hpp"
#include "graphics/gpu/device_packer.hpp"

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace motes::detail {

/// Decides which of a world's emitters are on the GPU, and moves their particles there and back.
/// It does nothing for an instance whose backend is the CPU.
class GpuBackend final : public Accelerator {
public:
    GpuBackend(std::shared_ptr<Gpu> gpu, Simulation& simulation, Instances& instances);

    std::vector<Status> prepare(const std::shared_ptr<const EffectProgram>& effect) override;
    [[nodiscard]] Status status_of(const InstanceState& instance,
                                   std::size_t emitter) const override;
    void move_to_gpu(InstanceState& instance) override;
    void move_to_cpu(InstanceState& instance) override;
    void copy_back(InstanceState& instance, std::optional<std::size_t> only) override;
    void forget(InstanceState& instance) override;
    void reset_placement(InstanceState& instance) override;
    void begin_frame() override;
    void end_frame() noexcept override { frame_session_.reset(); }
    void step(InstanceState& instance, BodyView view) override;
    void wait() override { catch_up(true); }
    void shift(InstanceState& instance, std::size_t emitter, std::uint32_t column,
               float amount) override;
    std::span<const DeviceBatch> draw(std::span<InstanceState* const> listed,
                                      const Frustum& frustum, bool with_motion,
                                      double remainder) override;

    /// If it was also asked in the last frame, it does not wait, and gives the latest that has
    /// arrived.
    std::optional<Bounds> measure(InstanceState& instance, double remainder) override;

    [[nodiscard]] bool may_have_particles(const InstanceState& instance) const override;
    [[nodiscard]] std::size_t bytes() const override;

private:
    struct Measurement {
        DeviceArray box;
        DeviceArray report;
        std::optional<Bounds> latest{};
        std::optional<std::uint64_t> asked_in{}; ///< A frame.
        bool is_pending = false;
    };

    struct InstanceRecord {
        std::vector<Status> suitabilities{};
        std::unique_ptr<DeviceInstance> device{}; ///< Null while nothing of it is there.
        Measurement measurement{};
    };

    [[nodiscard]] static std::vector<Status>
    first_verdicts(const EffectProgram& effect, std::span<const EmitterState> states = {});
    void catch_up(bool waits);
    [[nodiscard]] DeviceInstance* find(const InstanceState& instance) const;
    void refuse(InstanceState& instance, const Fallback& fallback);
    bool is_lost(InstanceState& instance, const Device::Session& session);
    void read_box(Measurement& measurement) const;

    Simulation& simulation_;
    GpuContext gpu_context_;
    DevicePacker packer_{gpu_context_};
    std::optional<Device::Session> frame_session_;    ///< It only saves time.
    std::map<std::uint64_t, InstanceRecord> records_; ///< By the instance's id.
    std::vector<DeviceInstance*> packed_;
    std::uint64_t frame_ = 0;
};

} // namespace motes::detail
