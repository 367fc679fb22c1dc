#pragma once

#include "ui/export_worker.hpp"
#include "ui/pictures.hpp"

#include <motes/bake.hpp>

#include <atomic>

namespace motes::editor {

/// The frames of an export, baked small and with room round them, so that the framing box can be
/// moved with no new bake.
class ExportPreview {
public:
    explicit ExportPreview(ExportWorker& worker) : worker_(worker) {}
    ExportPreview(const ExportPreview&) = delete;
    ExportPreview& operator=(const ExportPreview&) = delete;
    ~ExportPreview() { cancelled_ = true; }

    /// Gives up the bake that is under way. `follow` then starts another.
    void outdate() { cancelled_ = is_old_ = true; }

    /// In each frame, with the export as it is now.
    void follow(const bake::Take& take, const bake::Options& options, bake::Format format);

    /// The animation, with the framing box to drag.
    void show_frames(bake::Crop& crop, ImVec2 size);
    void show_sheet(const bake::Options& options, ImVec2 size);

    /// Nothing until a bake has ended well.
    [[nodiscard]] const std::optional<bake::Baked>& baked() const { return baked_; }
    [[nodiscard]] const std::string& error() const { return error_; }
    [[nodiscard]] bool is_current() const { return !is_old_ && !job_.valid(); }

private:
    struct Frames {
        bake::Baked baked;
        std::vector<Image> images;
    };

    Result<Frames> bake_small(const bake::Take& take, bake::Options options, bake::Format format);
    void draw_frame(int frame, ImVec2 min, ImVec2 max, const bake::Crop& crop) const;
    void drag_box(bake::Crop& crop, ImVec2 min, ImVec2 max);

    ExportWorker& worker_;
    Pictures pictures_;
    int picture_count_ = 0;
    std::optional<bake::Baked> baked_;
    std::string error_;
    bool is_old_ = true;
    bool resizes_ = false; ///< The drag of the box began at a corner.
    std::atomic<bool> cancelled_ = false;
    std::future<Result<Frames>> job_; ///< Last, so that it ends before what it uses.
};

} // namespace motes::editor
