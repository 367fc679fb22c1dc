#include "ui/export_preview.hpp"

#include "play/theme.hpp"
#include "ui/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::editor {
namespace {

constexpr float preview_room = 1.5F; // The side of a preview's frame, in those of the export.
constexpr int max_preview_side = 384;
constexpr int max_frames_kept = 128;
constexpr int max_cells_shown = 1024;

/// The corners of the largest rectangle of a shape in the middle of the last item.
std::pair<ImVec2, ImVec2> fitted_in_item(double width, double height) {
    const ImVec2 room = ImGui::GetItemRectSize() - ImVec2(12, 12);
    const double scale = std::min(room.x / width, room.y / height);
    const ImVec2 size(static_cast<float>(width * scale), static_cast<float>(height * scale));
    const ImVec2 min =
        ImGui::GetItemRectMin() + ImVec2(6 + (room.x - size.x) / 2, 6 + (room.y - size.y) / 2);
    return {min, min + size};
}

/// The corners of a crop, in shares of a preview's frame.
std::pair<ImVec2, ImVec2> corners_of(const bake::Crop& crop) {
    const ImVec2 middle(0.5F + crop.x / preview_room, 0.5F - crop.y / preview_room);
    const float half = crop.size / (2 * preview_room);
    return {middle - ImVec2(half, half), middle + ImVec2(half, half)};
}

ImVec2 share_of(ImVec2 min, ImVec2 max, ImVec2 share) {
    return {std::lerp(min.x, max.x, share.x), std::lerp(min.y, max.y, share.y)};
}

} // namespace

Result<ExportPreview::Frames>
ExportPreview::bake_small(const bake::Take& take, bake::Options options, bake::Format format) {
    // By powers of two, so that a size which is rounded to one keeps its shape.
    Viewport& size = options.shot.size;
    while (2 * std::max(size.width, size.height) <= max_preview_side)
        size = {2 * size.width, 2 * size.height};
    while (std::max(size.width, size.height) > max_preview_side)
        size = {std::max(size.width / 2, 1), std::max(size.height / 2, 1)};
    options.crop = {.size = preview_room};
    options.supersample = 1;
    options.padding = 0;
    options.premultiplied = false;
    Frames frames;
    int stride = 1;
    const auto keep = [&](int number, Image image) {
        if (number % stride == 0) frames.images.push_back(std::move(image));
        return Status{};
    };
    const auto continues = [&](const bake::Progress& progress) {
        if (progress.stage == bake::Stage::drawing)
            stride = (progress.total - 1) / max_frames_kept + 1;
        return !cancelled_;
    };
    Result<bake::Baked> baked = bake::draw_frames(take, options, keep, continues, format);
    if (!baked) return baked.error();
    frames.baked = *std::move(baked);
    return frames;
}

void ExportPreview::follow(const bake::Take& take, const bake::Options& options,
                           bake::Format format) {
    if (is_ready(job_)) {
        const Result<Frames> frames = job_.get();
        if (!cancelled_) error_ = frames ? "" : frames.error().text();
        if (!cancelled_ && !frames) baked_.reset();
        if (frames) {
            baked_ = frames->baked;
            picture_count_ = static_cast<int>(frames->images.size());
            for (int i = 0; i < picture_count_; ++i)
                pictures_.add(std::to_string(i), frames->images[i]);
        }
    }
    if (job_.valid() || !is_old_ || ImGui::IsAnyMouseDown()) return;
    cancelled_ = is_old_ = false;
    job_ =
        worker_.start([this, take, options, format] { return bake_small(take, options, format); });
}

void ExportPreview::draw_frame(int frame, ImVec2 min, ImVec2 max, const bake::Crop& crop) const {
    const auto [from, to] = corners_of(crop);
    const std::int64_t kept = std::int64_t{frame} * picture_count_ / baked_->frames;
    if (const Pictures::Picture* picture = pictures_.find(std::to_string(kept)))
        ImGui::GetWindowDrawList()->AddImage(picture->id, min, max, from, to);
}

void ExportPreview::drag_box(bake::Crop& crop, ImVec2 min, ImVec2 max) {
    const auto [from, to] = corners_of(crop);
    const ImVec2 mouse = ImGui::GetMousePos();
    const ImVec2 scale((max.x - min.x) / preview_room, (max.y - min.y) / preview_room);
    const ImVec2 middle = share_of(min, max, share_of(from, to, {0.5F, 0.5F}));
    const auto reach_of = [&](ImVec2 at) {
        return 2 *
               std::max(std::abs(at.x - middle.x) / scale.x, std::abs(at.y - middle.y) / scale.y);
    };
    const bool on_edge = std::abs(reach_of(mouse) - crop.size) * scale.x < 20;
    if (ImGui::IsItemHovered())
        ImGui::SetMouseCursor(on_edge ? ImGuiMouseCursor_ResizeNWSE : ImGuiMouseCursor_ResizeAll);
    if (ImGui::IsItemActivated()) resizes_ = on_edge;
    if (!ImGui::IsItemActive() || ImGui::IsItemActivated() || !ImGui::IsMouseDragging(0, 1)) return;
    const auto tidied = [](float number) { return std::round(number * 1000) / 1000; };
    if (resizes_) crop.size = tidied(std::clamp(reach_of(mouse), 0.1F, preview_room));
    const ImVec2 moved = resizes_ ? ImVec2() : ImGui::GetIO().MouseDelta;
    const float slack = (preview_room - crop.size) / 2;
    crop.x = tidied(std::clamp(crop.x + moved.x / scale.x, -slack, slack));
    crop.y = tidied(std::clamp(crop.y - moved.y / scale.y, -slack, slack));
}

void ExportPreview::show_frames(bake::Crop& crop, ImVec2 size) {
    ImGui::InvisibleButton("frames", size);
    fill(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), inset_color, 4);
    if (!baked_) return;
    const auto [min, max] = fitted_in_item(baked_->size.width, baked_->size.height);
    drag_box(crop, min, max);
    const int frame = static_cast<int>(std::fmod(ImGui::GetTime() * baked_->fps, baked_->frames));
    draw_frame(frame, min, max, {.size = preview_room});
    const ImVec2 from = share_of(min, max, corners_of(crop).first);
    const ImVec2 to = share_of(min, max, corners_of(crop).second);
    for (const auto& [a, b] :
         {std::pair(min, ImVec2(max.x, from.y)), std::pair(ImVec2(min.x, to.y), max),
          std::pair(ImVec2(min.x, from.y), ImVec2(from.x, to.y)),
          std::pair(ImVec2(to.x, from.y), ImVec2(max.x, to.y))})
        fill(a, b, faded(inset_color, 0.6F));
    draw_outline(from, to, cli::accent_color);
    for (const ImVec2 corner : {from, to, ImVec2(from.x, to.y), ImVec2(to.x, from.y)})
        fill(corner - ImVec2(4, 4), corner + ImVec2(4, 4), cli::accent_color);
    mark("framing box", from, to);
    mark_point("framing corner", to);
    draw_text(ImGui::GetItemRectMin() + ImVec2(10, 8), 200,
              fmt::format("{} of {}", frame + 1, baked_->frames),
              ImGui::GetColorU32(ImGuiCol_TextDisabled));
    ask_for_frame();
}

void ExportPreview::show_sheet(const bake::Options& options, ImVec2 size) {
    ImGui::Dummy(size);
    fill(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), inset_color, 4);
    if (!baked_) return;
    const bake::SheetLayout sheet = bake::lay_out_sheet(options, baked_->frames);
    const std::pair whole =
        fitted_in_item(static_cast<double>(sheet.width), static_cast<double>(sheet.height));
    const auto at = [&](std::int64_t x, std::int64_t y) {
        return share_of(whole.first, whole.second,
                        {static_cast<float>(x) / static_cast<float>(sheet.width),
                         static_cast<float>(y) / static_cast<float>(sheet.height)});
    };
    for (int cell = 0; cell < std::min(baked_->frames, max_cells_shown); ++cell) {
        const ImVec2 from = at(sheet.left(cell), sheet.top(cell));
        const ImVec2 to =
            at(sheet.left(cell) + sheet.frame.width, sheet.top(cell) + sheet.frame.height);
        fill(from, to,
             IM_COL32(255, 255, 255,
                      (cell % sheet.columns + cell / sheet.columns) % 2 == 0 ? 14 : 7));
        draw_frame(cell, from, to, options.crop);
    }
    draw_outline(whole.first, whole.second, IM_COL32(255, 255, 255, 50));
    mark("sheet preview", whole.first, whole.second);
}

} // namespace motes::editor
