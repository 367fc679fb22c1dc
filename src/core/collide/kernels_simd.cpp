#include "core/collide/kernels.hpp"

#define MOTES_KERNELS "core/collide/kernels.inl"
#define MOTES_KERNEL_TABLE CollideKernels
#include "core/program/each_target.inl"

const motes::detail::CollideKernels& motes::detail::collide_kernels(SimdTarget target) {
    return *compiled[static_cast<std::size_t>(target)];
}
