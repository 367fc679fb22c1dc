#include "core/effect/stream.hpp"
#include "core/effect/temporary_files.hpp"

#include <motes/file.hpp>

#include <algorithm>
#include <span>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace motes {
namespace {

using namespace detail;
namespace fs = std::filesystem;

std::error_code write_and_close(Stream stream, std::string_view bytes) {
    if (!stream) return last_error();
    if (!bytes.empty() &&
        std::fwrite(bytes.data(), 1, bytes.size(), stream.get()) != bytes.size()) {
        return last_error();
    }
    if (std::fflush(stream.get()) != 0) return last_error();
#ifndef _WIN32
    // Without this, a power cut just after the rename can leave an empty file. Devices, pipes and
    // some file systems cannot do it.
    if (fsync(fileno(stream.get())) != 0 && errno != EINVAL && errno != EROFS && errno != ENOTSUP) {
        return last_error();
    }
#endif
    return std::fclose(stream.release()) == 0 ? std::error_code{} : last_error();
}

/// The end of a chain of symbolic links, which need not exist yet.
fs::path follow_links(fs::path file) {
    constexpr int longest_chain = 40;
    for (int i = 0; i < longest_chain; ++i) {
        std::error_code not_a_link;
        const fs::path target = fs::read_symlink(file, not_a_link);
        if (not_a_link) break;
        file = file.parent_path() / target;
    }
    return file;
}

/// Writes what is to replace `file` beside it. `temporary` is set once that exists.
std::error_code stage(const fs::path& file, fs::file_status old, std::string_view bytes,
                      TemporaryFiles& temporaries, fs::path& temporary) {
    // A rename would get around the protection of a read-only file.
    if (fs::exists(old) && !open_stream(file, "ab")) return last_error();

    fs::path name;
    Stream stream = temporaries.create(name);
    if (!stream) return last_error();
    temporary = std::move(name);
    std::error_code ignored;
    if (fs::exists(old)) fs::permissions(temporary, old.permissions() & fs::perms::all, ignored);
    return write_and_close(std::move(stream), bytes);
}

/// A second name for a file, by which it can be put back. Empty if it cannot have one.
fs::path link_backup(const fs::path& file, fs::path name) {
    std::error_code error;
    fs::create_hard_link(file, name.replace_extension(".old"), error);
    return error ? fs::path() : name;
}

} // namespace

FileSet::FileSet(std::vector<fs::path> inputs) : inputs_(std::move(inputs)) {}

FileSet::FileSet() = default;

FileSet::~FileSet() {
    clear();
}

// The system compares the files themselves, so no link or spelling of a name gets past.
Status FileSet::check(const fs::path& file) const {
    std::error_code ignored;
    if (!fs::is_regular_file(file, ignored)) return {};
    const auto input = std::ranges::find_if(
        inputs_, [&](const fs::path& each) { return fs::equivalent(each, file, ignored); });
    if (input == inputs_.end()) return {};
    const bool same_name = input->filename() == file.filename();
    return Error{fmt::format("the effect reads this file{}, so it is never replaced; choose "
                             "another name",
                             same_name ? "" : fmt::format(" as '{}'", to_utf8(*input))),
                 to_utf8(file)};
}

TemporaryFiles& FileSet::temporaries_in(const fs::path& folder) {
    for (const auto& known : temporaries_) {
        if (known->folder() == folder) return *known;
    }
    std::error_code ignored;
    for (const fs::path& file : abandoned_temporary_files(folder)) {
        // A backup is a second name of its file, which may well be an input.
        if (check(file) || file.extension() == ".old") fs::remove(file, ignored);
    }
    return *temporaries_.emplace_back(std::make_unique<TemporaryFiles>(folder));
}

Status FileSet::add(const fs::path& file, std::string_view bytes) {
    if (Status free = check(file); !free) return free;
    std::error_code error;
    const fs::file_status old = fs::status(file, error);
    if (!fs::status_known(old)) return file_error("write", file, error);

    // A device or a pipe cannot be replaced, nor can an open file that has lost its name.
    const fs::path target = follow_links(file);
    if (fs::exists(old) && !(fs::is_regular_file(old) && fs::equivalent(file, target, error))) {
        entries_.push_back({.file = file, .bytes = std::string(bytes)});
        return {};
    }
    TemporaryFiles& temporaries = temporaries_in(target.parent_path());
    entries_.push_back({.file = file, .target = target, .existed = fs::exists(old)});
    error = stage(target, old, bytes, temporaries, entries_.back().temporary);
    if (!error) return {};
    std::error_code ignored;
    fs::remove(entries_.back().temporary, ignored);
    entries_.pop_back();
    return file_error("write", file, error);
}

Status FileSet::remove(const fs::path& file) {
    Status free = check(file);
    if (free) removals_.push_back(file);
    return free;
}

std::vector<fs::path> FileSet::paths() const {
    std::vector<fs::path> files;
    files.reserve(entries_.size());
    for (const Entry& entry : entries_) files.push_back(entry.file);
    return files;
}

// What is written in place cannot be undone and is likelier to fail, so it goes first.
Status FileSet::commit() {
    Status status;
    for (const Entry& entry : entries_) {
        if (!status || !entry.temporary.empty()) continue;
        const std::error_code error = write_and_close(open_stream(entry.file, "wb"), entry.bytes);
        if (error) status = file_error("write", entry.file, error);
    }
    if (status) status = rename_all();
    for (const fs::path& file : removals_) {
        std::error_code error;
        if (status) fs::remove(file, error);
        if (error) status = file_error("remove", file, error);
    }
    clear();
    return status;
}

Status FileSet::rename_all() {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        Entry& entry = entries_[i];
        if (entry.temporary.empty()) continue;
        const bool may_be_undone = entry.existed && i + 1 < entries_.size();
        if (may_be_undone) entry.backup = link_backup(entry.target, entry.temporary);
        std::error_code error;
        fs::rename(entry.temporary, entry.target, error);
        if (!error) continue;
        std::error_code ignored;
        for (const Entry& done : std::span(entries_).first(i)) {
            if (!done.backup.empty()) fs::rename(done.backup, done.target, ignored);
            if (!done.existed) fs::remove(done.target, ignored);
        }
        return file_error("write", entry.file, error);
    }
    return {};
}

void FileSet::clear() {
    std::error_code ignored;
    for (const Entry& entry : entries_) {
        fs::remove(entry.temporary, ignored);
        fs::remove(entry.backup, ignored);
    }
    entries_.clear();
    removals_.clear();
    temporaries_.clear();
}

} // namespace motes
