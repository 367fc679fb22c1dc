#include "draw/painter.hpp"

#include "draw/extent.hpp"
#include "world/lookahead.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <tuple>

namespace motes::detail {
namespace {

// Copies of a fixed size are a few vector moves each.
void reverse_records(float* first, float* end, std::size_t stride) {
    std::array<float, record_words> held;
    for (; static_cast<std::size_t>(end - first) > stride; first += stride) {
        end -= stride;
        for (std::size_t word = 0; word < stride; word += record_words) {
            std::memcpy(held.data(), first + word, sizeof held);
            std::memcpy(first + word, end + word, sizeof held);
            std::memcpy(end + word, held.data(), sizeof held);
        }
    }
}

} // namespace

DrawList Painter::paint(std::span<InstanceState* const> instances,
                        std::span<const DeviceBatch> on_gpu, const Sight& sight, bool cull,
                        double remainder, Simulator& simulator) {
    in_view_.clear();
    cull = cull && sight.has_edges();
    packer_.open(simulator, remainder, sight);
    for (std::size_t i = 0; i < instances.size(); ++i) {
        if (cull) lookahead::fetch_for_culling(instances, i);
        const InstanceState* instance = instances[i];
        if (!instance->effect) continue;
        const bool is_unknown = instance->backend == Backend::gpu &&
                                std::ranges::any_of(instance->emitters, &EmitterState::on_gpu);
        if (!cull || is_unknown ||
            may_be_seen(*instance, sight, packer_.present(), packer_.strands()))
            in_view_.push_back(instance);
    }
    plan_jobs();

    batcher_.clear();
    packer_.open(simulator, remainder, sight);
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
    packer_.open(simulator, remainder, {});
    return extent_of(instance, packer_.present(), packer_.strands());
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
    for (auto rest = std::span(in_view_).subspan(job.first_instance, job.instances);
         !rest.empty();) {
        const float scale = style.material_scale(rest.front()->shown.scale);
        const auto others = std::ranges::find_if(rest, [&](const InstanceState* instance) {
            return style.material_scale(instance->shown.scale) != scale;
        });
        const std::size_t first = records.size();
        depth_order_.set_scale(scale);
        packer_.pack({rest.begin(), others}, job.emitter, records, depth_order_);
        rest = {others, rest.end()};
        if (by_depth) continue;
        if (style.newest_first) reverse_records(records.at(first), records.end(), style.words());
        batcher_.close(style, scale);
    }
}

} // namespace motes::detail
