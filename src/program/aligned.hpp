#pragma once

#include <cstddef>
#include <cstdlib>

namespace motes::detail {

/// Floats that start on a cache line and are not initialised.
class AlignedFloats {
public:
    [[nodiscard]] float* data() const { return data_; }
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Makes room for at least `size`, keeping the contents. A large block grows in place, where
    /// the system can. Returns false, and changes nothing, if there is no memory.
    [[nodiscard]] bool reserve(std::size_t size) { return size <= size_ || grow(size); }

    AlignedFloats() = default;
    AlignedFloats(AlignedFloats&& other) noexcept { swap(other); }
    AlignedFloats& operator=(AlignedFloats&& other) noexcept {
        swap(other);
        return *this;
    }
    ~AlignedFloats() { std::free(block_); }

private:
    bool grow(std::size_t size);
    void swap(AlignedFloats& other) noexcept;

    void* block_ = nullptr;
    float* data_ = nullptr;
    std::size_t size_ = 0;
};

} // namespace motes::detail
