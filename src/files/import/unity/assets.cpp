#include "files/import/unity/assets.hpp"

#include "core/effect/suggest.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail::unity {
namespace {

constexpr std::size_t guid_digits = 32;

/// The GUID after the first "guid:" in the text.
std::string guid_in(std::string_view text) {
    constexpr std::string_view label = "guid:";
    const std::size_t at = text.find(label);
    if (at == std::string_view::npos) return {};
    const std::size_t first = text.find_first_not_of(" \t\r\n\"'", at + label.size());
    return first == std::string_view::npos ? "" : lower_case(text.substr(first, guid_digits));
}

struct GuidIndex {
    std::optional<std::map<std::string, std::string>> paths;
};

struct PrefabsWithParticles {
    std::map<std::string, bool> by_path;
    std::size_t depth = 0;
};

std::map<std::string, std::string> index_guids(Project& project) {
    constexpr std::string_view suffix = ".meta";
    std::map<std::string, std::string> paths;
    for (const std::string& path : project.files()) {
        if (!path.ends_with(suffix)) continue;
        if (const Result<std::string> text = project.read(path))
            paths.emplace(guid_in(*text), path.substr(0, path.size() - suffix.size()));
    }
    paths.erase("");
    return paths;
}

} // namespace

std::optional<std::string> path_of_guid(Project& project, const std::string& guid) {
    auto& paths = project.cache<GuidIndex>().paths;
    if (!paths) paths = index_guids(project);
    const auto found = paths->find(guid);
    return found != paths->end() ? std::optional(found->second) : std::nullopt;
}

bool holds_particles(Project& project, std::string_view text) {
    constexpr std::size_t none = std::string_view::npos;
    // A binary file lists the names of the classes that it holds.
    if (is_binary_asset(text)) return text.find("ParticleSystem") != none;
    if (text.find("--- !u!198 ") != none) return true;
    for (const std::string_view key : {"m_SourcePrefab:", "m_ParentPrefab:"}) {
        for (std::size_t at = text.find(key); at != none; at = text.find(key, at + 1)) {
            const std::string_view near = text.substr(at, 256);
            const std::string guid = guid_in(near.substr(0, near.find('}')));
            const auto path = guid.empty() ? std::nullopt : path_of_guid(project, guid);
            if (path && file_holds_particles(project, *path)) return true;
        }
    }
    return false;
}

bool file_holds_particles(Project& project, const std::string& path) {
    if (!has_extension(path, ".prefab")) return false;
    auto& [by_path, depth] = project.cache<PrefabsWithParticles>();
    // Reading a chain that is too long gives the error.
    if (depth > limits::nesting) return true;
    const auto [verdict, is_new] = by_path.try_emplace(path, false);
    if (!is_new) return verdict->second;
    const Result<std::string> text = project.read(path);
    ++depth;
    verdict->second = !text || holds_particles(project, *text);
    --depth;
    return verdict->second;
}

std::string binary_asset_message() {
    return "this is a Unity prefab, scene or asset in binary form; in Unity, set Edit > Project "
           "Settings > Editor > Asset Serialization to Force Text, which saves it again as text";
}

const std::string& Assets::keep_name(std::string name) {
    return *names_.insert(std::move(name)).first;
}

Result<std::string> Assets::path_of(const Reference& reference) const {
    if (reference.guid.empty()) return Error{"it is embedded in a scene"};
    if (auto path = path_of_guid(*file_.project, reference.guid)) return *std::move(path);
    return Error{
        fmt::format("no .meta file of the project has the GUID {}", quote(reference.guid))};
}

Result<Node> Assets::object(const std::string& path, std::int64_t id) {
    const auto read = [&]() -> Result<Node> {
        const Result<std::string> text = file_.read(path);
        if (!text) return text.error();
        const std::string& name = keep_name(file_.project->shown(path));
        if (is_binary_asset(*text)) return Error{binary_asset_message(), name};
        if (!is_text_asset(*text)) return Error{"it is not one of Unity's own text files", name};
        try {
            for (const Document& document : split_documents(*text, name)) {
                if (document.id == id || id == 0) return parse_document(document, name, budget_);
            }
        } catch (const Refusal& refusal) {
            return refusal.error;
        }
        return Error{fmt::format("it has no object {}", id), name};
    };
    const auto found = objects_.find({path, id});
    return (found != objects_.end() ? found : objects_.emplace(std::pair(path, id), read()).first)
        ->second;
}

const Node& Assets::importer(const std::string& path) {
    const std::string meta = path + ".meta";
    const auto [entry, is_new] = settings_.try_emplace(meta);
    if (!is_new) return entry->second;
    const Result<std::string> text = file_.read(meta);
    if (!text) return entry->second;
    try {
        const Node root = parse_yaml(*text, keep_name(file_.project->shown(meta)), budget_);
        for (const Node& item : root.items()) {
            if (item.key.ends_with("Importer")) entry->second = item;
        }
    } catch (Refusal& refusal) {
        refusal.error.message += "; the asset has the default import settings";
        file_.warnings.push_back(refusal.error);
    }
    return entry->second;
}

const Node& Assets::settings(const std::string& name) {
    const auto [entry, is_new] = settings_.try_emplace(name);
    if (!is_new) return entry->second;
    if (Result<Node> read = object("ProjectSettings/" + name + ".asset", 0))
        entry->second = *std::move(read);
    return entry->second;
}

std::string name_of_sub_asset(const Node& importer, std::int64_t id) {
    const std::string digits = std::to_string(id);
    for (const Node& entry : importer["internalIDToNameTable"].items()) {
        if (std::ranges::count(entry["first"].items(), digits, &Node::text) != 0)
            return entry["second"].text;
    }
    return importer["fileIDToRecycleName"][digits].text;
}

bool has_extension(const std::string& path, std::string_view lower) {
    return lower_case(path).ends_with(lower);
}

} // namespace motes::detail::unity
