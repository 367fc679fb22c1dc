#pragma once

#include <cstdlib>
#include <new>

// The core throws and catches only through these. Where the compiler has exceptions off, what would
// be thrown ends the process, as it does in the standard containers.
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define MOTES_HAS_EXCEPTIONS
#endif

namespace motes::detail {

template <class Exception>
[[noreturn]] void throw_or_abort([[maybe_unused]] const Exception& exception) {
#ifdef MOTES_HAS_EXCEPTIONS
    throw exception;
#else
    std::abort();
#endif
}

/// Runs `work`, and returns false if that ran out of memory.
template <class Work>
bool fits_in_memory(Work work) {
#ifdef MOTES_HAS_EXCEPTIONS
    try {
        work();
    } catch (const std::bad_alloc&) {
        return false;
    }
#else
    work();
#endif
    return true;
}

/// Returns what `work` does. If that throws, runs `undo` and lets the exception go on.
template <class Work, class Undo>
auto undo_on_throw(Work work, [[maybe_unused]] Undo undo) {
#ifdef MOTES_HAS_EXCEPTIONS
    try {
        return work();
    } catch (...) {
        undo();
        throw;
    }
#else
    return work();
#endif
}

} // namespace motes::detail
