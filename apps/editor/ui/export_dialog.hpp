#pragma once

#include "ui/export_preview.hpp"
#include "ui/graphics.hpp"
#include "ui/session.hpp"

namespace motes::editor {

/// Bakes what is on show into a sheet or an animation, while the window stays alive. Its defaults
/// are those of `motes bake`.
class ExportDialog {
public:
    ExportDialog(Session& session, ExportWorker& export_worker)
        : session_(session), export_worker_(export_worker), preview_(export_worker) {}
    ExportDialog(const ExportDialog&) = delete;
    ExportDialog& operator=(const ExportDialog&) = delete;
    ~ExportDialog() { cancelled_ = true; }

    void open();
    [[nodiscard]] bool is_open() const { return open_; }
    void show(const Graphics& graphics, const bake::View& view);

private:
    // Each is true if the preview must be baked again.
    bool show_format();
    bool show_timing();
    bool show_layout();
    bool show_look();

    void show_preview(const bake::Options& options);
    void show_options(const Graphics& graphics, const bake::View& view);
    void show_progress();
    void choose_file(const bake::Options& options);
    Status start(const bake::Options& options, const fs::path& file);

    [[nodiscard]] bake::Options options_for(const Graphics& graphics, const bake::View& view) const;
    [[nodiscard]] std::string summary(const bake::Options& options) const;

    Session& session_;
    ExportWorker& export_worker_;
    ExportPreview preview_;
    bool open_ = false;
    bool shows_sheet_ = false;
    bake::Format format_ = bake::Format::sheet;
    bake::Options options_;
    bool transparent_ = true;
    bool has_viewport_look_ = false;
    std::string error_;
    std::atomic<bool> cancelled_ = false;
    std::mutex progress_in_use_;
    bake::Progress progress_;
    std::future<Result<bake::Baked>> job_; ///< Last, so that it ends before what it uses.
};

} // namespace motes::editor
