#include "files/import/source_file.hpp"

#include "core/effect/suggest.hpp"

#include <fmt/format.h>

#include <array>

namespace motes::detail {

Result<std::string> SourceFile::read(std::string_view other, std::size_t max_bytes) {
    constexpr std::size_t most_bytes = 16 * limits::file_bytes;
    if (bytes_read > most_bytes) {
        return Error{fmt::format("the effect's files are past the limit of {} MiB in all",
                                 most_bytes >> 20U)};
    }
    Result<std::string> content = project->read(other, max_bytes);
    if (!content) return content;
    bytes_read += content->size();
    note_input(other);
    return content;
}

void SourceFile::note_input(std::string_view other) {
    if (const auto place = project->place_of(other)) inputs.insert(*place);
}

void SourceFile::report(Error place, std::string_view system, Topic topic,
                        std::string_view message) {
    constexpr std::array topics{", motion", ", emission", ", looks", ""};
    if (place.file.empty()) place.file = to_utf8(path);
    place.message =
        fmt::format("{}{}: {}", quote(system), topics.at(static_cast<std::size_t>(topic)), message);
    warnings.push_back(std::move(place));
}

} // namespace motes::detail
