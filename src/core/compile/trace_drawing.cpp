#include "core/compile/trace_drawing.hpp"

#include "core/compile/trace_extras.hpp"
#include "core/compile/trace_live_values.hpp"
#include "core/compile/trace_mirror.hpp"
#include "core/compile/trace_previous.hpp"
#include "core/compile/trace_record.hpp"
#include "core/compile/trace_step.hpp"
#include "core/compile/trace_strip.hpp"

#include <utility>

namespace motes::detail {
namespace {

/// A particle of which nothing is known.
ParticleState any_particle(Trace& trace) {
    const Emitter& emitter = trace.source().emitter;
    ParticleState particle{std::vector<Real>(slot::module_phase + emitter.update.size()),
                           trace.source().attributes};
    const auto read = [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i)
            particle.slots[i] = trace.graph().read(Bank::column, i);
    };
    // No style reads a trail's places, and most of the room for attributes is unused.
    read(0, slot::trail);
    read(slot::custom, slot::custom + 4 * emitter.start.attributes.size());
    read(slot::shift, particle.slots.size());
    return particle;
}

std::shared_ptr<const TracedMaterial> material_of(RenderAttributes& attributes) {
    const EmitterSource& source = attributes.trace().source();
    const Draw& draw = attributes.draw();
    if (!has_surface(draw.material) && draw.material.variables.empty()) return nullptr;
    const Place place = source.place.inner(std::string(attributes.section()) + ".material");
    return std::make_shared<TracedMaterial>(trace_material(
        {draw, place, texture_of(draw), source.effect.source.folder}, attributes.scope()));
}

std::optional<Fault> compile_style(const EmitterSource& source, Section section, Style& plain) {
    Trace trace(source);
    const ParticleState particle = any_particle(trace);
    RenderAttributes attributes(trace, particle, 1.0F, section);
    const std::shared_ptr<const TracedMaterial> material = material_of(attributes);
    if (trace.fault()) return trace.fault();

    const auto make = [&](bool with_motion) {
        Style style = style_of(attributes.draw(), source.effect.source.folder,
                               material ? &material->shader : nullptr);
        style.index = 2 * static_cast<std::size_t>(section) + (with_motion ? 1 : 0);
        style.is_flat = source.flat();
        style.set_extras(plan_extras(attributes, style, material, with_motion));
        if (style.layout != Layout::ribbon) return style;
        const std::vector<Real> results = trace_strip(trace, *style.extras);
        if (!trace.fault()) style.strip = lower(trace.graph(), {}, results);
        return style;
    };
    plain = make(false);
    if (plain.is_strip()) plain.compact = compact_strip(plain, attributes.draw());
    if (plain.type != DrawType::none && plain.type != DrawType::light)
        plain.with_motion = std::make_shared<Style>(make(true));
    return trace.fault();
}

/// Traces the styles of one `draw` or `head`.
class SectionTracer {
public:
    SectionTracer(RenderAttributes& attributes, const Style& style, const ParticleState& stored)
        : attributes_(attributes), style_(style),
          values_(trace_extra_values(attributes, *style.extras)) {
        if (style.layout == Layout::ribbon) {
            record_.results = in_world(attributes.trace(), trace_control_point(attributes, stored));
            return;
        }
        placed_ = in_world(attributes, trace_placement(attributes));
        if (style.layout == Layout::billboard) {
            record_.writes.push_back({{Bank::record, 0}, trace_billboard(attributes, placed_)});
        } else {
            record_.results = trace_sprite(attributes, placed_);
        }
    }

    void add_to(std::vector<TracedDrawing>& drawings) {
        drawings.push_back(drawing_of(style_));
        if (style_.layout == Layout::ribbon) return;
        const auto [x, y, z] = attributes_.look().position;
        drawings.push_back({style_.index, &DrawPrograms::reach, {x, y, z, placed_.reach}});
    }

    void add_with_motion_to(std::vector<TracedDrawing>& drawings, const Stepped& stepped) {
        if (!style_.with_motion) return;
        PreviousFrame previous(attributes_, stepped.particle, stepped.acceleration);
        if (style_.layout == Layout::ribbon) {
            add_ways_back(previous);
        } else {
            add_value(previous.of_moving(placed_.middle));
        }
        drawings.push_back(drawing_of(*style_.with_motion));
    }

private:
    void add_value(const Vector& v) { values_.insert(values_.end(), {v.x, v.y, v.z}); }

    /// A strip has no vertices yet, and so gets offsets for its head and its tail.
    void add_ways_back(PreviousFrame& previous) {
        const Draw& draw = attributes_.draw();
        const auto way_back = [&](std::size_t first, bool moves) {
            const Vector at{record_.results[first], record_.results[first + 1],
                            record_.results[first + 2]};
            return (moves ? previous.of_moving(at) : previous.of_placed(at)) - at;
        };
        const Vector head =
            way_back(control_point::position, draw.type != DrawType::trail && !draw.beam.from);
        add_value(head);
        if (draw.type == DrawType::ribbon) return add_value(head);
        add_value(way_back(
            draw.type == DrawType::beam ? control_point::to : style_.control_values() - 3, false));
    }

    TracedDrawing drawing_of(const Style& style) {
        TracedDrawing drawing = record_;
        drawing.index = style.index;
        const bool is_strip = style.layout == Layout::ribbon;
        const std::vector<Real> extras =
            is_strip ? values_
                     : extra_words(*style.extras, values_, attributes_.additive(), style.blend);
        drawing.results.insert(drawing.results.end(), extras.begin(), extras.end());
        if (!is_strip && style.phase == Phase::by_depth)
            drawing.results.push_back(placed_.nearness);
        return drawing;
    }

    RenderAttributes& attributes_;
    const Style& style_;
    std::vector<Real> values_;
    Placement placed_;
    TracedDrawing record_;
};

} // namespace

std::optional<Fault> compile_styles(const EmitterSource& source, EmitterProgram& emitter) {
    if (auto fault = compile_style(source, Section::draw, emitter.style)) return fault;
    if (!source.emitter.head) return std::nullopt;
    Style head;
    if (auto fault = compile_style(source, Section::head, head)) return fault;
    if (emitter.style.type != DrawType::none && head.type != DrawType::none)
        emitter.head = std::move(head);
    return std::nullopt;
}

std::vector<TracedDrawing> trace_drawings(Trace& trace, const EmitterProgram& emitter,
                                          const ParticleState& stored, bool ahead,
                                          bool with_motion) {
    Stepped stepped = ahead ? trace_step(trace, stored, Pass::ahead) : Stepped{.particle = stored};
    if (with_motion && !ahead)
        stepped.acceleration = trace_step(trace, stored, Pass::ahead).acceleration;
    Stepped now = stepped;
    show_live_values(trace, now.particle);

    std::vector<TracedDrawing> drawings;
    const auto add = [&](RenderAttributes& attributes, const Style& style) {
        SectionTracer section(attributes, style, stored);
        with_motion ? section.add_with_motion_to(drawings, stepped) : section.add_to(drawings);
    };
    RenderAttributes attributes(trace, now.particle, trace.unless_waiting(now.life_left));
    add(attributes, emitter.style);
    if (!emitter.head) return drawings;
    RenderAttributes of_head(trace, now.particle,
                             trace.unless_waiting(unless_running_out(trace, now)), Section::head);
    add(of_head, *emitter.head);
    return drawings;
}

} // namespace motes::detail
