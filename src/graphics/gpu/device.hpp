#pragma once

#include "graphics/gpu/layout.hpp"
#include "graphics/gpu/shader_source.hpp"

#include <motes/gpu.hpp>

#include <array>
#include <cstring>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace motes::detail {

class ExecutionContext;
struct EmitterState;
struct InstanceState;

/// A buffer that knows its size. It is empty at first.
struct DeviceArray {
    std::unique_ptr<Gpu::Buffer> buffer{};
    std::size_t bytes = 0;

    [[nodiscard]] Gpu::Buffer* get() const { return buffer.get(); }
};

struct DeviceKernel {
    std::shared_ptr<const Gpu::Kernel> compiled{};
    KernelNumbers numbers{};
};

/// What the instances of one effect share.
struct DeviceEffect {
    std::weak_ptr<const EffectProgram> program{};
    std::map<std::tuple<const ParticleProgram*, Role, const Style*>, Result<DeviceKernel>>
        kernels{};
    DeviceArray tables{};
};

/// All of a dispatch but its kernel and its size.
struct Launch {
    KernelArguments arguments{};
    std::span<const std::uint32_t> table{};
    std::array<const Gpu::Buffer*, Gpu::storage_bindings - 1> buffers{};
    /// Where in the tallies the groups are counted, if only the GPU knows how many it takes.
    std::optional<std::size_t> indirect_offset{};
};

/// A `Gpu`, with the kernels that a world has had it compile. It keeps within the driver's limits.
class Device {
public:
    explicit Device(std::shared_ptr<Gpu> gpu) : gpu_(std::move(gpu)), limits_(gpu_->limits()) {}

    /// The device may be used while one of these lives and has succeeded. They may nest.
    class Session {
    public:
        explicit Session(Device& device);
        Session(const Session&) = delete;
        Session& operator=(const Session&) = delete;
        ~Session();

        [[nodiscard]] const Status& status() const { return device_.opened_; }

    private:
        Device& device_;
    };

    [[nodiscard]] Gpu& gpu() const { return *gpu_; }

    /// The most bytes in one buffer.
    [[nodiscard]] std::size_t most_bytes() const;

    /// Along one side of a dispatch.
    [[nodiscard]] std::uint32_t max_groups() const { return limits_.groups; }

    /// Those with at least this many invocations, and at least one.
    [[nodiscard]] std::array<std::uint32_t, 2> groups_for(std::size_t invocations) const;

    /// If the array is smaller, replaces it with one of this size whose contents are not defined.
    Status reserve(DeviceArray& array, std::size_t bytes, Gpu::Use use = Gpu::Use::work);

    /// Compiles a utility kernel unless it has been.
    Status prepare(UtilityKernel utility);

    /// Compiles an emitter's kernel unless it has been. It lasts as long as the effect.
    Result<const DeviceKernel*> kernel(const std::shared_ptr<const EffectProgram>& effect,
                                       const EmitterProgram& emitter,
                                       const ParticleProgram& particles, Role role,
                                       const Style& style);

    /// `Bank::table`, which is null if it is empty.
    Result<const Gpu::Buffer*> tables(const std::shared_ptr<const EffectProgram>& effect);

    /// Frees what it has for effects that are gone.
    void sweep();

    /// Both run the `groups_for` this many invocations, unless the launch is indirect.
    void run(UtilityKernel utility, const Launch& launch, std::size_t invocations = 1);
    void run(const DeviceKernel& kernel, const Launch& launch, std::size_t invocations,
             ExecutionContext& context, const InstanceState& instance, const EmitterState& emitter);

private:
    Result<DeviceKernel> compile(ShaderSource source);
    DeviceEffect& shared_by(const std::shared_ptr<const EffectProgram>& effect);
    void dispatch(const DeviceKernel& kernel, const Launch& launch, std::size_t invocations);

    std::shared_ptr<Gpu> gpu_;
    Gpu::Limits limits_;
    std::size_t sessions_ = 0;
    Status opened_;
    std::array<std::optional<Result<DeviceKernel>>, utility_count> utilities_;
    std::map<const EffectProgram*, DeviceEffect> effects_;
    std::vector<std::uint32_t> uniforms_;
};

/// Adds the words of a structure from layout.hpp.
template <class Words>
void append_words(std::vector<std::uint32_t>& to, const Words& words) {
    const std::size_t first = to.size();
    to.resize(first + sizeof words / sizeof to[0]);
    std::memcpy(&to[first], &words, sizeof words);
}

} // namespace motes::detail
