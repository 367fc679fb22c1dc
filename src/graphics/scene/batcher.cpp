#include "graphics/scene/quad.hpp"

#include <motes/scene/batcher.hpp>

namespace motes::scene {
namespace {

bool is_quads(const Batch& batch) {
    return batch.layout == Layout::sprite ||
           (batch.layout == Layout::billboard && batch.size_unit == SizeUnit::world);
}

bool is_plain(const Batch& batch) {
    return batch.extras == nullptr && batch.compiled_material == nullptr &&
           batch.host_material.empty();
}

/// Either may be null.
template <class Named>
bool are_the_same(const Named* a, const Named* b) {
    return a != nullptr && b != nullptr ? a->id == b->id : a == b;
}

bool can_share_a_call(const Batch& a, const Batch& b) {
    const bool same_shape =
        (is_quads(a) && is_quads(b)) ||
        (a.layout == Layout::mesh && b.layout == Layout::mesh && are_the_same(a.mesh, b.mesh));
    const bool on_cpu = a.gpu.buffer == 0 && b.gpu.buffer == 0;
    return same_shape && on_cpu && is_plain(a) && is_plain(b) &&
           are_the_same(a.texture, b.texture) && a.blend == b.blend && a.material == b.material;
}

/// A batch in the same style with no records, for sprites of the batcher's own.
Batch emptied(const Batch& style) {
    return {.texture = style.texture,
            .blend = style.blend,
            .layout = style.layout == Layout::mesh ? Layout::mesh : Layout::sprite,
            .stride = sizeof(Sprite),
            .material = style.material,
            .mesh = style.mesh};
}

template <class Record>
const Record& record_at(const Batch& batch, std::size_t index) {
    return *reinterpret_cast<const Record*>(static_cast<const std::byte*>(batch.data) +
                                            index * batch.stride);
}

} // namespace

void Batcher::start(const Camera& camera) {
    camera_ = camera;
    batches_.clear();
    records_.clear();
}

void Batcher::add(const Batch& style, const Sprite& record) {
    if (const Batch own = emptied(style); !join_last(own)) batches_.push_back(own);
    records_.push_back(record);
    ++batches_.back().count;
}

void Batcher::add(const DrawList& particles) {
    for (const Batch& batch : particles.batches) {
        if (batch.count == 0 && batch.gpu.buffer == 0) continue;
        if (join_last(batch)) {
            copy_records(batch);
        } else {
            batches_.push_back(batch);
        }
    }
}

DrawList Batcher::finish() {
    finished_ = batches_;
    const Sprite* next = records_.data();
    for (Batch& batch : finished_) {
        if (batch.data != nullptr || batch.gpu.buffer != 0) continue;
        batch.data = next;
        next += batch.count;
    }
    return {finished_};
}

/// If the last batch can take the next one's records, makes it ready to.
bool Batcher::join_last(const Batch& next) {
    if (batches_.empty() || !can_share_a_call(batches_.back(), next)) return false;
    if (const Batch borrowed = batches_.back(); borrowed.data != nullptr) {
        batches_.back() = emptied(borrowed);
        copy_records(borrowed);
    }
    return true;
}

void Batcher::copy_records(const Batch& batch) {
    for (std::size_t i = 0; i < batch.count; ++i) {
        if (batch.layout != Layout::billboard) {
            records_.push_back(record_at<Sprite>(batch, i));
            continue;
        }
        const auto& [position, width, height, rotation, color] = record_at<Billboard>(batch, i);
        records_.push_back(detail::quad_facing(camera_, position, {width, height}, rotation));
        records_.back().color = color;
    }
    batches_.back().count += batch.count;
}

} // namespace motes::scene
