#pragma once

#include "model/preferences.hpp"
#include "model/recovery.hpp"
#include "ui/file_chooser.hpp"
#include "ui/start_page.hpp"
#include "ui/workspace.hpp"

#include <memory>

namespace motes::editor {

/// The whole editor: which document is open, its menus, and the questions that keep work safe.
class Editor {
public:
    /// `display_scale` is what suits the display, for as long as the user has set no other.
    Editor(Graphics graphics, const fs::path& state, float display_scale);

    void open(Document document);
    void set_scale(float scale) { scale_ = scale; }

    /// Between frames.
    void update(double dt);

    /// Within a frame.
    void show(const Input::Frame& input);

    [[nodiscard]] std::string title() const;
    [[nodiscard]] float scale() const { return scale_; }
    /// Whether the picture changes with no input.
    [[nodiscard]] bool is_moving() const {
        return is_editing() && !has_dialog() &&
               (workspace_->session.preview.is_busy() ||
                workspace_->session.document.has_deferred_edit());
    }
    [[nodiscard]] bool has_quit() const { return has_quit_; }

    std::vector<fs::path> image_folders; ///< For other tools' effects, as in `ImportOptions`.

private:
    using Action = std::function<void()>;

    void take_input(const Input::Frame& input);
    void press(const Chord& chord);
    void show_menus();
    void show_file_menu();
    void show_start_page(float top);
    void show_dialog();
    void ask_about_recovery();
    void ask_about_unsaved_work();
    void ask_about_disk();
    void show_problem();

    /// Runs it at once, or once unsaved work has been saved or given up.
    void leave_document(Action then);
    void switch_to(Result<Document> document);
    void browse_to_open();
    void save(const Action& then = {});
    void save_as(const Action& then = {});
    Status write(const fs::path& file, const Action& then);
    void remember(const fs::path& file);
    void zoom(int steps);
    void store_preferences();
    void keep_recovery(double dt);

    [[nodiscard]] bool is_editing() const { return workspace_ && !on_start_page_; }
    [[nodiscard]] bool has_dialog() const;

    fs::path state_;
    Graphics graphics_;
    Preferences preferences_;
    Preferences stored_; ///< As they were last read or written.
    float display_scale_;
    float scale_;
    ExportWorker export_worker_;
    std::optional<StartPage> start_page_;
    std::unique_ptr<Workspace> workspace_;
    bool on_start_page_ = true;
    std::optional<FileChooser> chooser_;
    std::string problem_;
    Action awaiting_answer_; ///< What the question about unsaved work holds up.
    Action next_;            ///< Runs between frames, when nothing is drawing the workspace.
    std::optional<Chord> delayed_chord_;
    std::unique_ptr<Recovery> recovery_;
    std::unique_ptr<Recovery> abandoned_;
    std::uint64_t kept_revision_ = 0; ///< Of the recovery copy; 0 if there is none.
    double since_kept_ = 0;
    bool has_quit_ = false;
};

} // namespace motes::editor
