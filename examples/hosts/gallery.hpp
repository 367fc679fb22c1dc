// What the three programs share: they show each preset in turn, in a scene of their own.
//
//     example-HOST                    a window
//     example-HOST FOLDER SECONDS     a picture of each preset at that age, and of the scene alone
//
// It is C++17 and uses the C API, since Irrlicht's headers do not compile as C++20.
#pragma once

#include <motes/image.h>

#include <GL/gl.h>

#include <chrono>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <iostream>
#include <string>
#include <vector>

namespace gallery {

constexpr int width = 640;
constexpr int height = 360;

/// A game that shows one preset at a time.
class Host {
public:
    virtual ~Host() = default;

    /// Ends the last preset, and plays this one with the seed 1.
    virtual void play(const char* preset) = 0;
    /// Lets time pass, while the effect moves to so many metres to the right of its place.
    virtual void advance(double dt, float right) = 0;
    /// Draws a frame, and calls `drawn` before it is shown. False once the window is closed.
    virtual bool draw(const std::function<void()>& drawn) = 0;
};

[[noreturn]] inline void quit(const std::string& reason) {
    std::cerr << reason << '\n';
    std::_Exit(1);
}

/// Two of the presets are trails, which show only while they move.
inline float swing(const std::string& preset, double age) {
    return preset == "trail" || preset == "comet" ? static_cast<float>(2 * std::sin(3 * age)) : 0;
}

inline void save_picture(Host& host, const std::string& path) {
    std::vector<unsigned char> pixels(std::size_t{4} * width * height);
    const auto read = [&] {
        for (int y = 0; y < height; ++y) {
            unsigned char* row = &pixels[std::size_t{4} * width * (height - 1 - y)];
            glReadPixels(0, y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
        }
    };
    if (!host.draw(read)) quit("the window was closed");
    for (std::size_t alpha = 3; alpha < pixels.size(); alpha += 4) pixels[alpha] = 255;
    motes_buffer* png = nullptr;
    motes_error error;
    motes_buffer_create(&png);
    if (motes_encode_png(pixels.data(), width, height, png, &error) != MOTES_OK) quit(error.text);
    std::ofstream file(path, std::ios::binary);
    file.write(static_cast<const char*>(motes_buffer_data(png)),
               static_cast<std::streamsize>(motes_buffer_size(png)));
    motes_buffer_destroy(png);
    if (!file.flush()) quit(path + ": cannot be written");
}

inline void save_pictures(Host& host, const std::string& folder, double seconds) {
    save_picture(host, folder + "/scene.png");
    for (std::size_t i = 0; const char* preset = motes_preset_name(i); ++i) {
        host.play(preset);
        for (int frame = 1; frame <= std::lround(60 * seconds); ++frame)
            host.advance(1 / 60.0, swing(preset, frame / 60.0));
        save_picture(host, folder + '/' + preset + ".png");
    }
}

/// Shows a preset for three seconds. False once the window is closed.
inline bool show(Host& host, const char* preset) {
    using Clock = std::chrono::steady_clock;
    host.play(preset);
    const Clock::time_point start = Clock::now();
    for (double age = 0; age < 3;) {
        const double now = std::chrono::duration<double>(Clock::now() - start).count();
        host.advance(now - age, swing(preset, now));
        age = now;
        if (!host.draw([] {})) return false;
    }
    return true;
}

inline int run(Host& host, int argc, char** argv) {
    if (argc == 3) {
        save_pictures(host, argv[1], std::strtod(argv[2], nullptr));
        return 0;
    }
    if (argc != 1) quit("give a folder and a time in seconds, or nothing");
    for (std::size_t i = 0; show(host, motes_preset_name(i));)
        i = motes_preset_name(i + 1) != nullptr ? i + 1 : 0;
    return 0;
}

} // namespace gallery
