#include "world/nursery.hpp"

#include "geometry/pose.hpp"
#include "program/hashing.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

namespace motes::detail {

namespace {

/// The order of arrival must not count: it depends on where chunks happen to start.
void sort_litters(std::vector<Litter>& litters) {
    std::ranges::sort(litters, {},
                      [](const Litter& it) { return std::tie(it.trail.time, it.order, it.key); });
}

} // namespace

// When far more are asked for than can be born, as in a chain reaction, the latest are let go at
// once, to bound the memory.
void Nursery::add(std::size_t emitter, const Litter& litter) {
    constexpr std::size_t fewest_let_go = 256;
    if (diverted_ != nullptr) return diverted_->push_back({emitter, litter});
    if (emitter >= next_.size()) next_.resize(emitter + 1);
    Brood& brood = next_[emitter];
    ++waiting_;
    brood.litters.push_back(litter);
    brood.count += litter.count;
    if (brood.count <= 2 * limit_ || brood.litters.size() < 2 * brood.needed + fewest_let_go)
        return;
    sort_litters(brood.litters);
    while (!brood.litters.empty() && brood.count - brood.litters.back().count >= limit_) {
        brood.count -= brood.litters.back().count;
        brood.beyond += brood.litters.back().count;
        brood.litters.pop_back();
    }
    brood.needed = brood.litters.size();
}

bool Nursery::next_generation() {
    present_.resize(next_.size());
    for (std::size_t i = 0; i < next_.size(); ++i) {
        present_[i].litters.reserve(next_[i].litters.capacity());
        std::swap(present_[i], next_[i]);
        next_[i].litters.clear();
        next_[i].count = next_[i].beyond = next_[i].needed = 0;
    }
    return std::exchange(waiting_, 0) != 0;
}

std::uint64_t Nursery::open(std::size_t emitter) {
    if (emitter >= present_.size()) return 0;
    Brood& brood = present_[emitter];
    sort_litters(brood.litters);
    litter_ = brood.litters.data();
    taken_ = 0;
    return brood.count + brood.beyond;
}

void Nursery::take(std::size_t count, const Schedule& schedule, Machine& machine) {
    const auto span = static_cast<float>(machine.span());
    for (std::size_t i = 0; i < count; ++i, ++taken_) {
        if (taken_ == litter_->count) {
            ++litter_;
            taken_ = 0;
        }
        const auto write = [&](std::size_t operand, std::initializer_list<float> parts) {
            for (const float part : parts) machine.birth_array(operand++)[i] = part;
        };
        const auto& [trail, total, key, lineage, q, scale, v, size, c, order] = *litter_;
        const float share =
            std::clamp(trail.first + trail.interval * static_cast<float>(taken_), 0.0F, 1.0F);
        const float time = std::clamp(trail.time + trail.steps * share, 0.0F, span);
        const Vec3 p = trail.place + trail.way * share;
        write(birth::rest, {span - time});
        write(birth::progress, {machine.progress_at(schedule, time)});
        write(birth::key, {std::bit_cast<float>(static_cast<std::uint32_t>(combine(key, taken_)))});
        write(birth::lineage, {std::bit_cast<float>(lineage)});
        write(birth::pose, {p.x, p.y, p.z, q.x, q.y, q.z, q.w, scale});
        write(birth::given + slot::velocity, {v.x, v.y, v.z});
        write(birth::given + slot::size, {size});
        write(birth::given + slot::color, {c.r, c.g, c.b, c.a});
    }
}

} // namespace motes::detail
