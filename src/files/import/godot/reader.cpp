#include "files/import/godot/reader.hpp"
#include "files/import/text.hpp"

#include <fmt/format.h>

namespace motes::detail::godot {
namespace {

/// What the effects of a project share.
struct SharedDocuments {
    std::map<std::string, std::shared_ptr<const Document>> by_path;
    std::size_t bytes = 0;
};

ProjectSettings settings_in(std::string_view text) {
    const auto has = [&](std::string_view part) { return contains(text, part); };
    ProjectSettings settings{.nearest_2d = has("canvas_textures/default_texture_filter=0") ||
                                           has("canvas_textures/default_texture_filter=3"),
                             .linear_3d = !has("driver/driver_name=\"GLES2\"")};
    // Godot 3 writes no version, but its new projects have had these settings since 3.3 and 3.5.
    if (has("enable_pause_aware_picking") || has("drop_mouse_on_gui_input_disabled"))
        settings.minor = 3;
    for (int minor = 0; minor < 30; ++minor) {
        if (has(fmt::format("\"4.{}\"", minor)) && has("config/features")) settings.minor = minor;
    }
    return settings;
}

} // namespace

std::string spelled_path(const Document& from, std::string_view reference) {
    constexpr std::string_view root = "res://";
    if (reference.starts_with(root)) return std::string(reference.substr(root.size()));
    if (reference.starts_with('/')) return std::string(reference);
    return from.path.substr(0, from.path.rfind('/') + 1).append(reference);
}

const ProjectSettings& Reader::settings() const {
    auto& known = file_.project->cache<std::optional<ProjectSettings>>();
    if (!known) {
        const Result<std::string> text = file_.project->read("project.godot");
        known = text ? settings_in(*text) : ProjectSettings{};
    }
    return *known;
}

std::optional<std::string> Reader::resolve(const Document& from, std::string_view reference) const {
    std::optional<std::string> path = contained_path(spelled_path(from, reference));
    if (!path || file_.project->has(*path)) return path;
    const std::optional<std::string> moved = file_.project->find_moved(*path);
    // A scene is not its own namesake in another folder.
    return moved == from.path ? std::nullopt : moved;
}

Result<const Document*> Reader::open(const std::string& path) {
    const auto load = [&]() -> Result<std::shared_ptr<const Document>> {
        auto& shared = file_.project->cache<SharedDocuments>();
        if (const auto known = shared.by_path.find(path); known != shared.by_path.end()) {
            file_.note_input(path);
            return known->second;
        }
        const Result<std::string> bytes = file_.read(path);
        if (!bytes) return bytes.error();
        if (!spend(is_text_resource(*bytes) ? bytes->size() / 2 : 0)) return *error_;
        Result<Document> parsed = parse_document(*bytes, path, file_.project->shown(path));
        if (!parsed) return parsed.error();
        if (shared.bytes > 2 * limits::file_bytes) shared = {};
        shared.bytes += bytes->size();
        return shared.by_path[path] = std::make_shared<const Document>(*std::move(parsed));
    };
    auto entry = opened_.find(path);
    if (entry == opened_.end()) entry = opened_.emplace(path, load()).first;
    if (!entry->second) return entry->second.error();
    return entry->second->get();
}

void Reader::fail(Error error) {
    if (!error_) error_ = std::move(error);
}

bool Reader::spend(std::size_t values) {
    constexpr std::size_t most = std::size_t{1} << 25U;
    spent_ += std::min(values, most + 1);
    if (spent_ > most && !error_) {
        fail(file_.error({}, fmt::format("with the scenes and resources that it uses, it is past "
                                         "the limit of {} values; import its parts one by one",
                                         most)));
    }
    return !error_;
}

} // namespace motes::detail::godot
