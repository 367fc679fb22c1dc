// Compiles the file MOTES_KERNELS for each SIMD target and as plain C++. That file defines `table`,
// a MOTES_KERNEL_TABLE. Highway includes this one again for each target, so it has no guard.
#ifndef HWY_TARGET_INCLUDE
#include "core/program/scalar.hpp"

// Vectors of unknown size cannot be members of a struct, and SSSE3 has no exact floor.
#define HWY_COMPILE_ALL_ATTAINABLE
#define MOTES_UNFIT_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

// A lower bit is a later target. A game's `-march` could make one of those the baseline, which
// Highway 1.0 then refuses to compile.
#ifdef MOTES_NARROW_SIMD // ThreadSanitizer does not see loads and stores of more than 16 bytes.
#define HWY_DISABLED_TARGETS (MOTES_UNFIT_TARGETS | (HWY_SSE4 - 1))
#else
#define HWY_DISABLED_TARGETS (MOTES_UNFIT_TARGETS | (HWY_AVX3 - 1))
#endif

#define HWY_TARGET_INCLUDE "core/program/each_target.inl"
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {
// 32-bit Arm has no exact division.
#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4 ||                  \
    (HWY_TARGET == HWY_NEON && HWY_ARCH_ARM_A64) || HWY_TARGET == HWY_WASM
#include "core/program/lanes.inl"
#include "core/program/vector.inl"

#include "core/program/elementary.inl"
#include "core/program/ops.inl"
#include MOTES_KERNELS
#else
[[maybe_unused]] constexpr MOTES_KERNEL_TABLE table{};
#endif
} // namespace
} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {
namespace scalar {
namespace {
#include MOTES_KERNELS
} // namespace
} // namespace scalar

/// By `SimdTarget`. Null for one that is not compiled. A WebAssembly module that has SIMD loads
/// only where that runs, so it is spared the size of the plain kernels.
constexpr std::array<const MOTES_KERNEL_TABLE*, simd_names.size()> compiled{
    HWY_CHOOSE_AVX3(table), HWY_CHOOSE_AVX2(table),
    HWY_CHOOSE_SSE4(table), HWY_CHOOSE_NEON(table),
    HWY_CHOOSE_WASM(table), (HWY_TARGETS & HWY_WASM) != 0 ? nullptr : &scalar::table};
} // namespace motes::detail
#endif
