#include "effect/utf8.hpp"

#include <motes/file.hpp>

#include <fmt/format.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <memory>
#include <span>
#include <system_error>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace motes {
namespace {

namespace fs = std::filesystem;

struct Close {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, Close>;

Stream open(const fs::path& file, const char* mode) {
#ifdef _WIN32
    return Stream(_wfopen(file.c_str(), fs::path(mode).c_str()));
#else
    return Stream(std::fopen(file.c_str(), mode));
#endif
}

std::error_code last_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

Error failure(std::string_view verb, const fs::path& file, std::error_code cause) {
    return {.message = fmt::format("cannot {} the file: {}", verb, cause.message()),
            .file = detail::to_utf8(file)};
}

Error too_large(const fs::path& file, std::size_t max_bytes) {
    constexpr std::size_t mebibyte = std::size_t{1} << 20U;
    const bool whole = max_bytes % mebibyte == 0;
    return {.message =
                fmt::format("the file is larger than the limit of {} {}",
                            whole ? max_bytes / mebibyte : max_bytes, whole ? "MiB" : "bytes"),
            .file = detail::to_utf8(file)};
}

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

/// Creates a file that no one else has, in `folder`.
Stream open_temporary(const fs::path& folder, fs::path& name) {
    constexpr int attempts = 100;
    const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
    for (int i = 0; i < attempts; ++i) {
        name = folder / fmt::format(".motes-{:x}.tmp", now + i);
        if (Stream stream = open(name, "wbx")) return stream;
        if (errno != EEXIST) break;
    }
    return nullptr;
}

/// Writes what is to replace `file` beside it. `temporary` is set once that exists.
std::error_code stage(const fs::path& file, fs::file_status old, std::string_view bytes,
                      fs::path& temporary) {
    // A rename would get around the protection of a read-only file.
    if (fs::exists(old) && !open(file, "ab")) return last_error();

    fs::path name;
    Stream stream = open_temporary(file.parent_path(), name);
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

Result<std::string> read_file(const fs::path& file, std::size_t max_bytes) {
    std::error_code no_size;
    const std::uintmax_t size = fs::file_size(file, no_size);
    if (no_size == std::errc::is_a_directory) return failure("read", file, no_size);
    if (!no_size && size > max_bytes) return too_large(file, max_bytes);

    const Stream stream = open(file, "rb");
    if (!stream) return failure("read", file, last_error());
    std::string bytes;
    if (!no_size) bytes.reserve(size);
    // A pipe has no size and a file may grow, so the limit is checked as the bytes come.
    std::string block(std::size_t{1} << 16U, '\0');
    while (std::feof(stream.get()) == 0) {
        const std::size_t count = std::fread(block.data(), 1, block.size(), stream.get());
        if (std::ferror(stream.get()) != 0) return failure("read", file, last_error());
        if (count > max_bytes - bytes.size()) return too_large(file, max_bytes);
        bytes.append(block, 0, count);
    }
    return bytes;
}

Status write_file(const fs::path& file, std::string_view bytes) {
    FileSet files;
    const Status added = files.add(file, bytes);
    return added ? files.commit() : added;
}

FileSet::~FileSet() {
    clear();
}

Status FileSet::add(const fs::path& file, std::string_view bytes) {
    std::error_code error;
    const fs::file_status old = fs::status(file, error);
    if (!fs::status_known(old)) return failure("write", file, error);

    // A device or a pipe cannot be replaced, nor can an open file that has lost its name.
    const fs::path target = follow_links(file);
    if (fs::exists(old) && !(fs::is_regular_file(old) && fs::equivalent(file, target, error))) {
        entries_.push_back({.file = file, .bytes = std::string(bytes)});
        return {};
    }
    entries_.push_back({.file = file, .target = target, .existed = fs::exists(old)});
    error = stage(target, old, bytes, entries_.back().temporary);
    if (!error) return {};
    std::error_code ignored;
    fs::remove(entries_.back().temporary, ignored);
    entries_.pop_back();
    return failure("write", file, error);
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
        const std::error_code error = write_and_close(open(entry.file, "wb"), entry.bytes);
        if (error) status = failure("write", entry.file, error);
    }
    if (status) status = rename_all();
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
        return failure("write", entry.file, error);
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
}

} // namespace motes
