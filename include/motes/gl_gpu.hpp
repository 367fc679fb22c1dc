#pragma once

#include <motes/gpu.hpp>
#include <motes/result.hpp>

#include <cstddef>
#include <limits>
#include <memory>

// Part of the library motes::gpu: compute shaders for a world.
namespace motes::gl {

struct GpuOptions {
    /// The most bytes that the GPU's buffers may take together. An emitter that would need more
    /// runs on the CPU.
    std::size_t most_bytes = std::numeric_limits<std::size_t>::max();
};

/// A value for `WorldSettings::gpu`, which any number of worlds may share. The `Gpu` belongs to the
/// context that is current: use it, and the worlds that have it, while that context is current. In
/// any other, their destructors delete nothing. Every call of a world leaves the context's state as
/// it found it, but one that takes memory clears the error flags.
///
/// Fails unless the context has OpenGL 4.3. A world without a `Gpu` runs everything on the CPU.
Result<std::shared_ptr<Gpu>> open_gpu(const GpuOptions& options = {});

} // namespace motes::gl
