#pragma once

#include "program/aligned.hpp"
#include "world/instance.hpp"
#include "world/simulator.hpp"

#include <motes/draw_list.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace motes::detail {

/// Packs particles into draw records, as they are at the present moment.
class Painter {
public:
    /// The present is `remainder` past the world's last step. Instances of one effect stand
    /// together. The list is valid until the next call.
    DrawList paint(std::span<InstanceState* const> instances, double remainder,
                   Simulator& simulator);

private:
    void paint_emitter(const InstanceState& instance, const EmitterState& emitter, double remainder,
                       Simulator& simulator);
    void pack(const Program& program, const Store& store, Machine& machine);
    void close_batch(const EmitterProgram& emitter, std::size_t count);

    AlignedFloats records_;
    std::size_t count_ = 0;
    std::vector<Batch> batches_;
    std::vector<std::shared_ptr<const EffectProgram>> effects_; ///< They own the batches' textures.
    Store unborn_;           ///< Births since the last step, which are drawn and not kept.
    std::uint64_t room_ = 0; ///< For more of those.
};

} // namespace motes::detail
