#include "core/compile/trace_extras.hpp"

#include "core/compile/trace_frames.hpp"
#include "core/compile/trace_texture_motion.hpp"
#include "core/effect/fields.hpp"
#include "core/effect/suggest.hpp"
#include "core/program/trace_value.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail {
namespace {

constexpr std::string_view previous_position = "previous_position";

Value value_of(const MaterialAttribute& attribute) {
    return attribute.value.value_or(Value(attribute.name));
}

AttributeKind kind_of(const MaterialAttribute& attribute) {
    if (attribute.kind) return *attribute.kind;
    const Value value = value_of(attribute);
    if (value == Value("position")) return AttributeKind::point;
    if (value == Value("velocity")) return AttributeKind::vector;
    if (value == Value("size") || value == Value("speed")) return AttributeKind::length;
    return value == Value("color") ? AttributeKind::color : AttributeKind::number;
}

Place place_of_attribute(RenderAttributes& attributes, std::size_t index) {
    return attributes.trace().source().place.inner(
        fmt::format("{}.material.attributes[{}]", attributes.section(), index));
}

/// In world space.
Parts host_attribute(RenderAttributes& attributes, std::size_t index) {
    Trace& trace = attributes.trace();
    const MaterialAttribute& attribute = attributes.draw().material.attributes[index];
    const Value value = value_of(attribute);
    const auto traced = [&](FieldType type) {
        const Place place = place_of_attribute(attributes, index);
        return trace_value(value, {.name = attribute.name, .type = type},
                           place.inner(attribute.value ? ".value" : ".name"), attributes.scope());
    };
    const Frame space = attributes.space() * trace.authored();
    const auto velocity = [&] {
        return trace.world_velocity(motion_of(trace, attributes.particle()).velocity);
    };
    switch (kind_of(attribute)) {
    case AttributeKind::number: break;
    case AttributeKind::point:
        return trace.to_world(space.point(traced(FieldType::vector).vector()));
    case AttributeKind::vector:
        if (value == Value("velocity")) return velocity();
        return trace.to_world(space.offset(traced(FieldType::vector).vector()));
    case AttributeKind::length:
        if (value == Value("speed")) return length(velocity());
        return traced(FieldType::number).at[0] * space.scale;
    case AttributeKind::angle: return traced(FieldType::number).at[0] * trace.handedness();
    case AttributeKind::color: {
        Parts color = traced(FieldType::color);
        color.at = blendable(color.at, 0.0F, blend::alpha);
        return color;
    }
    }
    return traced(FieldType::any);
}

class ExtrasPlanner {
public:
    explicit ExtrasPlanner(Extras& extras) : extras_(extras) {}

    /// Returns its first word.
    std::size_t add(std::string_view name, AttributeKind kind, std::size_t parts,
                    std::size_t values, AttributeType type = AttributeType::float32) {
        const std::size_t first = extras_.words;
        extras_.attributes.push_back({extras_.names.emplace_back(name), kind, type,
                                      static_cast<std::uint8_t>(parts), VertexStream::extras,
                                      static_cast<std::uint32_t>(first * sizeof(float))});
        extras_.words += type == AttributeType::float32 ? parts : parts / 2;
        extras_.values += values;
        return first;
    }

    void add_material(const CompiledMaterial& shader, bool is_strip) {
        for (std::size_t first = 0; first < shader.numbers; first += 4) {
            const std::size_t parts = std::min<std::size_t>(shader.numbers - first, 4);
            add(fmt::format("material_{}", first / 4), AttributeKind::number, parts, parts);
        }
        if (shader.own_tint) add(extra::tint, AttributeKind::color, 4, 4, AttributeType::float16);
        if (shader.emits) add(extra::glow, AttributeKind::color, 4, 4, AttributeType::float16);
        if (is_strip) extras_.across_word = add(extra::uv, AttributeKind::number, 2, 1) + 1;
    }

    void add_frames() {
        extras_.frames_value = extras_.values;
        add("frame", AttributeKind::number, 4, 4);
        add("next_frame", AttributeKind::number, 4, 4);
        add("frame_mix", AttributeKind::number, 1, 1);
    }

    void add_hosts(RenderAttributes& attributes) {
        const std::vector<MaterialAttribute>& listed = attributes.draw().material.attributes;
        for (std::size_t i = 0; i < listed.size(); ++i) {
            const std::string& name = listed[i].name;
            if (is_taken(name)) {
                attributes.trace().fail(
                    place_of_attribute(attributes, i).inner(".name"),
                    fmt::format("a record already has {0}; give this another 'name', and the "
                                "'value' {0}",
                                quote(name)));
            }
            const std::size_t parts = host_attribute(attributes, i).size;
            add(name, kind_of(listed[i]), parts, parts);
        }
    }

private:
    [[nodiscard]] bool is_taken(std::string_view name) const {
        // The shader of a strip looks for the last two by name.
        return std::ranges::count(extras_.attributes, name, &VertexAttribute::name) != 0 ||
               name == previous_position || name.starts_with("material_") || name == "frame" ||
               name == "next_frame";
    }

    Extras& extras_;
};

Real material_input(RenderAttributes& attributes, const ParticleInput& input) {
    switch (input.kind) {
    case ParticleInput::Kind::variable: break;
    case ParticleInput::Kind::curve_time: return attributes.scope().curve_time();
    case ParticleInput::Kind::key: return attributes.scope().key();
    case ParticleInput::Kind::scroll:
        return layer_scroll_offset(attributes, input.layer)[input.part];
    }
    return attributes.scope().variable(input.name).value_or(Parts()).at[input.part];
}

std::vector<Real> material_values(RenderAttributes& attributes, const TracedMaterial& material) {
    std::vector<Real> inputs;
    inputs.reserve(material.inputs.size());
    for (const ParticleInput& input : material.inputs)
        inputs.push_back(material_input(attributes, input));
    std::vector<Real> values = material.numbers_from(inputs);
    const Look& look = attributes.look();
    if (material.shader.own_tint)
        values.insert(values.end(), look.tint.at.begin(), look.tint.at.end());
    const auto [r, g, b] = look.instance_tint;
    if (material.shader.emits) values.insert(values.end(), {r, g, b, look.color.at[3]});
    return values;
}

} // namespace

std::shared_ptr<const Extras> plan_extras(RenderAttributes& attributes, const Style& style,
                                          std::shared_ptr<const TracedMaterial> material,
                                          bool with_motion) {
    const Draw& draw = attributes.draw();
    const bool is_strip = style.layout == Layout::ribbon;
    auto extras = std::make_shared<Extras>();
    extras->material = std::move(material);
    extras->host_material = draw.material.name;
    const std::span of_record = record_attributes(style.layout, style.size_unit);
    extras->attributes.assign(of_record.begin(), of_record.end());

    ExtrasPlanner planner(*extras);
    if (extras->material) planner.add_material(extras->material->shader, is_strip);
    if (is_strip && draw.flipbook) planner.add_frames();
    planner.add_hosts(attributes);
    if (with_motion)
        extras->previous_word =
            planner.add(previous_position, AttributeKind::point, 3, is_strip ? 6 : 3);
    return extras;
}

std::vector<Real> trace_extra_values(RenderAttributes& attributes, const Extras& extras) {
    std::vector<Real> values;
    if (extras.material) values = material_values(attributes, *extras.material);
    if (extras.across_word)
        values.push_back(if_less(attributes.trace().handedness(), 0.0F, 1.0F, 0.0F));
    if (extras.frames_value) {
        const std::array frames = trace_frames(attributes);
        values.insert(values.end(), frames.begin(), frames.end());
    }
    for (std::size_t i = 0; i < attributes.draw().material.attributes.size(); ++i) {
        const Parts value = host_attribute(attributes, i);
        values.insert(values.end(), value.at.begin(), value.at.begin() + value.size);
    }
    return values;
}

std::vector<Real> extra_words(const Extras& extras, std::span<const Real> values, Real additive,
                              const Blend& blend, const StripPoint& point) {
    std::vector<Real> words;
    const auto take = [&](std::size_t count) {
        const std::span taken = values.first(count);
        values = values.subspan(count);
        return taken;
    };
    const auto add_color = [&](const std::array<Real, 4>& factor, Real as_light,
                               const Blend& with) {
        const std::span own = take(4);
        const auto [r, g, b, a] = blendable(
            {own[0] * factor[0], own[1] * factor[1], own[2] * factor[2], own[3] * factor[3]},
            as_light, with);
        const std::array halves = apply<Op::pack_color>(r, g, b, a);
        words.insert(words.end(), halves.begin(), halves.end());
    };
    if (extras.material) {
        const CompiledMaterial& shader = extras.material->shader;
        const std::span numbers = take(shader.numbers);
        words.assign(numbers.begin(), numbers.end());
        if (shader.own_tint) add_color(point.color, additive, blend);
        if (shader.emits) add_color({1.0F, 1.0F, 1.0F, point.color[3]}, 0.0F, blend::alpha);
    }
    if (extras.across_word) words.push_back(point.along);
    words.insert(words.end(), values.begin(), values.end());
    if (extras.previous_word && words.size() > extras.words) {
        // A strip has the ways back of its head and of its tail.
        for (std::size_t i = *extras.previous_word; i < extras.words; ++i)
            words[i] = mix(words[i], words[i + 3], point.along);
        words.resize(extras.words);
    }
    return words;
}

} // namespace motes::detail
