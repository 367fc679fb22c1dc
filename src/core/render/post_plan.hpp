#pragma once

#include <motes/post_options.hpp>
#include <motes/render_plan.hpp>

// Bloom, tone mapping and afterimages, as passes over whole pictures, in no graphics API's terms.
namespace motes::detail {

enum class PassShader : std::uint8_t { afterimage, threshold, downsample, upsample, compose };
inline constexpr std::size_t pass_shader_count = 5;

/// It has no inputs, and is drawn as three vertices.
[[nodiscard]] Shader make_pass_shader(PassShader pass, ShaderLanguage language);

/// That of both samplers of each pass.
inline constexpr Sampling pass_sampling{{.mipmap = std::nullopt}};

/// Pictures have indices. The first is the scene, and the others are the renderer's to keep.
inline constexpr std::size_t scene_picture = 0;

struct ScreenPass {
    PassShader shader = PassShader::compose;
    std::size_t target = 0; ///< The picture that it draws into.
    std::array<std::size_t, 2> sources{};
    std::array<float, 4> settings{};
    bool flag = false;
    RenderState state{.color_destination = BlendFactor::zero,
                      .alpha_destination = BlendFactor::zero};

    /// `y_sign` is as in `TargetSpace`.
    [[nodiscard]] BatchUniforms uniforms(float y_sign) const {
        return {{settings, {flag ? 1.0F : 0.0F, y_sign}}};
    }
};

struct PostPlan {
    /// Of each half-float picture. One keeps its content while its size stays, and one that has no
    /// width is not needed.
    std::vector<Viewport> sizes{};
    std::vector<ScreenPass> passes{};
    ScreenPass compose{}; ///< The last pass, which draws over the host's picture.
};

/// The background of a scene that passes will work on, premultiplied.
[[nodiscard]] std::array<float, 4> post_background(Color background);

/// Plans each frame's passes, and remembers which picture has the afterimages.
class PostPlanner {
public:
    /// `dt` is the seconds since the last frame. The plan lasts until the next.
    const PostPlan& plan(const PostOptions& options, Viewport size, Color background, double dt);

    void forget_afterimages() { past_size_.reset(); }

private:
    std::size_t add_afterimages(const PostOptions& options, const std::array<float, 4>& background,
                                double dt);
    std::size_t add_bloom(std::size_t picture, float threshold, float radius);

    PostPlan plan_;
    std::size_t past_ = 1; ///< The picture that has the last frame, with its afterimages.
    std::optional<Viewport> past_size_;
};

} // namespace motes::detail
