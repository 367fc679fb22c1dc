// The dialogs of `Editor` that stand between the user and a loss of work.
#include "ui/editor.hpp"
#include "ui/widgets.hpp"

#include <fmt/format.h>

namespace motes::editor {
namespace {

constexpr float question_width = 500;

/// Shows a question, and returns the index of the answer that is chosen in this frame. Escape
/// chooses the last.
std::optional<std::size_t> ask(const char* title, std::string_view question,
                               std::initializer_list<const char*> answers) {
    if (!begin_dialog(title, title, question_width)) return std::nullopt;
    paragraph(question, ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::Dummy({0, 6});
    std::optional<std::size_t> chosen;
    for (std::size_t i = 0; i < answers.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        if (button(answers.begin()[i], i == 0, 144)) chosen = i;
    }
    if (key_pressed(ImGuiKey_Escape)) chosen = answers.size() - 1;
    end_dialog(chosen.has_value());
    return chosen;
}

} // namespace

void Editor::ask_about_recovery() {
    const Result<Draft> draft = abandoned_->read();
    const std::string name = !draft                ? "an effect"
                             : draft->file.empty() ? draft->name
                                                   : utf8_of(draft->file);
    const auto answer =
        ask("Recover unsaved work?",
            fmt::format("The editor ended before your edits to {} were saved.", name),
            {"Recover", "Discard", "Ask next time"});
    if (!answer) return;
    std::unique_ptr<Recovery> copy = std::move(abandoned_);
    if (answer == 1) {
        copy->discard();
        abandoned_ = Recovery::find_abandoned(state_ / "recovery");
    }
    if (answer != 0) return;
    const Result<Document> document = draft ? Document::from_draft(*draft) : draft.error();
    if (!document) {
        problem_ = "It cannot be recovered. " + document.error().text();
        return;
    }
    // The question comes before any edit, so there is no other work to lose.
    recovery_ = std::move(copy);
    next_ = [this, recovered = *document] { open(recovered); };
}

void Editor::ask_about_unsaved_work() {
    const auto answer =
        ask("Save your changes?",
            workspace_->session.document.name() + " has changes that are not saved.",
            {"Save", "Don't save", "Cancel"});
    if (!answer) return;
    const Action then = std::exchange(awaiting_answer_, {});
    if (answer == 0) save(then);
    if (answer == 1) next_ = then;
}

void Editor::ask_about_disk() {
    Document& document = workspace_->session.document;
    const auto answer = ask(
        "The file has changed on disk",
        document.name() + " was changed by another program, and you have edits that are not saved. "
                          "Reloading can be undone.",
        {"Reload", "Keep my edits"});
    if (answer) answer == 0 ? document.reload() : document.keep_edits();
}

void Editor::show_problem() {
    if (ask("That did not work", problem_, {"OK"})) problem_.clear();
}

void Editor::show_dialog() {
    if (!problem_.empty()) {
        show_problem();
    } else if (awaiting_answer_) {
        ask_about_unsaved_work();
    } else if (abandoned_) {
        ask_about_recovery();
    } else if (chooser_) {
        const std::optional<Status> taken = chooser_->show();
        if (taken && !*taken) problem_ = taken->error().text();
        if (taken) chooser_.reset();
    } else if (workspace_ && workspace_->export_dialog.is_open()) {
        workspace_->show_export_dialog();
    } else if (workspace_ && workspace_->session.document.disk() == Disk::changed) {
        ask_about_disk();
    }
}

} // namespace motes::editor
