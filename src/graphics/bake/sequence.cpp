#include "core/effect/utf8.hpp"
#include "graphics/bake/frame_stamp.hpp"
#include "graphics/bake/writer.hpp"

#include <motes/image.hpp>

#include <fmt/format.h>

#include <charconv>
#include <set>

namespace motes::bake {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_frame_file = std::size_t{1} << 29U;

struct Pattern {
    std::string before{};
    std::size_t digits = 0;
    std::string after{};

    [[nodiscard]] std::string name_of(int number) const {
        return fmt::format("{}{:0{}}{}", before, number, digits, after);
    }

    /// The number in a frame's name. Nothing for the name of any other file.
    [[nodiscard]] std::optional<int> number_of(const std::string& name) const {
        int number = 0;
        if (!name.starts_with(before)) return std::nullopt;
        std::from_chars(name.data() + before.size(),
                        name.data() + name.size() -
                            std::min(after.size(), name.size() - before.size()),
                        number);
        return name == name_of(number) ? std::optional(number) : std::nullopt;
    }
};

/// Splits a name at its "%d" or "%04d", or else at its last run of '#'.
std::optional<Pattern> pattern_of(const fs::path& output) {
    const std::string name = detail::to_utf8(output.filename());
    if (const std::size_t at = name.rfind('%'); at != std::string::npos) {
        const std::string rest = name.substr(at + 1);
        if (rest.starts_with('d')) return Pattern{name.substr(0, at), 1, rest.substr(1)};
        if (rest.size() > 2 && rest[0] == '0' && rest[1] >= '1' && rest[1] <= '9' &&
            rest[2] == 'd') {
            return Pattern{name.substr(0, at), static_cast<std::size_t>(rest[1] - '0'),
                           rest.substr(3)};
        }
    }
    const std::size_t last = name.rfind('#');
    if (last == std::string::npos) return std::nullopt;
    const std::size_t first = name.find_last_not_of('#', last) + 1;
    return Pattern{name.substr(0, first), last + 1 - first, name.substr(last + 1)};
}

class Sequence : public Writer {
public:
    explicit Sequence(const WriterContext& context)
        : context_(context), pattern_(*pattern_of(context.output)) {}

    Status check_files() const {
        const auto [first, last] = context_.baked.range;
        Status free;
        for (int number = first; free && number <= last; ++number)
            free = context_.files.check(file_of(number));
        return free;
    }

    Status add(int number, Image image) override {
        Result<std::string> png = encode_png(image);
        if (!png) return png.error();
        return context_.files.add(file_of(number), stamped(*std::move(png), number));
    }

    // A game loads frames until one is missing, so those of an earlier, longer bake must go.
    Status finish() override {
        std::vector<int> kept;
        for (const int number : numbers_past_the_end()) {
            if (!is_baked_frame(number) || !context_.files.remove(file_of(number)))
                kept.push_back(number);
        }
        if (kept.empty()) return {};
        const std::string more =
            kept.size() > 1 ? fmt::format(" So it is with {} more.", kept.size() - 1) : "";
        context_.baked.warnings.push_back(
            {"this file is numbered as a frame after the last. It stays, since it is not as a bake "
             "left it or the effect reads it." +
                 more,
             detail::to_utf8(file_of(kept.front()))});
        return {};
    }

private:
    [[nodiscard]] fs::path file_of(int number) const {
        return context_.output.parent_path() / detail::path_from_utf8(pattern_.name_of(number));
    }

    [[nodiscard]] std::set<int> numbers_past_the_end() const {
        std::set<int> numbers;
        std::error_code error;
        for (fs::directory_iterator at(context_.output.parent_path() / ".", error), end;
             !error && at != end; at.increment(error)) {
            const auto number = pattern_.number_of(detail::to_utf8(at->path().filename()));
            if (number >= context_.baked.frames) numbers.insert(*number);
        }
        return numbers;
    }

    [[nodiscard]] bool is_baked_frame(int number) const {
        std::error_code ignored;
        if (!fs::is_regular_file(fs::symlink_status(file_of(number), ignored))) return false;
        const Result<std::string> png = read_file(file_of(number), largest_frame_file);
        return png && has_stamp(*png, number);
    }

    WriterContext context_;
    Pattern pattern_;
};

} // namespace

bool is_numbered(const fs::path& output) {
    return pattern_of(output).has_value();
}

Result<std::unique_ptr<Writer>> open_sequence(const WriterContext& context) {
    auto sequence = std::make_unique<Sequence>(context);
    if (const Status free = sequence->check_files(); !free) return free.error();
    return {std::move(sequence)};
}

} // namespace motes::bake
