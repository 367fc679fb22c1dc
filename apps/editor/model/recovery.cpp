#include "model/recovery.hpp"

#include "model/platform.hpp"

#include <motes/file.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>

// A copy is the fields of a `Draft`, each ended by a zero byte, which none of them can hold.
namespace motes::editor {
namespace {

constexpr std::string_view draft_extension = ".draft";

fs::path lock_file(fs::path draft) {
    return draft.replace_extension(".lock");
}

} // namespace

Recovery::Recovery(const fs::path& folder) {
    std::random_device random;
    file_ = folder / fmt::format("{:08x}{:08x}{}", random(), random(), draft_extension);
}

Recovery::~Recovery() {
    if (lock_ < 0) return;
    std::error_code ignored;
    unlock_file(lock_, fs::exists(file_, ignored) ? fs::path() : lock_file(file_));
}

bool Recovery::lock() {
    if (lock_ < 0) lock_ = lock_and_open(lock_file(file_));
    return lock_ >= 0;
}

std::unique_ptr<Recovery> Recovery::find_abandoned(const fs::path& folder) {
    std::vector<std::pair<fs::file_time_type, fs::path>> copies;
    std::error_code error;
    for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        std::error_code ignored;
        if (at->path().extension() != draft_extension) continue;
        copies.emplace_back(at->last_write_time(ignored), at->path());
    }
    std::ranges::sort(copies, std::greater{});
    for (const auto& [time, file] : copies) {
        auto recovery = std::make_unique<Recovery>(folder);
        recovery->file_ = file;
        if (recovery->lock() && recovery->read()) return recovery;
    }
    return nullptr;
}

Status Recovery::keep(const Draft& draft) {
    std::error_code ignored;
    fs::create_directories(file_.parent_path(), ignored);
    if (!lock())
        return Error{"cannot keep a copy of unsaved work here", utf8_of(file_.parent_path())};
    std::string bytes;
    for (const std::string& field :
         {draft.name, utf8_of(draft.file), utf8_of(draft.folder), draft.saved, draft.text}) {
        bytes.append(field).push_back('\0');
    }
    for (const fs::path& file : draft.imported) bytes.append(utf8_of(file)).push_back('\0');
    return write_file(file_, bytes);
}

Result<Draft> Recovery::read() const {
    const Result<std::string> bytes = read_file(file_, 3 * limits::file_bytes);
    if (!bytes) return bytes.error();
    std::array<std::string, 5> fields;
    std::size_t at = 0;
    for (std::string& field : fields) {
        const std::size_t end = bytes->find('\0', at);
        if (end == std::string::npos) return Error{"the copy is cut short", utf8_of(file_)};
        field = bytes->substr(at, end - at);
        at = end + 1;
    }
    Draft draft{fields[0], path_of(fields[1]), path_of(fields[2]), fields[3], fields[4]};
    for (std::size_t end = 0; (end = bytes->find('\0', at)) != std::string::npos; at = end + 1)
        draft.imported.push_back(path_of(bytes->substr(at, end - at)));
    return draft;
}

void Recovery::discard() {
    std::error_code ignored;
    if (lock_ >= 0) fs::remove(file_, ignored);
}

} // namespace motes::editor
