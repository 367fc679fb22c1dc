#include "renderers/renderers.hpp"

#include "battle/battle.hpp"
#include "effects.hpp"
#include "lineup.hpp"
#include "stopwatch.hpp"
#include "table.hpp"

#include <motes/gl.hpp>
#include <motes/gl_offscreen.hpp>
#include <motes/shaders.hpp>
#include <motes/vulkan_offscreen.hpp>

#include <epoxy/gl.h>
#include <fmt/format.h>

#include <ctime>

namespace motes::bench {
namespace {

/// It leaves out the threads of a software driver, which stand for a GPU.
double thread_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

struct Submitter {
    std::string label;
    std::function<void(const DrawList& list)> submit;
    std::vector<double> milliseconds{};
};

} // namespace

void print_renderers_table(std::size_t rounds) {
    // Few pixels, since only the submission is timed.
    constexpr Viewport size{64, 36};
    constexpr std::size_t warm_frames = 10;
    const Camera camera = battle::camera();
    RenderPlanner planner;
    auto screen = value_or_throw(gl::Offscreen::create({.size = size}));
    auto renderer = value_or_throw(gl::Renderer::create());
    auto offscreen = value_or_throw(
        vulkan::Offscreen::create({.size = size, .renderer = {.compile_shader = compile_spirv}}));
    std::size_t draws = 0;
    std::size_t bytes = 0;
    std::array submitters{
        Submitter{"The render plan alone",
                  [&](const DrawList& list) {
                      const RenderPlan plan = planner.plan(list, camera);
                      must(plan.status);
                      draws = plan.draws.size();
                      bytes = plan.record_bytes;
                  }},
        Submitter{"OpenGL, on " + value_or_throw(gl::current_driver()).renderer,
                  [&](const DrawList& list) { must(renderer.draw(list, camera)); }},
        Submitter{"Vulkan " + offscreen.driver(),
                  [&](const DrawList& list) { must(offscreen.draw(list, camera)); }}};

    const std::unique_ptr<battle::Scene> scene = battle::make_on({});
    for (int i = 0; i < battle_scene.settling_frames; ++i) scene->frame(false);
    for (std::size_t frame = 0; frame < warm_frames + 3 * rounds; ++frame) {
        scene->frame(false);
        const DrawList list = scene->draw_list();
        for (auto& [label, submit, milliseconds] : submitters) {
            // What an empty list takes, such as a clear and a wait, is the host's.
            const auto time_of = [&work = submit](const DrawList& each) {
                return milliseconds_of([&] { work(each); }, 1, thread_seconds);
            };
            const double empty = time_of({});
            const double time = time_of(list) - empty;
            if (frame >= warm_frames) milliseconds.push_back(time);
        }
        glFinish();
    }

    Table table{fmt::format("Submitting the battle: {} draw calls and {} kB of records, in the "
                            "calling thread's processor time. Mesa's software OpenGL shades "
                            "vertices on that thread.",
                            draws, with_commas(bytes / 1000)),
                {"Renderer", "ms a frame", "µs a draw call"}};
    for (const auto& [label, submit, milliseconds] : submitters) {
        const double time = median(milliseconds);
        table.rows.push_back(
            {label, figure(time), figure(1e3 * time / static_cast<double>(draws))});
    }
    table.print();
}

} // namespace motes::bench
