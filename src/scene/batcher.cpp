#include "scene/quad.hpp"

#include <motes/scene/batcher.hpp>

namespace motes::scene {
namespace {

bool is_quads(const Batch& batch) {
    return batch.layout == Layout::sprite ||
           (batch.layout == Layout::billboard && batch.size_unit == SizeUnit::world);
}

bool can_share_a_call(const Batch& a, const Batch& b) {
    const bool same_shape =
        (is_quads(a) && is_quads(b)) ||
        (a.layout == Layout::mesh && b.layout == Layout::mesh && a.mesh->id == b.mesh->id);
    const bool on_cpu = a.gpu.buffer == 0 && b.gpu.buffer == 0;
    return same_shape && on_cpu && a.texture->id == b.texture->id && a.blend == b.blend &&
           a.material == b.material;
}

/// A batch in the same style with no records, for some of the batcher's own.
Batch emptied(Batch batch) {
    if (batch.layout == Layout::billboard) batch.layout = Layout::sprite;
    batch.data = nullptr;
    batch.stride = sizeof(Sprite);
    batch.count = 0;
    return batch;
}

} // namespace

void Batcher::start(const Camera& camera) {
    camera_ = camera;
    batches_.clear();
    records_.clear();
}

void Batcher::add(const Batch& style, const Sprite& record) {
    if (!join_last(style)) batches_.push_back(emptied(style));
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
    const std::span<const Sprite> sprites = batch.sprites();
    records_.insert(records_.end(), sprites.begin(), sprites.end());
    for (const Billboard& each : batch.billboards()) {
        records_.push_back(
            detail::quad_facing(camera_, each.position, {each.width, each.height}, each.rotation));
        records_.back().color = each.color;
    }
    batches_.back().count += batch.count;
}

} // namespace motes::scene
