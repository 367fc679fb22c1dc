#include "core/draw/draw_list_builder.hpp"
#include "core/world/stages.hpp"

// The part of a draw-list builder that finds the particles of the present moment, which may be
// between two steps: those that are stored, and those born since, which are not kept.
namespace motes::detail {

/// For instances of one effect.
void DrawListBuilder::add_tasks(std::span<InstanceState* const> instances, std::size_t emitter,
                                const Style& style) {
    const EmitterProgram& program = instances[0]->effect->emitters[emitter];
    DrawTask like;
    like.look = {&style, converter_.length(style.material_scale(instances[0]->motion->shown.scale)),
                 layer_of(style, *instances[0])};
    like.on_caller = simulation_->asks_sweeper(program);
    like.emitter = emitter;
    like.style = &style;
    // A ribbon needs all of its particles at once, and so does a reversal. A strip's vertex is
    // dear.
    const bool is_whole = style.type == DrawType::ribbon || style.newest_first;
    const std::size_t weight = style.is_strip() ? 8 : 1;
    const auto rows_in = [&](const InstanceState& instance) {
        const std::size_t rows =
            instance.emitters[emitter].list.size() * weight + Workers::emitter_work;
        return is_whole ? std::min(rows, Workers::min_split - 1) : rows;
    };
    work_ += instances.size() * Workers::emitter_work;
    const std::size_t total = simulation_->counts().live + instances.size() * Workers::emitter_work;
    std::size_t next = tasks_.size();
    simulation_->workers().divide(instances, like, total, rows_in, tasks_);
    for (; next < tasks_.size(); ++next) tasks_[next].serial = next;
}

/// As far as the world has room. It also counts each task's particles.
void DrawListBuilder::spawn_previews() {
    simulation_->open_stages();
    run("motes::plan_previews", [](DrawTask& task, Worker& worker) {
        std::uint32_t columns = 0;
        for (const InstanceState* instance : task.instances) {
            const EmitterState& emitter = instance->emitters[task.emitter];
            task.count += task.rows_of(emitter.list).size();
            columns = std::max(columns, emitter.particles->layout.block_columns);
        }
        task.unborn = ParticleList(columns);
        if (task.part + 1 == task.parts) plan_previews(task, task.emitter, task.unborn, worker);
    });

    const std::uint64_t room = simulation_->room();
    std::uint64_t admitted = 0;
    for (const DrawTask& task : tasks_) {
        admitted += admit(task, room - admitted, simulation_->pool());
        work_ += task.count;
    }
    if (admitted == 0) return;
    work_ += admitted;
    simulation_->workers().run("motes::spawn_previews", tasks_, admitted * Workers::birth_work,
                               [](DrawTask& task, Worker& worker) {
                                   spawn(task, SpawnSource::preview, worker);
                                   task.count += task.unborn.size();
                               });
}

void DrawListBuilder::drop_tasks() {
    for (DrawTask& task : tasks_) task.unborn.clear(simulation_->pool());
    tasks_.clear();
    work_ = 0;
}

} // namespace motes::detail
