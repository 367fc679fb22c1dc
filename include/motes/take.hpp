#pragma once

#include <motes/camera.hpp>
#include <motes/gl_post.hpp>
#include <motes/result.hpp>
#include <motes/texture.hpp>
#include <motes/world.hpp>

#include <cstdint>
#include <optional>
#include <vector>

// Part of the library motes::bake: how an effect is played and looked at, with no game round it.
namespace motes::bake {

/// The path of an instance from where it is played: a straight line, a figure of eight, or neither.
struct Motion {
    Vec3 velocity{};
    Vec3 loop{};            ///< The figure of eight's reach along each axis.
    double lap_seconds = 3; ///< The time once round the figure of eight.

    /// The offset from where the instance was played, after this time.
    [[nodiscard]] Vec3 position_at(double seconds) const;
};

/// One playback of an effect: the effect, its seed and other options, and its path.
struct Take {
    CompiledEffect effect;
    /// With `Backend::gpu` the pictures are simulated there, and planned and framed on the CPU.
    PlayOptions options{};
    Motion motion{};
    /// The `WorldSettings::max_particles` of the world that plays the effect.
    std::uint32_t max_particles = WorldSettings{}.max_particles;
};

/// A `Take::max_particles` at which an effect that grows without bound can still be shown and
/// edited.
inline constexpr std::uint32_t unbounded_preview_particles = 20'000;

/// Plays ahead with no drawing, for up to `seconds` or until the count settles, and gives an error
/// that names any emitter that has no capacity and fills the world, or that multiplies itself past
/// a million. Drawing or baking such a take fails with this error.
[[nodiscard]] std::optional<Error> find_unbounded_emitter(const Take& take, double seconds = 60);

/// If the world is full now, an error that names the instance's emitter that has filled it for lack
/// of a capacity.
[[nodiscard]] std::optional<Error> find_unbounded_emitter(const World& world, Instance instance,
                                                          const CompiledEffect& effect);

/// True if the effect emits by distance, and so shows little or nothing while it stands still.
[[nodiscard]] bool needs_motion(const Effect& effect);

/// A figure of eight that suits the size of the effect's particles.
[[nodiscard]] Motion looping_motion(const Take& take);

/// For each of an instance's emitters that is not on the GPU, a message with its name and the
/// reason. None if the instance has ended, or the world has no GPU.
[[nodiscard]] std::vector<Error> fallbacks_of(const World& world, Instance instance,
                                              const CompiledEffect& effect);

/// A camera that circles a point.
struct View {
    struct Axes {
        Vec3 right{};
        Vec3 up{};
        Vec3 back{}; ///< From the target toward the eye.
    };

    bool flat = false; ///< Orthographic, as for a 2D effect.
    Vec3 target{};
    float height = 2; ///< The picture's height at the target, in world units.
    float yaw = 0;    ///< Degrees about +y; at 0 the eye is on the side of +z.
    float pitch = 0;  ///< Degrees by which the eye is above the target.

    /// Straight on for a 2D effect, and from a little above and aside for a 3D one.
    [[nodiscard]] static View for_effect(const Effect& effect);

    /// The directions of the picture in the world.
    [[nodiscard]] Axes axes() const;

    /// How much the picture's half height grows for each unit farther from the eye.
    [[nodiscard]] float slope() const;

    /// The view as a camera for a picture of this size.
    [[nodiscard]] Camera camera(Viewport viewport) const;

    bool operator==(const View&) const = default;
};

/// Moves the view, keeping its direction, so that the take fills the picture over its first 10 to
/// 60 seconds. A faint fringe, a few strays, and the far part of a very sparse effect may fall
/// outside it.
[[nodiscard]] View frame_take(const Take& take, View view, Viewport viewport);

/// The graphics API that draws a shot. Both give the same picture, but for rounding.
enum class Renderer : std::uint8_t { gl, vulkan };

/// How a take is framed and rendered.
struct Shot {
    Viewport size{256, 256};
    Color background{0, 0, 0, 0};
    PostOptions passes{};
    std::optional<float> yaw{};    ///< Replaces the automatic `View::yaw`.
    std::optional<float> pitch{};  ///< Replaces the automatic `View::pitch`.
    std::optional<Vec3> center{};  ///< Replaces the automatic `View::target`.
    std::optional<float> height{}; ///< Replaces the automatic `View::height`.
    Renderer renderer = Renderer::gl;
};

/// One rendered moment of a take.
struct Still {
    Image image{};
    double time = 0;                ///< Seconds after the start.
    bool empty = false;             ///< No particle shows at this time.
    std::vector<Error> fallbacks{}; ///< What ran on the CPU, though the take asks for the GPU.
};

/// Draws one moment, by default the one with most to see, framed so that its particles fill the
/// picture. The call needs no display: it makes a `gl::Offscreen` or a `vulkan::Offscreen`, and
/// leaves no context current.
Result<Still> draw_still(const Take& take, const Shot& shot, std::optional<double> time = {});

} // namespace motes::bake
