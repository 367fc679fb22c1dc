#include "files/import/unity/overrides.hpp"

#include "core/effect/from_chars.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail::unity {
namespace {

Node& member_of(Node& node, std::string_view name, const Node& place) {
    std::vector<Node>& items = node.change_items();
    const auto found = std::ranges::find(items, name, &Node::key);
    if (found != items.end()) return *found;
    Node& added = items.emplace_back();
    added.key = name;
    added.file = place.file;
    return added;
}

/// New items copy the last, as in Unity, whose overrides then name only what differs.
void resize_list(Node& list, const Node& size, NodeBudget& budget) {
    const auto count = static_cast<std::size_t>(std::clamp<std::int64_t>(size.whole(), 0, 1 << 30));
    budget.spend(count, size);
    std::vector<Node>& items = list.change_items();
    Node last = items.empty() ? Node() : items.back();
    last.file = size.file;
    items.resize(count, last);
}

/// Null if the list has no such item, as when it has been shortened since.
Node* item_of(Node& list, std::string_view step) {
    std::size_t index = 0;
    const std::string_view digits = step.substr(step.find('[') + 1);
    const bool is_read =
        detail::from_chars(digits.data(), digits.data() + digits.size(), index).ec == std::errc{};
    return is_read && index < list.items().size() ? &list.change_items()[index] : nullptr;
}

void take_value(Node& node, Node value) {
    value.key = std::move(node.key);
    node = std::move(value);
}

} // namespace

bool resizes_list(const Node& modification) {
    return modification["propertyPath"].text.ends_with(".Array.size");
}

void set_member(Node& node, const std::string& name, const Node& value) {
    take_value(member_of(node, name, value), value);
}

void apply_override(const Node& modification, Node& settings, NodeBudget& budget) {
    const Node& value = modification["value"];
    std::string_view path = modification["propertyPath"].text;
    if (path.empty()) return;
    if (static_cast<std::size_t>(std::ranges::count(path, '.')) > limits::nesting)
        throw Refusal{modification.error(
            fmt::format("the override nests deeper than the limit of {}", limits::nesting))};
    Node* node = &settings;
    while (node != nullptr && !path.empty()) {
        budget.spend(1 + node->items().size() / 4, modification);
        if (path == "Array.size") return resize_list(*node, value, budget);
        const std::string_view step = path.substr(0, path.find('.'));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        if (step == "Array") continue;
        node = step.starts_with("data[") ? item_of(*node, step)
                                         : &member_of(*node, step, modification);
    }
    if (node == nullptr) return;
    const Node& object = modification["objectReference"];
    const bool is_reference = !object.reference().is_null() || (*node)["fileID"];
    take_value(*node, is_reference ? object : value);
}

} // namespace motes::detail::unity
