#include "draw/painter.hpp"

#include "draw/band.hpp"
#include "draw/extent.hpp"

#include <algorithm>
#include <tuple>

namespace motes::detail {
namespace {

/// From this many records on, they would leave the cache before a renderer read them.
constexpr std::size_t least_streamed = 200'000;

void reverse_records(float* first, float* end, std::size_t stride) {
    for (; first + stride < end; first += stride) {
        end -= stride;
        std::swap_ranges(first, first + stride, end);
    }
}

} // namespace

DrawList Painter::paint(std::span<InstanceState* const> instances,
                        std::span<const DeviceBatch> on_gpu, const Sight& sight, bool cull,
                        double remainder, Simulator& simulator) {
    sight_ = sight;
    in_view_.clear();
    cull = cull && sight.has_edges();
    present_.open(simulator, remainder, sight);
    for (const InstanceState* instance : instances) {
        const bool is_unknown = instance->backend == Backend::gpu &&
                                std::ranges::any_of(instance->emitters, &EmitterState::on_gpu);
        if (!cull || is_unknown || may_be_seen(*instance, sight, present_, strands_))
            in_view_.push_back(instance);
    }
    plan_jobs();

    batcher_.clear();
    present_.open(simulator, remainder, sight);
    for (std::size_t i = 0; i < jobs_.size(); ++i) {
        paint_job(jobs_[i]);
        const Style& style = *jobs_[i].style;
        const Style* next = i + 1 < jobs_.size() ? jobs_[i + 1].style : nullptr;
        const bool ends_phase =
            next == nullptr || next->layer != style.layer || next->phase != style.phase;
        const bool by_depth = style.phase == Phase::by_depth;
        if (by_depth && !ends_phase) continue;
        if (by_depth) depth_order_.drain(batcher_);
        for (const DeviceBatch& batch : on_gpu) {
            const bool shares_phase =
                batch.style->layer == style.layer && batch.style->phase == style.phase;
            if (by_depth ? shares_phase : batch.style == &style) batcher_.add(batch);
        }
    }
    return batcher_.finish();
}

std::optional<Bounds> Painter::measure(const InstanceState& instance, double remainder,
                                       Simulator& simulator) {
    present_.open(simulator, remainder, {});
    return extent_of(instance, present_, strands_);
}

void Painter::plan_jobs() {
    jobs_.clear();
    effects_.clear();
    for (std::size_t first = 0, end = 0; first < in_view_.size(); first = end) {
        const std::shared_ptr<const EffectProgram>& effect = in_view_[first]->effect;
        while (end < in_view_.size() && in_view_[end]->effect == effect) ++end;
        effects_.push_back(effect);
        for (std::size_t i = 0; i < effect->emitters.size(); ++i) {
            const Style& style = effect->emitters[i].style;
            if (style.type != DrawType::none) jobs_.push_back({&style, i, first, end - first});
        }
    }
    std::ranges::sort(jobs_, {}, [](const Job& job) {
        return std::tuple(job.style->layer, job.style->phase, job.first_instance, job.emitter);
    });
}

void Painter::paint_job(const Job& job) {
    const Style& style = *job.style;
    const bool by_depth = style.phase == Phase::by_depth;
    Records& records = by_depth ? depth_order_.records() : batcher_.records();
    const std::size_t first = records.size();
    for (const InstanceState* instance :
         std::span(in_view_).subspan(job.first_instance, job.instances)) {
        const EmitterState& emitter = instance->emitters[job.emitter];
        if (style.layout == Layout::ribbon) {
            strands_.gather(*instance, emitter, present_, [&] { pack_bands(style, records); });
            continue;
        }
        present_.show(*instance, emitter, emitter.particles->draw, [&](const Store& store) {
            if (style.layout == Layout::billboard) {
                pack_billboards(store, style, records);
            } else {
                pack_sprites(store, style, records);
            }
        });
    }
    if (by_depth) return;
    if (style.newest_first) reverse_records(records.at(first), records.end(), style.words());
    batcher_.close(style);
}

void Painter::pack_billboards(const Store& store, const Style& style, Records& records) {
    if (!records.make_room(store.size(), record_words)) return;
    Machine& machine = present_.machine();
    const bool by_depth = style.phase == Phase::by_depth;
    const bool streaming = store.size() >= least_streamed && !by_depth;
    for (std::size_t row = store.first(); row < store.end();) {
        // Streaming starts on a cache line, which holds two records.
        const bool aligning = streaming && records.size() % (2 * record_words) != 0;
        const std::size_t count = aligning ? 1 : std::min(chunk_size, store.end() - row);
        machine.interpreter().memory().bind(Bank::record, records.end());
        machine.run(store, row, count, row + count,
                    streaming && !aligning ? Stores::streaming : Stores::cached);
        row += count;
        records.extend(count * record_words);
        if (by_depth) depth_order_.close(style, machine.interpreter().results(0));
    }
    if (streaming) machine.interpreter().kernels().finish_streaming();
}

void Painter::pack_sprites(const Store& store, const Style& style, Records& records) {
    constexpr std::size_t words = sizeof(Sprite) / sizeof(float);
    if (!records.make_room(store.size(), words)) return;
    const Interpreter& interpreter = present_.machine().interpreter();
    present_.run(store, [&](std::size_t count) {
        interpreter.kernels().interleave(present_.results<words>(), count, records.end());
        records.extend(count * words);
        if (style.phase == Phase::by_depth) depth_order_.close(style, interpreter.results(words));
    });
}

void Painter::pack_bands(const Style& style, Records& records) {
    for (std::size_t i = 0; i < strands_.count(); ++i) {
        if (!add_band(strands_, i, style, sight_, records) || style.phase != Phase::by_depth)
            continue;
        const std::span<const Strands::Point> points = strands_.strand(i);
        const Vec3 middle = (points.front().position + points.back().position) * 0.5F;
        depth_order_.close_band(style, sight_.nearness(middle));
    }
}

} // namespace motes::detail
