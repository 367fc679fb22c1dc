#pragma once

#include "play/file_watch.hpp"
#include "ui/curves_panel.hpp"
#include "ui/emitter_tree.hpp"
#include "ui/export_dialog.hpp"
#include "ui/input.hpp"
#include "ui/inspector.hpp"
#include "ui/panel_layout.hpp"
#include "ui/timeline.hpp"
#include "ui/viewport.hpp"

namespace motes::editor {

/// One open document, and the panels round it.
class Workspace {
public:
    Workspace(Document document, Graphics& graphics, ExportWorker& export_worker,
              Preferences& preferences);

    /// Between frames: follows the files and lets time pass.
    void update(double dt);

    /// Fills the window below `top`.
    void show(float top);

    void show_export_dialog() { export_dialog.show(graphics_, viewport_.view()); }
    void show_edit_menu();
    void press(const Chord& chord);

    /// Gives the selected emitter this texture.
    void use_image(const fs::path& file);

    Session session;
    ExportDialog export_dialog;

private:
    void follow_files();
    void reload_assets();
    /// Keeps the selection and the colours right after an edit.
    void follow_emitters();
    /// The error, or else the emitter that grows without bound, or else the first warning.
    void show_problem();
    void show_bottom_panel(float names_width);
    void press_with_control(const Chord& chord);
    void show_messages(ImVec2 foot, float width);

    Graphics& graphics_;
    Pictures pictures_;
    Thumbnails thumbnails_{graphics_};
    EmitterTree emitters_{session, thumbnails_};
    Inspector inspector_{session, pictures_, thumbnails_};
    ValueEditor parameters_{session};
    ViewportPanel viewport_{session, graphics_, pictures_};
    Timeline timeline_{session};
    CurvesPanel curves_{session};
    bool shows_curves_ = false;
    bool points_at_bottom_panel_ = false;
    cli::FileWatch watch_;
    std::vector<fs::path> named_files_; ///< The document's own, and those that its text names.
    double since_check_ = 0;
    bool warnings_read_ = false;
};

} // namespace motes::editor
