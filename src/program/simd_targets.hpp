#pragma once

// Chooses Highway's targets, so it comes before Highway's own headers. Vectors of unknown size
// cannot be members of a struct, and SSSE3 has no exact floor.
#define HWY_COMPILE_ALL_ATTAINABLE
#define MOTES_UNFIT_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

// A lower bit is a later target. A game's `-march` could make one of those the baseline, which
// Highway 1.0 then refuses to compile.
#ifdef MOTES_NARROW_SIMD // ThreadSanitizer does not see loads and stores of more than 16 bytes.
#define HWY_DISABLED_TARGETS (MOTES_UNFIT_TARGETS | (HWY_SSE4 - 1))
#else
#define HWY_DISABLED_TARGETS (MOTES_UNFIT_TARGETS | (HWY_AVX3 - 1))
#endif

// Whether the target that is being compiled is one that we run. 32-bit Arm has no exact division.
#define MOTES_SIMD_TARGET                                                                          \
    (HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4 ||                 \
     (HWY_TARGET == HWY_NEON && HWY_ARCH_ARM_A64))
