#include "core/compile/compile_particles.hpp"

#include "core/compile/trace_drawing.hpp"
#include "core/compile/trace_look.hpp"
#include "core/compile/trace_modules.hpp"
#include "core/compile/trace_rules.hpp"
#include "core/compile/trace_start.hpp"
#include "core/compile/trace_step.hpp"
#include "core/effect/fields.hpp"
#include "core/program/float_mode.hpp"
#include "core/program/interval.hpp"
#include "core/program/lower.hpp"
#include "core/program/names_read.hpp"

#include <algorithm>
#include <cmath>
#include <list>
#include <utility>

namespace motes::detail {
namespace {

/// The step sees to the position, and so to the velocity. This makes the life left NaN if any other
/// slot that has changed is not finite.
std::vector<Real> step_results(const Stepped& after, std::span<const Real> before) {
    std::vector results{after.life_left};
    for (std::size_t i = slot::life; i < after.particle.slots.size(); ++i) {
        const Real& value = after.particle.slots[i];
        const bool is_hidden = (i >= slot::birth_pose && i < slot::custom) || i >= slot::shift;
        const bool known = value.is_constant() && std::isfinite(value.constant());
        if (is_hidden || known || (!before.empty() && value.same_as(before[i]))) continue;
        results[0] = nan_unless_finite(results[0], value);
    }
    results.insert(results.end(), after.notes.begin(), after.notes.end());
    return results;
}

/// A newborn of one origin, in the trace that goes on to be the program which spawns it.
struct TracedBirth {
    TracedBirth(const EmitterSource& source, Origin origin, Program ParticleProgram::* spawns)
        : trace(source), born(trace_start(trace, origin)), program(spawns) {}

    Trace trace;
    Newborn born;
    Program ParticleProgram::* program;
};

/// One for each origin that the source's programs serve, the emitter's first.
using TracedBirths = std::list<TracedBirth>;

TracedBirths trace_births(const EmitterSource& source) {
    TracedBirths births;
    births.emplace_back(source, Origin::emitter, &ParticleProgram::spawn);
    if (source.is_child) births.emplace_back(source, Origin::parent, &ParticleProgram::child);
    if (source.features.open) births.emplace_back(source, Origin::host, &ParticleProgram::add);
    return births;
}

std::optional<Fault> fault_of(const TracedBirths& births) {
    for (const TracedBirth& each : births) {
        if (each.trace.fault()) return each.trace.fault();
    }
    return std::nullopt;
}

/// Compiles the programs of one layout. Until `pack_columns`, a slot's column is its own index.
class ParticleCompiler {
public:
    ParticleCompiler(const EmitterSource& source, EmitterProgram& emitter,
                     const TracedBirths& births)
        : source_(source), emitter_(emitter), open_(source.features.open) {
        program_.features = source.features;
        program_.local = source.traits.is_in_instance_space(source.features);
        const std::vector<Real>& emitted = births.front().born.slots;
        slots().reserve(emitted.size());
        for (std::uint32_t i = 0; i < emitted.size(); ++i) {
            const Real& first = emitted[i];
            const bool constant =
                first.is_constant() && std::ranges::all_of(births, [&](const TracedBirth& other) {
                    return other.born.slots[i].same_as(first);
                });
            slots().push_back({constant ? std::nullopt : std::optional(i), first.constant()});
        }
    }

    /// For `motion_drawings`, whose columns are those of a layout that has been packed.
    ParticleCompiler(const EmitterSource& source, EmitterProgram& emitter,
                     const ParticleProgram& of)
        : source_(source), emitter_(emitter), open_(of.features.open),
          program_{.features = of.features, .with_motion = true, .layout = of.layout} {}

    ParticleProgram motion_drawings() && {
        compile_drawing(&Drawing::now);
        compile_drawing(&Drawing::ahead);
        return std::move(program_);
    }

    std::optional<Fault> run(TracedBirths& births, ParticleProgram& result) && {
        while (!compile_step() && !fault_) {
        }
        const Emitter& emitter = source_.emitter;
        if (takes_partial_steps(source_) &&
            (has_modules(emitter, Stage::change) || emitter.draw.type == DrawType::trail))
            program_.rest_of_step = compile_rest_of_step();
        compile_drawing(&Drawing::now);
        compile_drawing(&Drawing::ahead);
        program_.inspect = compile_inspect();
        for (std::size_t i = 0; i < emitter.on.size(); ++i) {
            Trace trace(source_);
            const ParticleState parent =
                particle_at_event(trace, emitter.on[i].event == Trigger::hit);
            program_.rules.push_back(finish(trace, {}, trace_rule(trace, parent, i)));
        }
        if (emitter.report != Report{}) program_.event_look[0] = compile_event_look(false);
        if (emitter_.reports_hits) program_.event_look[1] = compile_event_look(true);
        if (emitter_.pauses_at_birth()) program_.first_move = compile_first_move();
        pack_columns();
        for (TracedBirth& each : births) program_.*each.program = compile_spawn(each);
        result = std::move(program_);
        return fault_;
    }

private:
    std::vector<BlockLayout::Slot>& slots() { return program_.layout.slots; }

    /// Whether the slot is stored even if it is constant, or no program reads it.
    [[nodiscard]] bool is_required(std::size_t index) const {
        const auto holds = [&](const Attribute& each) { return index - each.slot < each.size; };
        const bool given = index == slot::life || index == slot::size ||
                           (index >= slot::color && index < slot::birth_pose) ||
                           (index >= slot::user_data && index < slot::anchor);
        const bool follows_host = (index == slot::host_shift && leaves_strips(source_)) ||
                                  (index - slot::heading < 3 && shows_heading(source_.emitter));
        const bool is_measured = index == slot::travelled && emitter_.style.measures_ribbons;
        const bool world_reads_frame =
            (!emitter_.follows.empty() || emitter_.meets_spawned_colliders) &&
            index - slot::frame < attached::count &&
            index - (slot::frame + attached::epoch) >= attached::parent - attached::epoch;
        return index < slot::life || world_reads_frame || is_measured ||
               (open_ && (given || follows_host)) ||
               (has_callbacks_ && std::ranges::any_of(source_.attributes, holds));
    }

    /// It was stored so many steps before the span's end.
    ParticleState stored_particle(Trace& trace, Real steps = 0.0F) {
        ParticleState particle{{}, source_.attributes};
        particle.slots.reserve(slots().size());
        for (const BlockLayout::Slot& slot : slots()) {
            particle.slots.push_back(slot.column ? trace.graph().read(Bank::column, *slot.column)
                                                 : Real(slot.constant));
        }
        trace.attach(particle.slots[slot::handedness],
                     std::span(particle.slots).subspan(slot::frame), steps);
        for (std::size_t i = 0; i < slot::handedness; ++i)
            particle.slots[i] = trace.convert_slot(i, particle.slots[i]);
        return particle;
    }

    ParticleState particle_at_event(Trace& trace, bool is_hit) {
        ParticleState particle = stored_particle(trace);
        if (is_hit) take_hit(trace, particle);
        return particle;
    }

    Program finish(Trace& trace, std::span<const Write> writes, std::span<const Real> results) {
        if (!fault_) fault_ = trace.fault();
        return fault_ || !settled_ ? Program{} : lower(trace.graph(), writes, results);
    }

    /// A slot that changes is stored from then on, and the step must be compiled again.
    std::vector<Write> changes(Trace& trace, const ParticleState& before,
                               const ParticleState& after) {
        std::vector<Write> writes;
        for (std::uint32_t i = 0; i < slots().size(); ++i) {
            if (after.slots[i].same_as(before.slots[i])) continue;
            settled_ = settled_ && slots()[i].column;
            slots()[i].column = i;
            writes.push_back({{Bank::column, i}, trace.convert_slot(i, after.slots[i])});
        }
        return writes;
    }

    /// False if it found more slots to store.
    bool compile_step() {
        for (std::uint32_t i = 0; i < slots().size(); ++i) {
            if (is_required(i)) slots()[i].column = i;
        }
        settled_ = true;
        program_.sync_points.clear();
        emitter_.spawn_callbacks.clear();
        for (std::optional<std::size_t> resume_at; compile_part_of_step(resume_at) && !fault_;) {
        }
        const bool calls = !emitter_.spawn_callbacks.empty() ||
                           std::ranges::any_of(program_.sync_points, [](const SyncPoint& each) {
                               return each.callback.has_value();
                           });
        emitter_.calls_back = calls;
        return std::exchange(has_callbacks_, calls) == calls && settled_;
    }

    /// False if that was the last part.
    bool compile_part_of_step(std::optional<std::size_t>& resume_at) {
        Trace trace(source_);
        const ParticleState before = stored_particle(trace, trace.input(input::span));
        const Stepped after = trace_step(trace, before, Pass::step, resume_at);
        std::vector<Write> writes = changes(trace, before, after.particle);
        emitter_.spawn_callbacks.insert(emitter_.spawn_callbacks.end(),
                                        after.spawn_callbacks.begin(), after.spawn_callbacks.end());
        if (!after.pause) {
            emitter_.collides = after.collision.has_value();
            emitter_.reports_hits = after.collision && after.collision->report;
            // What an earlier part or the host has written is not known to be finite.
            program_.step =
                finish(trace, writes,
                       step_results(after, resume_at ? std::span<const Real>() : before.slots));
            return false;
        }
        const bool contacts = after.pause->kind == Pause::Kind::contacts;
        if (contacts) writes.push_back({{Bank::exchange, exchange::radius}, after.pause->radius});
        program_.sync_points.push_back(
            {finish(trace, writes, {}),
             contacts ? std::nullopt : std::optional(after.pause->callback)});
        resume_at = after.paused_at;
        return true;
    }

    Program compile_rest_of_step() {
        Trace trace(source_);
        const ParticleState before = stored_particle(trace, trace.input(input::span));
        const Stepped after = trace_step(trace, before, Pass::rest);
        std::vector<Write> writes;
        for (std::uint32_t i = 0; i < slots().size(); ++i) {
            if (slots()[i].column && !after.particle.slots[i].same_as(before.slots[i]))
                writes.push_back(
                    {{Bank::column, i}, trace.convert_slot(i, after.particle.slots[i])});
        }
        return finish(trace, writes, step_results(after, before.slots));
    }

    Program with_arrays(Trace& trace, std::vector<Real> results,
                        std::span<const Write> writes = {}) {
        for (Real& result : results) {
            if (!result.varies()) result = trace.graph().record(Op::copy, {&result, 1});
        }
        return finish(trace, writes, results);
    }

    void compile_drawing(Program Drawing::* when) {
        Trace trace(source_);
        const bool ahead = when == &Drawing::ahead;
        const ParticleState stored =
            stored_particle(trace, ahead ? trace.input(input::span) : 0.0F);
        for (TracedDrawing& each :
             trace_drawings(trace, emitter_, stored, ahead, program_.with_motion)) {
            program_.drawings.resize(std::max(program_.drawings.size(), each.index + 1));
            (program_.drawings[each.index].*each.part).*when =
                with_arrays(trace, std::move(each.results), each.writes);
        }
    }

    Program compile_inspect() {
        Trace trace(source_);
        const ParticleState particle = stored_particle(trace);
        RenderAttributes attributes(trace, particle, trace.unless_waiting(1.0F));
        const Look& look = attributes.look();
        const Vector p = trace.to_world(look.position);
        const Vector v = trace.world_velocity(motion_of(trace, particle).velocity);
        const Real wide = attributes.number(fields::draw_width, attributes.draw().width);
        const Real age = attributes.age();
        const auto [r, g, b, a] = look.color.at;
        return finish(trace, {},
                      std::array{p.x, p.y, p.z, v.x, v.y, v.z, age, particle.slots[slot::life],
                                 look.size * look.growth * wide,
                                 (look.rotation + look.roll) * trace.handedness(), r, g, b, a});
    }

    Program compile_event_look(bool is_hit) {
        Trace trace(source_);
        const ParticleState particle = particle_at_event(trace, is_hit);
        RenderAttributes attributes(trace, particle);
        const Look& look = attributes.look();
        const Real wide = attributes.number(fields::draw_width, attributes.draw().width);
        const auto [r, g, b, a] = look.color.at;
        return finish(trace, {}, std::array{look.size * look.growth * wide, r, g, b, a});
    }

    Program compile_first_move() {
        Trace trace(source_);
        const ParticleState born = stored_particle(trace, trace.birth_input(birth::rest));
        const Stepped after = trace_step(trace, born, Pass::birth);
        return finish(trace, writes_to_columns(trace, after.particle), step_results(after, {}));
    }

    /// Drops the slots that no program touches, and numbers the rest without gaps.
    void pack_columns() {
        std::vector<bool> used(slots().size());
        for_each_program(program_, [&](const Program& each) {
            for (const std::uint32_t column : each.footprint.columns) used[column] = true;
        });
        for (std::size_t i = 0; i < slots().size(); ++i) {
            slots()[i].column.reset();
            if (!used[i] && !is_required(i)) continue;
            slots()[i].column = program_.layout.columns++;
            program_.layout.stored.push_back(static_cast<std::uint32_t>(i));
        }
        program_.layout.block_columns = program_.layout.columns;
        for_each_program(program_, [&](Program& each) { renumber_columns(each); });
    }

    /// The operands of `Bank::exchange` become the last columns.
    void renumber_columns(Program& program) {
        BlockLayout& layout = program_.layout;
        bool is_changed = false;
        for (Operand& operand : program.operands) {
            const Operand before = operand;
            if (before.bank == Bank::column) operand.index = *slots()[before.index].column;
            if (before.bank == Bank::exchange) {
                operand = {Bank::column, layout.columns + before.index};
                layout.block_columns = layout.columns + exchange::count;
            }
            is_changed = is_changed || operand != before;
        }
        if (is_changed) find_footprint(program);
    }

    std::vector<Write> writes_to_columns(Trace& trace, const ParticleState& particle) {
        std::vector<Write> writes;
        for (std::size_t i = 0; i < slots().size(); ++i) {
            const std::optional<std::uint32_t> column = slots()[i].column;
            if (column)
                writes.push_back(
                    {{Bank::column, *column}, trace.convert_slot(i, particle.slots[i])});
        }
        return writes;
    }

    Program compile_spawn(TracedBirth& start) {
        Trace& trace = start.trace;
        const ParticleState born{std::move(start.born.slots), source_.attributes};
        if (emitter_.pauses_at_birth()) {
            const Real rest = trace.birth_input(birth::rest);
            std::array<Real, stepped::from> results{1.0F};
            std::ranges::copy(trace_drift(trace, born, birth_time(trace), rest),
                              &results[stepped::drift]);
            return finish(trace, writes_to_columns(trace, born), results);
        }
        const Stepped after = trace_step(trace, born, Pass::birth);
        return finish(trace, writes_to_columns(trace, after.particle), step_results(after, {}));
    }

    const EmitterSource& source_;
    EmitterProgram& emitter_;
    bool open_;
    bool has_callbacks_ = false;
    bool settled_ = true;
    ParticleProgram program_;
    std::optional<Fault> fault_;
};

std::optional<Fault> compile_variant(EmitterSource source, const Features& features,
                                     EmitterProgram emitter, ParticleProgram& result) {
    source.features = features;
    TracedBirths births = trace_births(source);
    if (auto fault = fault_of(births)) return fault;
    return ParticleCompiler(source, emitter, births).run(births, result);
}

/// Shapes and collision have settings that must be the same for all particles. One that reads an
/// attribute may be so in the lean layout, and not once the host gives that attribute.
bool may_fail_when_open(const EmitterSource& source) {
    const auto reads_attribute = [&](const NamedValue& setting) {
        return std::ranges::any_of(names_read(setting.value), [&](std::string_view name) {
            return std::ranges::count(source.attributes, name, &Attribute::name) != 0;
        });
    };
    return std::ranges::any_of(source.emitter.shape.settings, reads_attribute) ||
           std::ranges::any_of(source.emitter.update, [&](const Module& module) {
               return type_of(module).stage == Stage::collide &&
                      std::ranges::any_of(module.settings, reads_attribute);
           });
}

} // namespace

std::optional<Fault> compile_particles(EmitterSource& source, EmitterProgram& emitter) {
    TracedBirths births = trace_births(source);
    if (auto fault = fault_of(births)) return fault;
    source.attributes = births.front().born.attributes;
    emitter.attributes.assign(source.attributes.begin() + std::ssize(builtin_attributes()),
                              source.attributes.end());
    if (auto fault = compile_styles(source, emitter)) return fault;
    for (const TracedBirth& each : births)
        emitter.longest_life =
            std::max(emitter.longest_life, upper_bound(each.born.slots[slot::life]));
    if (emitter.style.runs_out) emitter.longest_life += source.emitter.draw.ribbon.seconds;
    if (auto fault = ParticleCompiler(source, emitter, births).run(births, emitter.lean))
        return fault;
    ParticleProgram open;
    return may_fail_when_open(source) ? compile_variant(source, {.open = true}, emitter, open)
                                      : std::nullopt;
}

Variants::~Variants() {
    for (const Link* link = first_; link != nullptr;) delete std::exchange(link, link->next);
}

const ParticleProgram* Variants::find(const Features& features, bool with_motion) const {
    for (const Link* link = first_; link != nullptr; link = link->next) {
        if (link->program.features == features && link->program.with_motion == with_motion)
            return &link->program;
    }
    return nullptr;
}

const ParticleProgram& Variants::add(ParticleProgram program) {
    auto* link = new Link{std::move(program), first_};
    while (!first_.compare_exchange_weak(link->next, link)) {
    }
    return link->program;
}

// The emitter's values have passed every check, and no limit applies, so neither of these can fail.
const ParticleProgram& EmitterProgram::variant(const Features& features) const {
    if (features == lean.features) return lean;
    if (const ParticleProgram* known = variants->find(features, false)) return *known;
    const StandardFloatMode mode;
    ParticleProgram made;
    compile_variant(*source, features, *this, made);
    return variants->add(std::move(made));
}

const ParticleProgram& EmitterProgram::motion_drawings(const ParticleProgram& particles) const {
    if (const ParticleProgram* known = variants->find(particles.features, true)) return *known;
    const StandardFloatMode mode;
    EmitterSource own = *source;
    own.features = particles.features;
    EmitterProgram scratch = *this;
    return variants->add(ParticleCompiler(own, scratch, particles).motion_drawings());
}

} // namespace motes::detail
