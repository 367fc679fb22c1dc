#include "core/draw/kernels.hpp"
#include "core/memory/radix_sort.hpp"

#define MOTES_KERNELS "core/draw/kernels.inl"
#define MOTES_KERNEL_TABLE StripKernels
#include "core/program/each_target.inl"

const motes::detail::StripKernels& motes::detail::strip_kernels(SimdTarget target) {
    return *compiled[static_cast<std::size_t>(target)];
}
