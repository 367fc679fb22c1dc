#pragma once

#include "core/conventions/records.hpp"
#include "core/program/kernels.hpp"

#include <motes/render_plan.hpp>

namespace motes::detail {

/// The bytes of one record. Nothing for a layout that is not known.
[[nodiscard]] std::optional<std::size_t> record_size(Layout layout);

/// Lays out the frame's vertex buffer.
class RecordUploads {
public:
    struct Offsets {
        std::size_t records = 0;
        std::size_t extras = 0;
    };

    /// Starts a frame. With `linearizes`, what is uploaded is a copy that has linear colours.
    void start(bool linearizes);

    /// Gives a batch's two streams their places. Its records are on the CPU.
    Offsets add(const Batch& batch, std::size_t record_size);

    /// Takes an opaque colour from sRGB to linear, as the records are.
    [[nodiscard]] Color linearized(Color color) const;

    [[nodiscard]] std::span<const RecordUpload> uploads() const { return uploads_; }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    std::size_t add_bytes(const void* data, std::size_t bytes);
    void linearize(const Batch& batch, Offsets offsets);

    const ColorKernels* kernels_ = &color_kernels(supported_kernels().front()->target);
    bool linearizes_ = false;
    std::size_t bytes_ = 0;
    std::vector<RecordUpload> uploads_;
    std::vector<std::byte> copy_;
};

} // namespace motes::detail
