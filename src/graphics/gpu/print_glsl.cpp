#include "graphics/gpu/print_glsl.hpp"

#include "graphics/gpu/glsl_real.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>

namespace motes::detail::glsl {
namespace {

std::vector<Real> listed(const Real& only) {
    return {only};
}

template <std::size_t count>
std::vector<Real> listed(const Outputs<count>& outputs) {
    return {outputs.at, outputs.at + count};
}

template <Op op>
std::vector<Real> print_body(std::span<const Real> inputs) {
    return [&]<std::size_t... i>(std::index_sequence<i...>) {
        return listed(body(Tag<op>{}, inputs[i]...));
    }(std::make_index_sequence<signature(op).inputs>());
}

// A GPU's quotient may be a little off, which `floor` would make a whole unit, as in `id % 3`.
template <>
std::vector<Real> print_body<Op::divide>(std::span<const Real> inputs) {
    const Real& a = inputs[0];
    const Real& b = inputs[1];
    const Real quotient = a / b;
    const Real whole = floor(quotient + 0.5F);
    const Mask is_exact =
        equal(whole * b, a) && equal(floor(b), b) && 0.0F < abs(a) && abs(a) < 0x1p23F;
    return {select(is_exact, whole, quotient)};
}

constexpr auto body_printers = []<std::size_t... op>(std::index_sequence<op...>) {
    return std::array{&print_body<static_cast<Op>(op)>...};
}(std::make_index_sequence<op_count>());

class ProgramPrinter {
public:
    ProgramPrinter(const Program& program, const GlslNames& names, std::size_t first_number)
        : program_(program), names_(names), first_number_(first_number) {}

    GlslFunction print() && {
        for (const Instruction& instruction : program_.each) print(instruction);
        for (std::size_t i = 0; i < program_.results.size(); ++i)
            store(names_.results, i, read(program_.results[i]));
        for (const auto& [place, value] : written_) {
            if (place.first != Bank::temporary) store(array_of(place.first), place.second, value);
        }
        return {fmt::format("void {}() {{\n{}}}\n", names_.function, listing_.text()),
                std::move(numbers_)};
    }

private:
    using Place = std::pair<Bank, std::uint32_t>;

    [[nodiscard]] std::string_view array_of(Bank bank) const {
        if (bank == Bank::column) return names_.columns;
        if (bank == Bank::birth) return "birth";
        return bank == Bank::exchange ? "exchange" : "record";
    }

    Real load(std::string_view array, std::size_t index) {
        return Real(listing_.declare(Term::Type::word, fmt::format("{}[{}]", array, index)));
    }

    void store(std::string_view array, std::size_t index, const Real& value) {
        listing_.add(fmt::format("{}[{}] = {};", array, index, as(Term::Type::word, value)));
    }

    Real read(Operand operand) {
        const Place place{operand.bank, operand.index};
        if (const auto found = written_.find(place); found != written_.end()) return found->second;
        const auto [entry, is_new] = loaded_.try_emplace(place);
        if (is_new && varies(operand.bank)) {
            entry->second = load(array_of(operand.bank), operand.index);
        } else if (is_new) {
            const std::size_t word = first_number_ + numbers_.size();
            numbers_.push_back(operand);
            entry->second = Real(listing_.declare(
                Term::Type::word, fmt::format("numbers[{}].{}", word / 4, "xyzw"[word % 4])));
        }
        return entry->second;
    }

    std::vector<Real> look_up(const Real& row) {
        std::vector<Real> parts;
        for (const char part : {'x', 'y', 'z', 'w'}) {
            parts.emplace_back(
                listing_.declare(Term::Type::word, fmt::format("table_rows[uint({})].{}",
                                                               as(Term::Type::number, row), part)));
        }
        return parts;
    }

    std::vector<Real> collide(std::span<const Real> inputs) {
        for (std::size_t i = 0; i < inputs.size(); ++i) store("swept_path", i, inputs[i]);
        listing_.add("collide();");
        std::vector<Real> outputs(signature(Op::collide).outputs);
        for (std::size_t i = 0; i < outputs.size(); ++i) outputs[i] = load("path_end", i);
        return outputs;
    }

    void print(const Instruction& instruction) {
        const Op op = instruction.op;
        const Operand* operand = &program_.operands[instruction.operands];
        std::vector<Real> inputs(signature(op).inputs);
        for (Real& input : inputs) input = read(*operand++);
        const std::vector<Real> outputs = op == Op::look_up ? look_up(inputs[0])
                                          : op == Op::collide
                                              ? collide(inputs)
                                              : body_printers[static_cast<std::size_t>(op)](inputs);
        for (std::uint32_t i = 0; i < outputs.size(); ++i) {
            const Operand place = writes_records(op) ? Operand{Bank::record, i} : operand[i];
            written_[{place.bank, place.index}] = outputs[i];
        }
    }

    const Program& program_;
    GlslNames names_;
    std::size_t first_number_;
    Listing listing_;
    std::map<Place, Real> loaded_;
    std::map<Place, Real> written_; ///< They reach their arrays at the function's end.
    std::vector<Operand> numbers_;
};

} // namespace
} // namespace motes::detail::glsl

namespace motes::detail {

GlslFunction print_glsl(const Program& program, const GlslNames& names, std::size_t first_number) {
    return glsl::ProgramPrinter(program, names, first_number).print();
}

} // namespace motes::detail
