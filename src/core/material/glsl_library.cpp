#include "core/material/glsl_library.hpp"

namespace motes::detail {
namespace {

bool is_in_a_name(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

} // namespace

bool mentions(std::string_view code, std::string_view name) {
    for (std::size_t at = 0; (at = code.find(name, at)) != std::string_view::npos; ++at) {
        const std::size_t end = at + name.size();
        if (at != 0 && (is_in_a_name(code[at - 1]) || code[at - 1] == '.')) continue;
        if (end != code.size() && is_in_a_name(code[end])) continue;
        const std::size_t line = code.rfind('\n', at) + 1;
        if (code.substr(line, at - line).find("//") == std::string_view::npos) return true;
    }
    return false;
}

void GlslLibrary::add_functions(std::string_view text) {
    while (text.find_first_not_of('\n') != std::string_view::npos) {
        text.remove_prefix(text.find_first_not_of('\n'));
        std::string_view paragraph = text.substr(0, text.find("\n\n"));
        text.remove_prefix(paragraph.size());
        if (paragraph.ends_with('\n')) paragraph.remove_suffix(1);
        std::string_view head = paragraph;
        while (head.starts_with("//")) head.remove_prefix(head.find('\n') + 1);
        head = head.substr(0, head.find('('));
        add(head.substr(head.rfind(' ') + 1), '\n' + std::string(paragraph));
    }
}

std::string GlslLibrary::link(std::string code) const {
    for (std::size_t i = entries_.size(); i-- > 0;) {
        if (mentions(code, entries_[i].name)) code.insert(0, entries_[i].declaration + '\n');
    }
    return code;
}

} // namespace motes::detail
