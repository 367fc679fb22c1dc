#include "core/draw/batcher.hpp"

#include "core/draw/extras_stream.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <utility>

namespace motes::detail {

static_assert(sizeof(Billboard) == record_words * sizeof(float));
static_assert(offsetof(Billboard, color) == offsetof(RibbonVertex, color));

// A sort by depth may give thousands, so each is written once, where it stays.
void describe_batch(Batch& batch, ScaledStyle scaled) {
    const Style& style = *scaled.style;
    constexpr float most = std::numeric_limits<float>::max();
    batch.texture = &style.texture;
    batch.blend = scaled.blend();
    batch.size_unit = style.size_unit;
    batch.layout = style.layout;
    batch.stride = style.words() * sizeof(float);
    batch.material = style.material;
    batch.material.softness = std::min(style.material.softness * scaled.scale, most);
    batch.material.distortion = std::min(style.material.distortion * scaled.scale, most);
    batch.mesh = style.layout == Layout::mesh ? &style.mesh : nullptr;
    batch.layer = scaled.layer;
    batch.attributes = style.extras->attributes;
    batch.host_material = style.extras->host_material;
    batch.compiled_material = style.extras->material ? &style.extras->material->shader : nullptr;
}

void clear_alpha(float* records, std::size_t count, const Style& style) {
    const std::size_t stride = style.words() * sizeof(float);
    const std::size_t color =
        style.layout_words() == sprite_words ? offsetof(Sprite, color) : offsetof(Billboard, color);
    std::byte* alpha = reinterpret_cast<std::byte*>(records) + color + 3 * sizeof(std::uint16_t);
    for (std::size_t i = 0; i < count; ++i)
        std::memset(alpha + i * stride, 0, sizeof(std::uint16_t));
}

void Batcher::add(ScaledStyle scaled, float* records, std::size_t words) {
    const Style& style = *scaled.style;
    if (words == 0) return;
    if (style.type == DrawType::light)
        return lights_.add({reinterpret_cast<const Billboard*>(records), words / record_words});
    // All memory is taken first, so that `finish` needs none and no batch is left unsplit.
    if (style.extra_words != 0) {
        const std::size_t before = batches_.empty() ? 0 : batches_.back().count;
        at_least((before + words / style.words()) * style.extra_words + record_words, scratch_);
        if (to_split_.size() == to_split_.capacity()) to_split_.reserve(2 * to_split_.size() + 8);
    }
    const bool follows = std::exchange(last_end_, records + words) == records;
    if (last_key_ != style.batch_key || last_scale_ != scaled.scale || batches_.empty() ||
        !follows || batches_.back().layer != scaled.layer) {
        describe_batch(batches_.emplace_back(), scaled);
        last_key_ = style.batch_key;
        last_scale_ = scaled.scale;
        batches_.back().data = records;
        if (style.extra_words != 0) to_split_.emplace_back(batches_.size() - 1, &style);
    }
    Batch& batch = batches_.back();
    const std::size_t count = words / style.words();
    if (batch.blend != scaled.blend()) {
        if (batch.blend == blend::add) {
            clear_alpha(records - batch.count * style.words(), batch.count, style);
        } else {
            clear_alpha(records, count, style);
        }
        batch.blend = blend::alpha;
    }
    batch.count += count;
}

void Batcher::add(const DeviceBatch& batch) {
    Batch& added = batches_.emplace_back();
    describe_batch(added, batch.look);
    added.gpu = batch.records;
    if (batch.look.style->extra_words != 0) {
        added.gpu.extras_offset =
            added.gpu.offset + batch.look.style->layout_words() * sizeof(float);
        added.extras_stride = added.stride;
    }
    last_end_ = nullptr;
}

void Batcher::finish(ColorSpace color_space) {
    for (const auto& [batch, style] : to_split_) split_extras(*style, batches_[batch], scratch_);
    to_split_.clear();
    lights_.sort(color_space);
}

void Batcher::copy_to(std::byte* memory) {
    for (Batch& batch : batches_) {
        if (batch.data == nullptr) continue;
        const std::size_t records = batch.count * batch.stride;
        const std::size_t bytes = records + batch.count * batch.extras_stride;
        batch.data = std::memcpy(memory, batch.data, bytes);
        if (batch.extras != nullptr) batch.extras = memory + records;
        memory += (bytes + 15) / 16 * 16;
    }
}

} // namespace motes::detail
