#include "files/import/unity/parts.hpp"

#include <motes/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::detail::unity {
namespace {

void set_trail_length(const System& system, const Node& module, Ribbon& ribbon) {
    const CurveRange life = read_curve(system.initial["startLifetime"], 5);
    const CurveRange share = read_curve(module["lifetime"], 1);
    const bool by_size = module["sizeAffectsLifetime"].flag();
    const double size = by_size ? read_curve(system.initial["startSize"], 1).mean() : 1;
    ribbon.seconds = tidy(std::clamp(life.mean() * share.mean() * size, 0.001, 3600.0));
    ribbon.points = static_cast<std::uint32_t>(
        std::clamp(std::ceil(ribbon.seconds * 30.0), 12.0, double{limits::trail_points}));
    ribbon.run_out = !module["dieWithParticles"].flag(true);
    if (!life.is_constant() || !share.is_constant() || by_size)
        system.report(module["lifetime"], Topic::looks,
                      fmt::format("all its trails last the mean time, {} seconds", ribbon.seconds));
    if (module["worldSpace"].flag() && system.emitter.space == Space::local)
        system.report(module["worldSpace"], Topic::looks,
                      "its trails move with the instance, as its particles do");
}

} // namespace

Surface set_trail(System& system, Draw& draw) {
    const Node& module = system.module("TrailModule");
    const bool is_ribbon = module["mode"].flag();
    draw.type = is_ribbon ? DrawType::ribbon : DrawType::trail;
    const Surface surface = apply_material(system, 1, draw);
    if (!is_ribbon) set_trail_length(system, module, draw.ribbon);
    if (is_ribbon && module["ribbonCount"].whole() > 1)
        draw.ribbon.strand = fmt::format("mod(id, {})", tidy(module["ribbonCount"].number()));
    if (is_ribbon && module["attachRibbonsToTransform"].flag())
        system.report(module["attachRibbonsToTransform"], Topic::looks,
                      "its ribbons end at their newest particles");
    const CurveRange along = read_curve(module["widthOverTrail"], 1).within(0);
    if (along.is_curve()) draw.ribbon.width = along.averaged().to_value();
    draw.width = module["sizeAffectsWidth"].flag(true) ? system.size_factor : without_size(system);
    if (!along.is_curve()) draw.width = system.product(draw.width, along.to_value(), "growth");
    if (along.is_curve() && along.is_random())
        system.report(module["widthOverTrail"], Topic::looks,
                      "all its trails have the mean of their two widths");
    if (const double ratio = module["ratio"].number(1); ratio < 1 && !is_ribbon)
        draw.width =
            system.product(draw.width, fmt::format("random() < {}", tidy(ratio)), "growth");
    const std::int64_t texture_mode = module["textureMode"].whole();
    if (texture_mode == 1 || texture_mode == 4) {
        const double repeats =
            std::abs(draw.tiles.parts[0].number * module["textureScale"]["x"].number(1));
        draw.ribbon.tile_length = tidy(1 / std::max(repeats, 1e-3));
        draw.ribbon.anchor = texture_mode == 4 ? TextureAnchor::ground : TextureAnchor::head;
        draw.tiles.parts[0] = 1;
    }
    if (texture_mode == 3)
        system.report(module["textureMode"], Topic::looks,
                      "the texture is stretched over the trail, and not repeated for each segment");
    set_wrap(surface, draw);
    return surface;
}

} // namespace motes::detail::unity
