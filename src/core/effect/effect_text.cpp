#include "core/effect/field_path.hpp"
#include "core/effect/layout.hpp"
#include "core/effect/patch.hpp"
#include "core/effect/tree.hpp"

#include <motes/effect_text.hpp>

#include <motes/limits.hpp>

namespace motes {
namespace {

using detail::Json;
using detail::Node;
using detail::Patch;

/// In a new element, a section with a curve or with more members than this has a line for each.
constexpr std::size_t max_members_in_line = 3;

JsonValue value_of_node(const Node& node) {
    JsonValue value{static_cast<JsonValue::Type>(node.type), node.key, node.text};
    value.children.reserve(node.children.size());
    for (const Node& child : node.children) value.children.push_back(value_of_node(child));
    return value;
}

Json unplaced(const JsonValue& value) {
    using enum JsonValue::Type;
    if (value.type == string) return Json::string(value.text);
    if (value.type == null) return {.text = "null"};
    if (value.type != list && value.type != object) return {.text = value.text};
    Json json = value.type == list ? Json::list() : Json::object();
    for (const JsonValue& child : value.children) json.add(child.key, unplaced(child));
    const auto is_curve = [](const JsonValue& member) { return member.find("curve") != nullptr; };
    json.spread = value.type == object && value.find("type") == nullptr &&
                  (value.children.size() > max_members_in_line ||
                   std::ranges::any_of(value.children, is_curve));
    return json;
}

void add_member(Patch& patch, const Node& object, std::string_view key, const JsonValue& value) {
    std::size_t index = object.children.size();
    if (index > 0 && patch.stands_alone(object.children.back())) --index;
    patch.insert(object, index, {one_line(Json::string(key)) + ": " + one_line(unplaced(value))});
}

void patch_value(Patch& patch, const Node& node, const JsonValue& old, const JsonValue& value);

/// False if their lengths differ by anything but one element that is added or removed.
bool patch_list(Patch& patch, const Node& node, const JsonValue& old, const JsonValue& value) {
    const auto& before = old.children;
    const auto& after = value.children;
    if (before.size() == after.size()) {
        for (std::size_t i = 0; i < after.size(); ++i) {
            patch_value(patch, node.children[i], before[i], after[i]);
        }
        return true;
    }
    const auto [was, is] = std::ranges::mismatch(before, after);
    const std::size_t index = was - before.begin();
    if (after.size() == before.size() + 1 && std::equal(was, before.end(), is + 1)) {
        patch.insert(node, index, {one_line(unplaced(*is))});
        return true;
    }
    if (before.size() != after.size() + 1 || !std::equal(is, after.end(), was + 1)) return false;
    patch.remove(node, index);
    return true;
}

/// False if more than one member is added or removed.
bool patch_object(Patch& patch, const Node& node, const JsonValue& old, const JsonValue& value) {
    const auto missing_from = [](const JsonValue& object) {
        return [&object](const JsonValue& member) { return !detail::child_at(object, member.key); };
    };
    if (std::ranges::count_if(old.children, missing_from(value)) +
            std::ranges::count_if(value.children, missing_from(old)) >
        1) {
        return false;
    }
    for (std::size_t i = 0; i < old.children.size(); ++i) {
        if (const JsonValue* kept = detail::child_at(value, old.children[i].key)) {
            patch_value(patch, node.children[i], old.children[i], *kept);
        } else {
            patch.remove(node, i);
        }
    }
    const auto added = std::ranges::find_if(value.children, missing_from(old));
    if (added != value.children.end()) add_member(patch, node, added->key, *added);
    return true;
}

void patch_value(Patch& patch, const Node& node, const JsonValue& old, const JsonValue& value) {
    using enum JsonValue::Type;
    if (old.type == list && value.type == list && patch_list(patch, node, old, value)) return;
    if (old.type == object && value.type == object && patch_object(patch, node, old, value)) return;
    // Text that is no number counts as 0, and must reach the parser to be refused.
    const bool odd = value.type == number && value.text.find('n') != std::string::npos;
    if (odd || old != value) patch.replace(node, one_line(unplaced(value)));
}

/// The value, inside an object for each step of the path.
JsonValue nested_in(std::string_view path, const JsonValue& value) {
    if (path.empty()) return value;
    const std::string_view name = detail::take_step(path);
    return JsonValue::object().put(name, nested_in(path, value));
}

Error nothing_at(std::string_view path) {
    return {.message = "the file has no such value", .field = std::string(path)};
}

const Node* list_with(const Node& root, std::string_view path, std::size_t index) {
    const Node* list = detail::find_path(root, path);
    const bool fits = list != nullptr && list->type == Node::Type::list;
    return fits && index < list->children.size() ? list : nullptr;
}

/// A value's text with line feeds, and without the indentation of the line on which it starts.
std::string unindented(std::string_view text, const Node& node) {
    const std::size_t line = text.substr(0, node.place.begin).find_last_of("\r\n") + 1;
    const std::string_view indent = text.substr(line, text.find_first_not_of(" \t", line) - line);
    std::string out;
    for (std::string_view rest = node.place.of(text); !rest.empty();) {
        if (rest.starts_with("\r\n")) rest.remove_prefix(1);
        out += rest.front() == '\r' ? '\n' : rest.front();
        rest.remove_prefix(1);
        if (out.back() == '\n' && rest.starts_with(indent)) rest.remove_prefix(indent.size());
    }
    return out;
}

} // namespace

struct EffectText::Parsed {
    std::string text;
    Node places;
    JsonValue root;
};

EffectText::EffectText(std::shared_ptr<const Parsed> parsed) : parsed_(std::move(parsed)) {}

Result<EffectText> EffectText::parse(std::string text) {
    Result<Node> tree = detail::parse_tree(text);
    if (!tree) return tree.error();
    JsonValue root = value_of_node(*tree);
    return EffectText(
        std::make_shared<const Parsed>(Parsed{std::move(text), std::move(*tree), std::move(root)}));
}

const std::string& EffectText::text() const {
    return parsed_->text;
}

const JsonValue& EffectText::root() const {
    return parsed_->root;
}

Status EffectText::become(std::string text) {
    Result<EffectText> parsed = parse(std::move(text));
    if (!parsed) return Error{parsed.error().message};
    *this = std::move(*parsed);
    return {};
}

Status EffectText::set(std::string_view path, const JsonValue& value) {
    std::string_view rest = path;
    const Node& node = detail::follow_path(parsed_->places, rest);
    const bool too_deep = std::ranges::count(rest, '.') > std::ptrdiff_t{limits::nesting};
    if (too_deep || rest.find('[') != std::string_view::npos) return nothing_at(path);
    Patch patch(text());
    if (rest.empty()) {
        patch_value(patch, node, *root().find(path), value);
        return become(patch.result());
    }
    const std::string_view name = detail::take_step(rest);
    if (node.type == Node::Type::object) {
        add_member(patch, node, name, nested_in(rest, value));
    } else if (node.type == Node::Type::string) {
        JsonValue spelt = JsonValue::object().put("type", JsonValue::string(node.text));
        patch.replace(node, one_line(unplaced(spelt.put(name, nested_in(rest, value)))));
    } else {
        return nothing_at(path);
    }
    return become(patch.result());
}

Status EffectText::append(std::string_view list, const JsonValue& element) {
    const Node* node = detail::find_path(parsed_->places, list);
    if (node == nullptr) return set(list, JsonValue::list({element}));
    if (node->type != Node::Type::list) return nothing_at(list);
    Patch patch(text());
    std::string body = lay_out(unplaced(element));
    body.pop_back();
    patch.insert(*node, node->children.size(), {patch.indented(body, *node)});
    return become(patch.result());
}

Status EffectText::insert(std::string_view list, std::size_t index, const EffectText& element) {
    EffectText with_list = *this;
    if (root().find(list) == nullptr) {
        if (Status made = with_list.set(list, JsonValue::list()); !made) return made;
    }
    const Node* node = detail::find_path(with_list.parsed_->places, list);
    if (node == nullptr || node->type != Node::Type::list || index > node->children.size())
        return nothing_at(list);
    Patch patch(with_list.text());
    patch.insert(*node, index,
                 {patch.indented(unindented(element.text(), element.parsed_->places), *node)});
    return become(patch.result());
}

Status EffectText::rename(std::string_view path, std::string_view name) {
    const Node* node = detail::find_path(parsed_->places, path);
    if (node == nullptr || node->key_place.end == 0) return nothing_at(path);
    const auto [begin, end] = node->key_place;
    return become(std::string(text()).replace(begin, end - begin, one_line(Json::string(name))));
}

Result<EffectText> EffectText::excerpt(std::string_view path) const {
    const Node* node = detail::find_path(parsed_->places, path);
    if (node == nullptr) return nothing_at(path);
    return parse(unindented(text(), *node));
}

Status EffectText::erase(std::string_view path) {
    const Node* node = detail::find_path(parsed_->places, path);
    if (node == nullptr || path.empty()) return nothing_at(path);
    const std::size_t cut = path.find_last_of(".[");
    const Node* parent =
        detail::find_path(parsed_->places, path.substr(0, cut == std::string_view::npos ? 0 : cut));
    if (parent == node) return nothing_at(path);
    Patch patch(text());
    patch.remove(*parent, node - parent->children.data());
    return become(patch.result());
}

Status EffectText::duplicate(std::string_view list, std::size_t index) {
    const Node* node = list_with(parsed_->places, list, index);
    if (node == nullptr) return nothing_at(list);
    Patch patch(text());
    patch.insert(*node, index + 1, patch.passage_of(node->children[index]));
    return become(patch.result());
}

Status EffectText::move(std::string_view list, std::size_t from, std::size_t to) {
    const Node* node = list_with(parsed_->places, list, std::max(from, to));
    if (node == nullptr) return nothing_at(list);
    if (from == to) return {};
    Patch removal(text());
    const detail::Passage passage = removal.passage_of(node->children[from]);
    removal.remove(*node, from);
    const Result<EffectText> without = parse(removal.result());
    if (!without) return without.error();
    Patch insertion(without->text());
    insertion.insert(*detail::find_path(without->parsed_->places, list), to, passage);
    return become(insertion.result());
}

} // namespace motes
