#include "graphics/bake/atlas.hpp"

#include "core/effect/utf8.hpp"

#include <motes/version.hpp>

#include <fmt/ranges.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

namespace motes::bake {
namespace {

namespace fs = std::filesystem;

std::string json_string(const std::string& text) {
    rapidjson::StringBuffer buffer;
    rapidjson::Writer<rapidjson::StringBuffer> writer(buffer);
    writer.String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
    return buffer.GetString();
}

std::string frame_entry(const std::string& name, const SheetLayout& grid, int cell,
                        const Baked& baked) {
    const std::string size =
        fmt::format(R"("w": {}, "h": {})", grid.frame.width, grid.frame.height);
    return fmt::format(R"(    {0}: {{
      "frame": {{"x": {1}, "y": {2}, {3}}},
      "rotated": false,
      "trimmed": false,
      "spriteSourceSize": {{"x": 0, "y": 0, {3}}},
      "sourceSize": {{{3}}},
      "pivot": {{"x": {4:.4f}, "y": {5:.4f}}},
      "anchor": {{"x": {4:.4f}, "y": {5:.4f}}}
    }})",
                       name, grid.left(cell), grid.top(cell), size, baked.pivot_x, baked.pivot_y);
}

bool may_be_atlas(const fs::path& file) {
    std::error_code ignored;
    if (!fs::is_regular_file(file, ignored)) return true;
    const auto text = read_file(file);
    return text && (text->empty() || text->find("\"spriteSourceSize\"") != std::string::npos);
}

} // namespace

Result<fs::path> atlas_path(const WriterContext& context) {
    fs::path file;
    for (const char* extension : {".json", ".atlas.json"}) {
        file = fs::path(context.output).replace_extension(extension);
        if (context.files.check(file) && may_be_atlas(file)) return file;
    }
    return Error{"the atlas would replace this file, which is not one; choose another name",
                 detail::to_utf8(file)};
}

std::string atlas_text(const WriterContext& context, const SheetLayout& grid) {
    const Baked& baked = context.baked;
    const std::string stem = detail::to_utf8(context.output.stem());
    const std::size_t digits = std::max<std::size_t>(std::to_string(baked.frames - 1).size(), 4);
    std::vector<std::string> names(baked.range.count());
    std::vector<std::string> entries(names.size());
    for (int cell = 0; cell < baked.range.count(); ++cell) {
        names[cell] =
            json_string(fmt::format("{}_{:0{}}.png", stem, baked.range.first + cell, digits));
        entries[cell] = frame_entry(names[cell], grid, cell, baked);
    }
    return fmt::format(R"({{
  "frames": {{
{}
  }},
  "animations": {{
    {}: [
      {}
    ]
  }},
  "meta": {{
    "app": "motes",
    "version": "{}",
    "image": {},
    "format": "RGBA8888",
    "size": {{"w": {}, "h": {}}},
    "scale": "1",
    "columns": {},
    "rows": {},
    "fps": {},
    "loop": {},
    "premultipliedAlpha": {}
  }}
}}
)",
                       fmt::join(entries, ",\n"), json_string(stem), fmt::join(names, ",\n      "),
                       version(), json_string(detail::to_utf8(context.output.filename())),
                       grid.width, grid.height, grid.columns, grid.rows, baked.fps,
                       context.options.loop, context.options.premultiplied);
}

} // namespace motes::bake
