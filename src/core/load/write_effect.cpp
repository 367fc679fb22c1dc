#include "core/compile/compile.hpp"
#include "core/compile/expand.hpp"
#include "core/effect/asset.hpp"
#include "core/effect/tree.hpp"
#include "core/effect/utf8.hpp"
#include "core/effect/write.hpp"

#include <motes/effect_file.hpp>
#include <motes/file.hpp>

namespace motes {

using namespace detail;
namespace fs = std::filesystem;

Result<std::string> write_effect(const Effect& effect) {
    if (const auto compiled = compile_or_error(effect, nullptr); !compiled) return compiled.error();
    std::string text = write_text(effect, catalog());
    // An effect that was built in code can be valid, and yet pass a limit of the file.
    if (const Result<Node> tree = parse_tree(text); !tree) {
        return Error{"the effect does not fit in a file: " + tree.error().message};
    }
    return text;
}

Status save_effect(const Effect& effect, const fs::path& file) {
    Effect moved = effect;
    const fs::path from = resolved_folder(effect.folder);
    const fs::path to = resolved_folder(file.parent_path());
    std::vector<fs::path> inputs = effect.origin.imported;
    const auto move_path = [&](std::string& name, auto /*kind*/) {
        inputs.push_back(path_from_utf8(asset_source(name, from)));
        if (from != to && !path_from_utf8(name).is_absolute()) name = asset_name(inputs.back(), to);
    };
    for_each_asset_file(moved, move_path);
    for (Emitter& entry : moved.emitters) {
        if (entry.effect.empty() || find_preset(entry.effect) != nullptr) continue;
        move_path(entry.effect, 0);
        if (find_preset(entry.effect) != nullptr) entry.effect.insert(0, "./");
    }
    const Result<std::string> text = write_effect(moved);
    if (!text) return text.error();
    FileSet files(std::move(inputs));
    const Status added = files.add(file, *text);
    return added ? files.commit() : added;
}

} // namespace motes
