#include "files/import/unity/shader.hpp"

#include "core/effect/suggest.hpp"
#include "files/import/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace motes::detail::unity {
namespace {

constexpr Factors opaque_factors{Factor::one, Factor::zero};
constexpr Factors alpha_factors{Factor::source_alpha, Factor::one_minus_source_alpha};
constexpr Factors additive_factors{Factor::source_alpha, Factor::one};
constexpr Factors multiply_factors{Factor::zero, Factor::source_color};

std::optional<Shader> builtin_shader(std::int64_t id) {
    switch (id) {
    case 200: return Shader{additive_factors, "_TintColor", 2};
    case 202: return Shader{Factors{Factor::one, Factor::one_minus_source_color}};
    case 203:
    case 209: return Shader{alpha_factors, "_TintColor", 2};
    case 205:
    case 10723: return Shader{multiply_factors};
    case 206: return Shader{Factors{Factor::destination_color, Factor::source_color}};
    case 207: return Shader{.factors = alpha_factors, .is_premultiplied = true};
    case 208:
    case 10722: return Shader{.factors = alpha_factors, .is_lit = true};
    case 210:
    case 211: return Shader{.color = "_Color", .is_lit = id == 210, .has_options = true};
    case 10720: return Shader{additive_factors};
    case 10721: return Shader{alpha_factors};
    case 10753: // Sprites/Default
    case 10770: return Shader{alpha_factors, "_Color"};
    case 10750: return Shader{.factors = alpha_factors, .takes_particle_color = false};
    case 10752: return Shader{.factors = opaque_factors, .takes_particle_color = false};
    case 10755:
        return Shader{.factors = opaque_factors,
                      .color = "_Color",
                      .texture = {},
                      .takes_particle_color = false};
    case 7: // Diffuse
    case 45:
    case 46:
        return Shader{
            .color = "_Color", .takes_particle_color = false, .is_lit = true, .has_options = true};
    default: return std::nullopt;
    }
}

std::optional<Shader> urp_shader(std::string_view guid) {
    struct Known {
        std::string_view guid;
        bool is_for_particles;
        bool is_lit;
    };
    constexpr auto known =
        std::to_array<Known>({{"0406db5a14f94604a8c57ccfbc9f3b46", true, false},
                              {"b7839dad95683814aa64166edc107ae2", true, true},
                              {"8516d7a69675844a7a0b7095af7c46af", true, true},
                              {"650dd9526735d5b46b79224bc6e94025", false, false},
                              {"933532a4fcc9baf4fa0491de14d08ed7", false, true},
                              {"8d2bb70cbf9db8d4da26e15b26e74248", false, true}});
    const auto found = std::ranges::find(known, guid, &Known::guid);
    if (found == known.end()) return std::nullopt;
    return Shader{.color = "_BaseColor",
                  .texture = "_BaseMap",
                  .takes_particle_color = found->is_for_particles,
                  .is_lit = found->is_lit,
                  .has_options = true};
}

std::optional<Factor> factor_of(const Node& number) {
    const std::int64_t value = number.whole(-1);
    const bool exists =
        value >= 0 && value <= static_cast<std::int64_t>(Factor::one_minus_source_alpha);
    return exists ? std::optional(static_cast<Factor>(value)) : std::nullopt;
}

std::optional<Factors> factors_in(const Properties& properties) {
    for (const auto& [first, second] : {std::pair{"_BlendSrc", "_BlendDst"},
                                        {"_SrcBlend", "_DstBlend"},
                                        {"_BUILTIN_SrcBlend", "_BUILTIN_DstBlend"}}) {
        const std::optional<Factor> source = factor_of(properties[first]);
        const std::optional<Factor> destination = factor_of(properties[second]);
        if (source && destination) return Factors{*source, *destination};
    }
    return std::nullopt;
}

/// Takes a factor's name, or a property's in brackets, from a line of ShaderLab.
std::optional<Factor> take_factor(std::string_view& line, const Properties& properties) {
    constexpr std::array<std::string_view, 11> names{"zero",
                                                     "one",
                                                     "dstcolor",
                                                     "srccolor",
                                                     "oneminusdstcolor",
                                                     "srcalpha",
                                                     "oneminussrccolor",
                                                     "dstalpha",
                                                     "oneminusdstalpha",
                                                     "srcalphasaturate",
                                                     "oneminussrcalpha"};
    line.remove_prefix(std::min(line.find_first_not_of(" \t[]"), line.size()));
    const std::string_view word = line.substr(0, line.find_first_of(" \t[],/\r\n"));
    line.remove_prefix(word.size());
    const auto found = std::ranges::find(names, lower_case(word));
    return found != names.end() ? std::optional(static_cast<Factor>(found - names.begin()))
                                : factor_of(properties[word]);
}

/// By the first `Blend` command of a shader, or the settings of a Shader Graph.
std::optional<Factors> factors_in_source(std::string_view source, const Properties& properties) {
    const auto has = [&](std::string_view words) { return contains(source, words); };
    for (std::string_view rest = source; !rest.empty();) {
        std::string_view line = take_line(rest);
        line = line.substr(0, line.find("//"));
        const std::size_t at = line.find("Blend");
        if (at == std::string_view::npos || (at != 0 && !trimmed(line.substr(at - 1, 1)).empty()))
            continue;
        line.remove_prefix(at + 5);
        const std::optional<Factor> first = take_factor(line, properties);
        const std::optional<Factor> second = take_factor(line, properties);
        if (first && second) return Factors{*first, *second};
    }
    if (has("\"m_AllowMaterialOverride\": true")) return factors_in(properties);
    if (has("\"m_SurfaceType\": 0")) return opaque_factors;
    if (has("\"m_AlphaMode\": 2")) return additive_factors;
    if (has("\"m_AlphaMode\": 3")) return multiply_factors;
    return has("\"m_AlphaMode\":") ? std::optional(alpha_factors) : std::nullopt;
}

std::string guess_main_texture(const Properties& properties) {
    const std::vector<std::string> names = properties.textures();
    for (const char* usual : {"_BaseMap", "_UnlitColorMap", "_BaseColorMap", "_MainTex"}) {
        if (std::ranges::count(names, usual) != 0) return usual;
    }

    auto found = std::ranges::find_if(names, [&](const std::string& name) {
        return contains_any(lower_case(name), {"main", "base", "albedo", "diffuse"});
    });
    if (found != names.end()) return *found;
    found = std::ranges::find_if(names, [&](const std::string& name) {
        return !contains_any(lower_case(name),
                             {"normal", "bump", "noise", "flow", "distort", "dissolve",
                              "transition", "dither", "palette", "ramp", "gradient"});
    });
    return found != names.end() ? *found : "";
}

/// The first of the usual colours that is not neutral. A `_TintColor` that is half clear follows
/// the old particle shaders, which double it.
void guess_color(const Properties& properties, Shader& shader) {
    for (const char* name :
         {"_BaseColor", "_UnlitColor", "_TintColor", "_Color", "_MainColor", "_Tint"}) {
        const Color color = properties[name].color();
        const float gain =
            std::string_view(name) == "_TintColor" && std::abs(color.a - 0.5F) < 0.01F ? 2 : 1;
        if (std::abs(color.r * gain - 1) + std::abs(color.g * gain - 1) +
                std::abs(color.b * gain - 1) + std::abs(color.a * gain - 1) <
            0.05F)
            continue;
        shader.color = name;
        shader.gain = gain;
        return;
    }
}

Shader guess_shader(Assets& assets, const Reference& reference, Properties& properties) {
    Shader shader{.unknown = "its shader"};
    const Result<std::string> path = assets.path_of(reference);
    const Result<std::string> source = path ? assets.file().read(*path) : path;
    if (source) {
        shader.unknown = "the shader " + quote(stem_of(*path));
        if (has_extension(*path, ".shader")) properties.keep_only_those_in(*source);
        shader.factors = factors_in_source(*source, properties);
    } else if (factors_in(properties) != opaque_factors) {
        // The opaque ones may be left over from the Standard shader, with which a material starts.
        shader.factors = factors_in(properties);
    }
    shader.texture = guess_main_texture(properties);
    guess_color(properties, shader);
    return shader;
}

} // namespace

Properties::Properties(const Node& material) : material_(material) {
    constexpr std::size_t most_properties = 4096;
    for (const Node& list : material["m_SavedProperties"].items(128)) {
        for (const Node& item : list.items(most_properties)) {
            const Node& entry = item["data"].or_else(item);
            if (entry["first"]) {
                values_.emplace(entry["first"]["name"].text, entry["second"]);
            } else if (!entry.items().empty()) {
                values_.emplace(entry.items()[0].key, entry.items()[0]);
            }
        }
    }
}

const Node& Properties::operator[](std::string_view name) const {
    static const Node missing;
    const auto found = values_.find(name);
    return found != values_.end() ? found->second : missing;
}

bool Properties::has_keyword(std::string_view keyword) const {
    return std::ranges::count(material_["m_ValidKeywords"].items(), keyword, &Node::text) != 0 ||
           fmt::format(" {} ", material_["m_ShaderKeywords"].text)
                   .find(fmt::format(" {} ", keyword)) != std::string::npos;
}

std::vector<std::string> Properties::textures() const {
    std::vector<std::string> names;
    for (const auto& [name, value] : values_) {
        if (!value["m_Texture"].reference().is_null()) names.push_back(name);
    }
    return names;
}

void Properties::keep_only_those_in(std::string_view shader) {
    std::set<std::string_view> words;
    while (!shader.empty()) {
        const std::string_view word = shader.substr(0, shader.find_first_of(" \t\r\n()[];,."));
        words.insert(word);
        shader.remove_prefix(std::min(word.size() + 1, shader.size()));
    }
    std::erase_if(values_, [&](const auto& entry) { return !words.contains(entry.first); });
}

Shader identify_shader(Assets& assets, const Reference& shader, Properties& properties) {
    std::optional<Shader> known =
        shader.is_builtin() ? builtin_shader(shader.id) : urp_shader(shader.guid);
    if (!known) return guess_shader(assets, shader, properties);
    if (known->has_options) known->factors = factors_in(properties).value_or(opaque_factors);
    return *std::move(known);
}

} // namespace motes::detail::unity
