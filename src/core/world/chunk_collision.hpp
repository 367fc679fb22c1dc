#pragma once

#include "core/collide/impact.hpp"
#include "core/collide/scene.hpp"
#include "core/memory/array.hpp"
#include "core/program/memory.hpp"
#include "core/world/work_list.hpp"

#include <span>

namespace motes::detail {

struct StepContext;

/// Runs `Op::collide`: it sweeps the particles of a chunk against what their instances meet.
class ChunkCollision {
public:
    ChunkCollision(SimdTarget target, const StepContext& step);
    ChunkCollision(const ChunkCollision&) = delete;
    ChunkCollision& operator=(const ChunkCollision&) = delete;
    ~ChunkCollision();

    void run(const Operand* operands, const Memory& memory, const Chunk& chunk);

    /// Of the last run, with the chunk's rows as their indices.
    [[nodiscard]] std::span<const Impact> impacts() const;

    /// What an emitter's particles meet, if they have this value of `swept_path::layers`.
    [[nodiscard]] Scene scene(const InstanceState& instance, const EmitterProgram& emitter,
                              float layers) const;

private:
    class Runner;

    SimdTarget target_;
    const StepContext& step_;
    Owned<Runner> runner_; ///< It is large, and so is made by the first run.
};

} // namespace motes::detail
