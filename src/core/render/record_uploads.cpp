#include "core/render/record_uploads.hpp"

#include <utility>

namespace motes::detail {

std::optional<std::size_t> record_size(Layout layout) {
    switch (layout) {
    case Layout::billboard: return sizeof(Billboard);
    case Layout::sprite:
    case Layout::mesh: return sizeof(Sprite);
    case Layout::ribbon: return sizeof(RibbonVertex);
    case Layout::ribbon_points: return sizeof(RibbonPoint);
    }
    return std::nullopt;
}

Color RecordUploads::linearized(Color color) const {
    color.a = 1;
    kernels_->linearize(reinterpret_cast<std::byte*>(&color), sizeof color, 1,
                        AttributeType::float32);
    return color;
}

void RecordUploads::start(bool linearizes) {
    linearizes_ = linearizes;
    bytes_ = 0;
    uploads_.clear();
    copy_.clear();
}

RecordUploads::Offsets RecordUploads::add(const Batch& batch, std::size_t record_size) {
    const std::size_t records =
        add_bytes(batch.data, (batch.count - 1) * batch.stride + record_size);
    const Offsets offsets{records, add_bytes(batch.extras, batch.count * batch.extras_stride)};
    if (linearizes_) linearize(batch, offsets);
    return offsets;
}

std::size_t RecordUploads::add_bytes(const void* data, std::size_t bytes) {
    const auto* first = static_cast<const std::byte*>(data);
    if (linearizes_) {
        copy_.insert(copy_.end(), first, first + bytes);
        uploads_.assign(1, {copy_.data(), copy_.size()});
    } else if (!uploads_.empty() && uploads_.back().data + uploads_.back().bytes == first) {
        // A world's batches follow each other in memory, and go up as one.
        uploads_.back().bytes += bytes;
    } else if (bytes != 0) {
        uploads_.push_back({first, bytes, bytes_});
    }
    return std::exchange(bytes_, bytes_ + bytes);
}

void RecordUploads::linearize(const Batch& batch, Offsets offsets) {
    for (const VertexAttribute& attribute : batch.attributes.empty()
                                                ? record_attributes(batch.layout, batch.size_unit)
                                                : batch.attributes) {
        if (attribute.kind != AttributeKind::color) continue;
        const bool is_extra = attribute.stream == VertexStream::extras;
        kernels_->linearize(
            &copy_[(is_extra ? offsets.extras : offsets.records) + attribute.offset],
            is_extra ? batch.extras_stride : batch.stride, batch.count, attribute.type);
    }
}

} // namespace motes::detail
