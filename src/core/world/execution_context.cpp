#include "core/world/execution_context.hpp"

#include <algorithm>

namespace motes::detail {

ExecutionContext::ExecutionContext(const Kernels& kernels, const StepContext& step)
    : interpreter_(kernels, this), step_(step), collision_(kernels.target, step) {
    inputs_[input::step_seconds] = static_cast<float>(1 / step.step_rate);
    inputs_[input::step_rate] = static_cast<float>(step.step_rate);
    interpreter_.memory().scalars.bind(Bank::input, inputs_.data());
    interpreter_.memory().bind_dense(Bank::birth, births_.data(), chunk_stride);
}

float ExecutionContext::modifier(const InstanceState& instance, std::size_t input) {
    const auto& [tint, opacity, mirror, scale, scale_forces] = instance.motion->modifiers;
    static_assert(input::axis_scale == input::tint + 4 && input::handedness == input::tint + 7);
    return std::array{tint.r,  tint.g,  tint.b,  tint.a * opacity,
                      scale.x, scale.y, scale.z, mirror ? -1.0F : 1.0F}[input - input::tint];
}

MOTES_INLINE void ExecutionContext::read_input(std::uint32_t index, const Sample& sample) {
    with_reader({Bank::input, index}, [&](auto reader) {
        inputs_[index] = std::bit_cast<float>(reader(sample));
        return true;
    });
}

void ExecutionContext::read_last_inputs(const Program& program, const Sample& sample) {
    bool reads_forces = false;
    for (const auto [bank, index] : program.footprint.scalars) {
        if (bank != Bank::input || index < Footprint::last_bit) continue;
        reads_forces = reads_forces || index >= input::wind;
        read_input(index, sample);
    }
    if (reads_forces) step_.forces.write_inputs(&inputs_[input::wind]);
}

// The camera's inputs and the motion's are many, and so are copied whole.
void ExecutionContext::enter(const Program& program, const Sample& sample) {
    static_assert(input::seed <= Footprint::last_bit);
    constexpr std::uint64_t one = 1;
    constexpr std::uint64_t view = (one << input::span) - 1;
    constexpr std::uint64_t motion = (one << input::seed) - (one << input::teleports);
    constexpr std::uint64_t last = one << Footprint::last_bit;
    const std::uint64_t read = program.footprint.inputs;
    const InstanceState& instance = *sample.instance;
    if ((read & view) >> input::view != 0) std::ranges::copy(step_.view, &inputs_[input::view]);
    if ((read & motion) != 0)
        std::memcpy(&inputs_[input::teleports], &instance.motion->inputs, sizeof(MotionInputs));
    for (std::uint64_t rest = read & ~(view | motion | last); rest != 0; rest &= rest - 1)
        read_input(static_cast<std::uint32_t>(std::countr_zero(rest)), sample);
    if ((read & last) != 0) read_last_inputs(program, sample);
    interpreter_.memory().scalars.bind(Bank::parameter, instance.parameters.data());
    interpreter_.memory().scalars.bind(Bank::table, instance.effect->tables.data());
}

void ExecutionContext::run(const Program& program, const Chunk& chunk, Stores stores) {
    const bool goes_on = !chunk.is_first && interpreter_.program() == &program;
    if (!goes_on || evaluated_.data() != chunk.peers.data() ||
        evaluated_.size() != chunk.peers.size()) {
        // Where programs take turns, each chunk evaluates its own instances alone.
        evaluated_ = chunk.is_first ? chunk.peers : chunk.segments;
        evaluate(program, evaluated_.size(), [all = evaluated_.data()](std::size_t i) {
            return Sample{all[i].instance, all[i].emitter->seed, 0, 0, 0, all[i].emitter->scrolled};
        });
    }
    chunk_ = &chunk;
    if (chunk.is_gathered) {
        gather_columns(program, chunk);
    } else {
        interpreter_.memory().bind_blocks(Bank::column, chunk.blocks);
    }
    interpreter_.run(blocks_for(chunk.rows),
                     interpreter_.is_instanced() ? plan_broadcasts(chunk) : std::span<Broadcast>(),
                     chunk.upcoming(Interpreter::lead(program, chunk.all_blocks.size())), stores);
}

void ExecutionContext::gather_columns(const Program& program, const Chunk& chunk) {
    BlockPart* next = parts_.data();
    for (const Segment& segment : chunk.segments) {
        const ParticleRows stored{chunk.all_blocks.data(), segment.source, segment.count};
        const Range rows = chunk.rows_of(segment);
        std::size_t from = chunk.first + rows.first - segment.first;
        for (std::size_t row = rows.first; row < rows.end; ++next) {
            const std::size_t count = stored.in_block_from(from);
            *next = {&stored[from][0], static_cast<std::uint32_t>(row),
                     static_cast<std::uint32_t>(count)};
            row += count;
            from += count;
        }
    }
    const std::size_t columns = chunk.segments[0].emitter->particles->layout.block_columns;
    float* const arrays = at_least(columns * chunk_stride, gathered_, 0.0F);
    interpreter_.kernels().gather({parts_.data(), next}, program.footprint.columns, arrays);
    interpreter_.memory().bind_dense(Bank::column, arrays, chunk_stride);
}

// Each row gets some instance's value, and one that starts a block gets it by an aligned store.
std::span<const Broadcast> ExecutionContext::plan_broadcasts(const Chunk& chunk) {
    Broadcast* next = broadcasts_.data();
    std::size_t covered = 0;
    auto instance = static_cast<std::uint16_t>(chunk.segments.data() - evaluated_.data());
    for (const Segment& segment : chunk.segments) {
        const Range rows = chunk.rows_of(segment);
        std::size_t row = std::max(covered, rows.first - rows.first % block_rows);
        do {
            *next++ = {static_cast<std::uint16_t>(row), instance};
            row += block_rows - row % block_rows;
        } while (row < rows.end);
        covered = rows.end;
        ++instance;
    }
    return {broadcasts_.data(), next};
}

float* const* ExecutionContext::scratch_blocks(std::size_t columns) {
    at_least(columns * chunk_size, scratch_, 0.0F);
    for (std::size_t i = 0; i < chunk_blocks; ++i)
        scratch_blocks_[i] = scratch_.data() + i * columns * block_rows;
    return scratch_blocks_.data();
}

} // namespace motes::detail
