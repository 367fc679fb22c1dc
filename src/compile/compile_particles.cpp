#include "compile/compile_particles.hpp"

#include "compile/trace_look.hpp"
#include "compile/trace_start.hpp"
#include "compile/trace_step.hpp"
#include "program/lower.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

void list_columns(Program& program) {
    for (const Operand operand : program.operands) {
        if (operand.bank == Bank::column &&
            std::ranges::count(program.columns, operand.index) == 0) {
            program.columns.push_back(operand.index);
        }
    }
}

/// Compiles the programs of one layout. Until `pack_columns`, a slot's column is its own index.
class ParticleCompiler {
public:
    ParticleCompiler(const EmitterSource& source, const Newborn& born, Origin origin)
        : source_(source), origin_(origin) {
        for (std::uint32_t i = 0; i < born.slots.size(); ++i) {
            const bool stored = is_required(i) || !born.slots[i].is_constant();
            slots().push_back({stored ? std::optional(i) : std::nullopt, born.slots[i].constant()});
        }
    }

    std::optional<Fault> run(ParticleProgram& result) && {
        while (!compile_step() && !fault_) {
        }
        program_.draw = compile_draw(false);
        program_.draw_ahead = compile_draw(true);
        program_.inspect = compile_inspect();
        pack_columns();
        program_.spawn = compile_spawn(Origin::emitter);
        if (origin_ == Origin::host) program_.add = compile_spawn(Origin::host);
        for (Program* each :
             {&program_.spawn, &program_.step, &program_.draw, &program_.draw_ahead}) {
            list_columns(*each);
        }
        result = std::move(program_);
        return fault_;
    }

private:
    std::vector<StoreLayout::Slot>& slots() { return program_.layout.slots; }

    [[nodiscard]] bool is_required(std::size_t index) const {
        const bool given = index == slot::life || index == slot::size ||
                           (index >= slot::color && index < slot::birth_pose);
        return index < slot::life || (origin_ == Origin::host && given);
    }

    ParticleState stored_particle(Trace& trace) {
        ParticleState particle{{}, source_.attributes};
        for (const StoreLayout::Slot& slot : slots()) {
            particle.slots.push_back(slot.column ? trace.graph().read(Bank::column, *slot.column)
                                                 : Real(slot.constant));
        }
        return particle;
    }

    Program finish(Trace& trace, std::span<const Write> writes, std::span<const Real> results) {
        if (!fault_) fault_ = trace.fault();
        return fault_ ? Program{} : lower(trace.graph(), writes, results);
    }

    /// The step sees to the position, and so to the velocity. This makes the fate NaN if any other
    /// slot that has changed is not finite.
    static Real checked_fate(const Stepped& after, std::span<const Real> before) {
        Real fate = after.fate;
        for (std::size_t i = slot::life; i < after.particle.slots.size(); ++i) {
            const Real& value = after.particle.slots[i];
            const bool is_pose = i >= slot::birth_pose && i < slot::custom;
            const bool known = value.is_constant() && std::isfinite(value.constant());
            if (is_pose || known || (!before.empty() && value.same_as(before[i]))) continue;
            fate = tainted(fate, value);
        }
        return fate;
    }

    /// False if the step changes a slot that was taken for constant; that slot is then stored.
    bool compile_step() {
        Trace trace(source_);
        const ParticleState before = stored_particle(trace);
        const Stepped after = trace_step(trace, before, Pass::step);
        std::vector<Write> writes;
        bool settled = true;
        for (std::uint32_t i = 0; i < slots().size(); ++i) {
            if (after.particle.slots[i].same_as(before.slots[i])) continue;
            settled = settled && slots()[i].column;
            slots()[i].column = i;
            writes.push_back({{Bank::column, i}, after.particle.slots[i]});
        }
        program_.step = finish(trace, writes, std::array{checked_fate(after, before.slots)});
        return settled;
    }

    Program compile_draw(bool ahead) {
        Trace trace(source_);
        Stepped now{stored_particle(trace), 1.0F};
        if (ahead) now = trace_step(trace, now.particle, Pass::ahead);
        const Write record{{Bank::record, 0}, trace_record(trace, now.particle, now.fate)};
        return finish(trace, {&record, 1}, {});
    }

    Program compile_inspect() {
        Trace trace(source_);
        const ParticleState particle = stored_particle(trace);
        const auto [p, v, size, growth, aspect, rotation, color] = trace_look(trace, particle);
        const Real age = particle.slots[slot::age] / trace.input(input::step_rate);
        const auto [r, g, b, a] = color.at;
        return finish(trace, {},
                      std::array{p.x, p.y, p.z, v.x, v.y, v.z, age, particle.slots[slot::life],
                                 size * growth, rotation, r, g, b, a});
    }

    /// Drops the slots that no program touches, and numbers the rest without gaps.
    void pack_columns() {
        std::vector<Operand*> uses;
        for (Program* each :
             {&program_.step, &program_.draw, &program_.draw_ahead, &program_.inspect}) {
            for (Operand& operand : each->operands) uses.push_back(&operand);
            for (Operand& operand : each->results) uses.push_back(&operand);
        }
        std::erase_if(uses, [](const Operand* use) { return use->bank != Bank::column; });
        std::vector<bool> used(slots().size());
        for (const Operand* use : uses) used[use->index] = true;
        for (std::size_t i = 0; i < slots().size(); ++i) {
            slots()[i].column.reset();
            if (used[i] || is_required(i)) slots()[i].column = program_.layout.columns++;
        }
        for (Operand* use : uses) use->index = *slots()[use->index].column;
    }

    Program compile_spawn(Origin origin) {
        Trace trace(source_);
        const ParticleState born{trace_start(trace, origin).slots, source_.attributes};
        const Stepped after = trace_step(trace, born, Pass::birth);
        std::vector<Write> writes;
        for (std::size_t i = 0; i < slots().size(); ++i) {
            const std::optional<std::uint32_t> column = slots()[i].column;
            if (column) writes.push_back({{Bank::column, *column}, after.particle.slots[i]});
        }
        return finish(trace, writes, std::array{checked_fate(after, {})});
    }

    const EmitterSource& source_;
    Origin origin_;
    ParticleProgram program_;
    std::optional<Fault> fault_;
};

} // namespace

std::optional<Fault> compile_particles(EmitterSource& source, EmitterProgram& emitter) {
    Trace trace(source);
    const Newborn born = trace_start(trace, Origin::emitter);
    // What is constant for the emitter's own births may follow from something that the host gives.
    const Newborn added = trace_start(trace, Origin::host);
    if (trace.fault()) return trace.fault();
    source.attributes = born.attributes;
    if (auto fault = ParticleCompiler(source, born, Origin::emitter).run(emitter.lean))
        return fault;
    return ParticleCompiler(source, added, Origin::host).run(emitter.open);
}

} // namespace motes::detail
