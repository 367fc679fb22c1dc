#pragma once

#include "model/fields.hpp"
#include "model/files.hpp"

#include <motes/compiled_effect.hpp>

#include <cstdint>
#include <deque>
#include <functional>
#include <future>
#include <optional>

namespace motes::editor {

/// All that it takes to make a document again, but for its history.
struct Draft {
    std::string name{};
    fs::path file{};     ///< Empty until it is saved.
    fs::path folder{};   ///< Where its relative paths start.
    std::string saved{}; ///< The text as it was last read or written.
    std::string text{};
    std::vector<fs::path> imported{}; ///< As in `Origin`.
};

using Edit = std::function<Status(EffectText&)>;

/// A text, and what it compiles to.
struct Version {
    EffectText text;
    Result<CompiledEffect> effect;
};

/// How the document's file compares with what was last read or written.
enum class Disk : std::uint8_t { same, changed, broken, missing };

/// An effect file that is being edited. The text is the truth: edits patch it, undo puts it back,
/// and saving writes it. It may be an invalid effect for a while, as when an expression is half
/// typed; it is never saved so.
class Document {
public:
    /// A file of any format. Another tool's becomes a document with no file, and so is never
    /// written over.
    static Result<Document> open(const fs::path& file,
                                 const std::vector<fs::path>& image_folders = {});
    static Result<Document> from_preset(std::string_view name);
    static Result<Document> from_draft(const Draft& draft);
    [[nodiscard]] static Document blank(std::uint32_t dimensions);

    /// Applies an edit whole or not at all. Until `end_step`, changes with the same label are one
    /// step to undo.
    Status change(const std::string& label, const Edit& edit);
    void end_step();

    /// The text that a change with this label goes on from, were the open step taken back, and
    /// whether that is valid.
    [[nodiscard]] std::pair<EffectText, bool> before_step(const std::string& label) const;

    /// As `change`, for a text that is compiled already.
    void accept(const std::string& label, Version version);

    /// Edits the text of `before_step` at once, and has it compiled on another thread. As the step
    /// ends `recheck` is to make the edit again; if it returns false, the step is taken back.
    Status change_deferred(const std::string& label, const Edit& edit,
                           std::function<bool(Document&)> recheck);
    [[nodiscard]] bool has_deferred_edit() const { return has_deferred_edit_; }

    /// Takes the effect of a deferred change, if that is ready.
    void poll();

    /// Whether compiling it takes too long to be done in each frame.
    [[nodiscard]] bool is_large() const;

    bool is_dragging = false; ///< While it is set, more edits are to follow at once.

    void undo() { restore_step(undo_, redo_); }
    void redo() { restore_step(redo_, undo_); }

    /// Empty if there is no such step.
    [[nodiscard]] std::string undo_label() const { return undo_.empty() ? "" : undo_.back().label; }
    [[nodiscard]] std::string redo_label() const { return redo_.empty() ? "" : redo_.back().label; }

    /// Fails, and changes nothing, if the effect is invalid, or if that would write over another
    /// file that it reads, or a change on disk that `keep_edits` has not set aside. Relative paths
    /// keep leading to the same files.
    Status save_as(const fs::path& file);
    Status save() { return save_as(file_); }

    /// All the files that the effect and its nested effects read, but for its own.
    [[nodiscard]] std::vector<fs::path> other_inputs() const;

    /// A version of the effect with the document's origin, which a bake then keeps from harm.
    [[nodiscard]] Result<CompiledEffect> for_export(const CompiledEffect& shown) const;

    /// Reads the file again. With no unsaved edits, a valid change is taken at once.
    void check_disk();

    /// The two answers to `Disk::changed`. Reloading is a step that can be undone.
    void reload();
    void keep_edits();

    /// Compiles again, for when an image or a mesh has changed.
    void reload_assets();

    /// Any text, compiled as if it were this document's.
    [[nodiscard]] Result<CompiledEffect> compile(const std::string& text) const;

    [[nodiscard]] const EffectText& text() const { return text_; }
    [[nodiscard]] Draft draft() const {
        return {name_, file_, folder_, saved_, text_.text(), imported_};
    }

    /// The last version that was valid, and why the present one is not.
    [[nodiscard]] const CompiledEffect& effect() const { return *effect_; }
    [[nodiscard]] const std::optional<Error>& error() const { return error_; }

    /// The first grows whenever the text or the effect changes, and the second with the effect.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    [[nodiscard]] std::uint64_t effect_revision() const { return effect_revision_; }
    [[nodiscard]] bool modified() const { return text_.text() != saved_ || disk_ == Disk::missing; }

    [[nodiscard]] Disk disk() const { return disk_; }
    [[nodiscard]] const Error& disk_error() const { return disk_error_; } ///< For `Disk::broken`.

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const fs::path& file() const { return file_; }
    [[nodiscard]] const fs::path& folder() const { return folder_; }
    [[nodiscard]] const Loaders& loaders() const { return loaders_; }

    /// What an importer could not keep.
    [[nodiscard]] const std::vector<Error>& warnings() const { return warnings_; }

private:
    struct Step {
        std::string label;
        std::string text;
        fs::path folder; ///< From which its paths lead.
    };

    Document(const Draft& draft, EffectText text);

    static Result<Document> from_text(Draft draft);
    void open_step(const std::string& label);
    void adopt(EffectText text);
    void adopt(Version version);
    void restore_step(std::deque<Step>& from, std::deque<Step>& to);
    void compare_with_disk();

    std::string name_;
    fs::path file_;
    fs::path folder_;
    std::string saved_;
    std::vector<fs::path> imported_;
    EffectText text_;
    Loaders loaders_;
    std::optional<CompiledEffect> effect_;
    std::optional<Error> error_;
    std::uint64_t revision_ = 0;
    std::deque<Step> undo_;
    std::deque<Step> redo_;
    std::uint64_t effect_revision_ = 0;
    std::optional<std::pair<EffectText, bool>> before_open_step_;
    std::function<bool(Document&)> recheck_;
    bool has_deferred_edit_ = false;   ///< The text is ahead of the effect.
    std::uint64_t being_compiled_ = 0; ///< The revision that was last given to `compiling_`.
    std::shared_future<Result<CompiledEffect>> compiling_;
    Disk disk_ = Disk::same;
    std::string disk_text_;
    Error disk_error_;
    std::vector<Error> warnings_;
};

} // namespace motes::editor
