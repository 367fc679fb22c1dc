#include "model/templates.hpp"

#include "model/checked_edits.hpp"

#include <array>

namespace motes::editor {
namespace {

constexpr auto templates = std::to_array<EmitterTemplate>({
    {"Stream", "A steady flow of soft particles, to start from", 1.4F, 1, 2.4F, R"({
  "name": "emitter",
  "emit": { "rate": 30 },
  "start": { "life": 1.5, "spread": 20, "speed": { "min": 1, "max": 2 }, "size": 0.2 },
  "over_life": { "alpha": { "curve": [[0, 0], [0.1, 1], [1, 0]] } }
})"},
    {"Flash", "One short burst of light", 0.04F, 0.35F, 2.2F, R"({
  "name": "flash",
  "emit": { "bursts": [{ "count": 1 }] },
  "start": { "life": 0.22, "position": [0, 0.35, 0], "size": 3.2, "color": [2.4, 1.6, 0.8, 1] },
  "over_life": {
    "size": { "curve": [[0, 0.6], [1, 1]], "ease": "out" },
    "alpha": { "curve": [[0, 1], [1, 0]], "ease": "out" }
  },
  "draw": { "texture": "builtin:spark", "blend": "add", "layer": 1 }
})"},
    {"Sparks", "Hot streaks that fly out and fall", 0.2F, 0.55F, 2, R"({
  "name": "sparks",
  "emit": { "bursts": [{ "count": 60 }] },
  "start": {
    "life": { "min": 0.35, "max": 0.9 },
    "spread": 70,
    "speed": { "min": 3, "max": 8 },
    "size": { "min": 0.05, "max": 0.1 }
  },
  "update": [
    { "type": "gravity", "acceleration": [0, -6, 0] },
    { "type": "drag", "rate": 2.5 }
  ],
  "over_life": {
    "color": { "curve": [[0, [3, 1.8, 0.7, 1]], [0.5, [2, 0.6, 0.1, 1]], [1, "#ff200000"]] }
  },
  "draw": { "texture": "builtin:streak", "blend": "add", "facing": "velocity", "stretch": 0.05 }
})"},
    {"Smoke", "Puffs that roll outward, rise and thin", 0.5F, 0.6F, 2.2F, R"({
  "name": "smoke",
  "emit": { "bursts": [{ "count": 14 }] },
  "shape": { "type": "hemisphere", "radius": 0.25 },
  "start": {
    "life": { "min": 1, "max": 1.5 },
    "position": [0, 0.25, 0],
    "direction": "outward",
    "speed": { "min": 1, "max": 2.6 },
    "size": { "min": 0.9, "max": 1.4 },
    "rotation": { "min": -40, "max": 40 },
    "color": { "min": "#57524e", "max": "#8f8982" }
  },
  "update": [{ "type": "wind", "velocity": [0, 0.5, 0], "rate": 3.5 }],
  "over_life": {
    "size": { "curve": [[0, 0.4], [1, 1.2]], "ease": "out" },
    "alpha": { "curve": [[0, 0], [0.08, 0.8], [1, 0]] }
  },
  "draw": {
    "texture": "builtin:billow",
    "flipbook": { "columns": 4, "rows": 4, "blend": true },
    "softness": 0.25
  }
})"},
    {"Ring", "A shock wave that spreads over the ground", 0.2F, 0, 2.9F, R"({
  "name": "ring",
  "emit": { "bursts": [{ "count": 1 }] },
  "start": { "life": 0.5, "position": [0, 0.02, 0], "size": 4, "color": [1.6, 0.9, 0.4, 1] },
  "over_life": {
    "size": { "curve": [[0, 0.1], [1, 1]], "ease": "out" },
    "alpha": { "curve": [[0.1, 1], [1, 0]] }
  },
  "draw": { "texture": "builtin:ring", "blend": "add", "facing": "flat", "layer": -1 }
})"},
    {"Debris", "Stones that tumble, and bounce on a floor", 0.3F, 0.7F, 2, R"({
  "name": "debris",
  "emit": { "bursts": [{ "count": 16 }] },
  "start": {
    "life": { "min": 1.1, "max": 1.5 },
    "position": [0, 0.15, 0],
    "spread": 50,
    "speed": { "min": 2.5, "max": 5 },
    "size": { "min": 0.08, "max": 0.22 },
    "spin": { "min": [-400, -400, -400], "max": [400, 400, 400] },
    "color": { "min": "#6b5d50", "max": "#a39482" }
  },
  "update": [
    { "type": "gravity" },
    { "type": "collide", "bounce": 0.35, "friction": 0.6, "radius": "size / 2" }
  ],
  "over_life": { "size": { "curve": [[0.8, 1], [1, 0]] } },
  "draw": { "type": "mesh", "mesh": "builtin:rock", "lighting": 1 }
})"},
    {"Trail", "Sparks that each draw a tapering trail", 0.27F, 0.7F, 2.8F, R"({
  "name": "trail",
  "emit": { "bursts": [{ "count": 18 }] },
  "start": {
    "life": { "min": 0.5, "max": 0.9 },
    "spread": 60,
    "speed": { "min": 5, "max": 9 },
    "size": 0.1
  },
  "update": [
    { "type": "gravity" },
    { "type": "drag", "rate": 1.2 }
  ],
  "over_life": {
    "color": { "curve": [[0, [2.6, 1.7, 0.7, 1]], [0.6, [2, 0.6, 0.1, 1]], [1, "#ff200000"]] }
  },
  "draw": {
    "type": "trail",
    "blend": "add",
    "ribbon": { "width": { "curve": [[0, 0], [0.1, 1], [1, 0]] }, "seconds": 0.22 }
  }
})"},
    {"Beam", "A crackling bolt between two points", 0.1F, 1.1F, 2.8F, R"({
  "name": "beam",
  "emit": { "bursts": [{ "count": 1 }] },
  "start": { "life": 0.6, "size": 0.25, "color": [0.6, 1.1, 2.4, 1] },
  "over_life": { "alpha": { "curve": [[0.5, 1], [1, 0]] } },
  "draw": {
    "type": "beam",
    "blend": "add",
    "beam": { "to": [1, 2.2, 0], "segments": 24, "jitter": 0.2, "jitter_rate": 20, "branches": 2 }
  }
})"},
    {"Shell", "A dome with a bright rim, for a shield", 0.5F, 0.45F, 2.9F, R"({
  "name": "shell",
  "emit": { "bursts": [{ "count": 1 }] },
  "start": { "life": 2, "size": 2.6, "color": "#4090ff" },
  "draw": {
    "type": "mesh",
    "mesh": "builtin:dome",
    "blend": "add",
    "material": { "layers": [{ "type": "fresnel", "power": 2, "center": 0.25, "color": "#2050a0" }] }
  }
})"},
});

} // namespace

std::span<const EmitterTemplate> emitter_templates() {
    return templates;
}

std::string effect_with(const EmitterTemplate& emitter, std::uint32_t dimensions) {
    EffectText text = *EffectText::parse("{\n  \"motes\": 1,\n  \"emitters\": []\n}\n");
    (void)text.insert("emitters", 0, *EffectText::parse(std::string(emitter.text)));
    if (lacks_floor(text)) (void)add_floor(text);
    if (dimensions == 3) return text.text();
    (void)text.set("dimensions", JsonValue::number(dimensions));
    // What lies on the ground would be seen edge on.
    const std::string facing = "emitters[0].draw.facing";
    if (const JsonValue* given = text.root().find(facing);
        given != nullptr && given->text == "flat")
        (void)text.erase(facing);
    return text.text();
}

} // namespace motes::editor
