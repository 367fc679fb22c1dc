#include "simulate/reports.hpp"

#include "console.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <string>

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

} // namespace

bool print_summary(const Simulation& simulation) {
    std::string emitters;
    for (std::size_t i = 0; i < simulation.effect().source().emitters.size(); ++i) {
        if (i > 0) emitters += ',';
        emitters += emitter_summary(simulation, i);
    }
    const World& world = simulation.world();
    const Counts counts = world.counts();
    return print(fmt::format(
        R"({{"time":{},"steps":{},"backend":"cpu","simd":{},"live":{},)"
        R"("spawned":{},"died":{},"dropped":{},"non_finite":{},)"
        R"("hash":"{:016x}","emitters":[{}]}})"
        "\n",
        simulation.time(), world.step_count(), json_string(world.settings().simd), counts.live,
        counts.spawned, counts.died, counts.dropped, counts.non_finite, world.hash(), emitters));
}

bool print_particles(const Simulation& simulation) {
    const CompiledEffect& effect = simulation.effect();
    std::string row;
    for (std::size_t index = 0; index < simulation.instances().size(); ++index) {
        const Instance instance = simulation.instances()[index];
        for (std::size_t emitter = 0; emitter < effect.source().emitters.size(); ++emitter) {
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
