#pragma once

#include "core/effect/draw_sections.hpp"

#include <motes/asset.hpp>

#include <filesystem>
#include <string_view>

namespace motes::detail {

inline constexpr std::string_view builtin_prefix = "builtin:";
inline constexpr std::string_view data_prefix = "data:";

/// The folder as the system finds it. A ".." in a path leads on from there, whatever links led to
/// the folder.
[[nodiscard]] std::filesystem::path resolved_folder(const std::filesystem::path& folder);

/// Calls `visit(name, is_mesh)` with each field of the `Effect` that holds the path of an image, a
/// mesh or a vector field.
template <class AnEffect, class Visit>
void for_each_asset_file(AnEffect& effect, Visit visit) {
    const auto visit_file = [&](auto& name, bool is_mesh) {
        if (!name.empty() && is_asset_file(name)) visit(name, is_mesh);
    };
    for (auto& emitter : effect.emitters) {
        for_each_section(emitter, [&](auto& draw, Section /*section*/) {
            for_each_texture(
                draw, [&](auto& name, const std::string& /*path*/) { visit_file(name, false); });
            visit_file(draw.mesh, true);
        });
        for (auto& [name, value] : emitter.shape.settings) {
            if (name == "file") visit_file(value.text, emitter.shape.type == "mesh");
        }
        for (auto& module : emitter.update) {
            for (auto& [name, value] : module.settings) {
                if (name == "file") visit_file(value.text, false);
            }
        }
    }
}

} // namespace motes::detail
