#pragma once

#include <motes/material.hpp>

#include <string>

namespace motes::detail {

/// All that shapes a batch's shader, beside its compiled material.
struct ShaderFeatures {
    Layout layout = Layout::billboard;
    ShaderLanguage language = ShaderLanguage::glsl;
    Cull cull = Cull::none;
    bool disc = false;
    bool rounded = false;
    bool frames = false; ///< Its records say which parts of the texture they show.
    bool framed = false; ///< And nothing from outside those is seen.
    bool solid = false;
    bool soft = false;
    bool lit = false;
    bool glossy = false;
    bool point_lights = false;
    bool distorting = false;
    bool fog = false;
    bool linear = false;
    bool vertex_colors = false;
};

/// The body of the fragment shader's `main`. `material` may be null.
[[nodiscard]] std::string print_shading(const ShaderFeatures& features,
                                        const CompiledMaterial* material);

} // namespace motes::detail
