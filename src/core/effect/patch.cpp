#include "core/effect/patch.hpp"

#include <algorithm>
#include <tuple>

namespace motes::detail {
namespace {

std::size_t start_with_key(const Node& child) {
    return child.key_place.end != 0 ? child.key_place.begin : child.place.begin;
}

/// After the comment that starts here, if one does.
std::size_t past_comment(std::string_view text, std::size_t at) {
    if (text.substr(at, 2) == "/*") return text.find("*/", at + 2) + 2;
    if (text.substr(at, 2) == "//") return std::min(text.find_first_of("\r\n", at), text.size());
    return at;
}

/// After any comments and `blanks`.
std::size_t past_filler(std::string_view text, std::size_t at, std::string_view blanks) {
    for (;;) {
        at = std::min(text.find_first_not_of(blanks, at), text.size());
        const std::size_t next = past_comment(text, at);
        if (next == at) return at;
        at = next;
    }
}

} // namespace

Patch::Patch(std::string_view text)
    : text_(text), line_break_(text.find("\r\n") != std::string_view::npos ? "\r\n" : "\n") {}

std::size_t Patch::line_start(std::size_t at) const {
    return text_.substr(0, at).find_last_of("\r\n") + 1;
}

std::size_t Patch::next_line(std::size_t line_end) const {
    return line_end + (text_.substr(line_end, 2) == "\r\n" ? 2 : 1);
}

std::size_t Patch::skip_spaces(std::size_t at) const {
    return std::min(text_.find_first_not_of(" \t", at), text_.size());
}

std::string Patch::indent_at(std::size_t at) const {
    const std::size_t start = line_start(at);
    return std::string(text_.substr(start, skip_spaces(start) - start));
}

std::string Patch::child_indent(const Node& parent) const {
    if (parent.children.empty()) return indent_at(parent.place.begin) + "  ";
    return indent_at(start_with_key(parent.children.back()));
}

std::optional<std::size_t> Patch::comma_after(const Node& child) const {
    const std::size_t at = past_filler(text_, child.place.end, " \t\r\n");
    return text_.substr(at, 1) == "," ? std::optional(at) : std::nullopt;
}

std::optional<Patch::Lines> Patch::lines_of(const Node& child) const {
    Lines lines{.first = line_start(start_with_key(child)), .tail = child.place.end};
    if (skip_spaces(lines.first) != start_with_key(child)) return std::nullopt;
    if (const auto comma = comma_after(child)) {
        if (*comma != skip_spaces(lines.tail)) return std::nullopt;
        lines.tail = *comma + 1;
    }
    lines.end = past_filler(text_, lines.tail, " \t");
    if (text_.find_first_of("\r\n", lines.end) != lines.end) return std::nullopt;

    for (lines.comments = lines.first; lines.comments > 1;) {
        const std::size_t above = line_start(lines.comments - line_break_.size());
        const std::string_view line = text_.substr(above, lines.comments - above);
        // A line with "*/" may be the end of a longer comment, and hold more than comments.
        const bool comment = text_.substr(skip_spaces(above), 2) == "//";
        if (!comment || line.find("*/") != std::string_view::npos) break;
        lines.comments = above;
    }
    return lines;
}

Passage Patch::passage_of(const Node& child) const {
    const auto between = [&](std::size_t begin, std::size_t end) {
        return std::string(text_.substr(begin, end - begin));
    };
    Passage passage{between(start_with_key(child), child.place.end)};
    if (const auto lines = lines_of(child)) {
        passage.above = between(lines->comments, lines->first);
        passage.after = between(lines->tail, lines->end);
    }
    return passage;
}

std::string Patch::indented(std::string_view body, const Node& list) const {
    const std::string new_line = line_break_ + child_indent(list);
    std::string out;
    for (const char c : body)
        out += c == '\n' ? std::string_view(new_line) : std::string_view(&c, 1);
    return out;
}

std::string Patch::in_line(const Passage& passage) const {
    return (passage.above.empty() ? "" : line_break_ + passage.above) + passage.body +
           (passage.after.empty() ? "" : passage.after + line_break_);
}

void Patch::replace(const Node& node, std::string with) {
    splices_.push_back({node.place.begin, node.place.end, std::move(with)});
}

void Patch::insert_first(const Node& parent, const Passage& passage) {
    const std::size_t inside = parent.place.begin + 1;
    const std::size_t close = parent.place.end - 1;
    const std::size_t end = text_.find_first_not_of(" \t\r\n", inside) == close ? close : inside;
    std::string text = in_line(passage);
    if (passage.body.find('\n') != std::string::npos) {
        text = line_break_ + passage.above + child_indent(parent) + passage.body + passage.after +
               line_break_ + indent_at(inside);
    } else if (parent.type == Node::Type::object) {
        text = " " + text + " ";
    }
    splices_.push_back({inside, end, std::move(text)});
}

void Patch::insert(const Node& parent, std::size_t index, const Passage& passage) {
    if (parent.children.empty()) return insert_first(parent, passage);
    const bool last = index == parent.children.size();
    const Node& neighbour = parent.children[last ? index - 1 : index];
    const auto lines = lines_of(neighbour);
    const auto add = [&](std::size_t at, std::string text) {
        splices_.push_back({at, at, std::move(text)});
    };
    if (!lines) {
        if (last) return add(neighbour.place.end, ", " + in_line(passage));
        return add(start_with_key(neighbour), in_line(passage) + ", ");
    }
    const bool comma = comma_after(neighbour).has_value();
    if (last && !comma) add(neighbour.place.end, ",");
    add(last ? next_line(lines->end) : lines->comments,
        passage.above + indent_at(lines->first) + passage.body + (!last || comma ? "," : "") +
            passage.after + line_break_);
}

void Patch::remove(const Node& parent, std::size_t index) {
    const Node& child = parent.children[index];
    const auto comma = comma_after(child);
    std::size_t begin = start_with_key(child);
    std::size_t end = child.place.end;
    const auto lines = lines_of(child);
    if (lines && parent.type == Node::Type::list) {
        std::tie(begin, end) = std::pair(lines->comments, next_line(lines->end));
    } else if (lines && skip_spaces(lines->tail) == lines->end) {
        std::tie(begin, end) = std::pair(lines->first, next_line(lines->end));
    } else if (comma) {
        splices_.push_back({*comma, skip_spaces(*comma + 1)});
    }
    if (!comma && index > 0) {
        const std::size_t before = *comma_after(parent.children[index - 1]);
        splices_.push_back({before, skip_spaces(before + 1) == begin ? begin : before + 1});
    }
    splices_.push_back({begin, end});
}

std::string Patch::result() {
    std::ranges::sort(splices_, {},
                      [](const Splice& one) { return std::pair(one.begin, one.end); });
    std::string out;
    std::size_t at = 0;
    for (const Splice& splice : splices_) {
        out.append(text_.substr(at, splice.begin - at)).append(splice.text);
        at = splice.end;
    }
    return out.append(text_.substr(at));
}

} // namespace motes::detail
