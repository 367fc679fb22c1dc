#include "import/image_search.hpp"

#include "effect/asset.hpp"
#include "effect/utf8.hpp"
#include "import/text.hpp"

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

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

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

ImageSearch::ImageSearch(const fs::path& effect_folder, std::vector<fs::path> given_folders)
    : effect_folder_(resolved_folder(effect_folder).parent_path()),
      given_folders_(std::move(given_folders)) {}

/// By that very name, or else in another letter case.
ImageSearch::Found ImageSearch::entry_of(const fs::path& folder, const std::string& name) {
    const auto [listing, is_new] = listings_.try_emplace(folder);
    std::error_code error;
    for (fs::directory_iterator at = is_new ? fs::directory_iterator(folder, error)
                                            : fs::directory_iterator();
         !error && at != fs::directory_iterator(); at.increment(error)) {
        fs::path& kept = listing->second[lower_case(to_utf8(at->path().filename()))];
        if (kept.empty() || kept < at->path()) kept = at->path();
    }
    const auto found = listing->second.find(lower_case(name));
    if (found == listing->second.end()) return std::nullopt;
    const fs::path exact = folder / path_from_utf8(name);
    return fs::exists(exact, error) ? exact : found->second;
}

ImageSearch::Found ImageSearch::follow(fs::path folder, Parts parts) {
    for (const std::string& part : parts) {
        Found next = entry_of(folder, part);
        if (!next) return std::nullopt;
        folder = *std::move(next);
    }
    return is_file(folder) ? Found(folder) : std::nullopt;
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
        const Found inner = entry_of(folder, name);
        if (Found found = inner ? search(*inner, parts, depth - 1) : std::nullopt) return found;
    }
    return std::nullopt;
}

std::optional<ImageSearch::Match> ImageSearch::find(std::string_view path) {
    if (path.size() > limits::path_bytes || find_invalid_utf8(path) ||
        path.find('\0') != std::string_view::npos)
        return std::nullopt;
    std::string text(path);
    std::ranges::replace(text, '\\', '/');
    fs::path whole = path_from_utf8(text).lexically_normal();
    if (!whole.has_filename()) return std::nullopt;
    if (!whole.has_extension() && !is_file(effect_folder_ / whole.filename())) whole += ".png";
    const std::vector<std::string> parts = last_parts_of(whole);

    const bool stays_inside = !whole.has_root_path() && *whole.begin() != "..";
    const auto expected_in = [&](const fs::path& folder) -> std::optional<Match> {
        if (stays_inside && is_file(folder / whole)) return Match{folder / whole, true};
        if (is_file(folder / whole.filename())) return Match{folder / whole.filename(), true};
        return std::nullopt;
    };
    for (const fs::path& folder : given_folders_) {
        if (auto match = expected_in(folder)) return match;
        if (const Found found = search(folder, parts, folders_below)) return Match{*found};
    }
    if (auto match = expected_in(effect_folder_)) return match;
    // A path that starts with "//" would have Windows call another computer.
    if (!text.starts_with("//") && is_file(effect_folder_ / whole))
        return Match{effect_folder_ / whole};
    fs::path folder = effect_folder_;
    for (int level = 0; level <= folders_above; ++level, folder = folder.parent_path()) {
        if (const Found found = search(folder, parts, folders_below)) return Match{*found};
    }
    return std::nullopt;
}

} // namespace motes::detail
