#pragma once

#include "play/file_watch.hpp"
#include "ui/emitter_list.hpp"
#include "ui/export_dialog.hpp"
#include "ui/input.hpp"
#include "ui/inspector.hpp"
#include "ui/timeline.hpp"
#include "ui/viewport.hpp"

namespace motes::editor {

/// Begins a window with no frame at a fixed place. `ImGui::End` follows.
void begin_panel(const char* id, ImVec2 corner, ImVec2 size, ImGuiWindowFlags flags = 0);

/// One open document, and the panels round it.
class Workspace {
public:
    Workspace(Document document, Graphics& graphics, ExportWorker& export_worker);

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
    void watch_files();
    void keep_selection_valid();
    /// The error, or else the emitter that runs away, or else the first warning.
    void show_problem();
    void show_messages(ImVec2 foot, float width);

    Graphics& graphics_;
    Pictures pictures_;
    EmitterList emitters_{session};
    Inspector inspector_{session, pictures_};
    ViewportPanel viewport_{session, graphics_, pictures_};
    Timeline timeline_;
    cli::FileWatch watch_;
    std::vector<fs::path> watched_;
    double since_look_ = 0;
    bool warnings_read_ = false;
};

} // namespace motes::editor
