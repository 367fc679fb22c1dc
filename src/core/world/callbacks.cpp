#include "core/world/column_copies.hpp"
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

/// The copies of some rows, by slot.
class SlotCopies {
public:
    SlotCopies(const EmitterState& emitter, ParticleRows rows, Worker& worker)
        : layout_(emitter.particles->layout),
          copies_(worker.context.interpreter().kernels(), rows, emitter.columns(),
                  worker.callback_arrays.columns) {}

    /// These take consecutive slots, which are all stored.
    void read(std::size_t slot, std::size_t count) const {
        copies_.read(column_of(slot), column_of(slot), count);
    }
    void write(std::size_t slot, std::size_t count) const {
        copies_.write(column_of(slot), column_of(slot), count);
    }

    [[nodiscard]] std::span<float> operator[](std::size_t slot) const {
        return copies_[column_of(slot)];
    }
    [[nodiscard]] Vec3Span vector(std::size_t slot) const {
        return {(*this)[slot], (*this)[slot + 1], (*this)[slot + 2]};
    }

private:
    [[nodiscard]] std::size_t column_of(std::size_t slot) const {
        return *layout_.slots[slot].column;
    }

    const BlockLayout& layout_;
    ColumnCopies copies_;
};

/// The slots from 0 that a `motes::Chunk` shows.
constexpr std::size_t shown_slots = slot::color + 4;

/// Makes the copies, and gives ages, ids and user data the form that the host sees.
void read_copies(const EmitterState& emitter, const SlotCopies& copies, float step_rate,
                 CallbackArrays& arrays) {
    copies.read(0, shown_slots);
    for (float& age : copies[slot::age]) age /= step_rate;
    std::ranges::transform(copies[slot::id], at_least(chunk_size, arrays.ids),
                           [next = emitter.next_id()](float id) { return whole_id(id, next); });
    std::uint64_t* const user_data = at_least(chunk_size, arrays.user_data);
    if (emitter.is_open()) {
        copies.read(slot::user_data, 2);
        std::ranges::transform(copies[slot::user_data], copies[slot::user_data + 1], user_data,
                               [](float low, float high) {
                                   return std::bit_cast<std::uint32_t>(low) |
                                          std::uint64_t{std::bit_cast<std::uint32_t>(high)} << 32U;
                               });
    } else {
        std::fill_n(user_data, copies[slot::id].size(), 0);
    }
    arrays.attributes.clear();
    for (const Attribute& own : emitter.program->attributes) {
        copies.read(own.slot, own.size);
        arrays.attributes.push_back({own.name});
        for (std::size_t i = 0; i < own.size; ++i)
            arrays.attributes.back().parts[i] = copies[own.slot + i];
    }
}

void call(const Callback& callback, const Segment& segment, ParticleRows rows, Worker& worker) {
    const StepContext& step = worker.context.step();
    const EmitterState& emitter = *segment.emitter;
    const double step_rate = step.step_rate / emitter.program->time_scale;
    CallbackArrays& arrays = worker.callback_arrays;
    const SlotCopies copies(emitter, rows, worker);
    read_copies(emitter, copies, static_cast<float>(step_rate), arrays);
    const motes::Chunk chunk{.instance = segment.instance->handle,
                             .emitter = segment.instance->index_of(emitter),
                             .count = rows.count,
                             .dt = static_cast<float>(1 / step_rate),
                             .time = static_cast<double>(segment.instance->steps) / step_rate,
                             .position = copies.vector(slot::position),
                             .velocity = copies.vector(slot::velocity),
                             .life = copies[slot::life],
                             .size = copies[slot::size],
                             .rotation = copies[slot::rotation],
                             .spin = copies[slot::spin],
                             .color = {copies[slot::color], copies[slot::color + 1],
                                       copies[slot::color + 2], copies[slot::color + 3]},
                             .age = copies[slot::age],
                             .id = {arrays.ids.data(), rows.count},
                             .user_data = {arrays.user_data.data(), rows.count},
                             .attributes = arrays.attributes};
    call_converted(callback, chunk, segment, rows, step.conventions);
    copies.write(0, slot::age);
    copies.write(slot::life, shown_slots - slot::life);
    for (const Attribute& own : emitter.program->attributes) copies.write(own.slot, own.size);
}

} // namespace

void run_callback(std::string_view name, const Chunk& chunk, Worker& worker) {
    const StepContext& step = worker.context.step();
    const auto found = step.callbacks.find(name);
    if (found == step.callbacks.end()) return;
    for (const Segment& segment : chunk.segments)
        call(found->second, segment, chunk.view(chunk.rows_of(segment)), worker);
}

} // namespace motes::detail
