#include "core/compile/trace_texture_motion.hpp"

#include "core/effect/fields.hpp"
#include "core/material/layer.hpp"
#include "core/program/names_read.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail {
namespace {

/// A rate, and the slots that hold its integral if it changes.
struct Rate {
    const Value* value = nullptr; ///< Null if the section has none.
    const Field* field = nullptr;
    std::string section{};
    std::size_t first_slot = 0;

    [[nodiscard]] Parts in(InstanceScope& scope) const {
        return scope.field(section, *field, *value);
    }
};

class Rates {
public:
    Rates(const Emitter& emitter, Section section)
        : draw_(draw_of(emitter, section)), name_(name_of(section)),
          shift_(section == Section::head ? slot::head_rates - slot::scroll : 0) {}

    [[nodiscard]] Rate scroll() const {
        return {&draw_.scroll, &fields::draw_scroll, name_, slot::scroll + shift_};
    }

    [[nodiscard]] Rate frames() const {
        if (!draw_.flipbook || draw_.flipbook->play != Playback::rate) return {};
        return {&draw_.flipbook->rate, &fields::flipbook_rate, name_ + ".flipbook",
                slot::flipbook + shift_};
    }

    [[nodiscard]] Rate jitter() const {
        return {&draw_.beam.jitter_rate, &fields::beam_jitter_rate, name_ + ".beam",
                slot::jitter + shift_};
    }

    [[nodiscard]] const Value* setting(std::size_t layer, const Field& field) const {
        const std::vector<NamedValue>& settings = draw_.material.layers[layer].settings;
        const auto found = std::ranges::find(settings, field.name, &NamedValue::name);
        return found != settings.end() ? &found->value : nullptr;
    }

    [[nodiscard]] Rate layer_scroll(std::size_t layer) const {
        return {setting(layer, layer_fields::scroll), &layer_fields::scroll,
                fmt::format("{}.material.layers[{}]", name_, layer),
                slot::layer_scroll + 2 * layer + shift_};
    }

private:
    const Draw& draw_;
    std::string name_;
    std::size_t shift_;
};

/// A small offset that shows the same.
Real wrapped(Real x, std::optional<Wrap> wrap) {
    if (wrap == Wrap::clamp) return x;
    return wrap == Wrap::mirror ? x - floor(x * 0.5F) * 2.0F : x - floor(x);
}

/// All particles of a ribbon keep the instance's time, so that they agree.
Real texture_time(RenderAttributes& attributes) {
    return attributes.draw().type == DrawType::ribbon ? attributes.trace().input(input::time)
                                                      : attributes.age();
}

Pair integral_of(RenderAttributes& attributes, const Rate& rate) {
    const Parts speed = rate.in(attributes.scope());
    Pair moved;
    for (std::size_t i = 0; i < speed.size; ++i) {
        moved[i] = integral_so_far(attributes.particle().slots[rate.first_slot + i], speed.at[i],
                                   texture_time(attributes));
    }
    return moved;
}

Rates rates_of(RenderAttributes& attributes) {
    return {attributes.trace().source().emitter, attributes.which()};
}

void integrate_section(Trace& trace, Section section, ParticleState& particle, Real time, Real dt) {
    const Draw& draw = draw_of(trace.source().emitter, section);
    MotionScope scope(trace, particle, time, dt);
    const Real age = particle.slots[slot::age] / trace.input(input::step_rate);
    const Real began = (draw.type == DrawType::ribbon ? time : age) - dt * 0.5F;
    const auto integrate = [&](const Rate& rate) {
        if (rate.value == nullptr || is_steady(*rate.value)) return;
        const Parts speed = rate.in(scope);
        for (std::size_t i = 0; i < speed.size; ++i) {
            Real& stored = particle.slots[rate.first_slot + i];
            if (!speed.at[i].is(0))
                stored = multiply_add(speed.at[i], dt, integral_so_far(stored, speed.at[i], began));
        }
    };
    const Rates rates(trace.source().emitter, section);
    integrate(rates.frames());
    integrate(rates.jitter());
    if (section == Section::head || !scrolls_as_one(trace.source())) integrate(rates.scroll());
    for (std::size_t i = 0; i < draw.material.layers.size(); ++i) integrate(rates.layer_scroll(i));
}

} // namespace

void integrate_texture_motion(Trace& trace, ParticleState& particle, Real time, Real dt) {
    const Emitter& emitter = trace.source().emitter;
    if (emitter.draw.type == DrawType::none) return;
    integrate_section(trace, Section::draw, particle, time, dt);
    if (emitter.head) integrate_section(trace, Section::head, particle, time, dt);
}

bool scrolls_as_one(const EmitterSource& source) {
    const Draw& draw = source.emitter.draw;
    const auto is_shared = [&](std::string_view name) {
        const bool is_own = std::ranges::count(source.attributes, name, &Attribute::name) != 0;
        return source.has_parameter(name) ||
               (!is_own && (name == "time" || name == "detail" || name == "pi"));
    };
    return draw.type == DrawType::ribbon && !is_steady(draw.scroll) &&
           source.traits.attachment == Attachment::instance &&
           std::ranges::all_of(names_read(draw.scroll), is_shared);
}

Pair scroll_offset(RenderAttributes& attributes) {
    Trace& trace = attributes.trace();
    const Draw& draw = attributes.draw();
    const bool is_ribbon = draw.type == DrawType::ribbon;
    const bool as_one = is_ribbon && scrolls_as_one(trace.source());
    const Rate rate = rates_of(attributes).scroll();
    Pair moved = integral_of(attributes, rate);
    for (std::size_t i = 0; i < 2 && as_one; ++i) {
        const Real seconds = trace.input(input::span) * trace.input(input::step_seconds);
        moved[i] = trace.input(input::scrolled + i) + rate.in(attributes.scope()).at[i] * seconds;
    }
    // Neighbours on a ribbon that wrapped at different times would leave a seam between them.
    if (is_ribbon && !is_steady(draw.scroll) && !as_one) return {-moved[0], moved[1]};
    return {wrapped(-moved[0], draw.wrap), wrapped(moved[1], draw.wrap)};
}

Pair layer_scroll_offset(RenderAttributes& attributes, std::size_t layer) {
    const Rates rates = rates_of(attributes);
    const Rate rate = rates.layer_scroll(layer);
    const auto [right, up] = integral_of(attributes, rate);
    const Value* wrap = rates.setting(layer, layer_fields::wrap);
    const bool may_differ =
        attributes.draw().type == DrawType::ribbon && !names_read(*rate.value).empty();
    if (may_differ || (wrap != nullptr && wrap->text == "clamp")) return {-right, up};
    // Two textures on, a mirrored one is the same too.
    return {wrapped(-right, Wrap::mirror), wrapped(up, Wrap::mirror)};
}

Real frames_played(RenderAttributes& attributes) {
    return integral_of(attributes, rates_of(attributes).frames())[0];
}

Real beam_shapes_shown(RenderAttributes& attributes) {
    return integral_of(attributes, rates_of(attributes).jitter())[0];
}

} // namespace motes::detail
