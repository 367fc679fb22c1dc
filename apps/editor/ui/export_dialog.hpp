#pragma once

#include "ui/export_worker.hpp"
#include "ui/file_browser.hpp"
#include "ui/graphics.hpp"
#include "ui/session.hpp"

#include <motes/bake.hpp>

#include <atomic>

namespace motes::editor {

/// Bakes what is on show into a sheet or an animation, while the window stays alive.
class ExportDialog {
public:
    ExportDialog(Session& session, ExportWorker& export_worker)
        : session_(session), export_worker_(export_worker) {}
    ExportDialog(const ExportDialog&) = delete;
    ExportDialog& operator=(const ExportDialog&) = delete;
    ~ExportDialog() { cancelled_ = true; }

    void open() { open_ = true; }
    [[nodiscard]] bool is_open() const { return open_; }
    void show(const Graphics& graphics, const bake::View& view);

private:
    void show_options(const Graphics& graphics, const bake::View& view);
    void show_progress();
    void choose_file(const bake::Options& options);
    Status start(const bake::Options& options, const fs::path& file);

    Session& session_;
    ExportWorker& export_worker_;
    bool open_ = false;
    int format_ = 0;
    Viewport size_{256, 256};
    int frames_ = 0; ///< With 0, the baker chooses.
    double fps_ = 30;
    bool loop_ = false;
    bool transparent_ = true;
    std::optional<FileBrowser> browser_;
    std::string error_;
    std::atomic<bool> cancelled_ = false;
    std::mutex progress_in_use_;
    bake::Progress progress_;
    std::future<Result<bake::Baked>> job_; ///< Last, so that it ends before what it uses.
};

} // namespace motes::editor
