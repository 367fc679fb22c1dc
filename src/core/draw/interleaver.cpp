#include "core/draw/interleaver.hpp"

#include "core/draw/instance_sort.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace motes::detail {
namespace {

/// A strip's lane is its emitter's own, since it stays where it was built.
auto lane_key(const DrawTask& task) {
    if (task.is_sorted()) return std::tuple(std::uint64_t{0}, 0.0F, ~std::size_t{0});
    const std::size_t own = task.draws_strips() ? task.style_serial + 1 : 0;
    return std::tuple(task.style->batch_key, task.look.scale, own);
}

bool moves(const DrawTask& task) {
    return !task.draws_strips() && !task.is_sorted();
}

} // namespace

void measure_piece(DrawPiece& piece, const float* records, const StripKernels& kernels) {
    const Style& style = *piece.task->style;
    const auto [least, most] = kernels.extremes({records, piece.words}, style.words());
    if (style.layout == Layout::sprite || style.layout == Layout::mesh) {
        std::array<float, 3> reach{};
        for (std::size_t i = 3; i < 12; ++i) reach[i % 3] += std::max(-least[i], most[i]) / 2;
        piece.box = {{least[0] - reach[0], least[1] - reach[1], least[2] - reach[2]},
                     {most[0] + reach[0], most[1] + reach[1], most[2] + reach[2]}};
        return;
    }
    piece.box = {{least[0], least[1], least[2]}, {most[0], most[1], most[2]}};
    if (style.layout == Layout::billboard)
        piece.radius = std::max({most[3], most[4], -least[3], -least[4]}) * 0.7072F;
}

std::size_t Interleaver::find_lanes(std::span<DrawTask> tasks) {
    by_lane_.clear();
    for (DrawTask& task : tasks) by_lane_.push_back(&task);
    std::ranges::sort(by_lane_, {}, [](const DrawTask* task) { return lane_key(*task); });
    std::uint32_t lane = 0;
    for (std::size_t i = 0; i < by_lane_.size(); ++i)
        by_lane_[i]->lane = lane +=
            i != 0 && lane_key(*by_lane_[i]) != lane_key(*by_lane_[i - 1]) ? 1 : 0;
    for (auto first = by_lane_.begin(), end = first; first != by_lane_.end(); first = end) {
        bool is_mixed = false;
        for (; end != by_lane_.end() && (*end)->lane == (*first)->lane; ++end)
            is_mixed = is_mixed || (*end)->style->blend != (*first)->style->blend;
        for (DrawTask* task : std::span(first, end))
            task->look.adds_by_alpha =
                is_mixed && !task->is_sorted() && task->style->blend == blend::add;
    }
    return lane + 1;
}

void Interleaver::place(std::span<DrawTask> tasks, std::size_t first) {
    lane_ends_.assign(find_lanes(tasks), 0);
    listed_.clear();
    for (DrawTask& task : tasks) {
        task.is_measured = lane_ends_.size() > 1;
        if (task.is_sorted()) first += task.words();
        if (moves(task)) lane_ends_[task.lane] += task.words();
        for (DrawPiece& piece : task.pieces) {
            if (piece.words != 0) listed_.push_back(&piece);
        }
    }
    std::exclusive_scan(lane_ends_.begin(), lane_ends_.end(), lane_ends_.begin(), first);
    sort_.clear();
    sort_.add(listed_.size(), [&](std::size_t i) { return listed_[i]->instance->drawing.rank; });
    for (const std::uint32_t i : sort_.order()) {
        DrawPiece& piece = *order_.emplace_back(listed_[i]);
        std::size_t& end = lane_ends_[piece.task->lane];
        if (moves(*piece.task)) piece.output = std::exchange(end, end + piece.words);
    }
}

// The parts are one instance's, which threads have shared. They go as one, so that the batches do
// not depend on the threads.
Interleaver::Cover Interleaver::cover_of(std::span<DrawPiece* const> parts,
                                         const Frustum& frustum) {
    Bounds box = parts[0]->box;
    float radius = parts[0]->radius;
    for (std::size_t i = 1; i < parts.size(); ++i) {
        box = joined(box, parts[i]->box);
        radius = std::max(radius, parts[i]->radius);
        parts[i - 1]->next = parts[i];
    }
    return {parts[0], parts.back(), frustum.cells(box, radius, parts[0]->task->style->size_unit)};
}

void Interleaver::join(const Cover& cover) {
    const DrawTask& task = *cover.first->task;
    const auto [columns, rows] = cover.cells;
    const bool only_adds = !depends_on_order(*task.style);
    const auto is_behind = [&](const Run& run) {
        std::uint32_t cells = 0;
        for (std::size_t row = rows.first; row < rows.end; ++row) cells |= run.cells[row];
        return !(only_adds && run.only_adds) && (cells & columns) != 0;
    };
    std::uint32_t& latest = latest_[task.lane];
    if (latest == none || std::any_of(runs_.begin() + latest + 1, runs_.end(), is_behind)) {
        latest = static_cast<std::uint32_t>(runs_.size());
        runs_.push_back({cover.first, cover.last});
    } else if (DrawPiece& last = *runs_[latest].last;
               cover.first == cover.last && last.task == &task &&
               last.output + last.words == cover.first->output) {
        last.words += cover.first->words;
    } else {
        last.next = cover.first;
        runs_[latest].last = cover.last;
    }
    Run& run = runs_[latest];
    run.only_adds = run.only_adds && only_adds;
    for (std::size_t row = rows.first; row < rows.end; ++row) run.cells[row] |= columns;
}

std::span<const Interleaver::Run> Interleaver::find_runs(std::span<const DrawTask> tasks,
                                                         const Frustum& frustum) {
    std::size_t count = 0;
    for (const DrawTask& task : tasks)
        count +=
            std::ranges::count_if(task.pieces, [](const DrawPiece& it) { return it.words != 0; });
    const std::span pieces =
        std::span(order_).subspan(std::exchange(batched_, batched_ + count), count);
    latest_.assign(tasks.size(), none);
    covers_.clear();
    covers_.reserve(order_.capacity());
    runs_.clear();
    runs_.reserve(order_.capacity());
    for (auto first = pieces.begin(), end = first; first != pieces.end(); first = end) {
        end = std::find_if(first, pieces.end(), [&](const DrawPiece* it) {
            return it->instance != (*first)->instance || it->task->style != (*first)->task->style;
        });
        covers_.push_back(cover_of({first, end}, frustum));
    }
    // In a loop of their own, the projections of many pieces overlap in the processor.
    for (const Cover& cover : covers_) join(cover);
    return runs_;
}

} // namespace motes::detail
