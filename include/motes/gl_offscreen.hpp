#pragma once

#include <motes/camera.hpp>
#include <motes/math.hpp>
#include <motes/result.hpp>
#include <motes/texture.hpp>

#include <cstdint>
#include <memory>
#include <vector>

// Part of the library motes::gl: drawing with no window and no display.
namespace motes::gl {

/// The kind of context that an `Offscreen` makes.
enum class Api : std::uint8_t {
    any,       ///< OpenGL, or failing that OpenGL ES.
    opengl,    ///< 3.3 core or later.
    opengl_es, ///< 3.0 or later.
};

struct OffscreenOptions {
    Viewport size{};
    Api api = Api::any;
    bool half_float = false; ///< Keeps colours above 1, and finer steps than 8 bits have.
};

/// An OpenGL context with no window, with a picture and a depth buffer to draw into. Use it from
/// one thread. Each call makes it that thread's current context, in place of any other.
class Offscreen {
public:
    /// Makes the context and leaves it current, with its picture bound and clear and the viewport
    /// set. Fails if there is no driver, or if the driver cannot make a picture of this size and
    /// kind.
    static Result<Offscreen> create(const OffscreenOptions& options = {});

    /// An `Offscreen` that was moved from may only be assigned to or destroyed.
    Offscreen(Offscreen&& other) noexcept;
    Offscreen& operator=(Offscreen&& other) noexcept;
    Offscreen(const Offscreen&) = delete;
    Offscreen& operator=(const Offscreen&) = delete;
    ~Offscreen();

    /// Binds the picture, sets the viewport to all of it, fills it and clears its depth.
    Status clear(Color background);

    /// Reads the picture, with straight alpha. Light that was added where the background is clear
    /// gets the least alpha that can carry it, so the image looks the same over black.
    Result<Image> read();

    /// Reads the picture as it is stored: red, green, blue and alpha, with the top row first. Alpha
    /// is the share of the background that is hidden, so added light may exceed it.
    Result<std::vector<float>> read_premultiplied();

private:
    struct State;
    explicit Offscreen(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace motes::gl
