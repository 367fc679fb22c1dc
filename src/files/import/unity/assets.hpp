#pragma once

#include "files/import/source_file.hpp"
#include "files/import/unity/yaml.hpp"

#include <map>
#include <optional>
#include <set>

namespace motes::detail::unity {

/// Unity's numbers for its classes.
namespace class_id {
inline constexpr std::int64_t game_object = 1;
inline constexpr std::int64_t transform = 4;
inline constexpr std::int64_t mesh_renderer = 23;
inline constexpr std::int64_t mesh_filter = 33;
inline constexpr std::int64_t light = 108;
inline constexpr std::int64_t skinned_mesh_renderer = 137;
inline constexpr std::int64_t particle_system = 198;
inline constexpr std::int64_t particle_renderer = 199;
inline constexpr std::int64_t sprite_renderer = 212;
inline constexpr std::int64_t rect_transform = 224;
inline constexpr std::int64_t prefab_instance = 1001;
} // namespace class_id

/// The path of the asset whose .meta file holds the GUID. A project is indexed once.
[[nodiscard]] std::optional<std::string> path_of_guid(Project& project, const std::string& guid);

/// Whether the text of a prefab or a scene has a particle system, itself or in a prefab inside it.
[[nodiscard]] bool holds_particles(Project& project, std::string_view text);

/// Likewise for a file of the project.
[[nodiscard]] bool file_holds_particles(Project& project, const std::string& path);

/// The message for a file that Unity saved in binary.
[[nodiscard]] std::string binary_asset_message();

/// Reads the other files of one effect's project. Nodes must not outlive it.
class Assets {
public:
    explicit Assets(SourceFile& file) : file_(file) {}

    [[nodiscard]] SourceFile& file() const { return file_; }
    [[nodiscard]] NodeBudget& budget() { return budget_; }

    /// Keeps a name for `Node::file`.
    [[nodiscard]] const std::string& keep_name(std::string name);

    Result<std::string> path_of(const Reference& reference) const;

    /// The object of a text asset that has the id, or with 0 its first.
    Result<Node> object(const std::string& path, std::int64_t id);

    /// The settings in an asset's .meta file. They are missing if that cannot be read.
    [[nodiscard]] const Node& importer(const std::string& path);

    /// Those of a file of ProjectSettings/, likewise.
    [[nodiscard]] const Node& settings(const std::string& name);

private:
    SourceFile& file_;
    NodeBudget budget_;
    std::set<std::string> names_;
    std::map<std::pair<std::string, std::int64_t>, Result<Node>> objects_;
    std::map<std::string, Node> settings_;
};

/// The name that an importer's tables give a mesh or a sprite, or else an empty one.
[[nodiscard]] std::string name_of_sub_asset(const Node& importer, std::int64_t id);

[[nodiscard]] bool has_extension(const std::string& path, std::string_view lower);

} // namespace motes::detail::unity
