#pragma once

#include "core/material/layer.hpp"
#include "core/material/material_textures.hpp"
#include "core/material/trace_material.hpp"

namespace motes::detail {

/// What the values and the layers of a material can read: the pixel, and its particle.
class PixelScope final : public Scope, public LayerInputs {
public:
    PixelScope(const MaterialSource& source, Scope& particle);

    [[nodiscard]] std::optional<Parts> variable(std::string_view name) override;
    [[nodiscard]] std::vector<std::string_view> known_names() const override;
    [[nodiscard]] std::optional<std::string> why_unknown(std::string_view name) const override;
    [[nodiscard]] Real curve_time() override;
    [[nodiscard]] Real key() override;
    [[nodiscard]] std::optional<std::vector<std::string_view>> texture_names() const override;
    [[nodiscard]] Parts sample(std::string_view name, Real u, Real v) override;

    [[nodiscard]] Vector view() override { return pixels.vector("to_eye()"); }
    [[nodiscard]] std::array<Vector, 3> tangent_frame() override;
    [[nodiscard]] Texel sample(const Settings& settings, const Field& texture) override;
    [[nodiscard]] Texel sample_aligned(const Settings& settings, const Field& texture) override;
    [[nodiscard]] Texel sample_ramp(const Settings& settings, const Field& texture,
                                    Real share) override;
    [[nodiscard]] std::optional<Frames> sample_frames(const Settings& settings,
                                                      const Field& texture) override;
    [[nodiscard]] Parts along(const Settings& settings, const Field& field, Real time) override;

    /// One of the material's `variables`. It is traced where it is first read.
    Parts own_variable(std::size_t index);

    /// The main texture, after the shifts so far.
    [[nodiscard]] Texel main_texel();

    PixelGraph pixels;
    MaterialTextures textures;
    std::vector<ParticleInput> inputs;
    PixelState surface;
    std::size_t layer = 0; ///< The one that is being traced.

private:
    struct Variable {
        std::optional<Parts> value{};
        bool is_open = false; ///< While it is being traced.
    };

    [[nodiscard]] Pair uv();
    [[nodiscard]] Real input(const ParticleInput& wanted);
    [[nodiscard]] std::optional<Parts> pixel_variable(std::string_view name);
    [[nodiscard]] Pair placed(const Settings& settings, const Pair& at);
    [[nodiscard]] Texel read(std::string_view texture, std::optional<Wrap> wrap, const Pair& at);
    [[nodiscard]] Texel read_frame(std::string_view function, std::string_view texture,
                                   const Pair& shift);
    [[nodiscard]] Texel texel_of(std::string_view call, const std::optional<std::string>& sampler,
                                 const Pair& at);

    const MaterialSource& source_;
    Scope& particle_;
    std::vector<Variable> variables_;
    std::optional<Real> curve_time_; ///< In place of the share of the particle's life.
};

} // namespace motes::detail
