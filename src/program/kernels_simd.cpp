#include "program/inline.hpp"
#include "program/kernels.hpp"
#include "program/simd_targets.hpp"
#include "program/waves.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <utility>

// Highway compiles this file again for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "program/kernels_simd.cpp"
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

#include "program/kernels.inl"

constexpr std::string_view name = HWY_TARGET == HWY_AVX3   ? "avx512"
                                  : HWY_TARGET == HWY_AVX2 ? "avx2"
                                  : HWY_TARGET == HWY_SSE4 ? "sse4"
                                                           : "neon";
constexpr Kernels kernels = make_kernels(name, std::make_index_sequence<op_count>());

#else

[[maybe_unused]] constexpr Kernels kernels{};

#endif

} // namespace
} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace motes::detail {

std::vector<const Kernels*> supported_kernels() {
    const std::pair<std::int64_t, const Kernels*> compiled[] = {
        {HWY_AVX3, HWY_CHOOSE_AVX3(kernels)},
        {HWY_AVX2, HWY_CHOOSE_AVX2(kernels)},
        {HWY_SSE4, HWY_CHOOSE_SSE4(kernels)},
        {HWY_NEON, HWY_CHOOSE_NEON(kernels)},
    };
    const std::int64_t supported = hwy::SupportedTargets();
    std::vector<const Kernels*> found;
    for (const auto& [target, kernels] : compiled) {
        if ((supported & target) != 0 && kernels != nullptr && !kernels->name.empty()) {
            found.push_back(kernels);
        }
    }
    found.push_back(&scalar_kernels());
    return found;
}

} // namespace motes::detail

#endif
