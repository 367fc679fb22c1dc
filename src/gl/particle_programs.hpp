#pragma once

#include "gl/clip_space.hpp"
#include "gl/context.hpp"
#include "gl/object.hpp"
#include "gl/samplers.hpp"

#include <motes/gl.hpp>

#include <cstdint>
#include <map>

namespace motes::gl::detail {

/// The texture units that the programs read, beside unit 0.
inline constexpr GLuint depth_unit = 1;
inline constexpr GLuint scene_unit = 2;

/// The shaders for one layout and one set of a material's features.
class ParticleProgram {
public:
    explicit ParticleProgram(ProgramObject program);

    /// Makes it the program in use, for this frame.
    void use(const Camera& camera, const Light& light, const ClipSpace& clip) const;

    /// It is in use.
    void set_batch(const Batch& batch, const Camera& camera) const;
    void set_sampling(const Sampling& sampling, const TextureSpan& span) const;

private:
    [[nodiscard]] GLint find(const char* uniform) const {
        return glGetUniformLocation(program_.name(), uniform);
    }

    ProgramObject program_;
    GLint view_ = find("view");
    GLint projection_ = find("projection");
    GLint pixel_ = find("pixel");
    GLint viewport_ = find("viewport");
    GLint y_sign_ = find("y_sign");
    GLint least_depth_ = find("least_depth");
    GLint mipmapped_ = find("mipmapped");
    GLint clamped_copy_ = find("clamped_copy");
    GLint scene_depth_ = find("scene_depth");
    GLint scene_ = find("scene");
    GLint to_light_ = find("to_light");
    GLint light_ = find("light");
    GLint ambient_ = find("ambient");
    GLint fog_ = find("fog");
    GLint highlight_ = find("highlight");
    GLint size_scale_ = find("size_scale");
    GLint size_by_distance_ = find("size_by_distance");
    GLint softness_ = find("softness");
    GLint lighting_ = find("lighting");
    GLint distortion_ = find("distortion");
    GLint erosion_edge_ = find("erosion_edge");
};

/// Compiles each program when it is first needed.
class ParticlePrograms {
public:
    explicit ParticlePrograms(Context context) : context_(std::move(context)) {}

    /// Changes no state of the context. The program lasts as long as this does.
    Result<const ParticleProgram*> find(const Batch& batch, bool has_depth);

private:
    Context context_;
    std::map<std::uint32_t, Result<ParticleProgram>> programs_;
};

} // namespace motes::gl::detail
