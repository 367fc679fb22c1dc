#include "model/tree.hpp"

#include "model/edits.hpp"

#include <algorithm>
#include <map>

namespace motes::editor {
namespace {

struct Link {
    std::size_t parent = 0;
    std::size_t child = 0;
    const JsonValue* rule = nullptr;
};

std::vector<Link> links_of(const EffectText& text) {
    std::map<std::string, std::size_t> indices;
    const std::vector<std::string> names = emitter_names(text);
    for (std::size_t i = 0; i < names.size(); ++i) indices.emplace(names[i], i);
    std::vector<Link> links;
    for (std::size_t i = 0; i < names.size(); ++i) {
        for (const JsonValue& rule : elements_of(text, emitter_path(i) + ".on")) {
            const JsonValue* spawn = rule.find("spawn");
            const auto child = spawn != nullptr ? indices.find(spawn->text) : indices.end();
            if (child != indices.end()) links.push_back({i, child->second, &rule});
        }
    }
    return links;
}

class TreeBuilder {
public:
    explicit TreeBuilder(const Document& document)
        : document_(document), names_(emitter_names(document.text())),
          links_(links_of(document.text())), placed_(names_.size()) {
        std::erase_if(links_, [](const Link& link) { return link.parent == link.child; });
        std::ranges::sort(links_, {}, [](const Link& link) {
            return std::tuple(link.child, link.parent, link.rule);
        });
    }

    std::vector<TreeRow> build() {
        for (const bool in_cycles : {false, true}) {
            for (std::size_t i = 0; i < names_.size(); ++i) {
                const bool is_spawned = std::ranges::count(links_, i, &Link::child) > 0;
                if (!placed_[i] && (in_cycles || !is_spawned)) place({.entry = i});
            }
        }
        return std::move(rows_);
    }

private:
    void place(TreeRow row) {
        placed_[row.entry] = true;
        row.name = names_[row.entry];
        rows_.push_back(row);
        if (is_nested_effect(document_.text(), emitter_path(row.entry))) place_nested(row);
        for (const Link& link : links_) {
            if (link.parent != row.entry || placed_[link.child]) continue;
            const JsonValue* event = link.rule->find("event");
            place({link.child, row.depth + 1, row.entry, event != nullptr ? event->text : ""});
        }
    }

    void place_nested(const TreeRow& entry) {
        const CompiledEffect& effect = document_.effect();
        const std::string prefix = entry.name + '/';
        for (std::size_t i = 0; i < effect.expanded().emitters.size(); ++i) {
            const std::string_view name = effect.emitter_name(i);
            if (!name.starts_with(prefix)) continue;
            rows_.push_back({entry.entry, entry.depth + 1, entry.entry, "", i,
                             std::string(name.substr(prefix.size()))});
        }
    }

    const Document& document_;
    std::vector<std::string> names_;
    std::vector<Link> links_;
    std::vector<bool> placed_;
    std::vector<TreeRow> rows_;
};

/// The rule that stands for an emitter's own emission.
JsonValue rule_for(const JsonValue& emitter, const std::string& name) {
    JsonValue rule = JsonValue::object()
                         .put("event", JsonValue::string("death"))
                         .put("spawn", JsonValue::string(name));
    if (const JsonValue* count = emitter.find("emit.bursts[0].count"))
        return rule.put("count", *count);
    for (const std::string flow : {"rate", "per_distance"}) {
        const JsonValue* amount = emitter.find("emit." + flow);
        if (amount != nullptr && *amount != JsonValue::number(0))
            rule.put("event", JsonValue::string("flight")).put(flow, *amount);
    }
    return rule;
}

} // namespace

std::vector<TreeRow> emitter_tree(const Document& document) {
    return TreeBuilder(document).build();
}

std::vector<std::size_t> with_descendants(const EffectText& text, std::size_t entry) {
    const std::vector<Link> links = links_of(text);
    std::vector<std::size_t> family{entry};
    for (std::size_t i = 0; i < family.size(); ++i) {
        for (const Link& link : links) {
            if (link.parent == family[i] && std::ranges::count(family, link.child) == 0)
                family.push_back(link.child);
        }
    }
    std::ranges::sort(family);
    return family;
}

Status make_child(EffectText& text, std::size_t child, std::size_t parent) {
    const std::string path = emitter_path(child);
    if (std::max(child, parent) >= emitter_names(text).size()) return Error{"no such emitter"};
    if (std::ranges::count(with_descendants(text, child), parent) > 0)
        return Error{"an emitter cannot be a child of itself, or of its own child"};
    if (Status freed = make_root(text, child); !freed) return freed;
    const JsonValue rule = rule_for(*text.root().find(path), emitter_names(text)[child]);
    if (text.root().find(path + ".emit") != nullptr) {
        if (Status erased = text.erase(path + ".emit"); !erased) return erased;
    }
    return text.append(emitter_path(parent) + ".on", rule);
}

Status remove_with_children(EffectText& text, std::size_t entry) {
    const std::size_t count = emitter_names(text).size();
    const std::vector<Link> links = links_of(text);
    std::vector<std::size_t> gone = with_descendants(text, entry);
    const auto stays = [&](std::size_t one) {
        const auto from_outside = [&](const Link& link) {
            return link.child == one && std::ranges::count(gone, link.parent) == 0;
        };
        return one != entry && (text.root().find(emitter_path(one) + ".emit") != nullptr ||
                                std::ranges::any_of(links, from_outside));
    };
    for (auto kept = gone.end(); (kept = std::ranges::find_if(gone, stays)) != gone.end();)
        gone.erase(kept);
    Status removed = entry < count ? Status{} : Error{"no such emitter"};
    for (auto one = gone.rbegin(); removed && one != gone.rend(); ++one)
        removed = remove_emitter(text, *one);
    return removed;
}

Status make_root(EffectText& text, std::size_t entry) {
    const EffectText before = text;
    const std::vector<Link> links = links_of(before);
    const auto link = std::ranges::find(links, entry, &Link::child);
    if (link == links.end()) return {};
    if (Status removed = remove_rules_for(text, entry); !removed) return removed;
    const std::string path = emitter_path(entry);
    if (text.root().find(path + ".emit") != nullptr || is_nested_effect(text, path)) return {};
    JsonValue emit = JsonValue::object();
    for (const char* flow : {"rate", "per_distance"}) {
        if (const JsonValue* amount = link->rule->find(flow)) emit.put(flow, *amount);
    }
    if (emit.children.empty()) {
        const JsonValue* count = link->rule->find("count");
        JsonValue burst = JsonValue::object();
        emit.put("bursts", JsonValue::list({burst.put(
                               "count", count != nullptr ? *count : JsonValue::number(1))}));
    }
    return text.set(path + ".emit", emit);
}

} // namespace motes::editor
