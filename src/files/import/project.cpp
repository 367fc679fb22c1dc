#include "files/import/project.hpp"

#include "core/effect/suggest.hpp"
#include "core/effect/utf8.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

namespace fs = std::filesystem;

std::string lower_file_name(std::string_view path) {
    return lower_case(path.substr(path.find_last_of("/\\") + 1));
}

} // namespace

std::optional<std::string> contained_path(std::string_view path) {
    if (path.size() > limits::path_bytes || printable(path) != path) return std::nullopt;
    std::string text(path);
    std::ranges::replace(text, '\\', '/');
    // A colon is a drive or a stream on Windows.
    if (text.starts_with('/') || text.find(':') != std::string::npos) return std::nullopt;
    text = to_utf8(path_from_utf8(text).lexically_normal());
    if (text.empty() || text == "." || text == ".." || text.starts_with("../")) return std::nullopt;
    return text;
}

Project::Project(const FileTree& tree, fs::path root, fs::path shown_root, bool is_archive)
    : tree_(tree), root_(std::move(root)), shown_root_(std::move(shown_root)),
      is_archive_(is_archive) {}

Result<fs::path> Project::locate(std::string_view path) const {
    const std::optional<std::string> inside = contained_path(path);
    if (!inside) return Error{"the path does not lead to a file inside the project"};
    const fs::path file = root_ / path_from_utf8(*inside);
    if (!tree_.is_file(file)) return Error{"the project has no such file", shown(*inside)};
    const fs::path real = tree_.resolved(file);
    if (std::mismatch(root_.begin(), root_.end(), real.begin(), real.end()).first != root_.end())
        return Error{"it is a link that leads out of the project", shown(*inside)};
    return file;
}

Result<std::string> Project::read(std::string_view path, std::size_t max_bytes) const {
    const Result<fs::path> file = locate(path);
    if (!file) return file.error();
    Result<std::string> bytes = tree_.read(*file, max_bytes);
    if (!bytes) return Error{bytes.error().message, shown(path)};
    return bytes;
}

bool Project::has(std::string_view path) const {
    return static_cast<bool>(locate(path));
}

const std::vector<std::string>& Project::files() {
    if (files_) return *files_;
    files_.emplace();
    for (std::vector<std::string> folders{""}; !folders.empty();) {
        const std::string folder = std::move(folders.back());
        folders.pop_back();
        for (const fs::path& entry : tree_.list(root_ / path_from_utf8(folder))) {
            const std::string name = to_utf8(entry.filename());
            if (name.starts_with('.')) continue;
            if (!tree_.is_folder(entry)) {
                files_->push_back(folder + name);
            } else if (!tree_.is_link(entry)) {
                folders.push_back(folder + name + '/');
            }
        }
    }
    std::ranges::sort(*files_);
    return *files_;
}

std::optional<std::string> Project::find_moved(std::string_view path) {
    if (by_name_.empty()) {
        for (const std::string& file : files()) by_name_.emplace(lower_file_name(file), file);
    }
    const std::string wanted = lower_case(path);
    std::optional<std::string> best;
    std::ptrdiff_t longest = 0;
    for (auto [at, end] = by_name_.equal_range(lower_file_name(path)); at != end; ++at) {
        const std::string other = lower_case(at->second);
        const std::ptrdiff_t shared =
            std::mismatch(wanted.rbegin(), wanted.rend(), other.rbegin(), other.rend()).first -
            wanted.rbegin();
        if (shared <= longest) continue;
        longest = shared;
        best = at->second;
    }
    return best;
}

std::string Project::shown(std::string_view path) const {
    return to_utf8(shown_root_ / path_from_utf8(printable(path)));
}

std::optional<fs::path> Project::place_of(std::string_view path) const {
    const std::optional<std::string> inside = contained_path(path);
    if (is_archive_ || !inside) return std::nullopt;
    return root_ / path_from_utf8(*inside);
}

} // namespace motes::detail
