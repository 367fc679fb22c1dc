#include "conventions/converter.hpp"

#include <algorithm>
#include <utility>

// Converts what goes to the host's callbacks and sweeper, and what comes back.
namespace motes::detail {
namespace {

/// So many are converted at a time, on the stack.
constexpr std::size_t most_converted = 512;

struct Spatial {
    Vec3 position;
    Vec3 velocity;
    float size;
};

} // namespace

// What the host leaves alone gets its old bits back, so that a callback that only reads changes
// nothing in any unit.
Callback Converter::wrap(Callback callback) const {
    if (!callback || in.is_identity()) return callback;
    return [callback = std::move(callback), in = in, out = out](const motes::Chunk& chunk) {
        std::array<Spatial, most_converted> before;
        for (std::size_t i = 0; i < chunk.count; ++i) {
            before.at(i) = {chunk.position.get(i), chunk.velocity.get(i), chunk.size[i]};
            chunk.position.set(i, out(before[i].position));
            chunk.velocity.set(i, out(before[i].velocity));
            chunk.size[i] = out.length(before[i].size);
        }
        callback(chunk);
        const auto back = [&](Vec3 now, Vec3 old) { return now == out(old) ? old : in(now); };
        for (std::size_t i = 0; i < chunk.count; ++i) {
            const auto [position, velocity, size] = before[i];
            chunk.position.set(i, back(chunk.position.get(i), position));
            chunk.velocity.set(i, back(chunk.velocity.get(i), velocity));
            chunk.size[i] = chunk.size[i] == out.length(size) ? size : in.length(chunk.size[i]);
        }
    };
}

Sweeper Converter::wrap(Sweeper sweeper) const {
    if (!sweeper || in.is_identity()) return sweeper;
    return [sweeper = std::move(sweeper), in = in, out = out](std::span<const Ray> rays,
                                                              std::span<SweepAnswer> answers) {
        std::array<Ray, 64> given;
        for (std::size_t first = 0; first < rays.size(); first += given.size()) {
            const std::size_t count = std::min(given.size(), rays.size() - first);
            std::ranges::transform(rays.subspan(first, count), given.begin(), out);
            sweeper(std::span(given).first(count), answers.subspan(first, count));
        }
        for (SweepAnswer& answer : answers) {
            answer.normal = in.direction(answer.normal);
            answer.velocity = in(answer.velocity);
        }
    };
}

} // namespace motes::detail
