#include "gl/particle_programs.hpp"

#include "geometry/pose.hpp"
#include "gl/particle_shaders.hpp"
#include "gl/shader.hpp"
#include "view/size_scale.hpp"

#include <array>
#include <string>

namespace motes::gl::detail {
namespace {

using motes::detail::size_scale;

struct Switch {
    const char* name;
    bool on;
};

auto switches_for(const Batch& batch, bool has_depth) {
    const Material& material = batch.material;
    const bool is_quad = batch.layout == Layout::billboard || batch.layout == Layout::sprite;
    return std::to_array<Switch>({{"BILLBOARD", batch.layout == Layout::billboard},
                                  {"SPRITE", batch.layout == Layout::sprite},
                                  {"MESH", batch.layout == Layout::mesh},
                                  {"RIBBON", batch.layout == Layout::ribbon},
                                  {"DISC", material.disc && is_quad},
                                  {"ROUNDED", material.rounded && is_quad},
                                  {"REPEAT", material.repeat},
                                  {"SOLID", material.solid},
                                  {"SOFT", material.softness > 0 && has_depth},
                                  {"LIT", material.lighting > 0},
                                  {"GLOSSY", material.specular > 0},
                                  {"DISTORTING", material.distortion > 0}});
}

Result<ParticleProgram> build(std::span<const Switch> switches, const Context& context) {
    std::string defines;
    for (const auto [name, on] : switches) {
        if (on) defines.append("#define ").append(name).append("\n");
    }
    const std::string vertex =
        defines + "#define PASS out\n" + particle_shaders::common + particle_shaders::vertex;
    const std::string fragment =
        defines + "#define PASS in\n" + particle_shaders::common + particle_shaders::fragment;
    Result<ProgramObject> program = link_program(vertex.c_str(), fragment.c_str(), context);
    if (!program) return program.error();
    return ParticleProgram(*std::move(program));
}

} // namespace

ParticleProgram::ParticleProgram(ProgramObject program) : program_(std::move(program)) {}

void ParticleProgram::use(const Camera& camera, const Light& light, const ClipSpace& clip) const {
    glUseProgram(program_.name());
    glUniformMatrix4fv(view_, 1, GL_FALSE, camera.view.data());
    glUniformMatrix4fv(projection_, 1, GL_FALSE, camera.projection.data());
    glUniform1f(pixel_, size_scale(SizeUnit::pixels, camera).y);
    glUniform1f(y_sign_, clip.y_sign);
    glUniform1f(least_depth_, clip.least_depth);
    glUniform1i(scene_depth_, depth_unit);
    glUniform1i(scene_, scene_unit);
    if (viewport_ >= 0) {
        std::array<GLfloat, 4> viewport{};
        glGetFloatv(GL_VIEWPORT, viewport.data());
        glUniform4fv(viewport_, 1, viewport.data());
    }
    const Vec3 way = motes::detail::direction_of(light.direction);
    const auto toward_light = [&](std::size_t row) {
        return -motes::detail::dot(way,
                                   {camera.view[row], camera.view[4 + row], camera.view[8 + row]});
    };
    glUniform3f(to_light_, toward_light(0), toward_light(1), toward_light(2));
    glUniform3f(light_, light.color.r, light.color.g, light.color.b);
    glUniform3f(ambient_, light.ambient.r, light.ambient.g, light.ambient.b);
    const float density = light.fog_distance > 0 ? 1 / light.fog_distance : 0;
    glUniform4f(fog_, light.fog.r, light.fog.g, light.fog.b, density);
}

void ParticleProgram::set_batch(const Batch& batch, const Camera& camera) const {
    const motes::detail::SizeScale scale = size_scale(batch.size_unit, camera);
    glUniform2f(size_scale_, scale.x, scale.y);
    glUniform1i(size_by_distance_, scale.by_distance ? 1 : 0);
    glUniform1f(softness_, batch.material.softness);
    glUniform1f(lighting_, batch.material.lighting);
    glUniform2f(highlight_, batch.material.specular, batch.material.shininess);
    glUniform1f(distortion_, batch.material.distortion);
    glUniform1f(erosion_edge_, batch.material.erosion_edge);
}

void ParticleProgram::set_sampling(const Sampling& sampling, const TextureSpan& span) const {
    const auto copy = [&](GLint wrap, std::size_t axis) {
        return wrap == GL_CLAMP_TO_EDGE ? span[axis].value_or(0) : 0;
    };
    glUniform1i(mipmapped_, sampling.uses_mipmaps() ? 1 : 0);
    glUniform2f(clamped_copy_, copy(sampling.wrap_u, 0), copy(sampling.wrap_v, 1));
}

Result<const ParticleProgram*> ParticlePrograms::find(const Batch& batch, bool has_depth) {
    const auto switches = switches_for(batch, has_depth);
    std::uint32_t key = 0;
    for (const Switch& each : switches) key = 2 * key + (each.on ? 1 : 0);
    auto found = programs_.find(key);
    if (found == programs_.end()) found = programs_.emplace(key, build(switches, context_)).first;
    if (!found->second) return found->second.error();
    return &*found->second;
}

} // namespace motes::gl::detail
