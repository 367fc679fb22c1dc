#include "core/world/stages.hpp"

namespace motes::detail {
namespace {

/// Runs the callback on copies in the host's conventions. What it leaves alone gets its old bits
/// back, so one that only reads changes nothing in any unit.
void call_converted(const Callback& callback, const motes::Chunk& chunk, const Segment& segment,
                    ParticleRows rows, const Converter& conventions) {
    const Mapping& in = conventions.in;
    const Mapping& out = conventions.out;
    if (in.is_identity()) return callback(chunk);
    const SizeUnit unit = segment.instance->size_unit(chunk.emitter);
    for (std::size_t i = 0; i < chunk.count; ++i) {
        chunk.position.set(i, out(chunk.position.get(i)));
        chunk.velocity.set(i, out(chunk.velocity.get(i)));
        chunk.size[i] = out.size(chunk.size[i], unit);
    }
    callback(chunk);
    const auto back = [&](Vec3 now, Vec3 old) { return now == out(old) ? old : in(now); };
    for (std::size_t i = 0; i < chunk.count; ++i) {
        chunk.position.set(i, back(chunk.position.get(i), rows[i].vector(slot::position)));
        chunk.velocity.set(i, back(chunk.velocity.get(i), rows[i].vector(slot::velocity)));
        const float old = *segment.emitter->find(slot::size, rows[i]);
        chunk.size[i] = chunk.size[i] == out.size(old, unit) ? old : in.size(chunk.size[i], unit);
    }
}

void call(const Callback& callback, const Segment& segment, ParticleRows rows,
          const StepContext& step, CallbackArrays& arrays) {
    const EmitterState& emitter = *segment.emitter;
    const std::size_t columns = emitter.columns();
    const double step_rate = step.step_rate / emitter.program->time_scale;
    at_least((columns + 1) * chunk_stride, arrays.columns);
    arrays.ids.resize(chunk_size);
    arrays.user_data.resize(chunk_size);
    const auto array = [&](std::size_t index) {
        return std::span(&arrays.columns[index * chunk_stride], rows.count);
    };
    const auto column = [&](std::size_t slot) {
        return array(*emitter.particles->layout.slots[slot].column);
    };
    const auto vector = [&](std::size_t slot) {
        return Vec3Span{column(slot), column(slot + 1), column(slot + 2)};
    };

    read_columns(rows, 0, columns, {arrays.columns.data(), chunk_stride});
    const std::span ages = array(columns);
    std::ranges::transform(
        column(slot::age), ages.begin(),
        [rate = static_cast<float>(step_rate)](float steps) { return steps / rate; });
    std::ranges::transform(column(slot::id), arrays.ids.begin(),
                           [next = emitter.next_id()](float id) { return whole_id(id, next); });
    std::fill_n(arrays.user_data.begin(), rows.count, 0);
    for (std::size_t i = 0; i < rows.count && emitter.is_open(); ++i)
        arrays.user_data[i] = emitter.user_data_of(rows[i]);
    arrays.attributes.clear();
    for (const Attribute& own : emitter.program->attributes) {
        arrays.attributes.push_back({own.name});
        for (std::size_t i = 0; i < own.size; ++i)
            arrays.attributes.back().parts[i] = column(own.slot + i);
    }

    const motes::Chunk chunk{.instance = segment.instance->handle,
                             .emitter = segment.instance->index_of(emitter),
                             .count = rows.count,
                             .dt = static_cast<float>(1 / step_rate),
                             .time = static_cast<double>(segment.instance->steps) / step_rate,
                             .position = vector(slot::position),
                             .velocity = vector(slot::velocity),
                             .life = column(slot::life),
                             .size = column(slot::size),
                             .rotation = column(slot::rotation),
                             .spin = column(slot::spin),
                             .color = {column(slot::color), column(slot::color + 1),
                                       column(slot::color + 2), column(slot::color + 3)},
                             .age = ages,
                             .id = {arrays.ids.data(), rows.count},
                             .user_data = {arrays.user_data.data(), rows.count},
                             .attributes = arrays.attributes};
    call_converted(callback, chunk, segment, rows, step.conventions);
    write_columns({arrays.columns.data(), chunk_stride}, rows, 0, columns);
}

} // namespace

void run_callback(std::string_view name, const Chunk& chunk, Worker& worker) {
    const StepContext& step = worker.context.step();
    const auto found = step.callbacks.find(name);
    if (found == step.callbacks.end()) return;
    for (const Segment& segment : chunk.segments)
        call(found->second, segment, chunk.view(chunk.rows_of(segment)), step,
             worker.callback_arrays);
}

} // namespace motes::detail
