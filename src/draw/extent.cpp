#include "draw/extent.hpp"

#include "draw/band.hpp"

#include <limits>

namespace motes::detail {
namespace {

constexpr float largest = std::numeric_limits<float>::max();

Bounds extent_of_bands(const Strands& strands, Bounds box) {
    const Points& points = strands.points();
    for (std::size_t i = 0; i < points.count; ++i) {
        const Vec3 position = points.get(point::position, i);
        const Vec3 reach = Vec3{1, 1, 1} * (points[point::width][i] * band_reach);
        box = joined(box, {position - reach, position + reach});
    }
    return box;
}

/// Looks at a few particles only. That settles nearly every instance that is in view.
bool shows_a_sample(const InstanceState& instance, const Sight& sight) {
    constexpr std::size_t samples = 8;
    for (const EmitterState& emitter : instance.emitters) {
        const Store& store = emitter.store;
        if (emitter.program->style.type == DrawType::none) continue;
        for (std::size_t row = store.first(); row < store.end();
             row += store.size() / samples + 1) {
            Vec3 at{store.at(slot::position, row), store.at(slot::position + 1, row),
                    store.at(slot::position + 2, row)};
            if (emitter.program->local) at = to_world(instance.shown, at);
            if (sight.may_see({at, at})) return true;
        }
    }
    return false;
}

} // namespace

std::optional<Bounds> extent_of(const InstanceState& instance, Present& present, Strands& strands) {
    std::array balls{largest, largest, largest, -largest, -largest, -largest};
    Bounds bands{{largest, largest, largest}, {-largest, -largest, -largest}};
    const auto enclose = present.machine().interpreter().kernels().enclose;
    for (const EmitterState& emitter : instance.emitters) {
        const Style& style = emitter.program->style;
        if (style.type == DrawType::none) continue;
        if (style.layout == Layout::ribbon) {
            strands.gather(instance, emitter, present,
                           [&] { bands = extent_of_bands(strands, bands); });
            continue;
        }
        present.show(instance, emitter, emitter.particles->reach, [&](const Store& store) {
            present.run(store, [&](std::size_t count) {
                enclose(present.results<4>().data(), count, balls.data());
            });
        });
    }
    for (float& side : balls) side = std::clamp(side, -largest, largest);
    const Bounds box =
        joined(bands, {{balls[0], balls[1], balls[2]}, {balls[3], balls[4], balls[5]}});
    return box.min.x <= box.max.x ? std::optional(box) : std::nullopt;
}

bool may_be_seen(const InstanceState& instance, const Sight& sight, Present& present,
                 Strands& strands) {
    if (shows_a_sample(instance, sight)) return true;
    const std::optional<Bounds> box = extent_of(instance, present, strands);
    return box && sight.may_see(*box);
}

} // namespace motes::detail
