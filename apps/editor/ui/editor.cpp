#include "ui/editor.hpp"

#include "ui/widgets.hpp"

#include <SDL_keycode.h>
#include <motes/file.hpp>
#include <motes/image.hpp>

#include <fmt/format.h>
#include <imgui_internal.h>

#include <algorithm>

namespace motes::editor {
namespace {

/// During a drag or while typing, the recovery copy is written no more often than this.
constexpr double seconds_between_copies = 1;
constexpr float scale_step = 0.25F;

float usable_scale(float scale) {
    return std::clamp(scale, 0.5F, 4.0F);
}

void show_help_menu() {
    constexpr std::array<std::pair<const char*, const char*>, 14> lines{
        {{"Drag a number", "Changes it; a click lets you type, 3*2 too"},
         {"Ctrl+C, Ctrl+V", "The field or module under the mouse, or else the emitter"},
         {"W, E, R", "Move, turn or scale; with Ctrl, in round steps"},
         {"Drag a bar or a diamond", "Sets a delay, a duration or a burst's time"},
         {"The button after a value", "Constant, range, curve or expression"},
         {"Point at a caption", "Its help, and a cross that resets it"},
         {"Double click, right click", "Adds or removes a key of a curve"},
         {"Drag in the picture", "Turns the camera; in 2D, pans"},
         {"Right drag, wheel", "Pans, zooms"},
         {"F", "Fits the effect into the picture"},
         {"Space", "Plays or pauses"},
         {"Left, Right", "One frame; with Shift, ten"},
         {"Home, End", "To the start or the end"},
         {"Up, Down", "Selects another emitter"}}};
    for (const auto& [input, what] : lines) {
        label(input);
        ImGui::SameLine(200);
        faint(what);
    }
}

} // namespace

Editor::Editor(Graphics graphics, const fs::path& state, float display_scale)
    : state_(state), graphics_(std::move(graphics)), preferences_(Preferences::load(state)),
      stored_(preferences_), display_scale_(display_scale),
      scale_(usable_scale(preferences_.scale > 0 ? preferences_.scale : display_scale)),
      recovery_(std::make_unique<Recovery>(state / "recovery")),
      abandoned_(Recovery::find_abandoned(state / "recovery")) {}

void Editor::open(Document document) {
    if (!document.file().empty()) remember(document.file());
    // The copy of a document that is still unsaved is replaced, and never absent.
    if (!document.modified()) recovery_->discard();
    kept_revision_ = 0;
    workspace_ =
        std::make_unique<Workspace>(std::move(document), graphics_, export_worker_, preferences_);
    on_start_page_ = false;
}

void Editor::remember(const fs::path& file) {
    preferences_.add_recent(file);
    store_preferences();
}

// Another editor may have changed them meanwhile.
void Editor::store_preferences() {
    if (preferences_ == stored_) return;
    Preferences merged = Preferences::load(state_);
    merged.merge(stored_, preferences_);
    const bool is_saved = static_cast<bool>(merged.save(state_));
    if (is_saved) {
        preferences_.recent = merged.recent;
        preferences_.swatches = merged.swatches;
        preferences_.gradients = merged.gradients;
    }
    stored_ = preferences_;
}

void Editor::zoom(int steps) {
    scale_ =
        usable_scale(steps == 0 ? display_scale_ : scale_ + scale_step * static_cast<float>(steps));
    preferences_.scale = steps == 0 ? 0 : scale_;
}

std::string Editor::title() const {
    if (!workspace_) return "motes edit";
    const Document& document = workspace_->session.document;
    return fmt::format("{}{} - motes edit", document.name(), document.modified() ? "*" : "");
}

void Editor::keep_recovery(double dt) {
    const Document& document = workspace_->session.document;
    since_kept_ += dt;
    if (!document.modified()) {
        if (std::exchange(kept_revision_, 0) != 0) recovery_->discard();
        return;
    }
    const bool too_soon =
        kept_revision_ != 0 && ImGui::IsAnyItemActive() && since_kept_ < seconds_between_copies;
    if (kept_revision_ == document.revision() || too_soon) return;
    workspace_->session.report(recovery_->keep(document.draft()));
    kept_revision_ = document.revision();
    since_kept_ = 0;
}

void Editor::update(double dt) {
    if (next_) std::exchange(next_, {})();
    if (!ImGui::IsAnyMouseDown()) store_preferences();
    if (!workspace_ || has_quit_) return;
    if (!ImGui::IsAnyItemActive()) workspace_->session.document.end_step();
    keep_recovery(dt);
    workspace_->update(dt);
}

void Editor::leave_document(Action then) {
    (workspace_ && workspace_->session.document.modified() ? awaiting_answer_ : next_) =
        std::move(then);
}

void Editor::switch_to(Result<Document> document) {
    if (!document) {
        problem_ = "It cannot be opened. " + document.error().text();
        return;
    }
    leave_document([this, opened = std::move(*document)] {
        // It may be the file that was saved in answer to the question.
        Document fresh = opened;
        fresh.check_disk();
        open(std::move(fresh));
    });
}

void Editor::browse_to_open() {
    const fs::path folder = workspace_ ? workspace_->session.document.folder() : folder_of("any");
    chooser_.emplace(
        FileRequest{{"Open an effect", folder, effect_extensions}, [this](const fs::path& file) {
                        Result<Document> document = Document::open(file, image_folders);
                        if (document && document->file().empty()) remember(file);
                        switch_to(std::move(document));
                        return Status{};
                    }});
}

Status Editor::write(const fs::path& file, const Action& then) {
    Session& session = workspace_->session;
    if (Status saved = session.document.save_as(file); !saved) return saved;
    session.notice = {"Saved " + utf8_of(session.document.file())};
    remember(session.document.file());
    next_ = then;
    return {};
}

void Editor::save(const Action& then) {
    const fs::path file = workspace_->session.document.file();
    if (file.empty()) return save_as(then);
    const Status saved = write(file, then);
    if (saved || workspace_->session.document.disk() == Disk::changed) return;
    problem_ =
        fmt::format("It was not saved: {}. The file is as it was, and your edits are still here.",
                    saved.error().text());
}

void Editor::save_as(const Action& then) {
    const Document& document = workspace_->session.document;
    std::string name = document.name() + (document.file().empty() ? ".json" : "");
    // A PixiJS config has that name itself.
    if (!FileSet(document.other_inputs()).check(document.folder() / path_of(name)))
        name = document.name() + ".motes.json";
    chooser_.emplace(
        FileRequest{{"Save as", document.folder(), Extensions(effect_extensions).first(1), name},
                    [this, then](const fs::path& file) { return write(file, then); }});
}

void Editor::press(const Chord& chord) {
    if (chord.control) {
        switch (chord.key) {
        case SDLK_n: on_start_page_ = on_start_page_ || !chord.shift; break;
        case SDLK_o: browse_to_open(); break;
        case SDLK_q: take_input({.quit = true}); break;
        case SDLK_EQUALS:
        case SDLK_PLUS: zoom(1); break;
        case SDLK_MINUS: zoom(-1); break;
        case SDLK_0: zoom(0); break;
        default: break;
        }
    }
    if (!is_editing()) {
        if (chord.key == SDLK_ESCAPE && workspace_) on_start_page_ = false;
        return;
    }
    if (chord.control && chord.key == SDLK_s) chord.shift ? save_as() : save();
    if (chord.control && chord.key == SDLK_e) workspace_->export_dialog.open();
    workspace_->press(chord);
}

bool Editor::has_dialog() const {
    return abandoned_ || chooser_ || awaiting_answer_ || !problem_.empty() ||
           (workspace_ && (workspace_->export_dialog.is_open() ||
                           workspace_->session.document.disk() == Disk::changed));
}

void Editor::take_input(const Input::Frame& input) {
    if (input.quit) {
        leave_document([this] {
            recovery_->discard();
            has_quit_ = true;
        });
    }
    if (has_dialog()) return;
    for (const std::string& name : input.dropped) {
        const fs::path file = path_of(name);
        is_editing() && has_extension(file, image_extensions())
            ? workspace_->use_image(file)
            : switch_to(Document::open(file, image_folders));
    }
    if (const auto delayed = std::exchange(delayed_chord_, std::nullopt)) press(*delayed);
    if (!input.chord) return;
    const Chord& chord = *input.chord;
    const bool in_popup = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (in_popup && chord.key == SDLK_ESCAPE) return ImGui::ClosePopupToLevel(0, true);
    if (!ImGui::IsAnyItemActive()) {
        if (!in_popup || chord.control) press(chord);
    } else if (chord.control &&
               std::string_view("seonqf").find(static_cast<char>(chord.key)) !=
                   std::string_view::npos &&
               chord.key < 0x80) {
        // What is being typed takes effect in this frame, and the command comes in the next.
        ImGui::ClearActiveID();
        delayed_chord_ = chord;
    }
}

void Editor::show_file_menu() {
    if (menu_item("New…", "Ctrl+N")) on_start_page_ = true;
    if (menu_item("Open…", "Ctrl+O")) browse_to_open();
    if (ImGui::BeginMenu("Open recent", !preferences_.recent.empty())) {
        for (const fs::path& file : preferences_.recent) {
            ImGui::Dummy({460, 0});
            const IdScope id(utf8_of(file));
            if (list_item(utf8_of(file.filename()), false, utf8_of(file.parent_path())))
                switch_to(Document::open(file, image_folders));
        }
        ImGui::EndMenu();
    }
    ImGui::Separator();
    if (menu_item("Save", "Ctrl+S", false, is_editing())) save();
    if (menu_item("Save as…", "Ctrl+Shift+S", false, is_editing())) save_as();
    if (menu_item("Export…", "Ctrl+E", false, is_editing())) workspace_->export_dialog.open();
    ImGui::Separator();
    if (menu_item("Quit", "Ctrl+Q")) take_input({.quit = true});
}

void Editor::show_menus() {
    if (!ImGui::BeginMainMenuBar()) return;
    const auto menu = [](const char* name, bool enabled, const Action& items) {
        if (!begin_menu(name, enabled)) return;
        items();
        ImGui::EndMenu();
    };
    menu("File", true, [&] { show_file_menu(); });
    menu("Edit", is_editing(), [&] { workspace_->show_edit_menu(); });
    menu("View", true, [&] {
        if (menu_item("Larger interface", "Ctrl++")) zoom(1);
        if (menu_item("Smaller interface", "Ctrl+-")) zoom(-1);
        if (menu_item("Usual size", "Ctrl+0")) zoom(0);
        if (menu_item("Usual panels")) preferences_.panels = {};
    });
    menu("Help", true, show_help_menu);
    if (is_editing()) {
        const Document& document = workspace_->session.document;
        const std::string state = document.name() + (document.modified() ? "  (not saved)" : "");
        ImGui::SameLine(
            std::max((ImGui::GetWindowWidth() - ImGui::CalcTextSize(state.c_str()).x) / 2, 200.0F));
        faint(state);
        tip(utf8_of(document.file()));
    }
    ImGui::EndMainMenuBar();
}

void Editor::show_start_page(float top) {
    if (!start_page_) start_page_.emplace(export_worker_, state_ / "pictures");
    begin_panel("start", {{0, top}, ImGui::GetIO().DisplaySize - ImVec2(0, top)},
                ImGuiWindowFlags_NoScrollbar);
    StartPage::Choice choice = start_page_->show(
        preferences_.recent, workspace_ ? workspace_->session.document.name() : "");
    ImGui::End();
    if (choice.document) switch_to(std::move(*choice.document));
    if (choice.file) switch_to(Document::open(*choice.file, image_folders));
    if (choice.browse) browse_to_open();
    if (choice.go_back) on_start_page_ = false;
}

void Editor::show(const Input::Frame& input) {
    take_input(input);
    show_menus();
    is_editing() ? workspace_->show(ImGui::GetFrameHeight())
                 : show_start_page(ImGui::GetFrameHeight());
    if (workspace_ && workspace_->session.file_request)
        chooser_.emplace(*std::exchange(workspace_->session.file_request, std::nullopt));
    show_dialog();
}

} // namespace motes::editor
