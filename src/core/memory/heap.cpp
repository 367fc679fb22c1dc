#include "core/memory/heap.hpp"

#include "core/memory/exceptions.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <new>
#include <utility>

// Before each block, in as many bytes as it is aligned to, stands the address of its heap.
namespace motes::detail {
namespace {

constexpr std::size_t min_alignment = 16;

constexpr Allocator operator_new{[](void*, std::size_t bytes, std::size_t alignment) {
                                     return operator new(bytes, std::align_val_t{alignment});
                                 },
                                 [](void*, void* block, std::size_t, std::size_t alignment) {
                                     operator delete(block, std::align_val_t{alignment});
                                 }};

thread_local Heap* heap_in_force = nullptr; // Null between calls.

std::byte* take(const Allocator& from, std::size_t bytes, std::size_t alignment) {
    void* block = from.allocate(from.user, bytes, alignment);
    if (block == nullptr) throw_or_abort(std::bad_alloc());
    return static_cast<std::byte*>(block);
}

} // namespace

Heap::Owner Heap::make(const Allocator& allocator) {
    const Allocator chosen = allocator.allocate != nullptr ? allocator : operator_new;
    return Owner(new (take(chosen, sizeof(Heap), min_alignment)) Heap(chosen));
}

void* Heap::allocate(std::size_t bytes, std::size_t alignment) {
    alignment = std::max(alignment, min_alignment);
    if (bytes > std::numeric_limits<std::size_t>::max() / 2) throw_or_abort(std::bad_alloc());
    bytes += alignment;
    Heap* const heap = heap_in_force;
    std::byte* block = take(heap != nullptr ? heap->allocator_ : operator_new, bytes, alignment);
    new (block) Heap*(heap);
    if (heap != nullptr) {
        ++heap->blocks_;
        ++heap->allocations_;
        const std::size_t now = heap->bytes_ += bytes;
        std::size_t peak = heap->peak_bytes_;
        while (peak < now && !heap->peak_bytes_.compare_exchange_weak(peak, now)) {
        }
    }
    return block + alignment;
}

void Heap::free(void* block, std::size_t bytes, std::size_t alignment) noexcept {
    alignment = std::max(alignment, min_alignment);
    void* const start = static_cast<std::byte*>(block) - alignment;
    Heap* const heap = *static_cast<Heap**>(start);
    const Allocator& to = heap != nullptr ? heap->allocator_ : operator_new;
    to.free(to.user, start, bytes + alignment, alignment);
    if (heap == nullptr) return;
    heap->bytes_ -= bytes + alignment;
    heap->release();
}

void Heap::release() noexcept {
    if (--blocks_ != 0) return;
    const Allocator to = allocator_;
    to.free(to.user, this, sizeof(Heap), min_alignment);
}

Heap* Heap::exchange(Heap* heap) noexcept {
    return std::exchange(heap_in_force, heap);
}

MemoryStats Heap::stats() const {
    return {bytes_, peak_bytes_, blocks_, allocations_};
}

} // namespace motes::detail
