#include "collide/kernels.hpp"
#include "program/inline.hpp"
#include "program/program.hpp"
#include "program/simd_targets.hpp"
#include "program/waves.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

// Highway compiles this file again for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collide/kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

#if MOTES_SIMD_TARGET

#include "program/lanes.inl"

#include "program/vector.inl"

#include "program/elementary.inl"

#include "program/ops.inl"

#include "collide/kernels.inl"

#else

[[maybe_unused]] constexpr CollideKernels collide_table{};

#endif

} // namespace
} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace motes::detail {

const CollideKernels& collide_kernels(std::string_view target) {
    const std::pair<std::string_view, const CollideKernels*> compiled[] = {
        {"avx512", HWY_CHOOSE_AVX3(collide_table)},
        {"avx2", HWY_CHOOSE_AVX2(collide_table)},
        {"sse4", HWY_CHOOSE_SSE4(collide_table)},
        {"neon", HWY_CHOOSE_NEON(collide_table)},
    };
    for (const auto& [name, kernels] : compiled) {
        if (name == target && kernels != nullptr) return *kernels;
    }
    return scalar_collide_kernels();
}

} // namespace motes::detail

#endif
