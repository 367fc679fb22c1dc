#include "draw/kernels.hpp"
#include "program/inline.hpp"
#include "program/program.hpp"
#include "program/simd_targets.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

// Highway compiles this file again for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

#if MOTES_SIMD_TARGET

#include "program/lanes.inl"

#include "program/vector.inl"

#include "draw/kernels.inl"

#else

[[maybe_unused]] constexpr StripKernels strip_table{};

#endif

} // namespace
} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace motes::detail {

const StripKernels& strip_kernels(std::string_view target) {
    const std::pair<std::string_view, const StripKernels*> compiled[] = {
        {"avx512", HWY_CHOOSE_AVX3(strip_table)},
        {"avx2", HWY_CHOOSE_AVX2(strip_table)},
        {"sse4", HWY_CHOOSE_SSE4(strip_table)},
        {"neon", HWY_CHOOSE_NEON(strip_table)},
    };
    for (const auto& [name, kernels] : compiled) {
        if (name == target && kernels != nullptr) return *kernels;
    }
    return scalar_strip_kernels();
}

} // namespace motes::detail

#endif
