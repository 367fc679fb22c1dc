#include "draw/draw_list_builder.hpp"

#include <algorithm>
#include <tuple>

namespace motes::detail {
namespace {

bool draws_strips(const DrawTask& task) {
    return task.style->layout == Layout::ribbon;
}

std::size_t words_of(const DrawTask& task) {
    return draws_strips(task) ? task.strip_words.size() : task.count * task.style->words();
}

template <class Record>
void reverse(float* records, std::size_t words) {
    std::ranges::reverse(
        std::span(reinterpret_cast<Record*>(records), words * sizeof(float) / sizeof(Record)));
}

} // namespace

DrawListBuilder::DrawListBuilder(Simulation& simulation) : simulation_(&simulation) {
    const StripKernels& kernels =
        strip_kernels(simulation.executor().interpreter().kernels().target);
    for (std::size_t i = 0; i < simulation.workers().size(); ++i) packers_.emplace_back(kernels);
}

DrawList DrawListBuilder::build(Instances& instances, std::span<const DeviceBatch> on_gpu,
                                const Frustum& frustum, bool culls, double remainder) {
    batcher_.clear();
    cull(instances, frustum, culls, remainder);
    plan();
    spawn_previews();
    try {
        build_strips(frustum);
        count();
        pack();
        sort_and_batch(on_gpu);
    } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch): the list has what there was
                                      // memory for.
    }
    drop_tasks();
    return batcher_.list();
}

void DrawListBuilder::plan() {
    effects_.clear();
    for_each_effect(in_view_, [&](std::span<InstanceState* const> instances) {
        const EffectProgram& effect = *effects_.emplace_back(instances[0]->table->effect());
        for (std::size_t i = 0; i < effect.emitters.size(); ++i) plan_emitter(instances, i);
    });
    std::ranges::sort(tasks_, {}, [](const DrawTask& task) {
        return std::tuple(task.style->layer, task.style->phase, task.serial);
    });
}

/// Each task's instances have one `material_scale`.
void DrawListBuilder::plan_emitter(std::span<InstanceState* const> instances, std::size_t emitter) {
    const Style& style = instances[0]->effect->emitters[emitter].style;
    for (auto first = instances.begin(), end = first; first != instances.end(); first = end) {
        const auto differs = [&](auto* it) {
            return it->motion->shown.scale != (*first)->motion->shown.scale;
        };
        end = style.material_scale(2) == 1 ? instances.end()
                                           : std::find_if(first, instances.end(), differs);
        add_tasks({first, end}, emitter);
    }
}

void DrawListBuilder::build_strips(const Frustum& frustum) {
    for (Packer& packer : packers_) packer.clear();
    if (std::ranges::none_of(tasks_, draws_strips)) return;
    run([&](DrawTask& task, Worker& worker) {
        if (draws_strips(task)) packers_[worker.index].build_strips(task, frustum, worker);
    });
}

/// Gives each task its places, by prefix sums.
void DrawListBuilder::count() {
    std::size_t records = 0;
    std::size_t vertices = 0;
    std::size_t unsorted = 0;
    std::size_t keys = 0;
    for (DrawTask& task : tasks_) {
        const bool is_sorted = task.style->phase == Phase::by_depth;
        std::size_t& end = draws_strips(task) && !is_sorted ? vertices : records;
        task.output = std::exchange(end, end + words_of(task));
        if (!is_sorted || draws_strips(task)) continue;
        task.unsorted = std::exchange(unsorted, unsorted + words_of(task));
        task.first_key = std::exchange(keys, keys + task.count);
    }
    at_least(records + chunk_size, records_);
    at_least(packers_.size() > 1 ? vertices : 0, vertices_);
    at_least(unsorted, unsorted_);
    at_least(keys, nearness_);
}

void DrawListBuilder::pack() {
    // From this many records on, they would leave the cache before a renderer read them.
    constexpr std::size_t least_streamed = 200'000;
    run([&](const DrawTask& task, Worker& worker) {
        const Style& style = *task.style;
        Packer& packer = packers_[worker.index];
        if (draws_strips(task)) {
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
    for (auto first = tasks_.begin(), end = first; first != tasks_.end(); first = end) {
        const Style& style = *first->style;
        const bool by_depth = style.phase == Phase::by_depth;
        const auto goes_with = [&](const auto& it) {
            return by_depth ? it.style->layer == style.layer && it.style->phase == style.phase
                            : it.style == &style;
        };
        end = std::find_if_not(first, tasks_.end(), [&](const DrawTask& task) {
            return goes_with(task) && (by_depth || task.scale == first->scale);
        });
        if (by_depth) {
            depth_sort_.clear();
            for (const DrawTask& task : std::span(first, end)) add_to_sort(task);
            depth_sort_.write(records_.data() + first->output, batcher_);
        } else {
            add_as_listed({first, end});
        }
        for (const DeviceBatch& batch : on_gpu) {
            if (goes_with(batch) && (end == tasks_.end() || !goes_with(*end))) batcher_.add(batch);
        }
    }
}

float* DrawListBuilder::strips_of(const DrawTask& task) {
    return packers_[task.strip_worker].vertices(*task.style) + task.strip_words.first;
}

// One worker has made its strips in order, so they stay where they are.
void DrawListBuilder::add_as_listed(std::span<const DrawTask> tasks) {
    const DrawTask& first = tasks.front();
    float* records = !draws_strips(first)  ? records_.data() + first.output
                     : packers_.size() > 1 ? vertices_.data() + first.output
                                           : strips_of(first);
    const std::size_t words = tasks.back().output + words_of(tasks.back()) - first.output;
    if (first.style->newest_first)
        (first.style->words() == record_words ? reverse<Billboard> : reverse<Sprite>)(records,
                                                                                      words);
    batcher_.add({first.style, first.scale}, records, words);
}

void DrawListBuilder::add_to_sort(const DrawTask& task) {
    const Style& style = *task.style;
    if (!draws_strips(task)) {
        return depth_sort_.add({&style, task.scale}, unsorted_.data() + task.unsorted,
                               style.words(), {nearness_.data() + task.first_key, task.count});
    }
    Packer& packer = packers_[task.strip_worker];
    for (const auto& [words, nearness] :
         packer.sorted_strips().subspan(task.sorted_strips.first, task.sorted_strips.size())) {
        depth_sort_.add({&style, task.scale}, packer.vertices(style) + words.first, words.size(),
                        {&nearness, 1});
    }
}

} // namespace motes::detail
