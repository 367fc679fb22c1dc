#include "play/file_watch.hpp"

#include <sys/stat.h>

namespace motes::cli {

FileWatch::Stamp FileWatch::stamp_of(const std::filesystem::path& file) {
    struct stat status{};
    if (::stat(file.string().c_str(), &status) != 0) return {};
    std::error_code ignored;
    return {std::filesystem::last_write_time(file, ignored),
            static_cast<std::uintmax_t>(status.st_size), status.st_ino};
}

void FileWatch::add(const std::filesystem::path& file) {
    const Stamp stamp = stamp_of(file);
    files_.push_back({file, stamp, stamp});
}

bool FileWatch::settled_after_change() {
    bool changed = false;
    bool settled = true;
    for (Watched& watched : files_) {
        const Stamp now = stamp_of(watched.file);
        changed = changed || now != watched.first;
        settled = settled && now == watched.latest;
        watched.latest = now;
    }
    return changed && settled;
}

} // namespace motes::cli
