#include "program/aligned.hpp"

#include <cstdint>
#include <cstring>
#include <limits>
#include <utility>

namespace motes::detail {
namespace {

constexpr std::size_t line_bytes = 64;

std::size_t padding(const void* block) {
    return (line_bytes - reinterpret_cast<std::uintptr_t>(block) % line_bytes) % line_bytes;
}

} // namespace

bool AlignedFloats::grow(std::size_t size) {
    if (size > (std::numeric_limits<std::size_t>::max() - line_bytes) / sizeof(float)) return false;
    const std::size_t old_padding = padding(block_);
    auto* block = static_cast<std::byte*>(std::realloc(block_, size * sizeof(float) + line_bytes));
    if (block == nullptr) return false;
    std::byte* start = block + padding(block);
    if (start != block + old_padding)
        std::memmove(start, block + old_padding, size_ * sizeof(float));
    block_ = block;
    data_ = reinterpret_cast<float*>(start);
    size_ = size;
    return true;
}

void AlignedFloats::swap(AlignedFloats& other) noexcept {
    std::swap(block_, other.block_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
}

} // namespace motes::detail
