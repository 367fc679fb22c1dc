#include "commands.hpp"
#include "console.hpp"

#include <motes/effect_file.hpp>
#include <motes/gl.hpp>
#include <motes/gl_offscreen.hpp>
#include <motes/version.hpp>
#include <motes/world.hpp>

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

} // namespace

int run_info() {
    print(fmt::format("motes {}\nEffect format: {}\nSIMD targets: {}\n", version(), format_version,
                      fmt::join(simd_targets(), " ")));
    print("OpenGL: " + describe_driver(gl::Api::opengl) + '\n');
    print("OpenGL ES: " + describe_driver(gl::Api::opengl_es) + '\n');
    return exit_success;
}

} // namespace motes::cli
