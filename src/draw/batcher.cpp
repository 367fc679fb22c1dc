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

Batch empty_batch(ScaledStyle scaled) {
    const Style& style = *scaled.style;
    Material material = style.material;
    for (float* length : {&material.softness, &material.distortion})
        *length = std::min(*length * scaled.scale, std::numeric_limits<float>::max());
    return {.texture = &style.texture,
            .blend = style.blend,
            .size_unit = style.size_unit,
            .layout = style.layout,
            .stride = style.words() * sizeof(float),
            .material = material,
            .mesh = style.layout == Layout::mesh ? &style.mesh : nullptr,
            .layer = scaled.layer};
}

} // namespace

void Batcher::add(ScaledStyle scaled, float* records, std::size_t words) {
    const Style& style = *scaled.style;
    if (words == 0) return;
    const bool follows = std::exchange(last_end_, records + words) == records;
    if (last_key_ != style.batch_key || last_scale_ != scaled.scale || batches_.empty() ||
        !follows || batches_.back().layer != scaled.layer) {
        batches_.push_back(empty_batch(scaled));
        last_key_ = style.batch_key;
        last_scale_ = scaled.scale;
        batches_.back().data = records;
    }
    Batch& batch = batches_.back();
    const std::size_t count = words / style.words();
    if (batch.blend != style.blend) {
        if (batch.blend == blend::add) {
            clear_alpha(records - batch.count * style.words(), batch.count, batch.stride);
        } else {
            clear_alpha(records, count, batch.stride);
        }
        batch.blend = blend::alpha;
    }
    batch.count += count;
}

void Batcher::add(const DeviceBatch& batch) {
    batches_.push_back(empty_batch(batch.look));
    batches_.back().gpu = batch.records;
    last_end_ = nullptr;
}

} // namespace motes::detail
