#include "files/import/convert/values.hpp"
#include "files/import/pixi/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::detail::pixi {
namespace {

/// Each wave first takes its time from the emitter's life, and is cancelled if none is left.
double count_waves(const Config& config) {
    constexpr double most_to_count = 1e5;
    const double about = std::ceil(config.emitter_life / config.frequency) - 1;
    if (about > most_to_count) return about;
    // Where the life is a whole number of waves, rounding decides, so the sums are PixiJS's own.
    double waves = 0;
    double left = config.emitter_life - config.frequency;
    while (left > 0) {
        left -= config.frequency;
        ++waves;
    }
    return waves;
}

void set_waves(const Config& config, EmitterBuilder& builder) {
    constexpr double shortest_interval = 0.001;
    constexpr double shortest_frequency = 1e-9;
    Emitter& emitter = builder.emitter;
    const bool endless = config.emitter_life <= 0;
    const double waves = endless ? largest_number : std::min(count_waves(config), largest_number);
    if (waves == 0) return;

    const bool by_chance = config.spawn_chance < 1;
    const std::string lucky = fmt::format("random() < {}", tidy(config.spawn_chance));
    const bool is_stream =
        config.frequency < shortest_interval ||
        (config.frequency * frames_per_second <= 1 && config.wave_size == 1 && !by_chance);
    if (by_chance && (is_stream || config.wave_size > 1)) {
        emitter.start.life =
            fmt::format("{} ? {} : 0", lucky, builder.expression(Sum::drawn("span", config.life)));
    }
    if (is_stream) {
        emitter.emit.rate = tidy(config.wave_size / std::max(config.frequency, shortest_frequency));
        if (!endless) emitter.duration = tidy(waves * config.frequency);
        return;
    }
    Burst& burst = emitter.emit.bursts.emplace_back();
    burst.count = by_chance && config.wave_size == 1 ? Value(lucky) : Value(config.wave_size);
    if (waves == 1) return;
    burst.every = tidy(config.frequency);
    if (!endless) burst.times = static_cast<std::uint32_t>(waves);
}

Value to_vector(Point point) {
    return {tidy(point.x), tidy(point.y)};
}

/// A curve from point to point, whose time is the share of the whole length, read at random.
Value along_chains(const Spawn& spawn, Point origin) {
    std::vector<std::pair<double, Point>> stations;
    double length = 0;
    for (const std::vector<Point>& chain : spawn.chains) {
        for (std::size_t i = 0; i < chain.size(); ++i) {
            if (i > 0)
                length += std::hypot(chain[i].x - chain[i - 1].x, chain[i].y - chain[i - 1].y);
            stations.emplace_back(length, Point{origin.x + chain[i].x, origin.y + chain[i].y});
        }
    }
    if (length == 0) return to_vector(stations.empty() ? origin : stations[0].second);
    std::vector<std::pair<float, Value>> keys;
    keys.reserve(stations.size());
    for (const auto& [distance, point] : stations)
        keys.emplace_back(tidy(distance / length), to_vector(point));
    return Value::curve(std::move(keys), Ease::linear, "random()");
}

void set_shape(const Config& config, EmitterBuilder& builder) {
    Emitter& emitter = builder.emitter;
    const Spawn& spawn = config.spawn;
    const Point origin{config.position.x + spawn.middle.x, config.position.y + spawn.middle.y};
    emitter.start.position = flat_vector(tidy(origin.x), tidy(origin.y));
    if (spawn.kind == Spawn::Kind::chains) {
        emitter.start.position = along_chains(spawn, origin);
    } else if (spawn.kind == Spawn::Kind::rect && spawn.size != Point{}) {
        emitter.shape = {"box", {{"size", to_vector(spawn.size)}}};
    } else if (spawn.kind == Spawn::Kind::torus && spawn.radius != MinMax{}) {
        // The radius is drawn evenly, so the middle is denser than in a disc.
        const MinMax radius{std::abs(spawn.radius.min), std::abs(spawn.radius.max)};
        emitter.shape = {"ring", {{"radius", builder.value(Sum::drawn("radius", radius))}}};
    }
}

} // namespace

void set_emission(const Config& config, EmitterBuilder& builder) {
    builder.emitter.capacity = config.max_particles;
    builder.emitter.start.life = builder.value(Sum::drawn("span", config.life), {.min = 0});
    set_waves(config, builder);
    set_shape(config, builder);
}

} // namespace motes::detail::pixi
