#include "commands.hpp"
#include "console.hpp"

#include <motes/effect_file.hpp>
#include <motes/gl.hpp>
#include <motes/gl_offscreen.hpp>
#include <motes/version.hpp>
#include <motes/world.hpp>

#ifdef MOTES_HAS_VULKAN
#include <motes/vulkan_offscreen.hpp>
#endif

#include <fmt/ranges.h>

namespace motes::cli {
namespace {

/// The driver that `render` would use for this API, or why there is none.
std::string describe_driver(gl::Api api) {
    const auto context = gl::Offscreen::create({.api = api});
    const Result<gl::Driver> driver = context ? gl::current_driver() : context.error();
    if (!driver) return printable("none (" + driver.error().text() + ")");
    return printable(
        fmt::format("{}, on {} by {}", driver->version, driver->renderer, driver->vendor));
}

std::string describe_vulkan() {
#ifdef MOTES_HAS_VULKAN
    // It draws nothing, so it is asked for no shader.
    const auto screen = vulkan::Offscreen::create(
        {.renderer = {.load_shader = [](std::uint64_t /*key*/) { return Error{}; }}});
    return printable(screen ? screen->driver() : "none (" + screen.error().text() + ")");
#else
    return "none (not in this build)";
#endif
}

} // namespace

int run_info() {
    print(fmt::format("motes {}\nEffect format: {}\nSIMD targets: {}\n", version(), format_version,
                      fmt::join(simd_targets(), " ")));
    print("OpenGL: " + describe_driver(gl::Api::opengl) + '\n');
    print("OpenGL ES: " + describe_driver(gl::Api::opengl_es) + '\n');
    print("Vulkan: " + describe_vulkan() + '\n');
    return exit_success;
}

} // namespace motes::cli
