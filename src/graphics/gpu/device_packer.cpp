#include "graphics/gpu/device_packer.hpp"

#include "core/draw/extrapolation.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

/// A strip has at most four vertices at a point, and no more with its ends doubled.
std::size_t records_in_unit(const Style& style) {
    return style.type == DrawType::trail ? 4 * (std::size_t{style.trail_points} + 1) : 1;
}

/// In vectors of four words.
std::size_t unit_size(const Style& style) {
    return records_in_unit(style) * style.words() / 4;
}

bool sort_together(const Style& a, const Style& b) {
    return a.phase == Phase::by_depth && b.phase == Phase::by_depth && a.layer == b.layer &&
           a.batch_key == b.batch_key && a.blend == b.blend && a.trail_points == b.trail_points;
}

} // namespace

float DevicePacker::Piece::scale() const {
    return style().material_scale(owner->instance().motion->shown.scale);
}

void DevicePacker::enter(const DeviceInstance& owner, double remainder) const {
    InstanceState* const instance = &owner.instance();
    extrapolate(*instance, remainder, gpu_context_.simulation.context());
    gpu_context_.simulation.prepare_collision({&instance, 1}, BodyView::ahead);
}

Status DevicePacker::add_pieces(DeviceInstance& owner, std::size_t emitter, const Style& style,
                                double remainder, bool measures) {
    const EmitterState& state = owner.instance().emitters[emitter];
    if (!state.on_gpu) return {};
    enter(owner, remainder);
    const bool ahead = owner.instance().span > 0;
    BirthPlan births;
    if (ahead || owner.instance().steps == 0) {
        Schedule schedule = state.schedule;
        owner.plan(emitter, schedule, gpu_context_.simulation.room(), births);
    }
    if (Status had = owner.reserve_for(emitter, births.count); !had) return had;

    const Role now = measures ? Role::reach_now : Role::draw_now;
    const Role later = measures ? Role::reach_ahead : Role::draw_ahead;
    if (const std::size_t rows = owner.most_rows(emitter); rows != 0) {
        const auto kernel = owner.kernel(emitter, ahead ? later : now, &style);
        if (!kernel) return kernel.error();
        pieces_.push_back({&owner, emitter, &style, *kernel, rows});
    }
    if (births.count == 0) return {};
    const auto kernel = owner.kernel(emitter, now, &style);
    if (!kernel) return kernel.error();
    pieces_.push_back({&owner, emitter, &style, *kernel, births.count, 0, std::move(births)});
    return {};
}

std::optional<DevicePacker::Failure>
DevicePacker::add_style(std::span<DeviceInstance* const> instances, std::size_t emitter,
                        const Style& style, double remainder) {
    for (DeviceInstance* owner : instances) {
        const auto before = std::ssize(pieces_);
        const Status added = add_pieces(*owner, emitter, style, remainder, false);
        if (!added) return Failure{owner, {emitter, added.error()}};
        if (style.newest_first) std::reverse(pieces_.begin() + before, pieces_.end());
    }
    return std::nullopt;
}

std::optional<DevicePacker::Failure>
DevicePacker::pack_all(std::span<DeviceInstance* const> instances, bool with_motion,
                       double remainder) {
    pieces_.clear();
    batches_.clear();
    for (std::size_t first = 0, end = 0; first < instances.size(); first = end) {
        const EffectProgram* effect = instances[first]->instance().effect;
        while (end < instances.size() && instances[end]->instance().effect == effect) ++end;
        for (std::size_t emitter = 0; emitter < effect->emitters.size(); ++emitter) {
            std::optional<Failure> failure;
            effect->emitters[emitter].for_each_style(with_motion, [&](const Style& style) {
                if (!failure)
                    failure =
                        add_style(instances.subspan(first, end - first), emitter, style, remainder);
            });
            if (failure) return failure;
        }
    }
    group_pieces();
    for (auto first = pieces_.begin(), end = first; first != pieces_.end(); first = end) {
        while (end != pieces_.end() && end->group == first->group) ++end;
        const Status packed = pack({first, end}, remainder);
        if (packed) continue;
        const Piece& largest = *std::ranges::max_element(first, end, {}, &Piece::max_units);
        return Failure{largest.owner, {largest.emitter, packed.error()}};
    }
    buffers_.resize(batches_.size());
    return std::nullopt;
}

// A batch has the pieces of one emitter, or of all that can be sorted as one, as far as they fit
// in one buffer.
void DevicePacker::group_pieces() {
    std::vector<std::pair<std::size_t, std::size_t>> open; // First pieces, and units so far.
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        Piece& piece = pieces_[i];
        const Style& style = piece.style();
        const auto found = std::find_if(open.rbegin(), open.rend(), [&](const auto& group) {
            const Style& other = pieces_[group.first].style();
            return (&other == &style || sort_together(other, style)) &&
                   pieces_[group.first].scale() == piece.scale() &&
                   pieces_[group.first].owner->instance().drawing.layer ==
                       piece.owner->instance().drawing.layer;
        });
        const bool joins = found != open.rend() &&
                           records_bytes(found->second + piece.max_units, unit_size(style)) <=
                               gpu_context_.device.most_bytes();
        auto& [first, units] = joins ? *found : open.emplace_back(i, 0);
        piece.group = first;
        piece.order = i;
        units += piece.max_units;
    }
    std::ranges::sort(pieces_, {}, [](const Piece& p) { return std::pair(p.group, p.order); });
}

/// The smallest of the last frame's that will do, or else a new one in place of the largest.
Result<const Gpu::Buffer*> DevicePacker::take_buffer(std::size_t bytes) {
    if (buffers_.size() == batches_.size()) buffers_.emplace_back();
    const auto free = std::span(buffers_).subspan(batches_.size());
    std::swap(free[0], *std::ranges::min_element(free, {}, [&](const DeviceArray& array) {
                  return array.bytes >= bytes ? std::pair(0, array.bytes - bytes)
                                              : std::pair(1, bytes - array.bytes);
              }));
    const Status room = reserve_with_spare(gpu_context_.device, free[0], bytes);
    if (!room) return room.error();
    return free[0].get();
}

Status DevicePacker::pack(std::span<const Piece> pieces, double remainder) {
    const Style& style = pieces.front().style();
    const bool sorts = style.phase == Phase::by_depth;
    std::size_t units = 0;
    for (const Piece& piece : pieces) units += piece.max_units;
    const auto buffer = take_buffer(records_bytes(units, unit_size(style)));
    if (!buffer) return buffer.error();
    if (sorts) {
        if (Status ready = sort_.prepare(gpu_context_.device, units, unit_size(style)); !ready)
            return ready;
    }
    for (std::size_t i = 0; i < pieces.size(); ++i)
        run(pieces[i], remainder, i, sorts ? sort_.records() : *buffer,
            sorts ? sort_.keys() : nullptr);
    if (sorts) sort_.run(gpu_context_.device, units, unit_size(style), **buffer);
    batches_.push_back(
        {{&style, pieces.front().scale(), layer_of(style, pieces.front().owner->instance())},
         {(*buffer)->name(), records_header * sizeof(float), records_count_word * sizeof(float)}});
    return {};
}

void DevicePacker::run(const Piece& piece, double remainder, std::size_t index,
                       const Gpu::Buffer* target, const Gpu::Buffer* keys) const {
    DeviceInstance& owner = *piece.owner;
    const bool is_unborn = piece.births.count != 0;
    enter(owner, remainder);
    if (is_unborn) owner.preview(piece.emitter, piece.births);
    Launch launch =
        owner.launch_for(piece.emitter, *piece.kernel, is_unborn ? Births::preview : Births::none);
    owner.store(piece.emitter).bind(launch, binding::source);
    launch.buffers[binding::target] = target;
    launch.buffers[binding::side] = keys;
    KernelArguments& arguments = launch.arguments;
    arguments.amount = piece.style().tile_length;
    arguments.count = static_cast<std::uint32_t>(records_in_unit(piece.style()));
    arguments.piece = static_cast<std::uint32_t>(index);
    arguments.size = static_cast<std::uint32_t>(unit_size(piece.style()));
    gpu_context_.device.run(*piece.kernel, launch, piece.max_units,
                            gpu_context_.simulation.executor(), owner.instance(),
                            owner.instance().emitters[piece.emitter]);
}

std::optional<DevicePacker::Failure> DevicePacker::measure(DeviceInstance& instance,
                                                           double remainder, Gpu::Buffer& box) {
    pieces_.clear();
    for (std::size_t emitter = 0; emitter < instance.instance().emitters.size(); ++emitter) {
        Status added;
        instance.instance().emitters[emitter].program->for_each_style(
            false, [&](const Style& style) {
                if (added) added = add_pieces(instance, emitter, style, remainder, true);
            });
        if (!added) return Failure{&instance, {emitter, added.error()}};
    }
    constexpr std::array<std::uint32_t, 6> nothing{~0U, ~0U, ~0U, 0, 0, 0};
    gpu_context_.device.gpu().write(box, std::as_bytes(std::span(nothing)));
    for (const Piece& piece : pieces_) run(piece, remainder, 0, &box, nullptr);
    return std::nullopt;
}

} // namespace motes::detail
