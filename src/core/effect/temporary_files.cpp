#include "core/effect/temporary_files.hpp"

#include <chrono>
#include <set>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/file.h>
#endif

namespace motes::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporary_prefix = ".motes-";

fs::path lock_name(const fs::path& folder, int number) {
    return folder / fmt::format("{}{}.lock", temporary_prefix, number);
}

/// ".motes-ID" if the name is that of a temporary file or a backup. Otherwise empty.
std::string writer_of(const fs::path& file) {
    const fs::path extension = file.extension();
    const std::string stem = to_utf8(file.stem());
    const bool is_ours =
        (extension == ".tmp" || extension == ".old") && stem.starts_with(temporary_prefix);
    return is_ours ? stem.substr(0, stem.find('-', temporary_prefix.size())) : std::string();
}

std::string writer_in(const Stream& lock) {
    std::string writer(64, '\0');
    writer.resize(lock ? std::fread(writer.data(), 1, writer.size(), lock.get()) : 0);
    return writer;
}

#ifdef _WIN32
// A file that is open cannot be removed, so to have it open is to hold it.
bool take_lock(std::FILE& /*lock*/) {
    return true;
}

std::string remove_if_dead(const fs::path& lock) {
    const std::string writer = writer_in(open_stream(lock, "rb"));
    std::error_code held;
    return fs::remove(lock, held) ? writer : "";
}
#else
/// False only if another has it: a file system may have no locks.
bool take_lock(std::FILE& lock) {
    fcntl(fileno(&lock), F_SETFD, FD_CLOEXEC);
    return flock(fileno(&lock), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

/// Removes the lock if its writer has died, and then gives that writer.
std::string remove_if_dead(const fs::path& lock) {
    const Stream stream = open_stream(lock, "r+b");
    if (!stream || flock(fileno(stream.get()), LOCK_EX | LOCK_NB) != 0) return {};
    std::error_code ignored;
    fs::remove(lock, ignored);
    // From the file that is locked, since another writer may have taken its name by now.
    return writer_in(stream);
}
#endif

} // namespace

TemporaryFiles::TemporaryFiles(fs::path folder) : folder_(std::move(folder)) {}

TemporaryFiles::~TemporaryFiles() {
    if (!lock_) return;
    lock_.reset();
    std::error_code ignored;
    fs::remove(lock_name(folder_, lock_number_), ignored);
}

bool TemporaryFiles::lock() {
    constexpr int most_writers = 4096;
    for (int number = 0; number < most_writers && !lock_; ++number) {
        lock_number_ = number;
        lock_ = open_stream(lock_name(folder_, number), "wbx");
        if (!lock_ && errno != EEXIST) break;
        if (lock_ && !take_lock(*lock_)) lock_.reset();
    }
    if (!lock_) return false;
    const auto now = std::chrono::system_clock::now().time_since_epoch().count();
    stem_ = fmt::format("{}{:x}{:03x}", temporary_prefix, now, lock_number_);
    // If this fails, so does the writing of the files themselves.
    std::fputs(stem_.c_str(), lock_.get());
    std::fflush(lock_.get());
    return true;
}

Stream TemporaryFiles::create(fs::path& name) {
    if (!lock_ && !lock()) return nullptr;
    name = folder_ / fmt::format("{}-{}.tmp", stem_, count_++);
    return open_stream(name, "wbx");
}

// Only a writer's death has the folder listed, since that takes long in a crowded one.
std::vector<fs::path> abandoned_temporary_files(const fs::path& folder) {
    constexpr int always_checked = 16;
    std::set<std::string> dead;
    std::error_code error;
    for (int number = 0;; ++number) {
        const fs::path lock = lock_name(folder, number);
        if (!fs::is_regular_file(fs::symlink_status(lock, error))) {
            if (number >= always_checked) break;
            continue;
        }
        if (std::string writer = remove_if_dead(lock); !writer.empty())
            dead.insert(std::move(writer));
    }
    std::vector<fs::path> abandoned;
    if (dead.empty()) return abandoned;
    for (fs::directory_iterator at(folder.empty() ? "." : folder, error), end; !error && at != end;
         at.increment(error)) {
        std::error_code ignored;
        if (dead.contains(writer_of(at->path())) &&
            fs::is_regular_file(at->symlink_status(ignored)))
            abandoned.push_back(at->path());
    }
    return abandoned;
}

} // namespace motes::detail
