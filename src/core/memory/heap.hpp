#pragma once

#include <motes/memory.hpp>

#include <atomic>
#include <cstddef>
#include <memory>

namespace motes::detail {

/// A world's allocator, and its counts. It lives until its owner and its last block are gone.
///
/// A call of the world's puts its heap in force for that thread, as it does the float mode, and
/// takes it away again. So containers need no constructor argument, and none can be forgotten.
class Heap {
public:
    struct Release {
        void operator()(Heap* heap) const { heap->release(); }
    };
    using Owner = std::unique_ptr<Heap, Release>;

    /// Throws `std::bad_alloc`, as `allocate` does.
    static Owner make(const Allocator& allocator);

    /// From the heap that is in force, or if none is from `operator new`.
    static void* allocate(std::size_t bytes, std::size_t alignment);

    /// To the heap that gave it, from any thread at any time.
    static void free(void* block, std::size_t bytes, std::size_t alignment) noexcept;

    /// Puts one in force, or none, and returns the one that was.
    static Heap* exchange(Heap* heap) noexcept;

    [[nodiscard]] MemoryStats stats() const;

private:
    explicit Heap(const Allocator& allocator) : allocator_(allocator) {}
    void release() noexcept;

    Allocator allocator_;
    std::atomic<std::size_t> blocks_ = 1; ///< It is the first itself.
    std::atomic<std::size_t> bytes_ = sizeof(Heap);
    std::atomic<std::size_t> peak_bytes_ = sizeof(Heap);
    std::atomic<std::size_t> allocations_ = 1;
};

/// While it lives, this heap is in force.
class HeapScope {
public:
    explicit HeapScope(Heap* heap) : outer_(Heap::exchange(heap)) {}
    HeapScope(const HeapScope&) = delete;
    HeapScope& operator=(const HeapScope&) = delete;
    ~HeapScope() { Heap::exchange(outer_); }

    [[nodiscard]] Heap* outer() const { return outer_; }

private:
    Heap* outer_;
};

} // namespace motes::detail
