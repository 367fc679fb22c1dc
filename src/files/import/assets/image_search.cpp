#include "files/import/assets/image_search.hpp"

#include "core/effect/utf8.hpp"

#include <motes/limits.hpp>

#include <algorithm>
#include <array>

namespace motes::detail {
namespace {

namespace fs = std::filesystem;

constexpr int folders_above = 2;
constexpr int folders_below = 2;
constexpr std::size_t most_path_parts = 8;
constexpr auto usual_folders = std::to_array<const char*>(
    {"img",     "imgs",   "image",    "images",    "texture",  "textures",  "tex",    "sprite",
     "sprites", "gfx",    "graphics", "art",       "particle", "particles", "effect", "effects",
     "fx",      "assets", "res",      "resources", "media",    "data"});

/// The folders and the name at the end of a path, after any drive, root or "..".
std::vector<std::string> last_parts_of(const fs::path& path) {
    std::vector<std::string> parts;
    for (const fs::path& part : path.relative_path()) {
        if (part != ".." && !to_utf8(part).ends_with(':')) parts.push_back(to_utf8(part));
    }
    if (parts.size() > most_path_parts) parts.erase(parts.begin(), parts.end() - most_path_parts);
    return parts;
}

} // namespace

std::optional<fs::path> FolderIndex::find(const fs::path& folder, const std::string& name) {
    const auto [listing, is_new] = listings_.try_emplace(folder);
    if (is_new) {
        for (const fs::path& entry : tree_.list(folder))
            listing->second[lower_case(to_utf8(entry.filename()))] = entry;
    }
    const auto found = listing->second.find(lower_case(name));
    if (found == listing->second.end()) return std::nullopt;
    const fs::path exact = folder / path_from_utf8(name);
    return tree_.is_file(exact) || tree_.is_folder(exact) ? exact : found->second;
}

ImageSearch::ImageSearch(FolderIndex& folders, const fs::path& effect_folder,
                         std::vector<fs::path> given_folders)
    : folders_(&folders), tree_(&folders.tree()), effect_folder_(tree_->resolved(effect_folder)),
      given_folders_(std::move(given_folders)) {}

ImageSearch::Found ImageSearch::follow(fs::path folder, Parts parts) {
    for (const std::string& part : parts) {
        Found next = folders_->find(folder, part);
        if (!next) return std::nullopt;
        folder = *std::move(next);
    }
    return tree_->is_file(folder) ? Found(folder) : std::nullopt;
}

/// In the folder, by as much of the path as leads to a file, and then in the usual folders in it.
ImageSearch::Found ImageSearch::search(const fs::path& folder, Parts parts, int depth) {
    for (Parts rest = parts; !rest.empty(); rest = rest.subspan(1)) {
        if (Found found = follow(folder, rest)) return found;
    }
    if (depth == 0) return std::nullopt;
    // A game may keep "effects/boss/a.p" and "img/boss/a.png".
    std::vector<std::string> names{to_utf8(effect_folder_.filename())};
    names.insert(names.end(), usual_folders.begin(), usual_folders.end());
    for (const std::string& name : names) {
        const Found inner = folders_->find(folder, name);
        if (Found found = inner ? search(*inner, parts, depth - 1) : std::nullopt) return found;
    }
    return std::nullopt;
}

std::optional<fs::path> ImageSearch::plain_path(std::string_view path) const {
    if (path.size() > limits::path_bytes || find_invalid_utf8(path) ||
        path.find('\0') != std::string_view::npos)
        return std::nullopt;
    std::string text(path);
    std::ranges::replace(text, '\\', '/');
    fs::path whole = path_from_utf8(text).lexically_normal();
    if (!whole.has_filename()) return std::nullopt;
    if (!whole.has_extension() && !tree_->is_file(effect_folder_ / whole.filename()))
        whole += ".png";
    return whole;
}

std::optional<ImageSearch::Match> ImageSearch::expected_in(const fs::path& folder,
                                                           const fs::path& whole) const {
    const bool stays_inside = !whole.has_root_path() && *whole.begin() != "..";
    if (stays_inside && tree_->is_file(folder / whole)) return Match{folder / whole, true};
    if (tree_->is_file(folder / whole.filename())) return Match{folder / whole.filename(), true};
    return std::nullopt;
}

std::optional<ImageSearch::Match> ImageSearch::find_given(std::string_view path) {
    const std::optional<fs::path> whole = plain_path(path);
    if (!whole) return std::nullopt;
    const std::vector<std::string> parts = last_parts_of(*whole);
    for (const fs::path& folder : given_folders_) {
        if (auto match = expected_in(folder, *whole)) return match;
        if (const Found found = search(folder, parts, folders_below)) return Match{*found};
    }
    return std::nullopt;
}

std::optional<ImageSearch::Match> ImageSearch::find(std::string_view path) {
    if (auto match = find_given(path)) return match;
    const std::optional<fs::path> whole = plain_path(path);
    if (!whole) return std::nullopt;
    if (auto match = expected_in(effect_folder_, *whole)) return match;
    // A path that starts with two slashes would have Windows call another computer.
    const bool is_remote = path.size() > 1 && path.find_first_not_of("/\\") > 1;
    if (!is_remote && tree_->is_file(effect_folder_ / *whole))
        return Match{effect_folder_ / *whole};
    const std::vector<std::string> parts = last_parts_of(*whole);
    fs::path folder = effect_folder_;
    for (int level = 0; level <= folders_above; ++level, folder = folder.parent_path()) {
        if (const Found found = search(folder, parts, folders_below)) return Match{*found};
    }
    return std::nullopt;
}

} // namespace motes::detail
