#pragma once

#include "support/effects.hpp"

#include <motes/gl_gpu.hpp>
#include <motes/gl_offscreen.hpp>

#include <epoxy/gl.h>

#include <cstdlib>
#include <map>
#include <optional>
#include <set>
#include <thread>

namespace motes::test {

/// The real driver, made as unforgiving as a GPU may be: new memory holds rubbish, reports come
/// late, and anything can fail.
class HarshGpu final : public Gpu {
public:
    explicit HarshGpu(std::shared_ptr<Gpu> real) : real_(std::move(real)) {}

    Limits chosen_limits = {16U << 20U, 16384, 65535}; ///< The least that OpenGL 4.3 allows.
    int late_frames = 0;
    int frame = 0;
    int allocations_left = -1; ///< If it comes to 0, all further ones fail.
    int compilations_left = -1;
    bool divides_roughly = false; ///< In shaders compiled from now on.
    int waits = 0;                ///< Reads of what has not arrived.
    int dispatches = 0;
    std::vector<std::string> sources;

    [[nodiscard]] Limits limits() const override { return chosen_limits; }

    Status begin() override {
        EXPECT_EQ(std::this_thread::get_id(), thread_);
        EXPECT_FALSE(is_open_);
        Status begun = real_->begin();
        is_open_ = static_cast<bool>(begun);
        return begun;
    }

    void end() override {
        open().end();
        is_open_ = false;
    }

    Result<std::shared_ptr<const Kernel>> compile(std::string_view source) override {
        sources.emplace_back(source);
        const bool fails = compilations_left == 0;
        compilations_left -= compilations_left > 0 ? 1 : 0;
        if (fails) return open().compile("#version 430 core\nnonsense");
        return open().compile(divides_roughly ? with_low_quotients(source) : source);
    }

    Result<std::unique_ptr<Buffer>> allocate(std::size_t bytes, Use use) override {
        EXPECT_LE(bytes, chosen_limits.buffer_bytes);
        if (allocations_left == 0) return Error{"the GPU has no memory"};
        allocations_left -= allocations_left > 0 ? 1 : 0;
        auto buffer = open().allocate(bytes, use);
        if (!buffer) return buffer;
        std::string rubbish;
        rubbish.assign(bytes, '\x41');
        real_->write(**buffer, std::as_bytes(std::span(rubbish)));
        copied_in_.erase(buffer->get());
        return buffer;
    }

    void run(const Dispatch& dispatch) override {
        EXPECT_LE(std::max(dispatch.groups[0], dispatch.groups[1]), chosen_limits.groups);
        EXPECT_LE(dispatch.uniforms.size_bytes(), chosen_limits.uniform_bytes);
        ++dispatches;
        open().run(dispatch);
    }

    void write(Buffer& to, std::span<const std::byte> bytes) override { open().write(to, bytes); }

    void copy(const Buffer& from, Buffer& to, std::size_t bytes) override {
        copied_in_[&to] = frame;
        open().copy(from, to, bytes);
    }

    void read(const Buffer& from, std::span<std::byte> bytes) override {
        waits += arrived_.erase(&from) == 0 ? 1 : 0;
        open().read(from, bytes);
    }

    bool has_arrived(const Buffer& report) override {
        if (frame < copied_in_[&report] + late_frames) return false;
        glFinish();
        arrived_.insert(&report);
        return open().has_arrived(report);
    }

private:
    static std::string with_low_quotients(std::string_view source) {
        std::string text(source);
        for (auto at = text.find("precise float v"); at != std::string::npos;
             at = text.find("precise float v", at + 1)) {
            const auto sign = text.find(" / ", at);
            if (sign < text.find(';', at)) text.insert(sign, " * 0.9999998");
        }
        return text;
    }

    Gpu& open() {
        EXPECT_TRUE(is_open_);
        EXPECT_EQ(std::this_thread::get_id(), thread_);
        return *real_;
    }

    std::shared_ptr<Gpu> real_;
    std::thread::id thread_ = std::this_thread::get_id();
    bool is_open_ = false;
    std::map<const Buffer*, int> copied_in_;
    std::set<const Buffer*> arrived_;
};

/// How far two sets of particles agree.
struct Agreement {
    std::size_t particles = 0; ///< In either.
    std::size_t unmatched = 0;
    std::size_t astray = 0; ///< Matched, but further apart than the tolerance.
};

/// Two worlds that are given the same calls. One plays on the CPU, and the other on the GPU.
class Twins : public testing::Test {
protected:
    static constexpr Viewport size{96, 96};

    void SetUp() override {
        // Most of the time goes to Mesa's compiler, which is quicker for narrow vectors. The keys
        // of its cache leave the width out, and code for wide vectors overruns the buffers of
        // narrow ones, so these tests share no cache with other programs.
        setenv("LP_NATIVE_VECTOR_WIDTH", "128", 1);
        setenv("MESA_SHADER_CACHE_DIR", MOTES_NARROW_SHADER_CACHE, 1);
        auto context = gl::Offscreen::create({size, gl::Api::opengl});
        ASSERT_TRUE(context) << context.error().text();
        offscreen = std::move(*context);
        const auto opened = gl::open_gpu();
        ASSERT_TRUE(opened) << opened.error().text();
        device = std::make_shared<HarshGpu>(*opened);
        start();
    }

    void TearDown() override { EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR}); }

    void start(WorldSettings settings = {}) {
        cpu = *World::create(settings);
        settings.gpu = device;
        gpu = *World::create(settings);
    }

    /// The handle is the same in both.
    Instance play(const CompiledEffect& effect, PlayOptions options = {.seed = 1}) {
        played = {cpu.play(effect, options).id}; // Both worlds take it.
        options.backend = Backend::gpu;
        EXPECT_EQ(gpu.play(effect, options), played);
        emitters = effect.source().emitters.size();
        return played;
    }

    template <class Act>
    void both(Act act) {
        act(cpu);
        act(gpu);
    }

    void run(int frames, double dt = 1.0 / 60) {
        for (int i = 0; i < frames; ++i, ++device->frame) both([&](World& w) { w.advance(dt); });
    }

    /// Empty if it is on the GPU.
    [[nodiscard]] std::string reason(std::size_t emitter = 0) const {
        return gpu.runs_on_gpu(played, emitter).error().message;
    }

    /// Matches particles by id, or by a label that stands for the key: see `labelled`.
    [[nodiscard]] Agreement compare(std::size_t emitter, double tolerance, bool by_label) const {
        std::multimap<double, Particle> expected;
        const auto name = [&](const Particle& p) { return by_label ? p.rotation : double(p.id); };
        for (const Particle& p : cpu.particles(played, emitter)) expected.emplace(name(p), p);
        Agreement agreement{expected.size()};
        for (const Particle& p : gpu.particles(played, emitter)) {
            auto [match, end] = expected.equal_range(name(p));
            if (match == end) {
                ++agreement.particles;
                ++agreement.unmatched;
                continue;
            }
            match = std::min_element(match, end, [&](const auto& a, const auto& b) {
                return distance(a.second.position, p.position) <
                       distance(b.second.position, p.position);
            });
            const Particle& q = match->second;
            const bool is_alike =
                distance(p.position, q.position) <= tolerance && std::abs(p.age - q.age) < 1e-3 &&
                std::abs(p.size - q.size) <= tolerance && std::abs(p.color.r - q.color.r) < 1e-2;
            agreement.astray += is_alike ? 0 : 1;
            expected.erase(match);
        }
        agreement.unmatched += expected.size();
        return agreement;
    }

    /// The emitter has at least `least` particles, and all but a share of them agree.
    void expect_alike(std::size_t emitter = 0, std::size_t least = 1, double share = 0,
                      bool by_label = false) const {
        const Agreement found = compare(emitter, 1e-3, by_label);
        EXPECT_GE(found.particles, least) << "emitter " << emitter;
        EXPECT_LE(double(found.unmatched + found.astray), share * double(found.particles))
            << "emitter " << emitter << ": " << found.unmatched << " unmatched and " << found.astray
            << " astray of " << found.particles;
    }

    std::optional<gl::Offscreen> offscreen;
    std::shared_ptr<HarshGpu> device;
    World cpu;
    World gpu;
    Instance played;
    std::size_t emitters = 0;
};

/// Gives each particle a rotation that is a hash of its key, which no call shows.
inline CompiledEffect labelled(Effect effect) {
    for (Emitter& emitter : effect.emitters) {
        if (!emitter.effect.empty()) continue;
        emitter.start.rotation = "floor(random() * 16777216)";
        emitter.start.spin = 0;
        emitter.over_life.rotation = 0;
    }
    Result<CompiledEffect> compiled = compile(std::move(effect));
    if (!compiled) throw std::runtime_error(compiled.error().text());
    return *std::move(compiled);
}

} // namespace motes::test
