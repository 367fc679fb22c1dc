#include "files/import/gdx/sections.hpp"

#include "core/effect/suggest.hpp"
#include "core/effect/utf8.hpp"
#include "files/import/text.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace motes::detail::gdx {
namespace {

/// The part of a line from a byte on, trimmed.
Line part_of(const Line& line, std::size_t from, std::size_t size = std::string_view::npos) {
    const std::string_view text = trimmed(line.text.substr(from, size));
    const auto skipped = static_cast<std::uint32_t>(text.data() - line.text.data());
    return {text, {line.place.line, line.place.column + skipped}};
}

/// The first lines that are not empty, up to `most` of them.
std::vector<Line> split_lines(std::string_view bytes, std::size_t most) {
    std::vector<Line> lines;
    std::string_view rest = without_byte_order_mark(bytes);
    for (std::uint32_t number = 1; !rest.empty() && lines.size() < most; ++number) {
        const Line line = part_of({take_line(rest), {number, 1}}, 0);
        if (!line.text.empty()) lines.push_back(line);
    }
    return lines;
}

std::optional<Line> title_of(const Line& line) {
    const std::string_view text = line.text;
    if (text.size() < 3 || !text.starts_with('-') || !text.ends_with('-')) return std::nullopt;
    return Line{trimmed(text.substr(1, text.size() - 2)), line.place};
}

bool is_first_title(const Line& line) {
    const std::optional<Line> title = title_of(line);
    const std::string name = title ? lower_case(title->text) : "";
    return name == "delay" || name == "duration";
}

class Splitter {
public:
    Splitter(const SourceFile& file, std::vector<Line> lines)
        : file_(file), lines_(std::move(lines)) {}

    Result<std::vector<EmitterText>> split() {
        std::vector<EmitterText> emitters;
        while (next_ < lines_.size()) {
            if (emitters.size() == limits::emitters) {
                return fail(
                    fmt::format("the file is past the limit of {} emitters", limits::emitters));
            }
            EmitterText& emitter = emitters.emplace_back();
            emitter.place = lines_[next_].place;
            if (!is_first_title(lines_[next_]) || is_name(next_))
                emitter.name = lines_[next_++].text;
            if (const Status read = read_sections(emitter); !read) return read.error();
            if (const Status read = read_images(emitter); !read) return read.error();
        }
        return emitters;
    }

private:
    [[nodiscard]] Error fail(std::string message) const {
        return file_.error(lines_[std::min(next_, lines_.size() - 1)].place, std::move(message));
    }

    [[nodiscard]] bool is_name(std::size_t index) const {
        return index + 1 < lines_.size() && is_first_title(lines_[index + 1]);
    }

    Status read_sections(EmitterText& emitter) {
        Section* section = nullptr;
        for (; next_ < lines_.size(); ++next_) {
            const std::optional<Line> title = title_of(lines_[next_]);
            const std::string name = title ? lower_case(title->text) : "";
            if (name == "image path" || name == "image paths") return {};
            if (next_ + 1 == lines_.size()) break;
            if (!title) {
                if (Status read = read_entry(section); !read) return read;
                continue;
            }
            const auto [added, is_new] = emitter.sections.emplace(name, Section{*title});
            if (!is_new) {
                return fail(fmt::format("the section {} is repeated; an emitter has each once, and "
                                        "ends with '- Image Paths -'",
                                        quote(title->text)));
            }
            section = &added->second;
        }
        return fail(fmt::format("the file ends before the '- Image Paths -' of the emitter {}; it "
                                "may be cut short",
                                quote(emitter.name)));
    }

    Status read_entry(Section* section) {
        const Line& line = lines_[next_];
        if (section == nullptr) return fail("expected '- Delay -', found " + quote(line.text));
        const std::size_t colon = line.text.find(':');
        if (colon == std::string_view::npos) {
            return fail("expected 'key: value' or '- Title -', found " + quote(line.text));
        }
        const Entry entry{part_of(line, 0, colon), part_of(line, colon + 1)};
        if (section->entries.emplace(lower_case(entry.key.text), entry).second) return {};
        return fail(fmt::format("the key {} is repeated in the section {}; remove one",
                                quote(entry.key.text), quote(section->title.text)));
    }

    /// The images run to an empty line, or to the next emitter.
    Status read_images(EmitterText& emitter) {
        emitter.images_place = lines_[next_++].place;
        for (; next_ < lines_.size(); ++next_) {
            const Line& line = lines_[next_];
            const bool follows = line.place.line == lines_[next_ - 1].place.line + 1;
            const bool names_next =
                is_name(next_) && lines_[next_ + 1].place.line == line.place.line + 1;
            if (!follows || names_next || is_first_title(line)) break;
            if (emitter.images.size() == limits::keys) {
                return fail(
                    fmt::format("the emitter is past the limit of {} images", limits::keys));
            }
            emitter.images.push_back(line);
        }
        return {};
    }

    const SourceFile& file_;
    std::vector<Line> lines_;
    std::size_t next_ = 0;
};

} // namespace

bool starts_like_an_emitter(std::string_view bytes) {
    constexpr std::size_t head_bytes = 4096;
    constexpr std::size_t head_lines = 4;
    return std::ranges::any_of(split_lines(bytes.substr(0, head_bytes), head_lines),
                               is_first_title);
}

Result<std::vector<EmitterText>> split_emitters(const SourceFile& file) {
    std::vector<Line> lines = split_lines(file.bytes, limits::file_values + 1);
    if (lines.size() > limits::file_values) {
        return file.error(lines.back().place, fmt::format("the file is past the limit of {} lines",
                                                          limits::file_values));
    }
    return Splitter(file, std::move(lines)).split();
}

} // namespace motes::detail::gdx
