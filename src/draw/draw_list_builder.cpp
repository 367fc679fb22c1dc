#include "draw/draw_list_builder.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <tuple>

namespace motes::detail {
namespace {

bool draws_strips(const Style& style) {
    return style.layout == Layout::ribbon;
}

std::size_t words_of(const DrawTask& task) {
    return draws_strips(*task.style) ? task.strip_words.size() : task.count * task.style->words();
}

// Copies of a fixed size are a few vector moves each.
void reverse_records(std::span<float> records, std::size_t stride) {
    std::array<float, record_words> held;
    float* end = records.data() + records.size();
    for (float* first = records.data(); static_cast<std::size_t>(end - first) > stride;
         first += stride) {
        end -= stride;
        for (std::size_t word = 0; word < stride; word += record_words) {
            std::memcpy(held.data(), first + word, sizeof held);
            std::memcpy(first + word, end + word, sizeof held);
            std::memcpy(end + word, held.data(), sizeof held);
        }
    }
}

} // namespace

DrawListBuilder::DrawListBuilder(Simulation& simulation)
    : simulation_(&simulation), extrapolation_(simulation) {
    const StripKernels& kernels = strip_kernels(simulation.executor().interpreter().kernels().name);
    for (std::size_t i = 0; i < simulation.workers().size(); ++i) packers_.emplace_back(kernels);
}

DrawList DrawListBuilder::build(Instances& instances, std::span<const DeviceBatch> on_gpu,
                                const Frustum& frustum, bool culls, double remainder) {
    batcher_.clear();
    cull(instances, frustum, culls, remainder);
    plan();
    extrapolation_.spawn_previews();
    build_strips(frustum);
    if (count()) {
        pack();
        sort_and_batch(on_gpu);
    }
    extrapolation_.clear();
    return batcher_.list();
}

void DrawListBuilder::plan() {
    jobs_.clear();
    effects_.clear();
    for_each_effect(in_view_, [&](std::span<InstanceState* const> instances) {
        const EffectProgram& effect = *effects_.emplace_back(instances[0]->table->effect());
        for (std::size_t i = 0; i < effect.emitters.size(); ++i) add_jobs(instances, i);
    });
    std::ranges::sort(jobs_, {}, [](const Job& job) {
        return std::tuple(job.style->layer, job.style->phase, job.first_of_effect, job.emitter,
                          job.instances.data());
    });
    for (Job& job : jobs_) {
        job.tasks.first = extrapolation_.tasks().size();
        extrapolation_.add_tasks(job.instances, job.emitter);
        job.tasks.end = extrapolation_.tasks().size();
    }
}

void DrawListBuilder::add_jobs(std::span<InstanceState* const> instances, std::size_t emitter) {
    const Style& style = instances[0]->effect->emitters[emitter].style;
    if (style.type == DrawType::none) return;
    const auto scale_of = [&](const InstanceState* it) {
        return style.material_scale(it->motion->shown.scale);
    };
    const bool scales = style.material_scale(2) != 1;
    for (auto first = instances.begin(), end = first; first != instances.end(); first = end) {
        const float scale = scale_of(*first);
        end = !scales ? instances.end() : std::find_if(first, instances.end(), [&](auto* it) {
            return scale_of(it) != scale;
        });
        jobs_.push_back({&style, emitter, {first, end}, instances.data(), scale});
    }
}

void DrawListBuilder::build_strips(const Frustum& frustum) {
    for (Packer& packer : packers_) packer.clear();
    if (std::ranges::none_of(jobs_, [](const Job& job) { return draws_strips(*job.style); }))
        return;
    extrapolation_.run([&](DrawTask& task, Worker& worker) {
        if (draws_strips(*task.style)) packers_[worker.index].build_strips(task, frustum, worker);
    });
}

/// Gives each task its places, by prefix sums. False if there is no memory for the records.
bool DrawListBuilder::count() {
    std::size_t records = 0;
    std::size_t vertices = 0;
    std::size_t unsorted = 0;
    std::size_t keys = 0;
    for (DrawTask& task : extrapolation_.tasks()) {
        const bool is_sorted = task.style->phase == Phase::by_depth;
        std::size_t& end = draws_strips(*task.style) && !is_sorted ? vertices : records;
        task.output = std::exchange(end, end + words_of(task));
        if (!is_sorted || draws_strips(*task.style)) continue;
        task.unsorted = std::exchange(unsorted, unsorted + words_of(task));
        task.first_key = std::exchange(keys, keys + task.count);
    }
    const auto reserve = [](AlignedFloats& floats, std::size_t size) {
        return size <= floats.size() || floats.reserve(size + size / 8 + chunk_size);
    };
    return reserve(records_, records) && reserve(vertices_, packers_.size() > 1 ? vertices : 0) &&
           reserve(unsorted_, unsorted) && reserve(nearness_, keys);
}

void DrawListBuilder::pack() {
    // From this many records on, they would leave the cache before a renderer read them.
    constexpr std::size_t least_streamed = 200'000;
    extrapolation_.run([&](const DrawTask& task, Worker& worker) {
        const Style& style = *task.style;
        Packer& packer = packers_[worker.index];
        if (draws_strips(style)) {
            if (packers_.size() > 1 && style.phase != Phase::by_depth)
                std::copy_n(strips_of(task), words_of(task), vertices_.data() + task.output);
        } else if (style.phase == Phase::by_depth) {
            packer.pack(task, unsorted_.data() + task.unsorted, nearness_.data() + task.first_key,
                        Stores::cached, worker);
        } else {
            const bool streams = task.count * task.parts >= least_streamed;
            packer.pack(task, records_.data() + task.output, nullptr,
                        streams ? Stores::streaming : Stores::cached, worker);
        }
    });
}

void DrawListBuilder::sort_and_batch(std::span<const DeviceBatch> on_gpu) {
    depth_sort_.clear();
    for (auto first = jobs_.begin(), end = first; first != jobs_.end(); first = end) {
        const Style& style = *first->style;
        const bool by_depth = style.phase == Phase::by_depth;
        const auto goes_with = [&](const Style* other) {
            return by_depth ? other->layer == style.layer && other->phase == style.phase
                            : other == &style;
        };
        end = std::find_if_not(first, jobs_.end(),
                               [&](const Job& job) { return goes_with(job.style); });
        if (by_depth) {
            for (const Job& job : std::span(first, end)) {
                for (const DrawTask& task : tasks_of(job)) add_to_sort(task, job.scale);
            }
            depth_sort_.write(records_.data() + tasks_of(*first).front().output, batcher_);
        } else {
            for (const Job& job : std::span(first, end)) {
                const std::span<float> records = records_of(job);
                if (style.newest_first) reverse_records(records, style.words());
                batcher_.add({&style, job.scale}, records.data(), records.size());
            }
        }
        for (const DeviceBatch& batch : on_gpu) {
            if (goes_with(batch.style)) batcher_.add(batch);
        }
    }
}

std::span<DrawTask> DrawListBuilder::tasks_of(const Job& job) {
    return extrapolation_.tasks().subspan(job.tasks.first, job.tasks.size());
}

float* DrawListBuilder::strips_of(const DrawTask& task) const {
    return packers_[task.strip_worker].vertices(*task.style).at(task.strip_words.first);
}

// One worker has made its strips in order, so they stay where they are.
std::span<float> DrawListBuilder::records_of(const Job& job) {
    const DrawTask& first = tasks_of(job).front();
    const DrawTask& last = tasks_of(job).back();
    float* records = !draws_strips(*job.style) ? records_.data() + first.output
                     : packers_.size() > 1     ? vertices_.data() + first.output
                                               : strips_of(first);
    return {records, last.output + words_of(last) - first.output};
}

void DrawListBuilder::add_to_sort(const DrawTask& task, float scale) {
    const Style& style = *task.style;
    if (!draws_strips(style)) {
        return depth_sort_.add({&style, scale}, unsorted_.data() + task.unsorted,
                               nearness_.data() + task.first_key, task.count);
    }
    const Packer& packer = packers_[task.strip_worker];
    for (const auto& [words, nearness] :
         packer.sorted_strips().subspan(task.sorted_strips.first, task.sorted_strips.size())) {
        depth_sort_.add_strip({&style, scale}, packer.vertices(style).at(words.first), words.size(),
                              nearness);
    }
}

} // namespace motes::detail
