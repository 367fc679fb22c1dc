// Uses the GPU backend as it was in 0.1, and the interface that another graphics API would fill.
#include "check.h"

#include <motes/gl_gpu.hpp>
#include <motes/gl_offscreen.hpp>
#include <motes/motes.hpp>

using namespace motes;

namespace {

/// Passes each call on, and counts the dispatches.
struct Counting : Gpu {
    Limits limits() const override {
        const Limits real = gpu->limits();
        return {.buffer_bytes = real.buffer_bytes,
                .uniform_bytes = real.uniform_bytes,
                .groups = real.groups};
    }
    Status begin() override { return gpu->begin(); }
    void end() override { gpu->end(); }
    Result<std::shared_ptr<const Kernel>> compile(std::string_view source) override {
        return gpu->compile(source);
    }
    Result<std::unique_ptr<Buffer>> allocate(std::size_t bytes, Use use) override {
        CHECK(use == Use::work || use == Use::report);
        return gpu->allocate(bytes, use);
    }
    void run(const Dispatch& work) override {
        static_assert(group_size > 0 && shared_bytes > 0 && storage_bindings > 0);
        CHECK(work.kernel != nullptr && work.groups.size() == 2 &&
              work.buffers.size() < storage_bindings);
        CHECK(work.indirect == nullptr ||
              (work.indirect->name() != 0 && work.indirect_offset % 4 == 0));
        CHECK(work.uniforms.size_bytes() <= limits().uniform_bytes &&
              work.table.size_bytes() <= limits().buffer_bytes);
        ++dispatches;
        gpu->run(work);
    }
    void write(Buffer& to, std::span<const std::byte> bytes) override { gpu->write(to, bytes); }
    void copy(const Buffer& from, Buffer& to, std::size_t bytes) override {
        gpu->copy(from, to, bytes);
    }
    void read(const Buffer& from, std::span<std::byte> bytes) override { gpu->read(from, bytes); }
    bool has_arrived(const Buffer& report) override { return gpu->has_arrived(report); }

    std::shared_ptr<Gpu> gpu;
    int dispatches = 0;
};

} // namespace

int main() {
    const Result<gl::Offscreen> context = gl::Offscreen::create({.api = gl::Api::opengl});
    const auto counting = std::make_shared<Counting>();
    counting->gpu = *gl::open_gpu({.most_bytes = 1 << 28});
    World world = *World::create({.gpu = counting});
    const CompiledEffect effect = *compile({.emitters = {{.emit = {.bursts = {{.count = 100}}}}}});
    CHECK(world.prepare_for_gpu(effect).at(0));
    const Instance there = world.play(effect, {.backend = Backend::gpu});
    const Instance here = world.play(effect, {.backend = Backend::cpu});
    world.step();
    world.wait_for_gpu();
    CHECK(world.runs_on_gpu(there, 0) && !world.runs_on_gpu(here, 0));
    CHECK(counting->dispatches > 0 && world.counts(there).live == 100);
}
