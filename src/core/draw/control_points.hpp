#pragma once

#include "core/draw/extrapolation.hpp"
#include "core/draw/kernels.hpp"
#include "core/memory/array.hpp"

#include <span>

namespace motes::detail {

/// The results of drawing the particles of strips: an array for each part of a `control_point`.
class ControlPoints {
public:
    explicit ControlPoints(const StripKernels& kernels) : kernels_(&kernels) {}

    /// Runs the sources' programs. Their particles follow each other with no gaps.
    void compute(const Style& style, std::span<const DrawSource> sources,
                 ExecutionContext& context);

    /// Keeps what the moves list, in its new places. They fill all those up to the last one's end.
    void rearrange(std::span<const Move> moves);

    /// Takes new arrays of so many, with room for `spare` more. Returns the old and the new of
    /// those that a strip interpolates.
    std::span<const ArrayCopy> renew(std::size_t count, std::size_t spare = 0);

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] float* const* arrays() const { return arrays_.data(); }

    /// An operand of `Style::strip`. They lie `stride` apart.
    [[nodiscard]] float* exchange(std::size_t operand) {
        return storage_.data() + block_rows + operand * stride_;
    }
    [[nodiscard]] std::size_t stride() const { return stride_; }

private:
    /// Where one result is kept.
    struct Kept {
        std::size_t result = 0;
        std::size_t array = 0;
    };

    void choose_arrays(const Style& style);
    void allocate(std::size_t count, std::size_t spare = 0);

    const StripKernels* kernels_;
    DrawLists lists_;
    Array<Kept> kept_;
    std::size_t interpolated_ = 0; ///< The first so many of those are, and must be finite.
    std::size_t array_count_ = 0;
    Array<float*> arrays_; ///< By result.
    Array<ArrayCopy> copies_;
    Array<Move> moves_;
    AlignedFloats storage_;
    AlignedFloats spare_;
    std::size_t stride_ = 0;
    std::size_t count_ = 0;
};

/// The floats from one array of so many to the next, with two vectors more. An odd count of cache
/// lines keeps them from sharing sets.
[[nodiscard]] inline std::size_t padded_stride(std::size_t count) {
    return ((count / block_rows + 3) | 1U) * block_rows;
}

} // namespace motes::detail
