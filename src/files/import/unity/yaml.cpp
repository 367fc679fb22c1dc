#include "files/import/unity/yaml.hpp"

#include "core/effect/from_chars.hpp"
#include "core/effect/suggest.hpp"
#include "core/effect/utf8.hpp"
#include "files/import/source_file.hpp"
#include "files/import/text.hpp"

#include <fmt/format.h>
#include <yaml.h>

#include <algorithm>
#include <cmath>
#include <new>

namespace motes::detail::unity {
namespace {

constexpr std::string_view heading_start = "--- !u!";

template <class Number>
bool spells_number(std::string_view text, Number& number) {
    const auto [stop, fault] = detail::from_chars(text.data(), text.data() + text.size(), number);
    return fault == std::errc{} && stop == text.data() + text.size();
}

/// Builds nodes from libyaml's events.
class YamlParser {
public:
    YamlParser(std::string_view text, const std::string& file, NodeBudget& budget,
               std::uint32_t lines_before)
        : text_(text), file_(file), budget_(budget), lines_before_(lines_before) {
        if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
        yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()),
                                     text.size());
    }
    YamlParser(const YamlParser&) = delete;
    YamlParser& operator=(const YamlParser&) = delete;
    ~YamlParser() {
        yaml_event_delete(&event_);
        yaml_parser_delete(&parser_);
    }

    Node first_document() {
        advance();
        if (advance() != YAML_DOCUMENT_START_EVENT) return {};
        advance();
        Node root = read_node(0);
        advance();
        return root;
    }

private:
    [[nodiscard]] Node node_at(const yaml_mark_t& mark) const {
        Node node;
        node.file = &file_;
        node.line = static_cast<std::uint32_t>(lines_before_ + mark.line + 1);
        node.column = static_cast<std::uint32_t>(mark.column + 1);
        return node;
    }

    yaml_event_type_t advance() {
        yaml_event_delete(&event_);
        if (yaml_parser_parse(&parser_, &event_) != 0) return event_.type;
        if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
        yaml_mark_t mark = parser_.problem_mark;
        if (parser_.error == YAML_READER_ERROR)
            mark.line = static_cast<std::size_t>(
                std::ranges::count(text_.substr(0, parser_.problem_offset), '\n'));
        throw Refusal{node_at(mark).error(fmt::format("the YAML is damaged: {}", parser_.problem))};
    }

    Node read_node(std::size_t depth) {
        Node node = node_at(event_.start_mark);
        budget_.spend(1, node);
        if (event_.type == YAML_SCALAR_EVENT) {
            node.text.assign(reinterpret_cast<const char*>(event_.data.scalar.value),
                             event_.data.scalar.length);
            return node;
        }
        if (event_.type == YAML_ALIAS_EVENT)
            throw Refusal{node.error("this is a YAML alias, which Unity never writes")};
        if (depth == limits::nesting)
            throw Refusal{node.error(
                fmt::format("the YAML nests deeper than the limit of {}", limits::nesting))};
        const bool is_map = event_.type == YAML_MAPPING_START_EVENT;
        std::vector<Node>& items = node.change_items();
        while (advance() != (is_map ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT)) {
            Node item = read_node(depth + 1);
            if (is_map) {
                advance();
                Node value = read_node(depth + 1);
                value.key = std::move(item.text);
                value.line = item.line;
                value.column = item.column;
                item = std::move(value);
            }
            items.push_back(std::move(item));
        }
        return node;
    }

    std::string_view text_;
    const std::string& file_;
    NodeBudget& budget_;
    std::uint32_t lines_before_;
    yaml_parser_t parser_{};
    yaml_event_t event_{};
};

/// Members are found by a linear search.
void check_map_sizes(const Node& node) {
    constexpr std::size_t most_members = 4096;
    const bool is_map = !node.items().empty() && !node.items().back().key.empty();
    for (const Node& item : is_map ? node.items(most_members) : node.items()) check_map_sizes(item);
}

Document read_heading(std::string_view heading, const Error& place) {
    std::string_view rest = heading.substr(heading_start.size());
    const auto word = [&] {
        rest = trimmed(rest);
        const std::string_view taken = rest.substr(0, rest.find_first_of(" \t"));
        rest.remove_prefix(taken.size());
        return taken;
    };
    Document document{.line = place.line};
    const std::string_view type = word();
    const std::string_view id = word();
    if (!spells_number(type, document.type) || !id.starts_with('&') ||
        !spells_number(id.substr(1), document.id))
        throw Refusal{
            {"an object's heading must be as in '--- !u!198 &1234'", place.file, place.line, 1}};
    document.stripped = word() == "stripped";
    return document;
}

} // namespace

const Node& Node::operator[](std::string_view name) const {
    static const Node missing;
    const auto found = std::ranges::find(items(), name, &Node::key);
    return found != items().end() ? *found : missing;
}

std::span<const Node> Node::items() const {
    return items_ ? std::span<const Node>(*items_) : std::span<const Node>();
}

std::span<const Node> Node::items(std::size_t most) const {
    if (items().size() <= most) return items();
    throw Refusal{error(fmt::format("{} has more than the limit of {} items", quote(key), most))};
}

std::vector<Node>& Node::change_items() {
    if (items_.use_count() != 1)
        items_ = std::make_shared<std::vector<Node>>(items().begin(), items().end());
    return *items_;
}

double Node::slope() const {
    double value = 0;
    if (!text.empty() && !spells_number(text, value))
        throw Refusal{error(fmt::format("{} is {}; it must be a number", quote(key), quote(text)))};
    if (std::abs(value) > largest_number) return std::copysign(HUGE_VAL, value);
    return std::isnan(value) ? 0 : value;
}

double Node::number(double fallback) const {
    return text.empty() ? fallback : std::clamp(slope(), -largest_number, largest_number);
}

std::int64_t Node::whole(std::int64_t fallback) const {
    if (text.empty()) return fallback;
    std::int64_t value = 0;
    return spells_number(text, value) ? value : static_cast<std::int64_t>(number());
}

bool Node::flag(bool fallback) const {
    return whole(fallback ? 1 : 0) != 0;
}

Double3 Node::vec3(Double3 fallback) const {
    const Node& self = *this;
    return {self["x"].number(fallback.x), self["y"].number(fallback.y),
            self["z"].number(fallback.z)};
}

Color Node::color(Color fallback) const {
    const Node& self = *this;
    const auto part = [&](std::string_view name, unsigned shift, float otherwise) {
        const auto packed = static_cast<std::uint64_t>(self["rgba"].whole());
        const double old =
            self["rgba"] ? static_cast<double>(packed >> shift & 255U) / 255 : otherwise;
        return static_cast<float>(self[name].number(old));
    };
    return {part("r", 0, fallback.r), part("g", 8, fallback.g), part("b", 16, fallback.b),
            part("a", 24, fallback.a)};
}

Reference Node::reference() const {
    return {(*this)["fileID"].whole(), lower_case((*this)["guid"].text)};
}

Error Node::error(std::string message) const {
    return {std::move(message), file != nullptr ? *file : "", line, column};
}

void NodeBudget::spend(std::size_t nodes, const Node& at) {
    constexpr std::size_t most = 4'000'000;
    spent_ += nodes;
    if (spent_ <= most) return;
    throw Refusal{at.error(fmt::format(
        "with its nested prefabs, the effect has more than the limit of {} values", most))};
}

bool is_text_asset(std::string_view bytes) {
    std::string_view start = without_byte_order_mark(bytes).substr(0, 1024);
    start.remove_prefix(std::min(start.find_first_not_of(" \t\r\n"), start.size()));
    return start.starts_with(heading_start) ||
           (start.find_first_of("%#") == 0 &&
            start.find("%TAG !u! tag:unity3d.com") != std::string_view::npos);
}

bool is_binary_asset(std::string_view bytes) {
    if (bytes.starts_with(std::string_view("UnityFS\0", 8))) return true;
    // The format's version is a big-endian number, and the editor's follows the header as text.
    if (bytes.size() < 64 || bytes.substr(8, 3) != std::string_view("\0\0\0", 3) || bytes[11] < 9)
        return false;
    const std::string_view editor = bytes.substr(bytes[11] < 22 ? 20 : 48, 5);
    const std::size_t dot = editor.find_first_not_of("0123456789");
    return (dot == 1 || dot == 4) && editor[dot] == '.';
}

std::vector<Document> split_documents(std::string_view text, const std::string& file) {
    std::vector<Document> documents;
    text = without_byte_order_mark(text);
    std::string_view body; // All that follows the last heading.
    for (std::uint32_t number = 1; !text.empty(); ++number) {
        const std::string_view line = take_line(text);
        if (line.starts_with("<<<<<<< "))
            throw Refusal{{"the file has a merge conflict here; resolve it", file, number, 1}};
        if (line.starts_with(heading_start)) {
            documents.push_back(read_heading(line, {.file = file, .line = number}));
            body = text;
        } else if (!documents.empty()) {
            documents.back().body = body.substr(0, body.size() - text.size());
        }
    }
    return documents;
}

Node parse_yaml(std::string_view text, const std::string& file, NodeBudget& budget,
                std::uint32_t lines_before) {
    return YamlParser(text.empty() ? "" : text, file, budget, lines_before).first_document();
}

Node parse_document(const Document& document, const std::string& file, NodeBudget& budget) {
    const Node root = parse_yaml(document.body, file, budget, document.line);
    if (root.items().size() != 1 || root.items()[0].items().empty())
        throw Refusal{{"the object must have its class's name, and its settings under that", file,
                       document.line, 1}};
    check_map_sizes(root);
    return root.items()[0];
}

} // namespace motes::detail::unity
