#pragma once

#include "core/material/pixel_graph.hpp"
#include "core/modules/settings.hpp"

#include <array>
#include <optional>
#include <span>
#include <string_view>

// A material layer is a table of fields and one function, as a module is. A new one is a file in
// layers/ and a name in layers/list.cpp.
namespace motes::detail {

/// A colour with straight alpha.
struct Texel {
    Vector color{1.0F, 1.0F, 1.0F};
    Real alpha = 1.0F;
};

/// One pixel of a particle, as the layers so far have left it. Colours are sRGB, and directions are
/// in view space: x to the right, y up and z toward the camera.
struct PixelState {
    Pair shift{};      ///< Added to the coordinates at which the main texture is read.
    Pair next_shift{}; ///< Added to the coordinates in a flipbook's next frame.
    Vector color{};    ///< The particle's colour multiplies it.
    Real alpha{};
    Real cutout = 1.0F; ///< Multiplies the alpha, and leaves a mesh solid.
    Vector emission{};  ///< Light that is added, where there is alpha.
    Vector normal{};
    /// How much it shows of a light from its right, top, back, left, bottom and front.
    std::optional<std::array<Real, 6>> lightmaps{};
};

/// What a layer can ask about its pixel.
class LayerInputs {
public:
    virtual ~LayerInputs() = default;

    /// The unit vector toward the camera.
    [[nodiscard]] virtual Vector view() = 0;

    /// The texture's right and up, and the normal of the side that is seen.
    [[nodiscard]] virtual std::array<Vector, 3> tangent_frame() = 0;

    /// The texture that a field names, placed by the fields of `layer_fields`.
    [[nodiscard]] virtual Texel sample(const Settings& settings, const Field& texture) = 0;

    /// A texture that lines up with the main one: in a flipbook it has those frames.
    [[nodiscard]] virtual Texel sample_aligned(const Settings& settings, const Field& texture) = 0;

    /// A texture's middle row, from its left at 0 to its right at 1.
    [[nodiscard]] virtual Texel sample_ramp(const Settings& settings, const Field& texture,
                                            Real share) = 0;

    struct Frames {
        Texel shown;
        Texel next;
        Real mix;
    };

    /// A texture at the two frames that the flipbook blends. Nothing if it blends none.
    [[nodiscard]] virtual std::optional<Frames> sample_frames(const Settings& settings,
                                                              const Field& texture) = 0;

    /// A setting whose curves run along `time`, and not over the particle's life.
    [[nodiscard]] virtual Parts along(const Settings& settings, const Field& field, Real time) = 0;
};

/// The fields of the layers that read a texture. The name of a texture's own field ends in
/// "texture", and its formula is its default.
namespace layer_fields {

inline constexpr Field tiles{.name = "tiles",
                             .type = FieldType::pair,
                             .formula = "vec2(1, 1)",
                             .help = "How often its texture repeats across and up.",
                             .group = "Texture placement"};
inline constexpr Field scroll{.name = "scroll",
                              .type = FieldType::pair,
                              .formula = "vec2(0, 0)",
                              .unit = "textures a second",
                              .help = "Moves its texture to the right and up.",
                              .group = "Texture placement"};
inline constexpr std::array<std::string_view, 1> offsets{"flow"};
inline constexpr Field offset{.name = "offset",
                              .type = FieldType::pair,
                              .formula = "vec2(0, 0)",
                              .help = "Added to the texture's coordinates, such as `flow`, or a "
                                      "range that gives each particle its own part.",
                              .group = "Texture placement",
                              .suggestions = offsets};
inline constexpr std::array<std::string_view, 4> wraps{"auto", "clamp", "repeat", "mirror"};
inline constexpr Field wrap{.name = "wrap",
                            .type = FieldType::word,
                            .words = wraps,
                            .help = "With `auto` it repeats along an axis on which it moves or "
                                    "tiles, and is clamped along any other.",
                            .group = "Texture placement"};
inline constexpr std::array<std::string_view, 5> channels{"brightness", "r", "g", "b", "a"};
inline constexpr Field channel{.name = "channel",
                               .type = FieldType::word,
                               .words = channels,
                               .help = "What is read. `brightness` is the grey level times the "
                                       "alpha, which suits a shape in either."};

} // namespace layer_fields

/// The part of a texel that `layer_fields::channel` names.
[[nodiscard]] Real channel_of(const Texel& texel, const Settings& settings);

/// From a texel's red and green to a pair from -1 to 1, where the byte 128 is exactly 0.
[[nodiscard]] Pair signed_pair(const Texel& texel);

/// The unit vector, by arithmetic that a shader has.
[[nodiscard]] Vector unit_vector(const Vector& vector);

struct LayerType {
    enum class Stage : std::uint8_t {
        coordinates, ///< Before the main texture is read. It sets only the shifts.
        surface,
    };

    Kind kind{};
    Stage stage = Stage::surface;
    void (*body)(PixelState& surface, const Settings& settings, LayerInputs& inputs) = nullptr;
    bool needs_light = false; ///< With it, a `lighting` of 0 counts as 1.
    bool has_outline = false; ///< With it, the default texture is plain white.
};

[[nodiscard]] std::span<const LayerType* const> layer_types();

/// The name is one that validation has passed.
[[nodiscard]] const LayerType& layer_type(std::string_view name);

} // namespace motes::detail
