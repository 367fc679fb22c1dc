#include "core/material/pixel_scope.hpp"

#include "core/effect/suggest.hpp"
#include "core/effect/validate_draw.hpp"
#include "core/program/trace_value.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace motes::detail {
namespace {

constexpr std::string_view main_texture_name = "texture";

constexpr Term terms_of_pixels[] = {
    {"uv",
     "From (0, 0) at the shape's top left to (1, 1), whatever its texture does. On a strip, x "
     "runs from the head to the tail."},
    {"along", "On a strip, `uv.x`."},
    {"texel", "The main texture here, with its flipbook, scrolling and flow."},
    {"flow", "What the layers add to the main texture's coordinates."},
    {"normal", "The normal of the visible side, in view space: x to the right, y up and z toward "
               "the camera."},
    {"view", "The unit vector toward the camera, in the same axes."},
    {"vertex", "The point of the quad or the mesh, from -0.5 to 0.5 along its own axes."},
    {"sample(NAME, uv)", "The texel of one of `textures`, or of `texture`, the main one."},
};

std::vector<std::string_view> names_of_pixels(const DrawMaterial& material) {
    std::vector<std::string_view> names;
    for (const Term& term : std::span(terms_of_pixels).first(std::size(terms_of_pixels) - 1))
        names.push_back(term.usage);
    for (const NamedValue& own : material.variables) names.push_back(own.name);
    return names;
}

Parts parts_of(std::initializer_list<Real> values) {
    Parts parts;
    parts.size = values.size();
    std::ranges::copy(values, parts.at.begin());
    return parts;
}

Parts parts_of(const Texel& texel) {
    return parts_of({texel.color.x, texel.color.y, texel.color.z, texel.alpha});
}

std::string_view texture_named(const Settings& settings, const Field& field) {
    return settings.find(field) != nullptr ? settings.text(field) : field.formula;
}

std::optional<Wrap> wrap_of(const Settings& settings) {
    const auto word = std::ranges::find(layer_fields::wraps, settings.text(layer_fields::wrap));
    if (word == layer_fields::wraps.begin()) return std::nullopt;
    return static_cast<Wrap>(word - layer_fields::wraps.begin() - 1);
}

} // namespace

std::span<const Term> pixel_terms() {
    return terms_of_pixels;
}

PixelScope::PixelScope(const MaterialSource& source, Scope& particle)
    : Scope(particle.tracer()), pixels(tracer().graph(), is_strip(source.draw.type)),
      textures(source.draw.filter, source.folder), source_(source), particle_(particle),
      variables_(source.draw.material.variables.size()) {
    surface.normal = pixels.vector("shape_normal()");
    for (const Real& part : uv()) textures.note_share(part);
    textures.note_share(curve_time());
    textures.note_share(input({.name = "age"}) / input({.name = "life"}));
}

Pair PixelScope::uv() {
    const Parts at = pixels.glsl("shape_uv()", 2);
    return {at.at[0], at.at[1]};
}

Real PixelScope::input(const ParticleInput& wanted) {
    auto found = std::ranges::find(inputs, wanted);
    if (found == inputs.end()) found = inputs.insert(found, wanted);
    return tracer().graph().read(Bank::exchange, static_cast<std::size_t>(found - inputs.begin()));
}

// The effect's own names hide those of a pixel, so that a new one breaks no file.
std::optional<Parts> PixelScope::variable(std::string_view name) {
    const std::vector<NamedValue>& own = source_.draw.material.variables;
    if (const auto found = std::ranges::find(own, name, &NamedValue::name); found != own.end())
        return own_variable(static_cast<std::size_t>(found - own.begin()));
    std::optional<Parts> value = particle_.variable(name);
    if (!value) return pixel_variable(name);
    for (std::size_t i = 0; i < value->size; ++i) {
        if (!value->at[i].is_constant())
            value->at[i] = input({.name = std::string(name), .part = i});
    }
    return value;
}

std::optional<Parts> PixelScope::pixel_variable(std::string_view name) {
    if (name == "uv") return parts_of({uv()[0], uv()[1]});
    if (name == "along" && is_strip(source_.draw.type)) return uv()[0];
    if (name == "texel") return parts_of(main_texel());
    if (name == "flow") return parts_of({surface.shift[0], surface.shift[1]});
    if (name == "normal") return surface.normal;
    if (name == "view") return view();
    if (name == "vertex") return pixels.vector("shape_point()");
    return std::nullopt;
}

Parts PixelScope::own_variable(std::size_t index) {
    const auto& [name, value] = source_.draw.material.variables[index];
    const Place place = source_.place.inner(".variables." + name);
    if (variables_[index].is_open) {
        tracer().fail(place, fmt::format("{} depends on itself", quote(name)));
    } else if (!variables_[index].value) {
        variables_[index].is_open = true;
        const std::optional<Real> outer_time = std::exchange(curve_time_, std::nullopt);
        variables_[index] = {
            trace_value(value, {.name = name, .type = FieldType::any}, place, *this)};
        curve_time_ = outer_time;
    }
    return variables_[index].value.value_or(Parts());
}

std::vector<std::string_view> PixelScope::known_names() const {
    std::vector known = names_of_pixels(source_.draw.material);
    std::ranges::copy(particle_.known_names(), std::back_inserter(known));
    return known;
}

std::optional<std::string> PixelScope::why_unknown(std::string_view name) const {
    const DrawMaterial& material = source_.draw.material;
    if (name == main_texture_name || std::ranges::count(material.textures, name, &NamedValue::name))
        return fmt::format("{} is a texture; write sample({}, uv)", quote(name), name);
    if (name == "along") return "'along' is known only on a ribbon, a trail or a beam";
    if (std::optional<std::string> why = particle_.why_unknown(name)) return why;
    if (nearest_name(name, known_names())) return std::nullopt;
    return unknown_name("name", name, names_of_pixels(material)) +
           ", a parameter or a name of the particle";
}

Real PixelScope::curve_time() {
    return curve_time_ ? *curve_time_ : input({ParticleInput::Kind::curve_time});
}

Real PixelScope::key() {
    return input({ParticleInput::Kind::key});
}

Parts PixelScope::along(const Settings& settings, const Field& field, Real time) {
    curve_time_ = time;
    const Parts value = settings.parts(field);
    curve_time_.reset();
    return value;
}

std::array<Vector, 3> PixelScope::tangent_frame() {
    return {pixels.vector("texture_right()"), pixels.vector("texture_up()"),
            pixels.vector("sheet_normal()")};
}

Texel PixelScope::main_texel() {
    const auto [shift, next] = std::pair(surface.shift, surface.next_shift);
    const Parts texel = pixels.glsl("straight(main_texel(vec2({0}, {1}), vec2({2}, {3})))", 4,
                                    {shift[0], shift[1], next[0], next[1]});
    for (const Real& part : texel.at) textures.note_share(part);
    return {texel.vector(), texel.at[3]};
}

Texel PixelScope::texel_of(std::string_view call, const std::optional<std::string>& sampler,
                           const Pair& at) {
    if (!sampler) {
        tracer().fail(source_.place,
                      fmt::format("the material reads more than the limit of {} further textures; "
                                  "one that both repeats and is clamped counts twice",
                                  limits::material_textures));
        return {};
    }
    const Parts texel =
        pixels.glsl(fmt::format("{}({}, vec2({{0}}, {{1}}))", call, *sampler), 4, {at[0], at[1]});
    for (const Real& part : texel.at) textures.note_share(part);
    return {texel.vector(), texel.at[3]};
}

Texel PixelScope::read(std::string_view texture, std::optional<Wrap> wrap, const Pair& at) {
    const bool repeats = wrap.value_or(Wrap::repeat) == Wrap::repeat;
    return texel_of(repeats ? "seamless_texel" : "texture", textures.sampler(texture, wrap, at),
                    at);
}

Texel PixelScope::read_frame(std::string_view function, std::string_view texture,
                             const Pair& shift) {
    const bool tiles = source_.draw.ribbon.tile_length > 0;
    return texel_of(function, textures.sampler(texture, tiles ? Wrap::repeat : Wrap::clamp, shift),
                    shift);
}

std::optional<std::vector<std::string_view>> PixelScope::texture_names() const {
    std::vector names{main_texture_name};
    for (const NamedValue& each : source_.draw.material.textures) names.push_back(each.name);
    return names;
}

Parts PixelScope::sample(std::string_view name, Real u, Real v) {
    const std::vector<NamedValue>& named = source_.draw.material.textures;
    const auto found = std::ranges::find(named, name, &NamedValue::name);
    return parts_of(read(found != named.end() ? found->value.text : source_.texture,
                         source_.draw.wrap, {u, v}));
}

Pair PixelScope::placed(const Settings& settings, const Pair& at) {
    const Parts tiles = settings.parts(layer_fields::tiles);
    Parts offset = settings.parts(layer_fields::offset);
    const Value* scroll = settings.find(layer_fields::scroll);
    for (std::size_t axis = 0; axis < 2 && scroll != nullptr; ++axis) {
        if (scroll->form == Value::Form::vector && scroll->parts[axis] == Value(0)) continue;
        offset.at[axis] =
            offset.at[axis] +
            input({.kind = ParticleInput::Kind::scroll, .part = axis, .layer = layer});
    }
    return {at[0] * tiles.at[0] + offset.at[0], at[1] * tiles.at[1] + offset.at[1]};
}

Texel PixelScope::sample(const Settings& settings, const Field& texture) {
    return read(texture_named(settings, texture), wrap_of(settings), placed(settings, uv()));
}

Texel PixelScope::sample_ramp(const Settings& settings, const Field& texture, Real share) {
    return read(texture_named(settings, texture), Wrap::clamp, {share, 0.5F});
}

Texel PixelScope::sample_aligned(const Settings& settings, const Field& texture) {
    const std::string_view name = texture_named(settings, texture);
    if (!source_.draw.flipbook) {
        // A shift is small, and must not make a clamped texture repeat.
        const Pair at = placed(settings, uv());
        return texel_of("texture", textures.sampler(name, wrap_of(settings), at),
                        {at[0] + surface.shift[0], at[1] + surface.shift[1]});
    }
    using namespace layer_fields;
    for (const Field* field : {&tiles, &scroll, &offset, &wrap}) {
        if (settings.find(*field) == nullptr) continue;
        settings.fail(*field,
                      fmt::format("{} needs a whole texture, and this one has the frames of "
                                  "the 'flipbook'",
                                  quote(field->name)));
    }
    const std::optional<Frames> frames = sample_frames(settings, texture);
    if (!frames) return read_frame("this_frame", name, surface.shift);
    const auto& [shown, next, share] = *frames;
    return {shown.color + (next.color - shown.color) * share, mix(shown.alpha, next.alpha, share)};
}

std::optional<LayerInputs::Frames> PixelScope::sample_frames(const Settings& settings,
                                                             const Field& texture) {
    if (!source_.draw.flipbook || !source_.draw.flipbook->blend) return std::nullopt;
    const std::string_view name = texture_named(settings, texture);
    return Frames{read_frame("this_frame", name, surface.shift),
                  read_frame("following_frame", name, surface.next_shift),
                  pixels.number("frame_share()")};
}

} // namespace motes::detail
