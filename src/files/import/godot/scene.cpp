#include "files/import/godot/scene.hpp"

#include "core/effect/suggest.hpp"
#include "files/import/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace motes::detail::godot {
namespace {

std::string_view next_name(std::string_view& path) {
    const std::string_view name = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(name.size() + 1, path.size()));
    return name;
}

void adopt(Node& parent, Node& child) {
    child.parent = &parent;
    parent.children.push_back(&child);
    parent.by_name[child.object.name] = &child;
}

/// What a scene is made of, with the scenes that it instances.
struct Contents {
    bool has_particles = false;
    bool has_own_particles = false;
    bool has_others = false; ///< Nodes that are no usual part of an effect.
};

bool goes_with_particles(std::string_view type) {
    constexpr auto plain = std::to_array<std::string_view>(
        {"", "Node", "Node2D", "Node3D", "Spatial", "AnimationPlayer", "Timer", "Decal"});
    return std::ranges::count(plain, type) != 0 ||
           contains_any(type, {"Particles", "OmniLight", "SpotLight", "Light2D", "AudioStream",
                               "Marker", "Position"});
}

Contents contents_of(const Document& document, Reader& reader, std::size_t depth);

Contents contents_of_instance(const Variant& instance, const Document& document, Reader& reader,
                              std::size_t depth) {
    constexpr Contents unknown{.has_others = true};
    const auto block = document.external.find(id_text(instance));
    if (block == document.external.end() || depth > limits::nesting) return unknown;
    const auto path = reader.resolve(document, document.blocks[block->second].text_of("path"));
    if (!path || !path->ends_with(".tscn")) return unknown;
    auto& known = reader.file().project->cache<std::map<std::string, Contents>>();
    const auto [entry, is_new] = known.try_emplace(*path, unknown);
    if (const auto inner = is_new ? reader.open(*path) : Error{})
        entry->second = contents_of(**inner, reader, depth + 1);
    return entry->second;
}

Contents contents_of(const Document& document, Reader& reader, std::size_t depth) {
    Contents all;
    for (const Block& block : document.blocks) {
        if (block.tag != "node") continue;
        const std::string type = block.text_of("type");
        all.has_own_particles = all.has_own_particles || is_particle_node(type);
        all.has_others = all.has_others || !goes_with_particles(type);
        if (const Variant* instance = block.attribute("instance")) {
            const Contents inner = contents_of_instance(*instance, document, reader, depth);
            all.has_particles = all.has_particles || inner.has_particles;
            all.has_others = all.has_others || inner.has_others;
        }
    }
    all.has_particles = all.has_particles || all.has_own_particles;
    return all;
}

} // namespace

bool is_particle_node(std::string_view type) {
    constexpr auto types = std::to_array<std::string_view>(
        {"Particles", "Particles2D", "CPUParticles", "CPUParticles2D", "CPUParticles3D",
         "GPUParticles2D", "GPUParticles3D"});
    return std::ranges::count(types, type) != 0;
}

Node* Node::find(std::string_view path) {
    Node* at = this;
    while (at != nullptr && !path.empty()) {
        std::string_view name = next_name(path);
        if (name == ".") continue;
        if (name == "..") {
            at = at->parent;
            continue;
        }
        // A unique name may be that of any node below.
        const bool is_unique = name.starts_with('%');
        name.remove_prefix(is_unique ? 1 : 0);
        std::vector<Node*> holders{at};
        for (at = nullptr; at == nullptr && !holders.empty() && object.reader().spend(1);) {
            const Node* holder = holders.back();
            holders.pop_back();
            const auto found = holder->by_name.find(name);
            if (found != holder->by_name.end()) at = found->second;
            if (is_unique) std::ranges::copy(holder->children, std::back_inserter(holders));
        }
    }
    return at;
}

const AnimatedProperty* Node::track(std::string_view property) const {
    const auto found = animated.find(property);
    if (found == animated.end()) return nullptr;
    found->second.is_read = true;
    return &found->second;
}

Scene::Scene(const Document& document, Reader& reader) : reader_(reader) {
    std::vector<const Document*> open;
    Node* root = document.blocks.front().tag == "gd_resource" ? wrap_material(document)
                                                              : instantiate(document, open);
    if (root == nullptr || reader.error()) return;
    for (std::vector<Node*> waiting{root}; !waiting.empty();) {
        const Node* node = ordered_.emplace_back(waiting.back());
        waiting.pop_back();
        waiting.insert(waiting.end(), node->children.rbegin(), node->children.rend());
    }
}

Node& Scene::add(Object object) {
    (void)reader_.spend(128);
    return all_.emplace_back(Node{std::move(object)});
}

Node* Scene::wrap_material(const Document& document) {
    const Object material = main_resource(document, reader_);
    if (!material.problem.empty() ||
        !material.is({"ParticlesMaterial", "ParticleProcessMaterial"})) {
        Error error = material.place();
        error.message =
            !material.problem.empty()
                ? "it has no [resource]; it may be cut short"
                : fmt::format("this resource is a {}, and no effect; import a scene that "
                              "has particles, or their process material",
                              quote(material.type));
        reader_.fail(std::move(error));
        return nullptr;
    }
    Object node(reader_, document, document.blocks.front().place);
    node.name = material.name;
    node.type = material.flag(material.either("flag_disable_z", "particle_flag_disable_z"))
                    ? "GPUParticles2D"
                    : "GPUParticles3D";
    return &add(std::move(node));
}

/// A node of a scene that could not be read is taken to be a plain one.
Node& Scene::descend(Node& root, std::string_view path, const Block& block,
                     const Document& document) {
    Node* at = &root;
    while (!path.empty() && reader_.spend(1)) {
        const std::string_view name = next_name(path);
        if (name == ".") continue;
        if (!at->by_name.contains(name)) {
            Object unknown(reader_, document, block.place);
            unknown.name = name;
            adopt(*at, add(std::move(unknown)));
        }
        at = at->by_name.find(name)->second;
    }
    return *at;
}

Node* Scene::create(const Block& block, const Document& document,
                    std::vector<const Document*>& open) {
    Object object(reader_, document, block.place);
    object.type = block.text_of("type");
    const Variant* instance = block.attribute("instance");
    const auto scene =
        instance == nullptr ? std::nullopt : object.resource_of({instance, &document});
    if (!scene) return &add(std::move(object));
    std::string problem = scene->problem;
    if (scene->file.ends_with(".tscn") || scene->file.ends_with(".escn") ||
        scene->file.ends_with(".scn")) {
        const Result<const Document*> inner = reader_.open(scene->file);
        if (inner) return instantiate(**inner, open);
        problem = inner.error().text();
    }
    if (problem.empty()) {
        object.type = "model";
    } else {
        reader_.file().report(
            scene->place(), scene->name, Topic::other,
            fmt::format("the scene {} is left out: {}", quote(scene->spelled), problem));
    }
    return &add(std::move(object));
}

Node* Scene::instantiate(const Document& document, std::vector<const Document*>& open) {
    const SourcePlace start = document.blocks.front().place;
    const auto is_open = [&](const Document* other) { return other->path == document.path; };
    if (std::ranges::any_of(open, is_open) || open.size() >= limits::nesting) {
        reader_.fail(document.at(start, fmt::format("the scene instances itself, or scenes nest "
                                                    "deeper than the limit of {}",
                                                    limits::nesting)));
    }
    if (!reader_.spend(document.blocks.size())) return nullptr;
    open.push_back(&document);
    Node* root = nullptr;
    for (const Block& block : document.blocks) {
        if (block.tag != "node" || reader_.error()) continue;
        const std::string name = block.text_of("name");
        const bool is_new = block.attribute("type") != nullptr ||
                            block.attribute("instance") != nullptr || root == nullptr;
        Node* parent =
            root == nullptr ? nullptr : &descend(*root, block.text_of("parent"), block, document);
        Node* node =
            is_new ? create(block, document, open) : &descend(*parent, name, block, document);
        if (node == nullptr) break;
        node->object.name = name;
        node->object.apply(block, document);
        if (is_new && parent != nullptr) adopt(*parent, *node);
        if (root == nullptr) root = node;
    }
    open.pop_back();
    if (root == nullptr)
        reader_.fail(document.at(start, "the scene has no node; it may be cut short"));
    return root;
}

bool is_effect_scene(const Document& document, Reader& reader) {
    const Contents contents = contents_of(document, reader, 0);
    return contents.has_own_particles || (contents.has_particles && !contents.has_others);
}

} // namespace motes::detail::godot
