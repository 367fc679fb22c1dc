#include "core/draw/draw_list_builder.hpp"

#include <algorithm>

// The part of a draw-list builder that makes the batches of one group of tasks.
namespace motes::detail {

void DrawListBuilder::sort_and_batch(std::span<const DrawTask> tasks, const DrawRequest& request,
                                     const Targets& to, Batcher& batcher) {
    const auto add_from_gpu = [&](auto belongs) {
        for (const DeviceBatch& batch : request.on_gpu) {
            if (batch.look.layer == tasks[0].look.layer && belongs(*batch.look.style))
                batcher.add(batch);
        }
    };
    const auto listed = std::ranges::find_if_not(tasks, &DrawTask::is_sorted);
    if (!tasks[0].is_interleaved && tasks[0].is_sorted()) {
        depth_sort_.clear();
        for (const DrawTask& task : std::span(tasks.begin(), listed))
            add_to_sort(task, {0, task.words()});
        depth_sort_.write(to.records + tasks[0].output, batcher);
    }
    if (tasks[0].is_sorted())
        add_from_gpu([](const Style& it) { return it.phase == Phase::by_depth; });
    if (tasks[0].is_interleaved) return add_runs(tasks, request.frustum, to, batcher);
    for (const DrawTask& task : std::span(listed, tasks.end())) {
        batcher.add(task.look, to.of(task) + task.output, task.words());
        const bool is_last = &task == &tasks.back() || (&task)[1].style != task.style;
        if (is_last && task.instances[0]->backend == Backend::gpu)
            add_from_gpu([&](const Style& it) {
                return &it == task.style || it.compact.get() == task.style;
            });
    }
}

void DrawListBuilder::add_runs(std::span<const DrawTask> tasks, const Frustum& frustum,
                               const Targets& to, Batcher& batcher) {
    float* sorted = to.records + (tasks[0].is_sorted() ? tasks[0].output : 0);
    for (const Interleaver::Run& run : interleaver_.find_runs(tasks, frustum)) {
        std::size_t words = 0;
        depth_sort_.clear();
        for (const DrawPiece* piece = run.first; piece != nullptr; piece = piece->next) {
            const DrawTask& task = *piece->task;
            if (!task.is_sorted()) {
                batcher.add(task.look, to.of(task) + piece->output, piece->words);
                continue;
            }
            add_to_sort(task,
                        {piece->output - task.output, piece->output - task.output + piece->words});
            words += piece->words;
        }
        depth_sort_.write(std::exchange(sorted, sorted + words), batcher);
    }
}

/// Adds those of the task's words.
void DrawListBuilder::add_to_sort(const DrawTask& task, Range words) {
    const Style& style = *task.style;
    if (!task.draws_strips()) {
        return depth_sort_.add(
            task.look, unsorted_.data() + task.unsorted + words.first,
            std::span(nearness_).subspan(task.first_key + words.first / style.words(),
                                         words.size() / style.words()),
            *kernels_);
    }
    StripBuilder& builder = strips_[task.strip_worker];
    const std::span strips =
        builder.sorted_strips().subspan(task.sorted_strips.first, task.sorted_strips.size());
    const auto from = [&](std::size_t word) {
        return std::ranges::lower_bound(strips, task.strip_words.first + word, {},
                                        [](const SortedStrip& it) { return it.words.first; });
    };
    depth_sort_.add(task.look, builder.records(style),
                    std::span(from(words.first), from(words.end)));
}

} // namespace motes::detail
