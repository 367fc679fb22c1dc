#include "core/draw/control_points.hpp"

#include <utility>

namespace motes::detail {

// What `Style::strip` reads is where it reads it, and the rest takes the arrays in between.
void ControlPoints::choose_arrays(const Style& style) {
    const std::size_t values = style.extras->values;
    kept_.clear();
    std::size_t next = strip_point::count;
    const auto keep = [&](std::size_t first, std::size_t end) {
        for (std::size_t result = first; result < end; ++result) {
            if (next == strip_point::extras) next += values;
            kept_.push_back({result, next++});
        }
    };
    for (std::size_t i = 0; i < strip_point::along; ++i)
        kept_.push_back({control_point::shading + i, i});
    for (std::size_t i = 0; i < values; ++i)
        kept_.push_back({style.control_values() + i, strip_point::extras + i});
    keep(style.facing > Facing::camera ? control_point::axis : control_point::frame,
         control_point::shading);
    interpolated_ = kept_.size();
    keep(control_point::position, control_point::axis);
    const bool skips_last = style.type == DrawType::ribbon && !style.measures_ribbons;
    keep(control_point::shading + strip_point::along,
         skips_last ? control_point::travelled : style.control_values());
    array_count_ = std::max(next, values != 0 ? strip_point::extras + values : 0);
    at_least(style.control_values() + values, arrays_);
    copies_.resize(kept_.size());
}

void ControlPoints::allocate(std::size_t count, std::size_t spare) {
    count_ = count;
    stride_ = padded_stride(count + spare);
    // Lanes that hold no particle are computed too, and subnormal rubbish would slow them.
    at_least(block_rows + array_count_ * stride_, storage_, 0.0F);
    for (std::size_t i = 0; i < kept_.size(); ++i)
        copies_[i].to = arrays_[kept_[i].result] = exchange(kept_[i].array);
}

void ControlPoints::compute(const Style& style, std::span<const DrawSource> sources,
                            ExecutionContext& context) {
    choose_arrays(style);
    std::size_t count = 0;
    for (const DrawSource& source : sources) count += source.rows.count;
    allocate(count);
    const auto keep = [&](const Program& program, const Chunk& chunk) {
        context.run(program, chunk);
        moves_.clear();
        chunk.for_each_run([&](Range rows, std::size_t index) {
            moves_.push_back({rows.first, index, rows.size()});
        });
        for (std::size_t i = 0; i < kept_.size(); ++i)
            copies_[i].from = context.result(kept_[i].result).data;
        kernels_->copy(moves_, copies_, interpolated_);
    };
    const auto each_source = [&, first = std::size_t{0}](auto add) mutable {
        for (const DrawSource& it : sources) add(it, std::exchange(first, first + it.rows.count));
    };
    lists_.run(each_source, keep);
}

std::span<const ArrayCopy> ControlPoints::renew(std::size_t count, std::size_t spare) {
    for (ArrayCopy& copy : copies_) copy.from = copy.to;
    storage_.swap(spare_);
    allocate(count, spare);
    return std::span(copies_).first(interpolated_);
}

void ControlPoints::rearrange(std::span<const Move> moves) {
    renew(moves.empty() ? 0 : moves.back().to + moves.back().count);
    kernels_->copy(moves, copies_, 0);
}

} // namespace motes::detail
