#include "simulate/reports.hpp"

#include "console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <string>
#include <tuple>
#include <vector>

namespace motes::cli {
namespace {

std::string json_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char byte : text) {
        if (byte == '"' || byte == '\\') quoted += '\\';
        if (static_cast<unsigned char>(byte) < 0x20)
            quoted += fmt::format("\\u{:04x}", static_cast<int>(byte));
        else
            quoted += byte;
    }
    return quoted + '"';
}

std::string csv_field(std::string_view text) {
    if (text.find_first_of(",\"\r\n") == std::string_view::npos) return std::string(text);
    std::string quoted = "\"";
    for (const char byte : text) quoted.append(byte == '"' ? 2 : 1, byte);
    return quoted + '"';
}

/// Appends a comma, and the shortest text that reads back as the same number.
template <class Number>
void append_number(std::string& row, Number number) {
    std::array<char, 32> text{','};
    const char* end = std::to_chars(text.data() + 1, text.data() + text.size(), number).ptr;
    row.append(text.data(), end - text.data());
}

void append_particle(std::string& row, const Particle& particle) {
    const Vec3& position = particle.position;
    const Vec3& velocity = particle.velocity;
    const Color& color = particle.color;
    append_number(row, particle.id);
    for (const float number :
         {particle.age, particle.life, position.x, position.y, position.z, velocity.x, velocity.y,
          velocity.z, particle.size, particle.rotation, color.r, color.g, color.b, color.a})
        append_number(row, number);
    row += '\n';
}

std::string emitter_summary(const Simulation& simulation, std::size_t emitter) {
    Counts total;
    for (const Instance instance : simulation.instances()) {
        const Counts counts = simulation.world().counts(instance, emitter);
        total.live += counts.live;
        total.spawned += counts.spawned;
        total.dropped += counts.dropped;
    }
    return fmt::format(R"({{"name":{},"live":{},"spawned":{},"dropped":{}}})",
                       json_string(simulation.effect().emitter_name(emitter)), total.live,
                       total.spawned, total.dropped);
}

struct EventRow {
    std::size_t kind = 0;
    std::size_t order = 0; ///< Settles ties as the world did.
    ParticleEvent event{};
};

std::string event_row(const EventRow& given, std::size_t instance, const CompiledEffect& effect) {
    constexpr std::array kinds{"birth", "hit", "death"};
    const ParticleEvent& event = given.event;
    std::string row = fmt::format("{},{},{},{},{},{}", event.time, instance,
                                  csv_field(effect.emitter_name(event.emitter)), kinds[given.kind],
                                  event.particle_id, event.body_id);
    for (const Vec3& v : {event.point, event.normal}) {
        for (const float number : {v.x, v.y, v.z}) append_number(row, number);
    }
    return row + '\n';
}

} // namespace

bool print_events(Simulation& simulation, double end) {
    const World& world = simulation.world();
    std::map<std::uint64_t, std::size_t> indices;
    for (const Instance instance : simulation.instances())
        indices.emplace(instance.id, indices.size());
    bool written = print("time,instance,emitter,event,particle,body,x,y,z,nx,ny,nz\n");
    std::vector<EventRow> rows;
    std::size_t seen = 0;
    while (written && simulation.time() < end) {
        simulation.run_frame_toward(end);
        const std::array lists{world.births(), world.hits(), world.deaths()};
        for (std::size_t kind = 0; kind < lists.size(); ++kind) {
            for (const ParticleEvent& event : lists[kind]) rows.push_back({kind, seen++, event});
        }
        std::ranges::sort(rows, {}, [](const EventRow& row) {
            return std::tuple(row.event.time, row.kind, row.order);
        });
        // Those at the very end of a step wait, as the next one may have more at that time.
        const double stepped = static_cast<double>(world.step_count()) / world.settings().step_rate;
        auto row = rows.begin();
        for (; written && row != rows.end() &&
               (row->event.time < stepped || simulation.time() >= end);
             ++row) {
            written =
                print(event_row(*row, indices.at(row->event.instance.id), simulation.effect()));
        }
        rows.erase(rows.begin(), row);
    }
    return written;
}

bool print_summary(const Simulation& simulation) {
    std::string emitters;
    for (std::size_t i = 0; i < simulation.effect().expanded().emitters.size(); ++i) {
        if (i > 0) emitters += ',';
        emitters += emitter_summary(simulation, i);
    }
    const World& world = simulation.world();
    const Counts counts = world.counts();
    return print(
        fmt::format(R"({{"time":{},"steps":{},"backend":"{}","simd":{},"live":{},)"
                    R"("spawned":{},"died":{},"dropped":{},"non_finite":{},)"
                    R"("hash":"{:016x}","emitters":[{}]}})"
                    "\n",
                    simulation.time(), world.step_count(), simulation.uses_gpu() ? "gpu" : "cpu",
                    json_string(world.settings().simd), counts.live, counts.spawned, counts.died,
                    counts.dropped, counts.non_finite, world.hash(), emitters));
}

bool print_particles(const Simulation& simulation) {
    const CompiledEffect& effect = simulation.effect();
    std::string row;
    for (std::size_t index = 0; index < simulation.instances().size(); ++index) {
        const Instance instance = simulation.instances()[index];
        for (std::size_t emitter = 0; emitter < effect.expanded().emitters.size(); ++emitter) {
            const std::string start = fmt::format("{},{},{}", simulation.time(), index,
                                                  csv_field(effect.emitter_name(emitter)));
            for (const Particle& particle : simulation.world().particles(instance, emitter)) {
                row = start;
                append_particle(row, particle);
                if (!print(row)) return false;
            }
        }
    }
    return true;
}

} // namespace motes::cli
