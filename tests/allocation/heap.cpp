// This replaces the C library's allocator with one that counts. Under a sanitizer, which has
// replaced it already, it uses that one's hooks.
#include "allocation/heap.hpp"

#include <malloc.h>

#include <cstdlib>
#include <new>

namespace motes::test::heap {
namespace {

volatile std::size_t blocks_taken = 0;
volatile std::size_t bytes_held = 0;
Shortage* present_shortage = nullptr;

void note_taken(std::size_t bytes) {
    blocks_taken = blocks_taken + 1;
    bytes_held = bytes_held + bytes;
}

void note_freed(std::size_t bytes) {
    bytes_held = bytes_held - bytes;
}

bool must_fail() {
    return present_shortage != nullptr && present_shortage->strikes();
}

void* or_throw(void* block) {
    return block != nullptr ? block : throw std::bad_alloc();
}

} // namespace

std::size_t allocations() {
    return blocks_taken;
}

std::size_t live_bytes() {
    return bytes_held;
}

Shortage::Shortage(std::size_t successes, bool lasts) : successes_(successes), lasts_(lasts) {
    present_shortage = this;
}

Shortage::~Shortage() {
    present_shortage = nullptr;
}

bool Shortage::strikes() {
    if (has_struck_) return lasts_;
    return has_struck_ = successes_-- == 0;
}

} // namespace motes::test::heap

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define MOTES_SANITIZED
#endif
#endif

// NOLINTBEGIN(bugprone-reserved-identifier, readability-*)
extern "C" {
#if defined(MOTES_SANITIZED) || defined(__SANITIZE_ADDRESS__)

void* __interceptor_realloc(void*, std::size_t);
std::size_t __sanitizer_get_allocated_size(const volatile void*);

void __sanitizer_malloc_hook(const volatile void* block, std::size_t) {
    motes::test::heap::note_taken(__sanitizer_get_allocated_size(block));
}

void __sanitizer_free_hook(const volatile void* block) {
    motes::test::heap::note_freed(__sanitizer_get_allocated_size(block));
}

void* realloc(void* old, std::size_t size) noexcept {
    return motes::test::heap::must_fail() ? nullptr : __interceptor_realloc(old, size);
}

#else

void* __libc_malloc(std::size_t);
void* __libc_calloc(std::size_t, std::size_t);
void* __libc_realloc(void*, std::size_t);
void* __libc_memalign(std::size_t, std::size_t);
void __libc_free(void*);

static void* noted(void* block) {
    motes::test::heap::note_taken(malloc_usable_size(block));
    return block;
}

void* malloc(std::size_t size) noexcept {
    return noted(__libc_malloc(size));
}

void* calloc(std::size_t count, std::size_t size) noexcept {
    return noted(__libc_calloc(count, size));
}

void* realloc(void* old, std::size_t size) noexcept {
    if (motes::test::heap::must_fail()) return nullptr;
    motes::test::heap::note_freed(malloc_usable_size(old));
    return noted(__libc_realloc(old, size));
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
    return noted(__libc_memalign(alignment, size));
}

void free(void* block) noexcept {
    motes::test::heap::note_freed(malloc_usable_size(block));
    __libc_free(block);
}

#endif
}
#undef MOTES_SANITIZED

// Inlined, these would look to the compiler like a `new` that is paired with `free`.

[[gnu::noinline]] void* operator new(std::size_t size) {
    using namespace motes::test::heap;
    return or_throw(must_fail() ? nullptr : std::malloc(size));
}

[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
    using namespace motes::test::heap;
    const auto unit = static_cast<std::size_t>(alignment);
    return or_throw(must_fail() ? nullptr : std::aligned_alloc(unit, (size / unit + 1) * unit));
}

[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return motes::test::heap::must_fail() ? nullptr : std::malloc(size);
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
    std::free(block);
}

void operator delete(void* block, std::size_t) noexcept {
    operator delete(block);
}

void operator delete(void* block, std::align_val_t) noexcept {
    operator delete(block);
}

void operator delete(void* block, std::size_t, std::align_val_t) noexcept {
    operator delete(block);
}
// NOLINTEND(bugprone-reserved-identifier, readability-*)
