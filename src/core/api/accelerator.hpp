#pragma once

#include "core/collide/body_set.hpp"
#include "core/draw/batcher.hpp"
#include "core/draw/frustum.hpp"
#include "core/world/instance.hpp"

#include <motes/result.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace motes::detail {

/// All that a world knows of the GPU backend. The library motes::gpu derives from it; this one, for
/// a world with no GPU, leaves every emitter on the CPU.
///
/// While an emitter is `on_gpu` its list is empty, and the rest of the world leaves its particles
/// and its schedule alone. Only the host's thread calls it.
class Accelerator {
public:
    Accelerator() = default;
    Accelerator(const Accelerator&) = delete;
    Accelerator& operator=(const Accelerator&) = delete;
    virtual ~Accelerator() = default;

    /// Why each emitter would run on the CPU, with all of the effect's kernels compiled.
    virtual std::vector<Status> prepare(const std::shared_ptr<const EffectProgram>& effect) {
        return {effect->emitters.size(), no_gpu()};
    }

    /// Why this one does.
    [[nodiscard]] virtual Status status_of(const InstanceState&, std::size_t /*emitter*/) const {
        return no_gpu();
    }

    /// Moves what can be there to the GPU, unless that is done.
    virtual void move_to_gpu(InstanceState&) {}

    /// Brings it all back, until the next `move_to_gpu` or `step`.
    virtual void move_to_cpu(InstanceState&) {}

    /// Fills the lists of emitters that stay there with copies: of all, or of only one.
    virtual void copy_back(InstanceState&, std::optional<std::size_t> /*only*/) {}

    /// Drops what is on the GPU, and what has been decided. The particles count as dead.
    virtual void forget(InstanceState&) {}

    /// Brings it all back before its programs change, and drops what has been decided.
    virtual void reset_placement(InstanceState&) {}

    /// These enclose the steps of a frame.
    virtual void begin_frame() {}
    virtual void end_frame() noexcept {}

    /// Takes the emitters on the GPU through the span that the instance has begun.
    virtual void step(InstanceState&, BodyView) {}

    /// Makes the counts exact.
    virtual void wait() {}

    /// Adds to a column of an emitter that is on the GPU, or if it cannot moves the instance to the
    /// CPU.
    virtual void shift(InstanceState&, std::size_t /*emitter*/, std::uint32_t /*column*/, float) {}

    /// The batches of all instances, at `remainder` past the last step. Valid until the next call.
    virtual std::span<const DeviceBatch> draw(std::span<InstanceState* const> /*listed*/,
                                              const Frustum&, bool /*with_motion*/,
                                              double /*remainder*/) {
        return {};
    }

    /// A box round those of one.
    virtual std::optional<Bounds> measure(InstanceState&, double /*remainder*/) { return {}; }

    /// False only if it surely has no particles on the GPU.
    [[nodiscard]] virtual bool may_have_particles(const InstanceState&) const { return false; }
    [[nodiscard]] virtual std::size_t bytes() const { return 0; }

private:
    static Status no_gpu() { return Error{"the world has no GPU"}; }
};

} // namespace motes::detail
