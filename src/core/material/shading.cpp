#include "core/material/shading.hpp"

#include "core/material/compiled_material.hpp"
#include "core/material/layer.hpp"
#include "core/material/uniforms.hpp"

#include <fmt/format.h>

// What follows a material's layers, and is all there is to a batch that has none.
namespace motes::detail {
namespace {

/// A colour that has been multiplied by its alpha.
struct Fragment {
    Vector color;
    Real alpha;

    Fragment operator*(Real share) const { return {color * share, alpha * share}; }
};

Vector filtered(const Vector& a, const Vector& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}

class Shading {
public:
    Shading(const ShaderFeatures& features, const CompiledMaterial* material)
        : features_(features), material_(material) {}

    std::string print() {
        const Fragment texel = eroded(read_texel());
        const Fragment tint = four(features_.vertex_colors ? "tint * vertex_color" : "tint");
        Fragment out{filtered(decoded(texel), tint.color), texel.alpha * tint.alpha};
        if (features_.lit) out.color = lit(out);
        if (material_ != nullptr && material_->emits) out.color = out.color + emission(texel.alpha);
        if (features_.soft) out = out * clamp(in_.number("clearance() / u_softness"), 0.0F, 1.0F);
        if (features_.fog) out = fogged(out);
        if (features_.distorting) out = distorted(texel, out.alpha);

        Parts color = out.color;
        color.at[3] = out.alpha;
        color.size = 4;
        const Real hidden = is_hidden(texel);
        std::vector<NamedParts> outputs{{"shaded", color}};
        if (!hidden.is(0)) outputs.push_back({"is_hidden", hidden});
        return (material_ != nullptr ? material_->code : "") +
               in_.print(outputs, {}, 's').value_or("") +
               (hidden.is(0) ? "" : "    if (is_hidden != 0.0) discard;\n") +
               "    fragment = shaded;\n";
    }

private:
    Fragment four(std::string expression, std::initializer_list<Real> arguments = {}) {
        const Parts parts = in_.glsl(std::move(expression), 4, arguments);
        return {parts.vector(), parts.at[3]};
    }

    Fragment read_texel() {
        return four(material_ != nullptr ? "vec4(surface.rgb, 1.0) * surface.a"
                                         : "main_texel(vec2(0.0), vec2(0.0))");
    }

    Fragment eroded(const Fragment& texel) {
        if (features_.layout == Layout::billboard) return texel;
        const Real erosion = in_.number("erosion");
        const Real kept = (texel.alpha - erosion) / in_.number("u_erosion_edge") + 1.0F - erosion;
        return texel * clamp(kept, 0.0F, 1.0F);
    }

    Vector decoded(const Vector& color) {
        if (!features_.linear) return color;
        return in_.glsl("from_srgb(vec3({0}, {1}, {2}))", 3, {color.x, color.y, color.z}).vector();
    }

    Vector decoded(const Fragment& texel) {
        if (!features_.linear) return texel.color;
        return decoded(texel.color * (1.0F / max(texel.alpha, 1e-6F))) * texel.alpha;
    }

    Vector emission(Real alpha) {
        if (features_.vertex_colors) alpha = alpha * in_.number("vertex_color.a");
        return filtered(decoded(in_.vector("surface_emission")), in_.vector("glow")) * alpha;
    }

    Vector normal() {
        return in_.vector(material_ != nullptr ? "surface_normal" : "shape_normal()");
    }

    [[nodiscard]] bool has_lightmaps() const {
        return material_ != nullptr && material_->has_lightmaps;
    }

    /// The share of a light from this direction that the pixel shows.
    Real exposure(const Vector& to_light) {
        if (!has_lightmaps()) {
            const Real facing = dot(normal(), to_light);
            // Light goes some way round a puff.
            const bool is_puff = features_.rounded && features_.layout != Layout::ribbon &&
                                 features_.layout != Layout::ribbon_points;
            return is_puff ? multiply_add(facing, 0.5F, 0.5F) : max(facing, 0.0F);
        }
        const Vector positive = decoded(in_.vector("surface_positive"));
        const Vector negative = decoded(in_.vector("surface_negative"));
        const auto along = [&](const char* axis, Real toward, Real away) {
            const Real cosine = dot(in_.vector(axis), to_light);
            return cosine * cosine * if_less(cosine, 0.0F, away, toward);
        };
        return along("texture_right()", positive.x, negative.x) +
               along("texture_up()", positive.y, negative.y) +
               along("sheet_normal()", negative.z, positive.z);
    }

    Vector ambient_light() {
        const Vector ambient = in_.vector("u_ambient");
        if (!has_lightmaps()) return ambient;
        const Vector sum =
            decoded(in_.vector("surface_positive")) + decoded(in_.vector("surface_negative"));
        return ambient * ((sum.x + sum.y + sum.z) / 6.0F);
    }

    /// It fades as (1 - (distance / range)²)².
    Vector point_light(std::size_t index) {
        const std::size_t row = frame_row::lights + 2 * index;
        const Parts ball = in_.glsl(fmt::format("frame_uniforms[{}]", row), 4);
        const Vector way = ball.vector() - in_.vector("place");
        const Real left = max(1.0F - dot(way, way) * ball.at[3], 0.0F);
        return in_.vector(fmt::format("frame_uniforms[{}].rgb", row + 1)) *
               (left * left * exposure(unit_vector(way)));
    }

    Vector highlight(const Vector& to_light) {
        const Real facing = dot(normal(), to_light);
        const Real mirrored = dot(normal() * (2.0F * facing) - to_light, in_.vector("to_eye()"));
        const Real strength = in_.number("u_specular") * pow(mirrored, in_.number("u_shininess"));
        return in_.vector("u_light") * if_less(0.0F, min(facing, mirrored), strength, 0.0F);
    }

    Vector lit(const Fragment& fragment) {
        const Vector to_light = in_.vector("u_to_light");
        Vector light = ambient_light() + in_.vector("u_light") * exposure(to_light);
        for (std::size_t i = 0; i < shaded_lights && features_.point_lights; ++i)
            light = light + point_light(i);
        Vector shaded = filtered(fragment.color, light);
        if (features_.glossy) shaded = shaded + highlight(to_light) * fragment.alpha;
        return fragment.color + (shaded - fragment.color) * in_.number("u_lighting");
    }

    /// What covers the picture takes the fog's colour, and anything else fades away.
    Fragment fogged(const Fragment& fragment) {
        const Real depth = length(in_.vector("place")) * in_.number("u_fog_density");
        const Real hidden = (1.0F - exp(-depth)) * in_.number("u_fog_share");
        const Real cover = fragment.alpha * hidden * in_.number("u_covers");
        const Fragment left = fragment * (1.0F - hidden);
        return {left.color + in_.vector("u_fog") * cover, left.alpha + cover};
    }

    Fragment distorted(const Fragment& texel, Real strength) {
        const Vector way =
            texel.color * (2.0F / max(texel.alpha, 1e-4F)) - Vector{1.0F, 1.0F, 0.0F};
        const Real reach = in_.number("u_distortion") * strength;
        return four("vec4(behind(vec2({0}, {1})), 1.0)", {way.x * reach, way.y * reach}) *
               min(8.0F * strength, 1.0F);
    }

    Real is_hidden(const Fragment& texel) {
        Real hidden;
        if (features_.solid)
            hidden = if_less(texel.alpha, 0.5F, 1.0F, in_.number("float(tint == vec4(0.0))"));
        if (features_.cull == Cull::none) return hidden;
        return hidden +
               in_.number(features_.cull == Cull::back ? "float(is_back())" : "float(!is_back())");
    }

    const ShaderFeatures& features_;
    const CompiledMaterial* material_;
    Graph graph_;
    PixelGraph in_{graph_};
};

} // namespace

std::string print_shading(const ShaderFeatures& features, const CompiledMaterial* material) {
    return Shading(features, material).print();
}

} // namespace motes::detail
