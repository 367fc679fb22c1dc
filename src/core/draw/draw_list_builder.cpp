#include "core/draw/draw_list_builder.hpp"

#include "core/memory/exceptions.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>

namespace motes::detail {
namespace {

/// The groups follow each other in a list. What is sorted by depth is in one with what is listed.
/// The listed particles of a GPU cannot be interleaved with others.
auto group_of(const DrawTask& task) {
    return std::tuple(task.look.layer, task.is_sorted() ? Phase::as_listed : task.style->phase,
                      !task.is_sorted() && task.instances[0]->backend == Backend::gpu);
}

void for_each_group(std::span<DrawTask> tasks, auto visit) {
    for (auto first = tasks.begin(), end = first; first != tasks.end(); first = end) {
        while (end != tasks.end() && group_of(*end) == group_of(*first)) ++end;
        visit(std::span(first, end));
    }
}

/// One emitter's instances are in order as they are, and so are one instance's emitters, and
/// particles that are all sorted. Those of one blend that commutes need no order.
bool must_interleave(std::span<const DrawTask> tasks) {
    const InstanceState* instance = tasks[0].instances[0];
    const auto any = [&](auto test) { return std::ranges::any_of(tasks, test); };
    return !tasks.back().is_sorted() && tasks.back().instances[0]->backend != Backend::gpu &&
           any([](const DrawTask& it) { return depends_on_order(*it.style); }) &&
           any([&](const DrawTask& it) { return it.style != tasks[0].style; }) &&
           any([&](const DrawTask& it) { return !commute(*it.style, *tasks[0].style); }) &&
           any([&](const DrawTask& it) {
               return it.instances.size() > 1 || it.instances[0] != instance;
           });
}

/// Gives each piece its words, unless its strips have, and its place as if they stayed together.
void count_pieces(DrawTask& task) {
    if (!task.draws_strips()) {
        for_each_source(task, &DrawPrograms::draw, [&](const DrawSource& source) {
            task.pieces[source.ordinal].words += source.rows.count * task.style->words();
        });
    }
    std::size_t next = task.output;
    for (DrawPiece& piece : task.pieces) piece.output = std::exchange(next, next + piece.words);
}

bool can_take(std::span<std::byte> memory, std::size_t bytes) {
    return bytes <= memory.size() && reinterpret_cast<std::uintptr_t>(memory.data()) % 16 == 0;
}

} // namespace

DrawListBuilder::DrawListBuilder(Simulation& simulation, const Converter& conventions)
    : simulation_(&simulation),
      kernels_(&strip_kernels(simulation.executor().interpreter().kernels().target)),
      converter_(conventions, simulation.executor().interpreter().kernels().target),
      axes_(conventions.axes), color_space_(conventions.color_space),
      packers_(simulation.workers().size()), staged_(simulation.workers().size()) {
    for (std::size_t i = 0; i < simulation.workers().size(); ++i) strips_.emplace_back(*kernels_);
}

void DrawListBuilder::build(DrawRequest request, DrawOutput& output) {
    output.list = {};
    output.bytes = 0;
    output.batcher.clear();
    request.instances = cull(request);
    instance_sort_.sort(request.instances, request.frustum, request.options.order);
    plan(request, output);
    spawn_previews();
    // Extras and lights are read when they are batched, which the host's memory never is.
    const bool is_read_back = std::ranges::any_of(tasks_, [](const DrawTask& it) {
        return it.style->extra_words != 0 || it.style->phase == Phase::lights;
    });
    const std::span<std::byte> memory = request.options.memory;
    // If memory runs out, the list has what fitted.
    fits_in_memory([&] {
        // One worker builds the strips where they are to stay.
        const bool lends = packers_.size() == 1;
        if (lends) output.vertices.swap(strips_[0].listed_records());
        build_strips(request.frustum);
        const Targets to = count(is_read_back ? std::span<std::byte>() : memory, output);
        run("motes::pack", [&](const DrawTask& task, Worker& worker) { pack(task, to, worker); });
        if (lends) output.vertices.swap(strips_[0].listed_records());
        const Zone zone(simulation_->workers().profiler(), "motes::sort_and_batch");
        for_each_group(tasks_, [&](std::span<const DrawTask> tasks) {
            sort_and_batch(tasks, request, to, output.batcher);
        });
    });
    drop_tasks();
    output.batcher.finish(color_space_);
    if (is_read_back && can_take(memory, output.bytes)) output.batcher.copy_to(memory.data());
    output.list = output.batcher.list();
    output.list.axes = axes_;
    output.list.color_space = color_space_;
}

void DrawListBuilder::plan(const DrawRequest& request, DrawOutput& output) {
    output.effects.clear();
    for_each_effect(request.instances, [&](std::span<InstanceState* const> instances) {
        const EffectProgram& effect = *output.effects.emplace_back(instances[0]->table->effect());
        for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
            effect.emitters[i].for_each_style(
                request.options.motion_vectors, [&](const Style& style) {
                    const bool is_compact = request.options.compact && style.compact;
                    plan_emitter(instances, i, is_compact ? *style.compact : style,
                                 request.options);
                });
        }
    });
    std::ranges::sort(tasks_, {}, [](const DrawTask& it) {
        return std::tuple(group_of(it), it.style->phase, it.serial);
    });
    plan_pieces(request.options.order);
}

/// Each task's instances have one `material_scale`, one layer and one backend.
void DrawListBuilder::plan_emitter(std::span<InstanceState* const> instances, std::size_t emitter,
                                   const Style& style, const DrawListOptions& options) {
    const bool scales = style.material_scale(2) != 1;
    const std::size_t first_task = tasks_.size();
    for (auto first = instances.begin(), end = first; first != instances.end(); first = end) {
        const InstanceState& like = **first;
        end = are_alike_ && !scales
                  ? instances.end()
                  : std::find_if(first, instances.end(), [&](const InstanceState* it) {
                        return it->drawing.layer != like.drawing.layer ||
                               it->backend != like.backend ||
                               (scales && it->motion->shown.scale != like.motion->shown.scale);
                    });
        if (has_layer(options, layer_of(style, like))) add_tasks({first, end}, emitter, style);
    }
    for (DrawTask& task : std::span(tasks_).subspan(first_task)) task.style_serial = first_task;
}

/// A task has a piece for each instance if those are put in order, or each is reversed.
void DrawListBuilder::plan_pieces(InstanceOrder order) {
    std::size_t count = 0;
    for (const DrawTask& task : tasks_) count += task.instances.size();
    DrawPiece* next = nullptr;
    for_each_group(tasks_, [&](std::span<DrawTask> tasks) {
        const bool interleaves = order != InstanceOrder::by_effect && must_interleave(tasks);
        for (DrawTask& task : tasks) {
            task.is_interleaved = interleaves;
            if (!interleaves && !task.style->newest_first) continue;
            if (next == nullptr) next = at_least(count, pieces_);
            task.pieces = {next, task.instances.size()};
            for (const InstanceState* instance : task.instances) *next++ = {&task, instance};
        }
    });
}

void DrawListBuilder::build_strips(const Frustum& frustum) {
    for (StripBuilder& each : strips_) each.clear();
    if (std::ranges::none_of(tasks_, &DrawTask::draws_strips)) return;
    run("motes::build_strips", [&](DrawTask& task, Worker& worker) {
        if (task.draws_strips()) strips_[worker.index].build(task, frustum, worker);
    });
}

/// Gives each task and piece its place, by prefix sums.
DrawListBuilder::Targets DrawListBuilder::count(std::span<std::byte> memory, DrawOutput& output) {
    std::size_t records = 0;
    std::size_t vertices = 0;
    std::size_t unsorted = 0;
    std::size_t keys = 0;
    interleaver_.clear();
    for_each_group(tasks_, [&](std::span<DrawTask> tasks) {
        const std::size_t first = records;
        for (DrawTask& task : tasks) {
            const bool is_sorted = task.is_sorted();
            std::size_t& end = task.draws_strips() && !is_sorted ? vertices : records;
            task.output = std::exchange(end, end + task.words());
            if (!task.pieces.empty()) count_pieces(task);
            if (!is_sorted || task.draws_strips()) continue;
            task.unsorted = std::exchange(unsorted, unsorted + task.words());
            task.first_key = std::exchange(keys, keys + task.count);
        }
        if (tasks[0].is_interleaved) interleaver_.place(tasks, first);
    });
    at_least(unsorted, unsorted_);
    at_least(keys, nearness_);
    output.bytes = (records + vertices) * sizeof(float);
    if (can_take(memory, output.bytes)) {
        auto* mapped = reinterpret_cast<float*>(memory.data());
        return {mapped, mapped + records, true};
    }
    at_least(records + chunk_size, output.records);
    if (packers_.size() > 1) return {output.records.data(), at_least(vertices, output.vertices)};
    return {output.records.data(), strips_[0].listed_records().data(), false, true};
}

} // namespace motes::detail
