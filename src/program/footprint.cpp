#include "program/footprint.hpp"

#include "program/convoy.hpp"

#include <map>
#include <utility>

namespace motes::detail {
namespace {

class Surveyor {
public:
    explicit Surveyor(const Program& program) : program_(program) {
        found_.slots.resize(program.operands.size() + program.results.size());
    }

    Footprint run() && {
        for (const Instruction& instruction : program_.once) visit(instruction);
        found_.once_scalars = static_cast<std::uint32_t>(found_.scalars.size());
        for (const Instruction& instruction : program_.each) visit(instruction);
        for (std::size_t i = 0; i < program_.results.size(); ++i)
            found_.slots[program_.operands.size() + i] = note(program_.results[i], false);
        found_.most_in_convoy = Convoy::most_worth_carrying(program_, found_);
        return std::move(found_);
    }

private:
    void visit(const Instruction& instruction) {
        const Signature shape = signature(instruction.op);
        found_.collides = found_.collides || instruction.op == Op::collide;
        for (std::size_t i = 0; i < std::size_t{shape.inputs} + shape.outputs; ++i) {
            const std::size_t at = instruction.operands + i;
            found_.slots[at] = note(program_.operands[at], i >= shape.inputs);
        }
    }

    /// Returns its slot.
    std::uint32_t note(Operand operand, bool written) {
        const bool is_scalar = operand.bank == Bank::input || operand.bank == Bank::parameter;
        const bool is_array = operand.bank > Bank::temporary && operand.bank != Bank::record;
        if (!is_scalar && !is_array) return 0;
        const std::size_t next = is_scalar ? found_.scalars.size() : found_.arrays;
        const auto [entry, is_new] =
            slots_.try_emplace({operand.bank, operand.index}, static_cast<std::uint32_t>(next));
        if (is_new && is_scalar) found_.scalars.push_back(operand);
        if (is_new && is_array) ++found_.arrays;
        if (is_new && is_array && !written) found_.read.push_back({operand, entry->second});
        if (is_new && operand.bank == Bank::column) found_.columns.push_back(operand.index);
        if (written) found_.written.push_back({operand, entry->second});
        return entry->second;
    }

    const Program& program_;
    Footprint found_;
    std::map<std::pair<Bank, std::uint32_t>, std::uint32_t> slots_;
};

} // namespace

Footprint footprint_of(const Program& program) {
    return Surveyor(program).run();
}

} // namespace motes::detail
