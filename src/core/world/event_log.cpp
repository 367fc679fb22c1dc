#include "core/world/event_log.hpp"

#include "core/geometry/pose.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace motes::detail {
namespace {

// Chunks and threads gather events in any order, so no two that differ in a bit may tie.
bool comes_before(const ParticleEvent& a, const ParticleEvent& b) {
    if (a.time != b.time) return a.time < b.time;
    const auto rest = [](const ParticleEvent& e) {
        return std::tie(e.instance.id, e.emitter, e.particle_id, e.body_id, e.user_data);
    };
    if (rest(a) != rest(b)) return rest(a) < rest(b);
    const auto bits = [](const ParticleEvent& e) {
        return std::bit_cast<std::array<std::uint32_t, 9>>(
            std::array{e.normal, e.velocity, e.point});
    };
    return bits(a) < bits(b);
}

} // namespace

void EventLog::take(EventLists& events) {
    for (std::size_t kind = 0; kind < sorted_.size(); ++kind) {
        Array<ParticleEvent>& to = gathered_.lists[kind];
        Array<ParticleEvent>& from = events.lists[kind];
        if (from.empty()) continue;
        to.reserve(std::bit_ceil(to.size() + from.size()));
        to.insert(to.end(), from.begin(), from.end());
        from.clear();
    }
}

void EventLog::close_step() {
    for (std::size_t kind = 0; kind < sorted_.size(); ++kind) {
        Array<ParticleEvent>& list = gathered_.lists[kind];
        if (list.size() == sorted_[kind]) continue;
        scratch_.reserve(list.capacity());
        std::ranges::sort(std::span(list).subspan(sorted_[kind]), comes_before);
        const std::span earlier = std::span(list).first(sorted_[kind]);
        const auto tail =
            std::ranges::upper_bound(earlier, list[sorted_[kind]].time, {}, &ParticleEvent::time);
        scratch_.assign(std::to_address(tail), std::to_address(list.end()));
        const auto middle = scratch_.begin() + (earlier.end() - tail);
        std::merge(scratch_.begin(), middle, middle, scratch_.end(), tail,
                   [](const auto& a, const auto& b) { return a.time < b.time; });
        sorted_[kind] = list.size();
    }
}

void EventLog::publish() {
    for (std::size_t kind = 0; kind < sorted_.size(); ++kind)
        published_.lists[kind].reserve(gathered_.lists[kind].capacity());
    withdraw();
    published_.lists.swap(gathered_.lists);
}

void EventLog::withdraw() {
    for (Array<ParticleEvent>& list : published_.lists) list.clear();
    sorted_ = {};
}

void EventLog::reset(EventLists& gathered) {
    withdraw();
    for (std::size_t kind = 0; kind < sorted_.size(); ++kind) {
        Array<ParticleEvent>& list = gathered_.lists[kind];
        Array<ParticleEvent>& given = gathered.lists[kind];
        given.size() > list.capacity() ? list.swap(given) : list.assign(given.begin(), given.end());
    }
}

void EventLog::shift(Vec3 offset) {
    for (Array<ParticleEvent>& list : gathered_.lists) {
        for (ParticleEvent& event : list) event.point = event.point + offset;
    }
}

void EventLog::shrink() {
    scratch_ = Array<ParticleEvent>();
    for (EventLists* lists : {&gathered_, &published_}) {
        for (Array<ParticleEvent>& list : lists->lists) list.shrink_to_fit();
    }
}

} // namespace motes::detail
