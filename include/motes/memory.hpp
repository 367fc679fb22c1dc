#pragma once

#include <cstddef>
#include <cstdint>

namespace motes {

/// Where a world gets its memory. Give both functions, or neither for `operator new`. They are
/// called from the thread that calls the world and from its `Jobs`, so perhaps from several at
/// once. They must work until the world, and each `DrawStorage` that it has filled, is gone.
struct Allocator {
    /// Gives a block, or null if there is no memory. `alignment` is a power of 2, from 16 to 64.
    void* (*allocate)(void* user, std::size_t bytes, std::size_t alignment) = nullptr;
    /// Frees a block, given the size and the alignment that it was asked for with.
    void (*free)(void* user, void* block, std::size_t bytes, std::size_t alignment) = nullptr;
    void* user = nullptr;
};

/// What a world has from its allocator. Effects and the GPU backend have memory of their own.
struct MemoryStats {
    std::size_t bytes = 0;
    std::size_t peak_bytes = 0;
    std::size_t blocks = 0;
    std::uint64_t allocations = 0; ///< Calls to allocate so far. A steady frame adds none.
};

} // namespace motes
