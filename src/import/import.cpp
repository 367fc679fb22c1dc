#include <motes/import.hpp>

#include "import/cocos/cocos.hpp"
#include "import/own.hpp"
#include "import/source_file.hpp"

#include <motes/effect_file.hpp>
#include <motes/file.hpp>
#include <motes/image.hpp>
#include <motes/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>

namespace motes {
namespace {

using detail::SourceFile;

/// Another tool's effect file.
struct Format {
    std::string_view name;
    /// Also true of a damaged file, so that its error comes from the reader that knows it best.
    bool (*recognize)(std::string_view bytes);
    Result<Effect> (*convert)(SourceFile& file);
};

/// The first that recognises a file reads it. A file that none does is read as our own.
constexpr auto formats = std::to_array<Format>({
    {"cocos", detail::is_cocos, detail::convert_cocos},
});

Result<Imported> import_own(const SourceFile& file) {
    Result<CompiledEffect> effect = detail::read_own(file.bytes, file.path);
    if (!effect) return effect.error();
    return Imported{*std::move(effect), "motes"};
}

Result<Imported> import_foreign(const Format& format, SourceFile& file) {
    Result<Effect> effect = format.convert(file);
    if (!effect) return effect.error();
    effect->folder = file.path.parent_path();
    Result<CompiledEffect> compiled = compile(*std::move(effect));
    if (!compiled) return file.error({}, "cannot be converted: " + compiled.error().text());
    std::ranges::sort(file.warnings, {}, [](const Error& warning) {
        return std::tie(warning.line, warning.column, warning.message);
    });
    return Imported{*std::move(compiled), std::string(format.name), std::move(file.warnings)};
}

} // namespace

Result<Imported> import_effect(const std::filesystem::path& file) {
    const Result<std::string> bytes = read_file(file);
    if (!bytes) return bytes.error();
    SourceFile source{file, *bytes};
    for (const Format& format : formats) {
        if (format.recognize(*bytes)) return import_foreign(format, source);
    }
    return import_own(source);
}

} // namespace motes
