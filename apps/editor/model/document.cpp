#include "model/document.hpp"

#include "model/background.hpp"
#include "model/templates.hpp"

#include <motes/effect_file.hpp>
#include <motes/file.hpp>
#include <motes/image.hpp>
#include <motes/import.hpp>
#include <motes/input_files.hpp>
#include <motes/mesh_file.hpp>
#include <motes/presets.hpp>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>

namespace motes::editor {
namespace {

/// Beyond this much text, the oldest steps are forgotten.
constexpr std::size_t history_bytes = std::size_t{512} << 20U;

/// An emitter takes one or two milliseconds to compile.
constexpr std::size_t max_emitters_in_a_frame = 16;

/// A drag compiles in each frame, and must not open files in each.
template <class Asset>
auto cached(Result<Asset> (*load)(std::string_view)) {
    struct Memory {
        std::mutex in_use;
        std::map<std::string, Asset, std::less<>> known;
    };
    return [memory = std::make_shared<Memory>(), load](std::string_view source) -> Result<Asset> {
        const std::scoped_lock lock(memory->in_use);
        if (const auto found = memory->known.find(source); found != memory->known.end())
            return found->second;
        Result<Asset> asset = load(source);
        if (asset) memory->known.emplace(source, *asset);
        return asset;
    };
}

} // namespace

Document::Document(const Draft& draft, EffectText text)
    : name_(draft.name), file_(draft.file), folder_(draft.folder), saved_(draft.saved),
      imported_(draft.imported), text_(std::move(text)) {
    reload_assets();
}

Result<Document> Document::from_text(Draft draft) {
    if (draft.folder.empty()) draft.folder = folder_of(draft.name);
    const auto in_file = [&](Error error) {
        error.file = draft.file.empty() ? draft.name : utf8_of(draft.file);
        return error;
    };
    Result<EffectText> text = EffectText::parse(draft.saved);
    if (!text) return in_file(text.error());
    Document document(draft, std::move(*text));
    if (document.error_) return in_file(*document.error_);
    return document;
}

Result<Document> Document::open(const fs::path& file, const std::vector<fs::path>& image_folders) {
    const fs::path folder = folder_of(file);
    if (!is_foreign_effect(file)) {
        Result<std::string> text = read_file(file);
        if (!text) return text.error();
        return from_text({utf8_of(file.filename()), folder / file.filename(), folder, *text});
    }
    const Result<Imported> imported = import_effect(file, {.image_folders = image_folders});
    if (!imported) return imported.error();
    const Result<std::string> text = write_effect(imported->effect.source());
    if (!text) return text.error();
    Draft draft{utf8_of(file.stem()), {}, folder, *text};
    for (const fs::path& source : imported->effect.source().origin.imported)
        draft.imported.push_back(folder_of(source) / source.filename());
    auto document = from_text(std::move(draft));
    if (document) document->warnings_ = imported->warnings;
    return document;
}

Result<Document> Document::from_preset(std::string_view name) {
    const auto preset = std::ranges::find(presets(), name, &Preset::name);
    if (preset == presets().end()) return load_preset(name).error();
    return from_text({.name = std::string(name), .saved = std::string(preset->text)});
}

Document Document::blank(std::uint32_t dimensions) {
    return *from_text(
        {.name = "untitled", .saved = effect_with(emitter_templates()[0], dimensions)});
}

Result<Document> Document::from_draft(const Draft& draft) {
    Result<EffectText> text = EffectText::parse(draft.text);
    if (!text) return text.error();
    // What was saved may have lost a file that it needs. The edits come back all the same.
    const Result<EffectText> saved = EffectText::parse(draft.saved);
    Document document(draft, saved ? *saved : *text);
    if (!document.effect_) document.effect_ = blank(3).effect();
    (void)document.change("recovered edits", [&](EffectText& whole) {
        whole = *text;
        return Status{};
    });
    document.end_step();
    document.compare_with_disk();
    return document;
}

Result<CompiledEffect> Document::compile(const std::string& text) const {
    return read_effect(text, {.file = folder_ / path_of(name_), .loaders = loaders_});
}

std::vector<fs::path> Document::other_inputs() const {
    Effect effect = effect_->expanded();
    effect.origin.file.clear();
    effect.origin.imported.insert(effect.origin.imported.end(), imported_.begin(), imported_.end());
    return input_files(effect);
}

Result<CompiledEffect> Document::for_export(const CompiledEffect& shown) const {
    Effect effect = shown.source();
    effect.origin = {file_, imported_};
    return motes::compile(std::move(effect), loaders_);
}

void Document::reload_assets() {
    loaders_ = {cached(load_mesh), cached(load_texture), cached(load_vector_field)};
    adopt(text_);
}

void Document::adopt(EffectText text) {
    Result<CompiledEffect> effect = compile(text.text());
    adopt(Version{std::move(text), std::move(effect)});
}

void Document::adopt(Version version) {
    text_ = std::move(version.text);
    ++revision_;
    has_deferred_edit_ = false;
    being_compiled_ = 0;
    error_.reset();
    if (version.effect) {
        effect_ = *std::move(version.effect);
        ++effect_revision_;
    } else {
        error_ = version.effect.error();
    }
}

void Document::open_step(const std::string& label) {
    if (!before_open_step_ || undo_.back().label != label) {
        end_step();
        undo_.push_back({label, text_.text(), folder_});
        before_open_step_.emplace(text_, !error_);
    }
    redo_.clear();
}

Status Document::change(const std::string& label, const Edit& edit) {
    if (recheck_) end_step();
    EffectText edited = text_;
    if (Status status = edit(edited); !status) return status;
    if (edited.text() == text_.text()) return {};
    open_step(label);
    adopt(std::move(edited));
    return {};
}

std::pair<EffectText, bool> Document::before_step(const std::string& label) const {
    const bool continues = before_open_step_ && undo_.back().label == label;
    return continues ? *before_open_step_ : std::pair(text_, !error_);
}

void Document::accept(const std::string& label, Version version) {
    recheck_ = {};
    open_step(label);
    adopt(std::move(version));
}

Status Document::change_deferred(const std::string& label, const Edit& edit,
                                 std::function<bool(Document&)> recheck) {
    EffectText edited = before_step(label).first;
    if (Status status = edit(edited); !status) return status;
    if (edited.text() == text_.text()) return {};
    open_step(label);
    text_ = std::move(edited);
    ++revision_;
    has_deferred_edit_ = true;
    recheck_ = std::move(recheck);
    return {};
}

void Document::poll() {
    if (compiling_.valid() && !is_ready(compiling_)) return;
    if (compiling_.valid() && being_compiled_ != 0 && compiling_.get()) {
        effect_ = *compiling_.get();
        ++effect_revision_;
    }
    compiling_ = {};
    if (!has_deferred_edit_ || std::exchange(being_compiled_, revision_) == revision_) return;
    compiling_ = std::async(std::launch::async,
                            [text = text_, file = folder_ / path_of(name_), loaders = loaders_] {
                                return read_effect(text.text(), {.file = file, .loaders = loaders});
                            });
}

bool Document::is_large() const {
    return effect_->expanded().emitters.size() > max_emitters_in_a_frame;
}

void Document::end_step() {
    if (const auto recheck = std::exchange(recheck_, {}); recheck && !recheck(*this))
        adopt(before_open_step_->first);
    if (!std::exchange(before_open_step_, std::nullopt)) return;
    if (undo_.back().text == text_.text()) undo_.pop_back();
    std::size_t bytes = 0;
    for (const Step& step : undo_) bytes += step.text.size();
    for (; bytes > history_bytes; undo_.pop_front()) bytes -= undo_.front().text.size();
}

void Document::restore_step(std::deque<Step>& from, std::deque<Step>& to) {
    end_step();
    if (from.empty()) return;
    Step step = std::move(from.back());
    from.pop_back();
    to.push_back({step.label, text_.text(), folder_});
    EffectText text = *EffectText::parse(std::move(step.text));
    // Only a text at the limit of a file can fail, and it then shows its missing images.
    (void)move_assets(text, step.folder, folder_);
    adopt(std::move(text));
}

Status Document::save_as(const fs::path& file) {
    if (file.empty()) return Error{"the effect has no file yet"};
    end_step();
    if (error_) return Error{"the effect has an error; mend it or undo it: " + error_->message};
    const fs::path folder = folder_of(file);
    std::error_code ignored;
    if (!file_.empty() && fs::equivalent(file, file_, ignored)) {
        compare_with_disk();
        if (disk_ == Disk::changed) return Error{"it has changed on disk", name_};
        if (disk_ == Disk::broken) {
            return Error{
                "it has changed on disk and has an error; mend it, or save under another name",
                name_};
        }
    }
    EffectText moved = text_;
    if (Status status = move_assets(moved, folder_, folder); !status) return status;
    FileSet files(other_inputs());
    if (Status added = files.add(file, moved.text()); !added) return added;
    if (Status written = files.commit(); !written) return written;

    name_ = utf8_of(file.filename());
    file_ = folder / file.filename();
    saved_ = moved.text();
    disk_ = Disk::same;
    if (std::exchange(folder_, folder) != folder) adopt(std::move(moved));
    return {};
}

void Document::compare_with_disk() {
    disk_ = Disk::same;
    if (file_.empty()) return;
    std::error_code ignored;
    if (fs::status(file_, ignored).type() == fs::file_type::not_found) {
        disk_ = Disk::missing;
        return;
    }
    const Result<std::string> text = read_file(file_);
    if (text && *text == saved_) return;
    const Result<CompiledEffect> effect = text ? compile(*text) : text.error();
    disk_ = effect ? Disk::changed : Disk::broken;
    if (effect) {
        disk_text_ = *text;
    } else {
        disk_error_ = effect.error();
    }
}

void Document::check_disk() {
    compare_with_disk();
    if (disk_ == Disk::changed && (!modified() || disk_text_ == text_.text())) reload();
}

void Document::reload() {
    if (disk_ != Disk::changed) return;
    end_step();
    (void)change("reload", [&](EffectText& whole) {
        whole = *EffectText::parse(disk_text_);
        return Status{};
    });
    end_step();
    keep_edits();
}

void Document::keep_edits() {
    if (disk_ != Disk::changed) return;
    saved_ = disk_text_;
    disk_ = Disk::same;
}

} // namespace motes::editor
