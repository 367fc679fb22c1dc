#include "core/effect/suggest.hpp"

#include <motes/result.hpp>

#include <fmt/format.h>

namespace motes {

std::string Error::text() const {
    std::string place = file;
    if (line > 0) {
        place += fmt::format("{}{}", place.empty() ? "" : ":", line);
        if (column > 0) place += fmt::format(":{}", column);
    } else if (!field.empty()) {
        place += fmt::format("{}{}", place.empty() ? "" : ": ", field);
    }
    return place.empty() ? message : fmt::format("{}: {}", detail::printable(place), message);
}

} // namespace motes
