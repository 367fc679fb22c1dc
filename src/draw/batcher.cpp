#include "draw/batcher.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <utility>

namespace motes::detail {
namespace {

static_assert(sizeof(Billboard) == record_words * sizeof(float));
static_assert(offsetof(Billboard, color) == offsetof(RibbonVertex, color));

/// Makes records of the blend `add` look the same with the blend `alpha`.
void clear_alpha(float* records, std::size_t count, std::size_t stride) {
    const std::size_t color =
        stride == sizeof(Sprite) ? offsetof(Sprite, color) : offsetof(Billboard, color);
    std::byte* alpha = reinterpret_cast<std::byte*>(records) + color + 3 * sizeof(std::uint16_t);
    for (std::size_t i = 0; i < count; ++i)
        std::memset(alpha + i * stride, 0, sizeof(std::uint16_t));
}

Batch empty_batch(const Style& style, float scale) {
    Material material = style.material;
    for (float* length : {&material.softness, &material.distortion})
        *length = std::min(*length * scale, std::numeric_limits<float>::max());
    return {.texture = &style.texture,
            .blend = style.blend,
            .size_unit = style.size_unit,
            .layout = style.layout,
            .stride = style.words() * sizeof(float),
            .material = material,
            .mesh = style.layout == Layout::mesh ? &style.mesh : nullptr};
}

} // namespace

void Batcher::clear() {
    records_.clear();
    closed_ = 0;
    batches_.clear();
}

void Batcher::close(const Style& style, float scale) {
    const std::size_t first = std::exchange(closed_, records_.size());
    const std::size_t count = (closed_ - first) / style.words();
    if (count == 0) return;
    if (last_key_ != style.batch_key || last_scale_ != scale || batches_.empty() ||
        batches_.back().gpu.buffer != 0) {
        batches_.push_back(empty_batch(style, scale));
        last_key_ = style.batch_key;
        last_scale_ = scale;
    }
    Batch& batch = batches_.back();
    if (batch.blend != style.blend) {
        if (batch.blend == blend::add) {
            clear_alpha(records_.at(first - batch.count * style.words()), batch.count,
                        batch.stride);
        } else {
            clear_alpha(records_.at(first), count, batch.stride);
        }
        batch.blend = blend::alpha;
    }
    batch.count += count;
}

void Batcher::add(const DeviceBatch& batch) {
    batches_.push_back(empty_batch(*batch.style, batch.scale));
    batches_.back().gpu = batch.records;
}

DrawList Batcher::finish() {
    // Only now has the array stopped growing.
    std::size_t word = 0;
    for (Batch& batch : batches_) {
        if (batch.count != 0) batch.data = records_.at(word);
        word += batch.count * batch.stride / sizeof(float);
    }
    return {batches_};
}

} // namespace motes::detail
