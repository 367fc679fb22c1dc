#pragma once

#include <map>
#include <string>
#include <string_view>

namespace motes::detail {

/// Gives out valid names for the emitters of one effect.
class UniqueNames {
public:
    /// "Sparks", and the next time "Sparks 2".
    [[nodiscard]] std::string take(std::string_view wanted);

private:
    std::map<std::string, int> uses_;
};

/// The text, printable and short, and with nothing that a path or a URI gives a meaning.
[[nodiscard]] std::string plain_name(std::string_view text);

} // namespace motes::detail
