#include "gpu/gpu.hpp"

#include "effects.hpp"

#include <motes/gl.hpp>
#include <motes/gl_gpu.hpp>
#include <motes/gl_offscreen.hpp>
#include <motes/world.hpp>

#include <epoxy/gl.h>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <vector>

namespace motes::bench {
namespace {

constexpr float fountain_mean_life = 1.5;
constexpr int fountain_filling_steps = 130;
constexpr int frames_in_a_timing = 4;

template <class Work>
double milliseconds_on_cpu(Work work) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < frames_in_a_timing; ++i) work();
    const std::chrono::duration<double, std::milli> spent =
        std::chrono::steady_clock::now() - start;
    return spent.count() / frames_in_a_timing;
}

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
        if (const Status begun = gpu.begin(); !begun)
            throw std::runtime_error(begun.error().text());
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

void print_gpu_rows(const CompiledEffect& effect, WorldSettings settings, std::size_t size,
                    std::size_t rounds) {
    const bool sorts = effect.source().emitters[0].draw.order == Order::depth;
    GpuFountain gpu(effect, settings, size);
    if (const Status there = gpu.world.runs_on_gpu(gpu.instance, 0); !there) {
        return fmt::print("| {} | {} | Not on the GPU: {} | | | | |\n", size,
                          sorts ? "Sorted frame" : "Step", there.error().message);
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
            times[1].push_back(
                milliseconds_on_cpu([&] { packs ? cpu.frame() : cpu.world.step(); }));
            times[2].push_back(milliseconds_on_gpu([&] {
                rows.run();
                if (packs) records.run();
            }));
        }
        for (std::vector<double>& each : times) std::ranges::sort(each);
        const auto median = [&](std::size_t i) { return times[i][rounds / 2]; };
        fmt::print("| {} | {} | {:.3f} | {:.3f} | {:.3f} | {:.2f} | {:.2f} |\n", size,
                   sorts   ? "Sorted frame"
                   : packs ? "Frame"
                           : "Step",
                   median(0), median(1), median(2), median(1) / median(0), median(0) / median(2));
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
    if (!gpu) return fmt::print("\nThe GPU is not timed: {}\n", gpu.error().message);
    WorldSettings settings;
    settings.simd = simd;
    settings.gpu = *gpu;
    fmt::print("\nThe fountain on {}, in ms. A frame is a step and its draw data. The copy is of "
               "the particles, and for a frame of the draw data too.\n\n"
               "| Particles | Work | GPU | One CPU thread | Copy | CPU / GPU | GPU / copy |\n"
               "|---|---|---|---|---|---|---|\n",
               value_or_throw(gl::current_driver()).renderer);
    const CompiledEffect plain = load_scene("fountain");
    Effect sorted = plain.source();
    sorted.emitters[0].draw.order = Order::depth;
    for (const std::size_t size : sizes) {
        print_gpu_rows(plain, settings, size, rounds);
        print_gpu_rows(value_or_throw(compile(sorted)), settings, size, rounds);
    }
}

} // namespace motes::bench
