#include "core/effect/temporary_files.hpp"

#include <bit>
#include <chrono>
#include <map>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/file.h>
#endif

namespace motes::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporary_prefix = ".motes-";

/// ".motes-ID" if the name is that of a temporary file, a backup or a lock. Otherwise empty.
std::string writer_of(const fs::path& file) {
    const fs::path extension = file.extension();
    const std::string stem = to_utf8(file.stem());
    const std::size_t id = temporary_prefix.size();
    const bool is_ours = (extension == ".tmp" || extension == ".old" || extension == ".lock") &&
                         stem.size() > id && stem.starts_with(temporary_prefix) &&
                         stem.find_first_not_of("0123456789abcdef-", id) == std::string::npos;
    return is_ours ? stem.substr(0, stem.find('-', id)) : std::string();
}

#ifdef _WIN32
// A file that is open cannot be removed, so to have it open is to hold it.
bool take_lock(std::FILE& /*lock*/) {
    return true;
}

bool has_died(const fs::path& lock) {
    std::error_code held;
    fs::remove(lock, held);
    return !held;
}
#else
/// False only if another has it: a file system may have no locks.
bool take_lock(std::FILE& lock) {
    fcntl(fileno(&lock), F_SETFD, FD_CLOEXEC);
    return flock(fileno(&lock), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool has_died(const fs::path& lock) {
    const Stream stream = open_stream(lock, "r+b");
    if (!stream) return errno == ENOENT;
    std::error_code failed;
    // It is removed while it is held, so that a writer that has just made it sees the loss.
    return flock(fileno(stream.get()), LOCK_EX | LOCK_NB) == 0 && fs::remove(lock, failed);
}
#endif

} // namespace

TemporaryFiles::TemporaryFiles(fs::path folder) : folder_(std::move(folder)) {}

TemporaryFiles::~TemporaryFiles() {
    if (!lock_) return;
    lock_.reset();
    std::error_code ignored;
    fs::remove(folder_ / (stem_ + ".lock"), ignored);
}

bool TemporaryFiles::lock() {
    constexpr int attempts = 100;
    const auto now = std::chrono::system_clock::now().time_since_epoch().count();
    for (int i = 0; i < attempts && !lock_; ++i) {
        stem_ = fmt::format("{}{:x}", temporary_prefix, now + i);
        const fs::path name = folder_ / (stem_ + ".lock");
        lock_ = open_stream(name, "wbx");
        if (!lock_ && errno != EEXIST) break;
        std::error_code ignored;
        if (lock_ && !(take_lock(*lock_) && fs::exists(name, ignored))) lock_.reset();
    }
    return lock_ != nullptr;
}

Stream TemporaryFiles::create(fs::path& name) {
    if (!lock_ && !lock()) return nullptr;
    name = folder_ / fmt::format("{}-{}.tmp", stem_, count_++);
    return open_stream(name, "wbx");
}

std::vector<fs::path> abandoned_temporary_files(const fs::path& folder) {
    std::map<std::string, std::vector<fs::path>> by_writer;
    // To list a crowded folder for each file that is written would take quadratic time. Half of the
    // writes look twice as far, and so on, so what is left there goes with a later one.
    constexpr std::uint64_t always_listed = 256;
    const auto now = std::chrono::system_clock::now().time_since_epoch().count();
    const std::uint64_t draw = static_cast<std::uint64_t>(now) * 0x9e3779b97f4a7c15U;
    std::uint64_t left = always_listed << std::countl_zero(draw | 1U << 31U);
    std::error_code error;
    for (fs::directory_iterator at(folder.empty() ? "." : folder, error), end;
         !error && at != end && left-- > 0; at.increment(error)) {
        const std::string writer = writer_of(at->path());
        std::error_code ignored;
        if (!writer.empty() && fs::is_regular_file(at->symlink_status(ignored)))
            by_writer[writer].push_back(at->path());
    }
    std::vector<fs::path> abandoned;
    for (const auto& [writer, files] : by_writer) {
        if (has_died(folder / (writer + ".lock")))
            abandoned.insert(abandoned.end(), files.begin(), files.end());
    }
    return abandoned;
}

} // namespace motes::detail
