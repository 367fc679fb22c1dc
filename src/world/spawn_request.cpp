#include "world/spawn_request.hpp"

#include "geometry/pose.hpp"
#include "program/hashing.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace motes::detail {

void describe_children(const SpawnRequest& request, Range children, const Schedule& schedule,
                       float* arrays) {
    const InstanceState& instance = *request.instance;
    const SpawnPath path = request.path;
    const Quat q = request.rotation;
    const Vec3 v = request.velocity;
    const Color c = request.color;
    const float span = instance.span_steps();
    for (std::size_t child = children.first; child < children.end; ++child, ++arrays) {
        const auto write = [&](std::size_t operand, auto... parts) {
            ((arrays[operand++ * chunk_stride] = parts), ...);
        };
        const float share =
            std::clamp(path.first + path.interval * static_cast<float>(child), 0.0F, 1.0F);
        const float time = std::clamp(path.time + path.steps * share, 0.0F, span);
        const Vec3 p = path.place + path.way * share;
        write(birth::rest, span - time);
        write(birth::progress, instance.progress_at(schedule, time));
        write(birth::key,
              std::bit_cast<float>(static_cast<std::uint32_t>(combine(request.key, child))));
        write(birth::lineage, std::bit_cast<float>(request.lineage));
        write(birth::pose, p.x, p.y, p.z, q.x, q.y, q.z, q.w, request.scale);
        write(birth::given + slot::velocity, v.x, v.y, v.z);
        write(birth::given + slot::size, request.size);
        write(birth::given + slot::color, c.r, c.g, c.b, c.a);
    }
}

void drop_latest(std::vector<SpawnRequest>& requests, std::size_t first, std::uint64_t most) {
    const auto list_of = [](const SpawnRequest& it) { return std::tuple(it.instance, it.emitter); };
    std::ranges::sort(std::span(requests).subspan(first), [&](const auto& a, const auto& b) {
        return list_of(a) != list_of(b) ? list_of(a) < list_of(b) : is_born_before(a, b);
    });
    std::size_t kept = first;
    for (std::size_t next = first; next < requests.size();) {
        const auto list = list_of(requests[next]);
        const auto goes_on = [&] {
            return next < requests.size() && list_of(requests[next]) == list;
        };
        for (std::uint64_t count = 0; goes_on() && count < most; count += requests[kept++].count)
            requests[kept] = requests[next++];
        if (!goes_on()) continue;
        SpawnRequest& rest = requests[kept++] = requests[next++];
        rest.path.time = std::numeric_limits<float>::infinity();
        while (goes_on()) rest.count += requests[next++].count;
    }
    requests.resize(kept);
}

} // namespace motes::detail
