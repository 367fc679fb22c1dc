#include "world/event_log.hpp"

#include "geometry/pose.hpp"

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

/// Merges the two sorted runs that meet at `middle`. The scratch has room for the first.
void merge_by_time(std::span<ParticleEvent> events, std::size_t middle,
                   std::vector<ParticleEvent>& scratch) {
    const std::span earlier = events.first(middle);
    auto to = std::ranges::upper_bound(earlier, events[middle].time, {}, &ParticleEvent::time);
    scratch.assign(to, earlier.end());
    std::size_t next = middle;
    for (const ParticleEvent& event : scratch) {
        while (next < events.size() && events[next].time < event.time) *to++ = events[next++];
        *to++ = event;
    }
}

} // namespace

void EventLog::take(EventLists& events) {
    for (std::size_t kind = 0; kind < sorted_.size(); ++kind) {
        std::vector<ParticleEvent>& to = gathered_.lists[kind];
        std::vector<ParticleEvent>& from = events.lists[kind];
        if (from.empty()) continue;
        to.reserve(std::bit_ceil(to.size() + from.size()));
        to.insert(to.end(), from.begin(), from.end());
        from.clear();
    }
}

void EventLog::close_step() {
    for (std::size_t kind = 0; kind < sorted_.size(); ++kind) {
        std::vector<ParticleEvent>& list = gathered_.lists[kind];
        if (list.size() == sorted_[kind]) continue;
        scratch_.reserve(list.capacity());
        std::ranges::sort(std::span(list).subspan(sorted_[kind]), comes_before);
        merge_by_time(list, sorted_[kind], scratch_);
        sorted_[kind] = list.size();
    }
}

void EventLog::publish() {
    for (std::size_t kind = 0; kind < sorted_.size(); ++kind)
        published_.lists[kind].reserve(gathered_.lists[kind].capacity());
    for (std::size_t kind = 0; kind < sorted_.size(); ++kind) {
        published_.lists[kind].swap(gathered_.lists[kind]);
        gathered_.lists[kind].clear();
    }
    sorted_ = {};
}

void EventLog::withdraw() {
    for (std::vector<ParticleEvent>& list : published_.lists) list.clear();
    sorted_ = {};
}

void EventLog::reset(EventLists& gathered) {
    withdraw();
    for (std::size_t kind = 0; kind < sorted_.size(); ++kind) {
        std::vector<ParticleEvent>& list = gathered_.lists[kind];
        std::vector<ParticleEvent>& given = gathered.lists[kind];
        given.size() > list.capacity() ? list.swap(given) : list.assign(given.begin(), given.end());
    }
}

void EventLog::shift(Vec3 offset) {
    for (std::vector<ParticleEvent>& list : gathered_.lists) {
        for (ParticleEvent& event : list) event.point = event.point + offset;
    }
}

void EventLog::shrink() {
    scratch_ = std::vector<ParticleEvent>();
    for (EventLists* lists : {&gathered_, &published_}) {
        for (std::vector<ParticleEvent>& list : lists->lists) list.shrink_to_fit();
    }
}

} // namespace motes::detail
