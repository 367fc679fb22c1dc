#include "program/footprint.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

template <class T>
std::uint32_t index_in(std::vector<T>& list, T value) {
    const auto index = static_cast<std::uint32_t>(std::ranges::find(list, value) - list.begin());
    if (index == list.size()) list.push_back(value);
    return index;
}

} // namespace

void survey(Program& program) {
    for (Instruction& instruction : program.each)
        instruction.form = form_of(instruction.op, &program.operands[instruction.operands]);

    std::vector<Operand> all = program.operands;
    all.insert(all.end(), program.results.begin(), program.results.end());

    Footprint& found = program.footprint = {};
    found.slots.assign(all.size(), Footprint::no_slot);
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].bank == Bank::input || all[i].bank == Bank::parameter)
            found.slots[i] = index_in(found.scalars, all[i]);
        if (all[i].bank == Bank::input) found.inputs |= std::uint64_t{1} << all[i].index;
        if (all[i].bank == Bank::column) index_in(found.columns, all[i].index);
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].bank == Bank::uniform)
            found.slots[i] = static_cast<std::uint32_t>(found.scalars.size()) + all[i].index;
    }
    found.offsets.resize(found.columns.size() + max_op_prefetches);
    std::ranges::transform(found.columns, found.offsets.begin(),
                           [](std::uint32_t column) { return column * block_rows; });
}

} // namespace motes::detail
