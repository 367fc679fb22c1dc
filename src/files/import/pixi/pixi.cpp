#include "files/import/pixi/pixi.hpp"

#include "files/import/pixi/config.hpp"
#include "files/import/pixi/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace motes::detail {
namespace {

constexpr auto config_keys =
    std::to_array<std::string_view>({"lifetime", "behaviors", "emitterLifetime", "spawnType"});
constexpr auto effect_keys = std::to_array<std::string_view>({"motes", "emitters"});

template <class Has>
bool has_only_config_keys(Has has) {
    return std::ranges::any_of(config_keys, has) && std::ranges::none_of(effect_keys, has);
}

} // namespace

bool is_pixi(std::string_view bytes) {
    const auto mentions = [&](std::string_view key) {
        return bytes.find(fmt::format("\"{}\"", key)) != std::string_view::npos;
    };
    if (std::ranges::none_of(config_keys, mentions)) return false;
    if (const Result<Node> root = parse_tree(bytes, RepeatedKeys::keep)) {
        return has_only_config_keys(
            [&](std::string_view key) { return root->find(key) != nullptr; });
    }
    const std::string_view text = without_byte_order_mark(bytes);
    return text.find('{') == text.find_first_not_of(" \t\r\n") && has_only_config_keys(mentions);
}

Result<Effect> convert_pixi(SourceFile& file) {
    const Result<Node> root = parse_tree(file.bytes, RepeatedKeys::keep);
    if (!root) return file.error({root.error().line, root.error().column}, root.error().message);

    pixi::Document document(*root, file);
    const pixi::Config config = pixi::read_config(document.root());
    EmitterBuilder builder;
    if (document.is_sound()) {
        pixi::set_emission(config, builder);
        pixi::set_motion(config, builder);
        pixi::set_looks(config, builder, document.root());
    }
    if (const Status read = document.finish(); !read) return read.error();
    return Effect{.dimensions = 2, .emitters = {std::move(builder.emitter)}};
}

} // namespace motes::detail
