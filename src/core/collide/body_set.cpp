#include "core/collide/body_set.hpp"

#include "core/geometry/pose.hpp"
#include "core/memory/exceptions.hpp"
#include "core/program/hashing.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace motes::detail {

// With nothing outdated, nothing is written: threads share this call.
void BodySet::update_bvh() {
    const auto update = [&] {
        if (!outdated_.empty()) {
            for (const std::uint32_t index : outdated_) {
                Record& record = records_[index];
                record.is_outdated = false;
                if (record.exists() && record.form.solid.is_bounded())
                    bvh_.set(index, reach_of(record));
            }
            outdated_.clear();
        }
        bvh_.settle();
    };
    const auto outdate_all = [&] {
        bvh_.clear();
        outdated_.clear();
        for (std::uint32_t index = 0; index < places(); ++index) {
            records_[index].is_outdated = false;
            outdate(index);
        }
    };
    undo_on_throw(update, outdate_all);
}

Scene BodySet::scene(BodyView view) {
    update_bvh();
    if (view == BodyView::aimed) {
        for (; !unplaced_.empty(); unplaced_.pop_back()) place_aimed(unplaced_.back());
        return {aimed_, &bvh_, unbounded_};
    }

    const bool ahead = view == BodyView::ahead;
    if (swept_view_ != view) {
        bends_ = false;
        for (const std::uint32_t index : restless_) {
            ahead ? place(index, records_[index].stepped, records_[index].shown)
                  : place_in_window(index);
            bends_ = bends_ || swept_[index].motion.bend > 0;
        }
        swept_view_ = view;
    }
    return {swept_, &bvh_, unbounded_, bends_};
}

void BodySet::skip_frame() {
    for (const std::uint32_t index : restless_) {
        Record& record = records_[index];
        if (record.shown == record.target) continue;
        record.before = record.stepped = record.shown = record.target;
    }
    swept_view_.reset();
}

void BodySet::set_window(StepWindow window) {
    if (std::exchange(window_, window) != window) swept_view_.reset();
}

bool BodySet::have_moved() const {
    return std::ranges::any_of(restless_, [this](std::uint32_t index) {
        return records_[index].exists() && records_[index].before != records_[index].stepped;
    });
}

bool BodySet::will_move() const {
    return std::ranges::any_of(restless_, [this](std::uint32_t index) {
        return records_[index].exists() && records_[index].stepped != records_[index].target;
    });
}

void BodySet::step(double share) {
    for (const std::uint32_t index : restless_) {
        Record& record = records_[index];
        record.before = record.stepped;
        record.stepped = between(record.shown, record.target, share);
    }
    swept_view_.reset();
}

void BodySet::finish_frame() {
    std::erase_if(restless_, [this](std::uint32_t index) {
        Record& record = records_[index];
        record.shown = record.target;
        record.is_restless =
            record.exists() && (record.before != record.target || record.stepped != record.target);
        if (!record.is_restless && record.exists()) jump(index, record.target);
        return !record.is_restless;
    });
    swept_view_.reset();
}

bool BodySet::can_shift(Vec3 offset) const {
    return std::ranges::all_of(records_, [&](const Record& record) {
        return !record.exists() || is_in_reach(record.target.position + offset);
    });
}

void BodySet::shift(Vec3 offset) {
    for (std::uint32_t index = 0; index < records_.size(); ++index) {
        Record& record = records_[index];
        if (!record.exists()) continue;
        for (Transform* pose : {&record.before, &record.stepped, &record.shown, &record.target}) {
            pose->position = pose->position + offset;
        }
        place(index, record.before, record.stepped);
        outdate(index);
    }
    swept_view_.reset();
}

std::uint64_t BodySet::hash(std::uint64_t hash) const {
    for (const Record& record : records_) {
        if (!record.exists()) continue;
        const auto& [p, q, scale] = record.stepped;
        hash = combine(combine(hash, record.id), record.layers);
        for (const float part : {p.x, p.y, p.z, q.x, q.y, q.z, q.w, scale}) {
            hash = combine(hash, std::bit_cast<std::uint32_t>(part));
        }
    }
    return hash;
}

void BodySet::reserve(std::size_t places) {
    const auto grow = [places](auto&... lists) { (lists.reserve(std::bit_ceil(places)), ...); };
    grow(records_, aimed_, swept_, free_, unbounded_, restless_, outdated_, unplaced_);
}

void BodySet::replace(const Contents& contents) {
    const std::size_t count = contents.entries.size();
    for (auto* list : {&outdated_, &unplaced_})
        std::erase_if(*list, [&](std::uint32_t index) { return index >= count; });
    for (auto index = static_cast<std::uint32_t>(count); index < places(); ++index) {
        bvh_.erase(index);
    }
    records_.resize(count);
    aimed_.resize(count);
    swept_.resize(count);
    restless_.clear();
    size_ = 0;
    for (std::uint32_t index = 0; index < count; ++index) {
        Record& record = records_[index];
        if (record.is_restless || contents.entries[index] != record) {
            record = {contents.entries[index], false, record.is_outdated, record.is_unplaced};
            if (!record.exists() || !record.form.solid.is_bounded()) bvh_.erase(index);
            publish(index);
            if (!record.exists()) continue;
            place(index, record.target, record.target);
            record.is_restless = record.before != record.target ||
                                 record.stepped != record.target || record.shown != record.target;
            if (record.is_restless) restless_.push_back(index);
            outdate(index);
        }
        size_ += record.exists() ? 1 : 0;
    }
    free_.assign(contents.free.begin(), contents.free.end());
    unbounded_.assign(contents.unbounded.begin(), contents.unbounded.end());
    is_restored_ = true;
    swept_view_.reset();
}

Body BodySet::add(Form form, const Transform& pose, std::uint64_t id, std::uint32_t layers) {
    if (free_.empty()) {
        reserve(places() + 1);
        free_.push_back(static_cast<std::uint32_t>(records_.size()));
        records_.emplace_back();
        aimed_.emplace_back();
        swept_.emplace_back();
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    Record& record = records_[index];
    record.form = std::move(form);
    record.id = id;
    record.layers = layers;
    ++record.generation;
    publish(index);
    if (!record.form.solid.is_bounded()) unbounded_.push_back(index);
    jump(index, pose);
    ++size_;
    return handle_of(index);
}

void BodySet::remove(std::uint32_t index) {
    Record& record = records_[index];
    if (!record.form.solid.is_bounded()) std::erase(unbounded_, index);
    bvh_.erase(index);
    record.form = {};
    ++record.generation;
    publish(index);
    // A place whose generations have run out is never used again.
    if (record.generation != 0) free_.push_back(index);
    --size_;
}

void BodySet::reshape(std::uint32_t index, Form form) {
    Record& record = records_[index];
    if (form.solid.is_bounded() && !record.form.solid.is_bounded()) std::erase(unbounded_, index);
    if (!form.solid.is_bounded() && record.form.solid.is_bounded()) {
        bvh_.erase(index);
        unbounded_.push_back(index);
    }
    record.form = std::move(form);
    publish(index);
    place(index, record.before, record.stepped);
    outdate(index);
    swept_view_.reset();
}

void BodySet::set_layers(std::uint32_t index, std::uint32_t layers) {
    records_[index].layers = layers;
    publish(index);
}

void BodySet::aim(std::uint32_t index, const Transform& target) {
    Record& record = records_[index];
    if (record.target == target) return;
    record.target = target;
    if (!record.is_restless) restless_.push_back(index);
    record.is_restless = true;
    outdate(index);
}

void BodySet::jump(std::uint32_t index, const Transform& pose) {
    Record& record = records_[index];
    record.before = record.stepped = record.shown = record.target = pose;
    place(index, pose, pose);
    outdate(index);
}

// A handle is its place's index in the low half, and that place's generation in the high half.
std::optional<std::uint32_t> BodySet::find(Body body) const {
    const auto index = static_cast<std::uint32_t>(body.handle);
    if (index >= records_.size() || !records_[index].exists()) return std::nullopt;
    const bool is_ours = body.world == world_ || body.world == 0 || is_restored_;
    return is_ours && handle_of(index) == body ? std::optional(index) : std::nullopt;
}

Body BodySet::handle_of(std::uint32_t index) const {
    return {std::uint64_t{records_[index].generation} << 32U | index, world_};
}

void BodySet::publish(std::uint32_t index) {
    const Record& record = records_[index];
    for (Placed* view : {&aimed_[index], &swept_[index]}) {
        if (record.exists()) {
            view->solid = record.form.solid;
            view->id = record.id;
            view->layers = record.layers;
        } else {
            *view = {};
        }
        view->generation = record.generation;
    }
}

void BodySet::place(std::uint32_t index, const Transform& from, const Transform& to) {
    const Form& form = records_[index].form;
    detail::place(swept_[index], {from, form.place}, {to, form.place});
}

void BodySet::place_in_window(std::uint32_t index) {
    const Transform& before = records_[index].before;
    const Transform& stepped = records_[index].stepped;
    if (window_ == StepWindow{} || before == stepped) return place(index, before, stepped);
    place(index, between(before, stepped, window_.from), between(before, stepped, window_.to));
    // The difference of two poses that are close together is too coarse to give a speed.
    BodyMotion& motion = swept_[index].motion;
    motion.back =
        (before.position - stepped.position) * static_cast<float>(window_.to - window_.from);
    motion.travel = magnitude(motion.back) + magnitude(motion.arm) * motion.bend;
    swept_[index].slabs = slabs_round(swept_[index]);
}

void BodySet::place_aimed(std::uint32_t index) {
    Record& record = records_[index];
    const SolidPose target{record.target, record.form.place};
    detail::place(aimed_[index], target, target);
    record.is_unplaced = false;
}

void BodySet::outdate(std::uint32_t index) {
    if (!std::exchange(records_[index].is_outdated, true)) outdated_.push_back(index);
    if (!std::exchange(records_[index].is_unplaced, true)) unplaced_.push_back(index);
}

/// Round all that any view shows of it, from now until it has reached its target.
Bounds BodySet::reach_of(const Record& record) {
    const Transform& target = record.target;
    const Form& form = record.form;
    Bounds way{target.position, target.position};
    float scale = target.scale;
    bool is_rigid = true;
    for (const Transform* pose : {&record.before, &record.stepped, &record.shown}) {
        way = joined(way, {pose->position, pose->position});
        scale = std::max(scale, pose->scale);
        is_rigid = is_rigid && pose->rotation == target.rotation && pose->scale == target.scale;
    }
    Bounds round{};
    if (is_rigid) {
        const Transform pose{{}, target.rotation, scale};
        round =
            bounds_of(form.solid, form.place == Transform{} ? pose : composed(pose, form.place));
    } else {
        round.max = Vec3{1, 1, 1} * (detail::reach_of(form.solid, form.place) * scale);
        round.min = round.max * -1;
    }
    const Bounds box{way.min + round.min, way.max + round.max};
    const float extent =
        std::max(magnitude(box.min), magnitude(box.max)) + form.solid.extent * scale + min_extent;
    const Vec3 margin = Vec3{1, 1, 1} * (extent * 8 * skin_share);
    return {box.min - margin, box.max + margin};
}

} // namespace motes::detail
