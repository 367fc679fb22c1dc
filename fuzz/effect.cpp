#include "exercise.hpp"
#include "targets.hpp"

#include <motes/effect_file.hpp>
#include <motes/effect_text.hpp>
#include <motes/image.hpp>

#include <random>

namespace motes::fuzz {
namespace {

/// Every file is the same mesh, image or vector field. One effect holds itself, and any other is
/// the same.
Loaders stand_ins() {
    return {
        [](std::string_view) -> Result<MeshData> { return *generate_mesh("builtin:cube"); },
        [](std::string_view source) -> Result<Image> {
            if (source.starts_with("data:")) return load_texture(source);
            return Image{2, 1, {255, 0, 0, 255, 0, 255, 0, 100}};
        },
        [](std::string_view) { return read_vector_field("2,1,1, -1,-1,-1, 1,1,1, 0,1,0, 2,0,-1"); },
        [](std::string_view source) -> Result<std::string> {
            if (source.ends_with("cycle.json"))
                return std::string(R"({"motes": 1, "emitters": [{"effect": "cycle.json"}]})");
            return std::string(R"({"motes": 1, "parameters": {"heat": 1}, "emitters": [
                    {"emit": {"bursts": [{"count": "2 * heat"}]}, "on": [{"event": "birth", "spawn": "1"}]}, {}]})");
        }};
}

/// Walks down from the root at random, and edits there as an editor would.
void check_editing(EffectText text, std::minstd_rand random) {
    const JsonValue* at = &text.root();
    std::string path;
    while (!at->children.empty() && (path.empty() || random() % 4 != 0)) {
        const std::size_t index = random() % at->children.size();
        const bool is_list = at->type == JsonValue::Type::list;
        if (is_list && !path.empty() && random() % 3 == 0) {
            EffectText copy = text;
            require(copy.move(path, index, 0) &&
                        *copy.root().find(path + "[0]") == at->children[index],
                    "an element can be moved");
            (void)copy.duplicate(path, index);
        }
        at = &at->children[index];
        path += is_list ? "[" : path.empty() ? "" : ".";
        path += is_list ? std::to_string(index) + ']' : at->key;
        // Not every key can be spelt in a path.
        if (text.root().find(path) != at) return;
    }
    if (path.empty()) return;
    const JsonValue value = JsonValue::object().put("min", JsonValue::string("\"\n"));
    if (text.set(path, value)) require(*text.root().find(path) == value, "what is set is there");
    require(static_cast<bool>(text.erase(path)), "what is there can be erased");
}

} // namespace

bool run_effect(std::string_view input) {
    if (const Result<EffectText> text = EffectText::parse(std::string(input))) {
        check_editing(*text, std::minstd_rand(static_cast<unsigned>(input.size())));
    }
    const Result<CompiledEffect> effect = read_effect(input, {.loaders = stand_ins()});
    if (!effect) {
        check_message(effect.error());
        require(effect.error().line != 0, "an error has a line");
        return false;
    }
    check_effect(*effect, stand_ins());
    return true;
}

} // namespace motes::fuzz
