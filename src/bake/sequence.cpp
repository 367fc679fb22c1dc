#include "bake/writer.hpp"
#include "effect/utf8.hpp"

#include <motes/image.hpp>

#include <fmt/format.h>

namespace motes::bake {
namespace {

struct Pattern {
    std::string before{};
    std::size_t digits = 0;
    std::string after{};
};

/// Splits a name at its "%d" or "%04d", or else at its last run of '#'.
std::optional<Pattern> pattern_of(const std::filesystem::path& output) {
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
    explicit Sequence(const Delivery& delivery)
        : delivery_(delivery), pattern_(*pattern_of(delivery.output)) {}

    Status add(int number, Image image) override {
        const auto png = encode_png(image);
        if (!png) return png.error();
        const std::string name =
            fmt::format("{}{:0{}}{}", pattern_.before, number, pattern_.digits, pattern_.after);
        return delivery_.files.add(delivery_.output.parent_path() / detail::path_from_utf8(name),
                                   *png);
    }

    Status finish() override { return {}; }

private:
    Delivery delivery_;
    Pattern pattern_;
};

} // namespace

bool is_numbered(const std::filesystem::path& output) {
    return pattern_of(output).has_value();
}

Result<std::unique_ptr<Writer>> open_sequence(const Delivery& delivery) {
    return {std::make_unique<Sequence>(delivery)};
}

} // namespace motes::bake
