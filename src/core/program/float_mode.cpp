#include "core/program/float_mode.hpp"

#if defined(__SSE2__) || defined(_M_X64) || defined(_M_IX86)
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

#include <cfloat>

namespace motes::detail {
namespace {

static_assert(FLT_EVAL_METHOD == 0, "x87 arithmetic gives other bits: use -msse2 -mfpmath=sse");

#if defined(__SSE2__) || defined(_M_X64) || defined(_M_IX86)

constexpr std::uint64_t standard = 0x1f80;

std::uint64_t read_mode() {
    constexpr unsigned raised_flags = 0x3f;
    return _mm_getcsr() & ~raised_flags;
}

void write_mode(std::uint64_t mode) {
    _mm_setcsr(static_cast<unsigned>(mode));
}

#elif defined(__aarch64__)

constexpr std::uint64_t standard = 0;

std::uint64_t read_mode() {
    std::uint64_t mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

void write_mode(std::uint64_t mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}

#else

constexpr std::uint64_t standard = FE_TONEAREST;

std::uint64_t read_mode() {
    return static_cast<std::uint64_t>(std::fegetround());
}

void write_mode(std::uint64_t mode) {
    std::fesetround(static_cast<int>(mode));
}

#endif

} // namespace

StandardFloatMode::StandardFloatMode() : saved_(read_mode()) {
    if (saved_ != standard) write_mode(standard);
}

StandardFloatMode::~StandardFloatMode() {
    if (saved_ != standard) write_mode(saved_);
}

} // namespace motes::detail
