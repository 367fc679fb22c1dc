#include "core/conventions/records.hpp"

#define MOTES_KERNELS "core/conventions/kernels.inl"
#define MOTES_KERNEL_TABLE ColorKernels
#include "core/program/each_target.inl"

const motes::detail::ColorKernels& motes::detail::color_kernels(SimdTarget target) {
    return *compiled[static_cast<std::size_t>(target)];
}
