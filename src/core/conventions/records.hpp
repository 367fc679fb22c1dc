#pragma once

#include "core/conventions/converter.hpp"
#include "core/program/program.hpp"

#include <motes/draw_list.hpp>

#include <span>

namespace motes::detail {

struct ColorKernels {
    /// Takes premultiplied colours of four parts, `stride` bytes apart, from sRGB to linear.
    void (*linearize)(std::byte* colors, std::size_t stride, std::size_t count,
                      AttributeType type) = nullptr;
};

[[nodiscard]] const ColorKernels& color_kernels(SimdTarget target);

/// Gives draw records the host's axes, unit and colour space, by the table of their attributes.
class RecordConverter {
public:
    RecordConverter(const Converter& conventions, SimdTarget target)
        : out_(conventions.out),
          kernels_(conventions.color_space == ColorSpace::linear ? &color_kernels(target)
                                                                 : nullptr) {}

    [[nodiscard]] bool converts() const { return kernels_ != nullptr || !out_.is_identity(); }

    [[nodiscard]] float length(float meters) const { return out_.length(meters); }

    /// Each record has `stride` words. Any extras start `extras_offset` bytes into it.
    void convert(std::span<float> records, std::size_t stride,
                 std::span<const VertexAttribute> attributes, std::size_t extras_offset = 0) const;

private:
    void convert(std::byte* first, std::size_t stride, std::size_t count,
                 const VertexAttribute& attribute) const;

    Mapping out_;
    const ColorKernels* kernels_; ///< Null for sRGB.
};

} // namespace motes::detail
