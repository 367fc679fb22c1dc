#include "core/draw/draw_list_builder.hpp"

#include <algorithm>

// The part of a draw-list builder that gets each task's records to their places, as the host wants
// them.
namespace motes::detail {
namespace {

void reverse_records(float* first, std::size_t words, std::size_t stride) {
    for (float* last = first + words; static_cast<std::size_t>(last - first) > stride;
         first += stride)
        std::swap_ranges(first, first + stride, last -= stride);
}

bool are_in_a_row(std::span<const DrawPiece> pieces, std::size_t& first) {
    std::optional<std::size_t> next;
    for (const DrawPiece& piece : pieces) {
        if (piece.words == 0) continue;
        if (!next) next = first = piece.output;
        if (std::exchange(*next, *next + piece.words) != piece.output) return false;
    }
    return true;
}

} // namespace

/// Does all that needs to read the task's records, while they are in the cache.
void DrawListBuilder::finish(const DrawTask& task, float* records) const {
    const Style& style = *task.style;
    float* next = records;
    for (DrawPiece& piece : task.pieces) {
        if (task.is_measured && !task.draws_strips() && piece.words != 0)
            measure_piece(piece, next, *kernels_);
        if (style.newest_first) reverse_records(next, piece.words, style.words());
        next += piece.words;
    }
    converter_.convert({records, task.words()}, style.words(), style.extras->attributes,
                       style.layout_words() * sizeof(float));
    if (task.look.adds_by_alpha) clear_alpha(records, task.count, style);
}

void DrawListBuilder::pack(const DrawTask& task, const Targets& to, Worker& worker) {
    // From this many records on, they would leave the cache before a renderer read them.
    constexpr std::size_t min_streamed = 200'000;
    const bool is_sorted = task.is_sorted();
    if (task.words() == 0) return;
    if (task.draws_strips()) {
        float* strips = strips_[task.strip_worker].records(*task.style) + task.strip_words.first;
        finish(task, strips);
        if (!is_sorted && !to.strips_stay)
            std::copy_n(strips, task.words(), to.vertices + task.output);
        return;
    }
    const bool is_read = task.is_measured || task.look.adds_by_alpha || task.style->newest_first ||
                         converter_.converts();
    std::size_t first = task.output;
    const bool is_staged =
        !is_sorted && ((is_read && to.is_mapped) || !are_in_a_row(task.pieces, first));
    float* records = is_sorted   ? unsorted_.data() + task.unsorted
                     : is_staged ? at_least(task.words(), staged_[worker.index])
                                 : to.records + first;
    const bool streams = !is_read && !is_sorted && !is_staged &&
                         task.count * task.parts >= min_streamed &&
                         reinterpret_cast<std::uintptr_t>(records) % 32 == 0;
    packers_[worker.index].pack(task, records,
                                is_sorted ? nearness_.data() + task.first_key : nullptr,
                                streams ? Stores::streaming : Stores::cached, worker);
    if (is_read) finish(task, records);
    if (!is_staged) return;
    if (task.pieces.empty()) std::copy_n(records, task.words(), to.records + task.output);
    for (const DrawPiece& piece : task.pieces)
        std::copy_n(std::exchange(records, records + piece.words), piece.words,
                    to.records + piece.output);
}

} // namespace motes::detail
