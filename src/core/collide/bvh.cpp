#include "core/collide/bvh.hpp"

#include "core/geometry/pose.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace motes::detail {
namespace {

constexpr float far = std::numeric_limits<float>::infinity();
constexpr Bounds nothing{{far, far, far}, {-far, -far, -far}};
constexpr std::array box_axes{&Vec3::x, &Vec3::y, &Vec3::z};

Bounds enclosing(const Bvh::Node& node) {
    Bounds box = nothing;
    for (std::size_t child = 0; child < Bvh::width; ++child) {
        box = joined(box, node.box(child));
    }
    return box;
}

double girth_of(const Bounds& box) {
    const Vec3 sides = box.max - box.min;
    return box == nothing ? 0 : double{sides.x} + sides.y + sides.z;
}

} // namespace

void Bvh::set(std::uint32_t item, const Bounds& box) {
    if (item >= places_.size()) places_.resize(item + std::size_t{1}, none);
    if (places_[item] == none) {
        places_[item] = static_cast<std::uint32_t>(items_.size());
        items_.push_back(item);
        ++size_;
    }
    write_leaf(places_[item], box);
}

void Bvh::erase(std::uint32_t item) {
    if (item >= places_.size() || places_[item] == none) return;
    write_leaf(places_[item], nothing);
    items_[places_[item]] = none;
    places_[item] = none;
    --size_;
}

void Bvh::clear() {
    const std::uint64_t last_version = version_;
    *this = {};
    version_ = last_version + 1;
}

// A rebuild waits for changes in proportion to its cost, so a few strays cannot force one a frame.
void Bvh::settle() {
    if (changed_leaves_.empty()) return;
    ++version_;
    refit();
    const bool loose = girth_ > 1.2 * built_girth_ || items_.size() > 2 * size_ + width;
    if (loose && changes_ * 32 >= size_) rebuild();
    short_path_ = static_cast<float>(girth_ / static_cast<double>(girths_.size() * 12 + 1));
}

Bounds Bvh::bounds() const {
    return enclosing(levels_.back().nodes[0]);
}

void Bvh::freeze() {
    settle();
    Bvh frozen;
    frozen.levels_ = std::move(levels_);
    frozen.items_ = std::move(items_);
    frozen.size_ = size_;
    frozen.short_path_ = short_path_;
    *this = std::move(frozen);
}

// One level at a time for all probes, so that no branch depends on what a node holds.
std::span<const Visit> Bvh::search(const Probes& probes, Chosen chosen, Descend descend,
                                   Scratch& scratch, std::size_t most) const {
    if (empty()) return {};
    auto& [visits, found] = scratch;
    if (visits.size() < batch_size) visits.resize(batch_size);
    std::size_t count = 0;
    for_each_chosen(chosen, [&](std::size_t probe) {
        scratch[0][count++] = {static_cast<std::uint32_t>(probe) << Visit::index_bits};
    });
    for (std::size_t level = levels_.size(); level-- > 0;) {
        if (found.size() < (count + 1) * width) found.resize((count + 1) * width * 2);
        count = descend(levels_[level], probes, {visits.data(), count}, found.data());
        visits.swap(found);
        if (count > most) return {visits.data(), count};
    }
    for (Visit& visit : std::span(visits).first(count)) {
        visit.word += items_[visit.index()] - visit.index();
    }
    return {visits.data(), count};
}

std::span<const Visit> Bvh::search(const Bounds& box, Descend descend, Scratch& scratch,
                                   std::size_t most) const {
    Probes probes;
    probes.low.set(0, box.min);
    probes.high.set(0, box.max);
    probes.reach[0] = 0;
    return search(probes, 1, descend, scratch, most);
}

/// Halves along the longest axis, at a place where whole nodes end.
void Bvh::arrange(std::span<Entry> entries) {
    if (entries.size() <= width) return;
    std::size_t unit = width;
    while (unit * width < entries.size()) unit *= width;
    const std::size_t middle = ((entries.size() + unit - 1) / unit + 1) / 2 * unit;

    Bounds sums = nothing;
    for (const Entry& entry : entries) {
        const Vec3 sum = entry.box.min + entry.box.max;
        sums = joined(sums, {sum, sum});
    }
    const Vec3 sides = sums.max - sums.min;
    const auto axis = std::ranges::max(box_axes, {}, [&](auto each) { return sides.*each; });
    std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(middle), {},
                             [axis](const Entry& e) { return e.box.min.*axis + e.box.max.*axis; });
    arrange(entries.first(middle));
    arrange(entries.subspan(middle));
}

void Bvh::write(std::size_t level, std::size_t place, const Bounds& box) {
    if (level == levels_.size()) levels_.emplace_back();
    auto& [nodes, present] = levels_[level];
    while (place / width >= nodes.size()) {
        Node& added = nodes.emplace_back();
        for (auto& axis : added.low) axis.fill(far);
        for (auto& axis : added.high) axis.fill(-far);
        present.push_back(0);
    }
    const std::size_t child = place % width;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        nodes[place / width].low[axis][child] = box.min.*box_axes[axis];
        nodes[place / width].high[axis][child] = box.max.*box_axes[axis];
    }
    const unsigned others = present[place / width] & ~(1U << child);
    present[place / width] =
        static_cast<std::uint16_t>(others | (box != nothing ? 1U << child : 0));
}

void Bvh::write_leaf(std::size_t place, const Bounds& box) {
    write(0, place, box);
    ++changes_;
    const std::size_t leaf = place / width;
    if (leaf >= girths_.size()) {
        girths_.resize(leaf + 1);
        leaf_changed_.resize(leaf + 1);
        changed_leaves_.reserve(girths_.capacity());
    }
    if (leaf_changed_[leaf] == 0) changed_leaves_.push_back(static_cast<std::uint32_t>(leaf));
    leaf_changed_[leaf] = 1;
}

void Bvh::refit() {
    Array<std::uint32_t>& changed = changed_leaves_;
    for (const std::uint32_t leaf : changed) leaf_changed_[leaf] = 0;
    std::ranges::sort(changed);
    for (std::size_t level = 0; level < levels_.size(); ++level) {
        const bool has_parent = level + 1 < levels_.size();
        const bool needs_parent = levels_[level].nodes.size() > 1;
        // A root that gets a parent must be entered there, changed or not.
        if (needs_parent && !has_parent) write(level + 1, 0, enclosing(levels_[level].nodes[0]));
        for (std::uint32_t& node : changed) {
            const Bounds box = enclosing(levels_[level].nodes[node]);
            if (level == 0) girth_ += girth_of(box) - std::exchange(girths_[node], girth_of(box));
            if (has_parent || needs_parent) write(level + 1, node, box);
            node /= width;
        }
        changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
    }
    changed.clear();
}

void Bvh::rebuild() {
    entries_.clear();
    for (std::size_t place = 0; place < items_.size(); ++place) {
        if (items_[place] == none) continue;
        entries_.push_back({levels_[0].nodes[place / width].box(place % width), items_[place]});
        places_[items_[place]] = none;
    }
    arrange(entries_);

    std::size_t levels = 1;
    for (std::size_t room = width; room < size_; room *= width) ++levels;
    levels_.resize(levels);
    for (Level& level : levels_) {
        level.nodes.clear();
        level.present.clear();
    }
    items_.clear();
    girths_.clear();
    size_ = 0;
    girth_ = 0;
    for (const Entry& entry : entries_) set(entry.item, entry.box);
    refit();
    built_girth_ = girth_;
    changes_ = 0;
}

} // namespace motes::detail
