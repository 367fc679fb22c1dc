#include "gpu/gpu.hpp"

#include "effects.hpp"
#include "stopwatch.hpp"
#include "table.hpp"

#include <motes/gl.hpp>
#include <motes/gl_gpu.hpp>
#include <motes/gl_offscreen.hpp>
#include <motes/world.hpp>

#include <epoxy/gl.h>
#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace motes::bench {
namespace {

constexpr float fountain_mean_life = 1.5;
constexpr int fountain_filling_steps = 130;
constexpr int frames_in_a_timing = 4;

/// By the GPU's own clock, which also counts any time that it waits for commands.
template <class Work>
double milliseconds_on_gpu(Work work) {
    std::array<GLuint, 2> queries{};
    glGenQueries(2, queries.data());
    glFinish();
    glQueryCounter(queries[0], GL_TIMESTAMP);
    glFlush();
    for (int i = 0; i < frames_in_a_timing; ++i) work();
    glQueryCounter(queries[1], GL_TIMESTAMP);
    std::array<GLuint64, 2> nanoseconds{};
    for (std::size_t i = 0; i < 2; ++i)
        glGetQueryObjectui64v(queries[i], GL_QUERY_RESULT, &nanoseconds[i]);
    glDeleteQueries(2, queries.data());
    return static_cast<double>(nanoseconds[1] - nanoseconds[0]) / 1e6 / frames_in_a_timing;
}

/// Two buffers, and a copy from one to the other.
class PlainCopy {
public:
    PlainCopy(Gpu& gpu, std::size_t bytes) : gpu_(gpu), bytes_(bytes) {
        must(gpu.begin());
        for (auto& buffer : buffers_) buffer = value_or_throw(gpu.allocate(bytes, Gpu::Use::work));
        gpu.write(*buffers_[0], std::vector(bytes, std::byte{1}));
        gpu.end();
    }

    void run() {
        if (!gpu_.begin()) return;
        gpu_.copy(*buffers_[0], *buffers_[1], bytes_);
        gpu_.end();
    }

private:
    Gpu& gpu_;
    std::size_t bytes_;
    std::array<std::unique_ptr<Gpu::Buffer>, 2> buffers_;
};

struct GpuFountain {
    World world;
    Instance instance;

    GpuFountain(const CompiledEffect& effect, const WorldSettings& settings, std::size_t size)
        : world(value_or_throw(World::create(settings))),
          instance(world.play(
              effect, {.seed = 1,
                       .parameters = {{"rate", static_cast<float>(size) / fountain_mean_life}},
                       .backend = settings.gpu ? Backend::gpu : Backend::cpu})) {
        for (int i = 0; i < fountain_filling_steps; ++i) {
            if (settings.gpu && !world.runs_on_gpu(instance, 0)) return;
            world.step();
        }
        frame();
    }

    void frame() {
        world.step();
        (void)world.draw_list(perspective_camera({.eye = {0, 4, 15}}, {1920, 1080}));
    }
};

void add_gpu_rows(Table& table, const CompiledEffect& effect, WorldSettings settings,
                  std::size_t size, std::size_t rounds) {
    const bool sorts = effect.source().emitters[0].draw.order == Order::depth;
    GpuFountain gpu(effect, settings, size);
    if (const Status there = gpu.world.runs_on_gpu(gpu.instance, 0); !there) {
        return table.rows.push_back({with_commas(size), sorts ? "Sorted frame" : "Step", "", "", "",
                                     "", "", there.error().message});
    }
    PlainCopy rows(*settings.gpu, size * effect.bytes_per_particle(0));
    PlainCopy records(*settings.gpu, size * sizeof(Billboard));
    settings.gpu = nullptr;
    GpuFountain cpu(effect, settings, size);

    for (const bool packs : {false, true}) {
        if (sorts && !packs) continue;
        std::array<std::vector<double>, 3> times;
        for (std::size_t round = 0; round < rounds; ++round) {
            times[0].push_back(
                milliseconds_on_gpu([&] { packs ? gpu.frame() : gpu.world.step(); }));
            times[1].push_back(milliseconds_of([&] { packs ? cpu.frame() : cpu.world.step(); },
                                               frames_in_a_timing, wall_seconds));
            times[2].push_back(milliseconds_on_gpu([&] {
                rows.run();
                if (packs) records.run();
            }));
        }
        const std::array each{median(times[0]), median(times[1]), median(times[2])};
        table.rows.push_back({with_commas(size),
                              sorts   ? "Sorted frame"
                              : packs ? "Frame"
                                      : "Step",
                              figure(each[0]), figure(each[1]), figure(each[2]),
                              figure(each[1] / each[0]), figure(each[0] / each[2])});
    }
    gpu.world.wait_for_gpu();
    const auto live = [](const GpuFountain& f) {
        return static_cast<double>(f.world.counts().live);
    };
    if (!gpu.world.runs_on_gpu(gpu.instance, 0) || std::abs(live(gpu) / live(cpu) - 1) > 1e-4)
        throw std::runtime_error("the fountain on the GPU is not the processor's");
}

} // namespace

void print_gpu_table(std::span<const std::size_t> sizes, std::size_t rounds,
                     const std::string& simd) {
    const auto context = gl::Offscreen::create({.api = gl::Api::opengl});
    const auto gpu = context ? gl::open_gpu() : context.error();
    if (!gpu) return fmt::print("The GPU is not timed: {}\n\n", gpu.error().message);
    WorldSettings settings;
    settings.simd = simd;
    settings.gpu = *gpu;
    Table table{
        fmt::format(
            "The fountain on {}, in ms. A frame is a step and its draw data. The copy is of "
            "the particles, and for a frame of the draw data too.",
            value_or_throw(gl::current_driver()).renderer),
        {"Particles", "Work", "GPU", "One CPU thread", "Copy", "CPU / GPU", "GPU / copy",
         "Why it is not on the GPU"}};
    const CompiledEffect plain = load_scene("fountain");
    Effect sorted = plain.source();
    sorted.emitters[0].draw.order = Order::depth;
    for (const std::size_t size : sizes) {
        add_gpu_rows(table, plain, settings, size, rounds);
        add_gpu_rows(table, value_or_throw(compile(sorted)), settings, size, rounds);
    }
    table.print();
}

} // namespace motes::bench
