#include "world/execution_context.hpp"

#include <algorithm>
#include <new>

namespace motes::detail {
namespace {

void reserve_zeros(AlignedFloats& floats, std::size_t size) {
    if (!floats.reserve(size)) throw std::bad_alloc();
    std::fill_n(floats.data(), size, 0.0F);
}

} // namespace

ExecutionContext::ExecutionContext(const Kernels& kernels, const StepContext& step)
    : interpreter_(kernels, this), step_(step), collision_(collide_kernels(kernels.name)) {
    inputs_[input::step_seconds] = static_cast<float>(1 / step.step_rate);
    inputs_[input::step_rate] = static_cast<float>(step.step_rate);
    interpreter_.memory().scalars.bind(Bank::input, inputs_.data());
}

void ExecutionContext::enter(const Program& program, const InstanceState& instance,
                             const Sample& sample) {
    static_assert(input::count <= 64);
    const auto reads = [&](std::size_t first, std::size_t end) {
        return (program.footprint.inputs >> first & ((std::uint64_t{1} << (end - first)) - 1)) != 0;
    };
    if (reads(input::view, input::span)) std::ranges::copy(step_.view, &inputs_[input::view]);
    inputs_[input::span] = instance.span_steps();
    inputs_[input::part] = static_cast<float>(instance.part);
    if (reads(input::time, input::teleports)) {
        inputs_[input::time] = instance.age_at(instance.span, step_);
        inputs_[input::stopped_for] = instance.stopped_for();
        inputs_[input::detail] = instance.detail * step_.detail;
    }
    if (reads(input::teleports, input::seed))
        std::memcpy(&inputs_[input::teleports], &instance.motion->inputs, sizeof(MotionInputs));
    inputs_[input::seed] = std::bit_cast<float>(sample.seed);
    if (reads(input::key, input::count)) {
        inputs_[input::key] = std::bit_cast<float>(sample.key);
        inputs_[input::moment] = instance.age_at(sample.time, step_);
        inputs_[input::progress] = static_cast<float>(sample.progress);
    }
    Scalars& scalars = interpreter_.memory().scalars;
    scalars.bind(Bank::parameter, instance.parameters.data());
    scalars.bind(Bank::table, instance.effect->tables.data());
}

void ExecutionContext::enter(const Program& program, const InstanceState& instance,
                             const EmitterState& emitter) {
    enter(program, instance, Sample{emitter.seed});
    for (std::size_t axis = 0; axis < emitter.scrolled.size(); ++axis)
        inputs_[input::scrolled + axis] = static_cast<float>(emitter.scrolled[axis]);
}

void ExecutionContext::evaluate(const Program& program, const InstanceState& instance,
                                const Sample& sample) {
    enter(program, instance, sample);
    interpreter_.begin(program);
}

void ExecutionContext::begin(const Program& program, const InstanceState& instance,
                             const EmitterState& emitter) {
    enter(program, instance, emitter);
    interpreter_.begin(program);
}

void ExecutionContext::run(const Program& program, const Chunk& chunk, Stores stores) {
    if (!chunk.continues || interpreter_.program() != &program) {
        const Segment* segments = chunk.segments.data();
        const std::size_t count = chunk.segments.size();
        enter(program, *segments->instance, *segments->emitter);
        interpreter_.begin(program, count, [=, this](Operand scalar, float* lanes) {
            if (scalar == Operand{Bank::input, input::seed})
                return gather(count, lanes,
                              [=](std::size_t i) { return segments[i].emitter->seed; });
            if (const std::size_t axis = scalar.index - input::scrolled;
                scalar.bank == Bank::input && axis < 2) {
                return gather(count, lanes, [=](std::size_t i) {
                    return static_cast<float>(segments[i].emitter->scrolled[axis]);
                });
            }
            return gather_of_instances(scalar, count, lanes,
                                       [=](std::size_t i) { return segments[i].instance; });
        });
    }
    chunk_ = &chunk;
    interpreter_.memory().bind_blocks(Bank::column, chunk.blocks);
    interpreter_.run(blocks_for(chunk.rows),
                     interpreter_.is_instanced() ? plan_broadcasts(chunk) : std::span<Broadcast>(),
                     chunk.upcoming(Interpreter::lead(program, chunk.all_blocks.size())), stores);
}

// Each row gets some instance's value, and one that starts a block gets it by an aligned store.
std::span<const Broadcast> ExecutionContext::plan_broadcasts(const Chunk& chunk) {
    Broadcast* next = broadcasts_.data();
    std::size_t covered = 0;
    std::uint16_t instance = 0;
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
    const std::size_t size = columns * chunk_size;
    if (size > scratch_.size()) reserve_zeros(scratch_, size);
    for (std::size_t i = 0; i < chunk_blocks; ++i)
        scratch_blocks_[i] = scratch_.data() + i * columns * block_rows;
    return scratch_blocks_.data();
}

float* ExecutionContext::birth_arrays() {
    if (births_.size() == 0) {
        reserve_zeros(births_, birth::count * chunk_stride);
        interpreter_.memory().bind_dense(Bank::birth, births_.data(), chunk_stride);
    }
    return births_.data();
}

Scene ExecutionContext::scene(const InstanceState& instance, float layers) const {
    Scene scene = step_.bodies;
    scene.layers =
        layers < swept_path::every_layer ? static_cast<std::uint32_t>(layers) : all_layers;
    scene.own = instance.motion->colliders;
    scene.flat = instance.is_flat();
    return scene;
}

// Instances are swept together unless they meet different things, or in different times.
void ExecutionContext::collide(const Operand* operands) {
    const Chunk& chunk = *chunk_;
    const Values layers = interpreter_.values(operands[swept_path::layers]);
    impacts_.clear();
    for (auto segment = chunk.segments.begin(); segment != chunk.segments.end();) {
        const InstanceState& instance = *segment->instance;
        const std::size_t first = chunk.rows_of(*segment).first;
        const std::size_t skipped = first - first % block_rows;
        const auto goes_with = [&](const Segment& next) {
            return instance.motion->colliders.empty() && next.instance->span == instance.span &&
                   next.instance->time_scale == instance.time_scale &&
                   layers[chunk.rows_of(next).first] == layers[first];
        };
        paths_.rows = {};
        for (const auto end = std::find_if_not(segment + 1, chunk.segments.end(), goes_with);
             segment != end; ++segment) {
            const Range rows = chunk.rows_of(*segment);
            paths_.add_rows(rows.first - skipped, rows.end - skipped);
        }
        sweep(operands, instance, first);
        for (const Impact& impact : collision_.impacts())
            impacts_.emplace_back(impact).index += static_cast<std::uint32_t>(skipped);
    }
}

// The paths start with the block of their `first` row.
void ExecutionContext::sweep(const Operand* operands, const InstanceState& instance,
                             std::size_t first) {
    const Memory& memory = interpreter_.memory();
    const auto array = [&](Operand operand) {
        return Memory::Array{memory.array(operand).blocks + first / block_rows,
                             memory.array(operand).offset};
    };
    for (Numbers& input : paths_.in) {
        const Operand operand = *operands++;
        input =
            varies(operand.bank) ? Numbers{array(operand)} : Numbers{{}, memory.scalars[operand]};
    }
    for (Memory::Array& output : paths_.out) output = array(*operands++);
    const auto of_all = [&](std::size_t input) { return paths_.in[input][first % block_rows]; };
    paths_.span = instance.span_steps();
    paths_.step_seconds = inputs_[input::step_seconds];
    paths_.time_lapse = step_.time_lapse;
    paths_.body_step = instance.body_step();
    paths_.response = static_cast<Response>(static_cast<int>(of_all(swept_path::response)));
    collision_.run(paths_, scene(instance, of_all(swept_path::layers)), *step_.sweeper);
}

} // namespace motes::detail
