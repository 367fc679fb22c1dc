#include "collide/candidates.hpp"

namespace motes::detail {

const SweptPaths& Candidates::take(const SweptPaths& paths, std::span<const Chosen> near) {
    std::uint32_t* const indices = indices_.data();
    std::size_t count = 0;
    for (std::size_t batch = 0; batch < near.size(); ++batch) {
        for_each_chosen(near[batch], [&](std::size_t i) {
            indices[count++] = static_cast<std::uint32_t>(batch * batch_size + i);
        });
    }
    listed_ = paths;
    listed_.count = count;
    float* array = arrays_.data();
    for (Numbers& input : std::span(listed_.in).first(swept_path::layers)) {
        if (!input.varies) continue;
        for (std::size_t i = 0; i < count; ++i) array[i] = input.data[indices[i]];
        input.data = array;
        array += stride;
    }
    for (std::size_t output = 0; output < path_end::anchor; ++output, array += stride)
        listed_.out[output] = array;
    return listed_;
}

void Candidates::give_back(const SweptPaths& paths) const {
    for (std::size_t i = 0; i < listed_.count; ++i) {
        if (listed_.out[path_end::touched][i] == 0) continue;
        for (std::size_t output = 0; output < path_end::anchor; ++output)
            paths.out[output][indices_[i]] = listed_.out[output][i];
    }
}

} // namespace motes::detail
