#pragma once

#include "gl/context.hpp"
#include "gl/object.hpp"
#include "gl/samplers.hpp"
#include "gl/saved_state.hpp"

#include <motes/result.hpp>

#include <array>
#include <string_view>

namespace motes::gl::detail {

/// The state that passes run in: a `DrawScope`, and the second texture unit.
struct ScreenScope {
    explicit ScreenScope(const Context& context) : draw(context) {}

    DrawScope draw;
    UnitScope second{1, 0};
};

/// A fragment shader that runs over the whole viewport. Its source sets `fragment` from `uv`, the
/// samplers `first` and `second`, the vec4 `settings` and the bool `flag`. `texel(sampler, uv)`
/// gives the nearest texel, made finite and not negative.
class ScreenPass {
public:
    struct Inputs {
        GLuint first = 0;
        GLuint second = 0;
        std::array<float, 4> settings{};
        bool flag = false;
        BlendState blend{};
    };

    static Result<ScreenPass> create(std::string_view source, const Context& context);

    /// Needs a `ScreenScope`.
    void run(const Inputs& inputs) const;

private:
    ScreenPass(ProgramObject program, Context context);

    Context context_;
    ProgramObject program_;
    VertexArrayObject vertex_array_{context_, generate(glGenVertexArrays)};
    GLint y_sign_ = glGetUniformLocation(program_.name(), "y_sign");
    GLint second_ = glGetUniformLocation(program_.name(), "second");
    GLint settings_ = glGetUniformLocation(program_.name(), "settings");
    GLint flag_ = glGetUniformLocation(program_.name(), "flag");
};

} // namespace motes::gl::detail
