#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace motes::bench {

/// Times the fountain on the GPU, on one thread of the processor, and as plain copies of the same
/// bytes on the GPU. Prints the medians of the rounds as Markdown. Throws std::runtime_error if
/// the two sides do not have the same count of particles.
void print_gpu_table(std::span<const std::size_t> sizes, std::size_t rounds,
                     const std::string& simd);

} // namespace motes::bench
