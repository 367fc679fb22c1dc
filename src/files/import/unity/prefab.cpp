#include "files/import/unity/prefab.hpp"

#include "files/import/unity/overrides.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace motes::detail::unity {
namespace {

constexpr std::array wanted_classes{class_id::game_object,     class_id::transform,
                                    class_id::mesh_renderer,   class_id::mesh_filter,
                                    class_id::light,           class_id::skinned_mesh_renderer,
                                    class_id::particle_system, class_id::particle_renderer,
                                    class_id::sprite_renderer};

/// What a file's own objects call the objects of one nested prefab.
class InstanceIds {
public:
    std::int64_t instance = 0;
    /// By their ids in the nested prefab: the id and the class of each placeholder.
    std::map<std::int64_t, std::pair<std::int64_t, std::int64_t>> placeholders{};

    [[nodiscard]] std::int64_t outer(std::int64_t inner) const {
        if (const auto found = placeholders.find(inner); found != placeholders.end())
            return found->second.first;
        const auto mixed = static_cast<std::uint64_t>(inner) ^ static_cast<std::uint64_t>(instance);
        return static_cast<std::int64_t>(mixed << 1U >> 1U);
    }
};

/// The node with its references to its own file renamed. Nothing if it has none.
std::optional<Node> with_outer_ids(const Node& node, const InstanceIds& ids, NodeBudget& budget) {
    budget.spend(1, node);
    if (node.items().size() == 1 && node["fileID"].whole() != 0) {
        Node renamed = node;
        renamed.change_items()[0].text = std::to_string(ids.outer(node["fileID"].whole()));
        return renamed;
    }
    std::optional<Node> changed;
    for (std::size_t i = 0; i < node.items().size(); ++i) {
        std::optional<Node> item = with_outer_ids(node.items()[i], ids, budget);
        if (!item) continue;
        if (!changed) changed = node;
        changed->change_items()[i] = *std::move(item);
    }
    return changed;
}

class PrefabReader {
public:
    explicit PrefabReader(Assets& assets) : assets_(assets) {}

    Prefab read(std::string_view text, const std::string& path, const std::string& name) {
        open_.push_back(path);
        Prefab prefab;
        std::map<std::int64_t, InstanceIds> ids;
        std::vector<std::pair<std::int64_t, Node>> instances;
        for (const Document& document : split_documents(text, name)) {
            const std::int64_t type =
                document.type == class_id::rect_transform ? class_id::transform : document.type;
            if (type != class_id::prefab_instance &&
                std::ranges::count(wanted_classes, type) == 0) {
                if (!document.stripped)
                    ++prefab.others[std::string(document.type_name().substr(0, 64))];
                continue;
            }
            Node settings = parse_document(document, name, assets_.budget());
            if (type == class_id::prefab_instance) {
                instances.emplace_back(document.id, std::move(settings));
            } else if (document.stripped) {
                const Node& source = settings["m_CorrespondingSourceObject"].or_else(
                    settings["m_PrefabParentObject"]);
                const Node& owner =
                    settings["m_PrefabInstance"].or_else(settings["m_PrefabInternal"]);
                ids[owner.reference().id].placeholders[source.reference().id] = {document.id, type};
            } else {
                prefab.objects[document.id] = {type, std::move(settings), prefab.objects.size()};
            }
        }
        for (const auto& [id, instance] : instances) {
            ids[id].instance = id;
            add_instance(instance, ids[id], prefab);
        }
        open_.pop_back();
        return prefab;
    }

private:
    /// Null for a model, and for a prefab that cannot be read or that nothing needs.
    const Prefab* source_of(const Node& source, bool is_needed) {
        SourceFile& file = assets_.file();
        const auto leave_out = [&](const Error& cause) {
            file.warnings.push_back(source.error(
                "a nested prefab is left out, with any particles in it: " + cause.text()));
            return nullptr;
        };
        const Result<std::string> path = assets_.path_of(source.reference());
        if (!path) return leave_out(path.error());
        if (!has_extension(*path, ".prefab")) return nullptr;
        if (!is_needed && !file_holds_particles(*file.project, *path)) return nullptr;
        if (const auto known = read_.find(*path); known != read_.end()) return &known->second;
        if (std::ranges::count(open_, *path) != 0)
            throw Refusal{source.error("by this the prefab is inside itself")};
        if (open_.size() > limits::effect_depth)
            throw Refusal{source.error(
                fmt::format("prefabs nest deeper than the limit of {}", limits::effect_depth))};
        const Result<std::string> text = file.read(*path);
        if (!text) return leave_out(text.error());
        const std::string& name = assets_.keep_name(file.project->shown(*path));
        if (is_binary_asset(*text)) return leave_out({binary_asset_message(), name});
        if (!is_text_asset(*text)) return leave_out({"it is no prefab", name});
        return &read_.emplace(*path, read(*text, *path, name)).first->second;
    }

    /// The objects of a nested prefab, by their ids in it, with the ids of the outer one inside.
    std::map<std::int64_t, Object> copy_objects(const Prefab* source, const InstanceIds& ids) {
        std::map<std::int64_t, Object> objects;
        if (source == nullptr) {
            for (const auto& [inner, placeholder] : ids.placeholders) {
                if (placeholder.second == class_id::transform)
                    objects[inner] = {.type = class_id::transform, .is_guessed = true};
            }
            return objects;
        }
        objects = source->objects;
        for (auto& [id, object] : objects) {
            // An object costs more than a node, however little it holds.
            assets_.budget().spend(8, object.settings);
            if (auto renamed = with_outer_ids(object.settings, ids, assets_.budget()))
                object.settings = *std::move(renamed);
        }
        return objects;
    }

    void apply_changes(const Node& changes, std::map<std::int64_t, Object>& objects) {
        for (const bool is_first_pass : {true, false}) {
            for (const Node& change : changes["m_Modifications"].items()) {
                const auto target = objects.find(change["target"].reference().id);
                if (target != objects.end() && resizes_list(change) == is_first_pass)
                    apply_override(change, target->second.settings, assets_.budget());
            }
        }
        for (const char* list : {"m_RemovedComponents", "m_RemovedGameObjects"}) {
            for (const Node& removed : changes[list].items()) objects.erase(removed.reference().id);
        }
    }

    void add_instance(const Node& instance, const InstanceIds& ids, Prefab& prefab) {
        const Node& source = instance["m_SourcePrefab"].or_else(instance["m_ParentPrefab"]);
        if (source.reference().is_null()) return;
        const Prefab* inner = source_of(source, !ids.placeholders.empty());
        std::map<std::int64_t, Object> objects = copy_objects(inner, ids);
        const Node& changes = instance["m_Modification"];
        apply_changes(changes, objects);
        const std::size_t first = prefab.objects.size();
        for (auto& [id, object] : objects) {
            if (object.type == class_id::transform &&
                object.settings["m_Father"].reference().is_null())
                set_member(object.settings, "m_Father", changes["m_TransformParent"]);
            object.order += first;
            prefab.objects.emplace(ids.outer(id), std::move(object));
        }
        if (inner == nullptr) return;
        assets_.budget().spend(inner->others.size(), instance);
        for (const auto& [name, count] : inner->others) prefab.others[name] += count;
    }

    Assets& assets_;
    std::vector<std::string> open_; ///< The paths of the files that are being read.
    std::map<std::string, Prefab> read_;
};

} // namespace

Prefab read_prefab(Assets& assets) {
    const SourceFile& file = assets.file();
    return PrefabReader(assets).read(file.bytes, file.path_in_project,
                                     assets.keep_name(to_utf8(file.path)));
}

} // namespace motes::detail::unity
