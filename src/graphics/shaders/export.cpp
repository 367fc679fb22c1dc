#include "graphics/shaders/description.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes {
namespace detail {
namespace {

/// Some file systems do not tell the cases of letters apart.
bool is_same_file_name(std::string_view a, std::string_view b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return std::ranges::equal(a, b, {}, lower, lower);
}

/// Effects of one name, from different folders, are numbered. One that is given twice is not.
void add_description(std::string_view effect, std::string bytes, ShaderTarget target,
                     std::vector<ShaderFile>& files) {
    for (int copy = 1;; ++copy) {
        std::string name = fmt::format("{}{}.{}.json", effect.empty() ? "effect" : effect,
                                       copy == 1 ? "" : fmt::format("-{}", copy),
                                       shader_target_names[static_cast<std::size_t>(target)]);
        const auto taken = std::ranges::find_if(
            files, [&](const ShaderFile& file) { return is_same_file_name(file.name, name); });
        if (taken == files.end()) return files.push_back({std::move(name), std::move(bytes)});
        if (taken->bytes == bytes) return;
    }
}

} // namespace
} // namespace detail

Result<std::vector<ShaderFile>> export_shaders(std::span<const CompiledEffect> effects,
                                               ShaderTarget target, const ShaderFilter& filter) {
    using namespace detail;
    std::vector<ShaderFile> files;
    PrintedShaders printed;
    for (const CompiledEffect& effect : effects) {
        const auto emitters = shader_variants(effect, source_language(target), filter);
        for (const EmitterShaders& emitter : emitters) {
            for (const auto& [key, batch, options] : emitter.variants) {
                if (!printed.contains(key)) printed.emplace(key, make_shader(batch, options));
            }
        }
        add_description(effect.name(), describe_shaders(effect, emitters, printed, target), target,
                        files);
    }
    for (auto& [key, source] : printed) {
        Result<Shader> shader = translate_shader(std::move(source), target);
        if (!shader) return shader.error();
        files.push_back(
            {shader_file_name(key, ShaderStage::vertex, target), std::move(shader->vertex)});
        files.push_back(
            {shader_file_name(key, ShaderStage::fragment, target), std::move(shader->fragment)});
    }
    return files;
}

} // namespace motes
