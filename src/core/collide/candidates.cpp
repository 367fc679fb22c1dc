#include "core/collide/candidates.hpp"

#include <utility>

namespace motes::detail {

Candidates::Candidates() {
    for (std::size_t i = 0; i < blocks_.size(); ++i) blocks_[i] = &arrays_[i * block_rows];
}

const SweptPaths& Candidates::take(const SweptPaths& paths, std::span<const Chosen> near) {
    std::uint32_t* const indices = indices_.data();
    std::size_t count = 0;
    for (std::size_t batch = 0; batch < near.size(); ++batch) {
        for_each_chosen(near[batch], [&](std::size_t i) {
            indices[count++] = static_cast<std::uint32_t>(batch * batch_size + i);
        });
    }
    listed_ = paths;
    listed_.rows = {};
    listed_.add_rows(0, count);
    std::size_t offset = 0;
    for (Numbers& input : std::span(listed_.in).first(swept_path::layers)) {
        if (!input.varies()) continue;
        for (std::size_t i = 0; i < count; ++i) arrays_[offset + i] = *input.each.row(indices[i]);
        input.each = {blocks_.data(), std::exchange(offset, offset + stride)};
    }
    for (std::size_t output = 0; output < path_end::anchor; ++output, offset += stride)
        listed_.out[output] = {blocks_.data(), offset};
    return listed_;
}

void Candidates::give_back(const SweptPaths& paths) const {
    for (std::size_t i = 0; i < listed_.count; ++i) {
        if (*listed_.out[path_end::touched].row(i) == 0) continue;
        for (std::size_t output = 0; output < path_end::anchor; ++output)
            *paths.out[output].row(indices_[i]) = *listed_.out[output].row(i);
    }
}

} // namespace motes::detail
