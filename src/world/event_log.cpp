#include "world/event_log.hpp"

#include "geometry/pose.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace motes::detail {
namespace {

// Convoys and threads gather events in any order, so no two that differ in a bit may tie.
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

void EventLog::add(Trigger kind, ParticleEvent event, Moment moment, double steps_before) {
    event.time = (moment.steps - steps_before * moment.per_step) / step_rate_;
    lists_[static_cast<std::size_t>(kind)].gathered.push_back(event);
}

void EventLog::close_step() {
    for (List& list : lists_) {
        std::ranges::sort(std::span(list.gathered).subspan(list.sorted), comes_before);
        list.sorted = list.gathered.size();
    }
}

void EventLog::publish() {
    for (List& list : lists_) list.published.reserve(list.gathered.capacity());
    for (List& list : lists_) {
        list.published.assign(list.gathered.begin(), list.gathered.end());
        list.gathered.clear();
        list.sorted = 0;
    }
}

void EventLog::withdraw() {
    for (List& list : lists_) {
        list.published.clear();
        list.sorted = 0;
    }
}

void EventLog::take(EventLog& other) {
    for (std::size_t kind = 0; kind < lists_.size(); ++kind) {
        std::vector<ParticleEvent>& to = lists_[kind].gathered;
        std::vector<ParticleEvent>& from = other.lists_[kind].gathered;
        to.insert(to.end(), from.begin(), from.end());
        from.clear();
    }
}

void EventLog::reset(Trigger kind, std::span<const ParticleEvent> gathered) {
    List& list = lists_[static_cast<std::size_t>(kind)];
    list.gathered.assign(gathered.begin(), gathered.end());
    list.sorted = 0;
    list.published.clear();
}

void EventLog::shift(Vec3 offset) {
    for (List& list : lists_) {
        for (ParticleEvent& event : list.gathered) event.point = event.point + offset;
    }
}

} // namespace motes::detail
