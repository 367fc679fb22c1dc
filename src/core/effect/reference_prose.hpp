#pragma once

#include <string_view>

/// The text between the generated tables of the reference page.
namespace motes::detail::prose {

inline constexpr std::string_view introduction =
    R"md(<!-- Generated from the field tables in src/: scripts/run schema --markdown > docs/format.md -->
# The effect file

An effect is a UTF-8 JSON file. Comments, trailing commas and a byte-order mark are accepted.

```jsonc
{
  "motes": 1,
  "parameters": { "heat": 1 },
  "emitters": [
    {
      "name": "embers",
      "emit": { "rate": "400 * heat", "bursts": [{ "count": 30 }] },
      "shape": { "type": "disc", "radius": 0.3 },
      "start": { "life": { "min": 1, "max": 2 }, "spread": 15, "speed": 3, "size": 0.05 },
      "update": [{ "type": "gravity", "acceleration": [0, -2, 0] }],
      // Cool from yellow to red, and fade out.
      "over_life": { "color": { "curve": [[0, "#ffe9a0"], [1, "#ff300000"]] } },
      "draw": { "texture": "builtin:glow", "blend": "add" }
    }
  ]
}
```

Axes are right-handed, with +y up. Times are in seconds and angles in degrees. Lengths are in *units*, which are metres
unless the effect was imported from a 2D tool, and every size is a full width. Colours are sRGB with straight
alpha, and may exceed 1 for HDR glow. An *instance* is one playing copy of an effect, which the game positions,
rotates and scales.

`motes check FILE` reports errors as `FILE:LINE:COLUMN: cause`. An unknown or repeated field is an error, and so is
a number outside its field's range. The result of an expression is clamped to that range instead. `check` also
warns of likely mistakes, such as an emitter with no `capacity` that will exceed 4 million particles. For
autocompletion in a text editor, save the output of `motes schema` and name that file in `$schema`.

[Values](#values) · [Expressions](#expressions) · [The effect](#the-effect) ·
[An emitter](#an-emitter) · [Shapes](#shapes) · [Modules](#modules) ·
[Material layers](#layers) · [Colliders](#colliders) · [Built-in textures](#built-in-textures) · [Limits](#limits)

| Looking for | See |
|---|---|
| Spawn rate, bursts, LOD | [`emit`](#emit) |
| Sub-emitters | [A rule](#a-rule) in `on` |
| Soft particles | `softness` in [`draw`](#draw) |
| Stretched billboards, depth sorting, face culling | `facing`, `stretch`, `order` and `cull` in [`draw`](#draw) |
| Sprite sheet animation | [`flipbook`](#flipbook) |
| Ribbons, trails and beams, together called *strips* | [`ribbon`](#ribbon), [`beam`](#beam) |
| A name from Unity, Niagara, Godot or Effekseer | [Names in other engines](reference/names.md) |

## Values

A field that takes a *number*, a *vector* or a *colour* accepts any of these forms. They can be nested: a
curve's key can be a range, and a component of a vector can be an expression. A field that takes a
*plain number* or a *whole number* accepts only a constant.

| Form | Meaning |
|---|---|
| `2.5` | A number |
| `[0, 1, 0]`, `[0, "sin(age)", 0]` | A vector. With `"dimensions": 2`, two components are enough |
| `"#f80"`, `"#f808"`, `"#ff8800"`, `"#ff880080"`, `[4, 2, 0, 1]` | A colour. In a list, full brightness is 1, not 255. Alpha is 1 if it is left out |
| `{ "min": 1, "max": 2 }` | A random range. The value is *drawn*, that is, picked at random, once for each particle and kept for its life. A vector's components are drawn independently. A colour is a random blend of the two |
| `{ "choose": ["#f00", "#00f"] }` | A random choice, with equal probabilities, kept for the particle's life |
| `{ "curve": [[0, 0], [0.2, 1], [1, 0]] }` | A curve through `[time, value]` keys, in order of time. It is constant before the first key and after the last |
| `"0.5 + sin(age * 6) * heat"` | An [expression](#expressions) |

`delay`, `duration` and `emit` belong to the emitter, not to a particle. There, a random value is drawn once for the
`delay`, once in each cycle for the `duration` and the rates, and each time a burst fires for its `count`.

A curve's time runs from 0 to 1 over the particle's life. In `emit`, `shape` and `start` it runs over
the emitter's `duration`, which is then required. `"over"` uses any expression as the curve's input instead, as in
`{ "curve": [[0, "#00f"], [10, "#f00"]], "over": "speed" }`. `"ease"` sets the interpolation
between keys:

| `ease` | Between two keys |
|---|---|
| `"linear"` | A straight line; the default |
| `"smooth"` | Eases in and out |
| `"step"` | Holds the first key's value until the second key |
| `"in"` | Starts slowly |
| `"out"` | Ends slowly |

A key may have a third item, which replaces the curve's `ease` there:

| Key | Meaning |
|---|---|
| `[0.2, 1, "smooth"]` | The ease from this key to the next |
| `[0.2, 1, { "in": 4, "out": -1 }]` | Tangents: the slopes with which the curve arrives and leaves, for each unit of its time |

Tangents make a cubic Hermite spline, as in Unity and Godot. A key without tangents has the slope that its ease
gives it, and a `"step"` ignores the next key's `in`. For a vector or a colour, a slope is a list with a number for
each component, or one number for all of them. A single number does not affect a constant alpha, or z in 2D. The
curve may overshoot its keys, and is clamped to the field's range.

## Expressions

An expression is a string in the syntax of GLSL: `+ - * / %`, comparisons, `&& || ^^ !`, `a ? b : c`,
and swizzles such as `position.xz`, `color.rgb` and `velocity[1]`. Every number is a 32-bit float, so
`1 / 2` is 0.5; true is 1 and false is 0. Vector arithmetic is component-wise. Trigonometric functions use
radians, although fields use degrees. A particle that gets a NaN or infinite value is removed and counted.

An expression reads the effect's `parameters`, the emitter's custom `attributes`, and the variables
below. A parameter hides a variable of the same name. `delay`, `duration` and `emit` read only the
parameters, `time`, `dt`, `detail` and `pi`.
)md";

inline constexpr std::string_view effect = R"md(
## The effect

The name of a parameter or an attribute is made of letters, digits and `_`, and does not start with a
digit.
)md";

inline constexpr std::string_view emitter = R"md(
## An emitter

Every field is optional: `{ "emit": { "rate": 10 } }` is a complete emitter. An instance ends when it has no
particles and will spawn no more, so a burst needs no `duration`. If no emitter has a rate or a burst, the effect
waits for the game to add particles, and plays until it is stopped.
)md";

inline constexpr std::string_view start = R"md(
### `start`

These fields and the attributes can read each other in any order, but not in a cycle. The instance's transform
applies to the shape, the velocity and the size. An expression that reads `position`, `velocity` or `size` gets the
final value, after that transform, in the emitter's `space`.
)md";

inline constexpr std::string_view rule = R"md(
### A rule

Each entry of `on` is a *rule*, which spawns particles in another emitter of the effect, its *sub-emitter*, at a parent
particle's position: `{ "event": "death", "spawn": "ash", "count": 3 }`. Expressions in a rule read the parent
particle. The event `flight` takes a `rate`, a `per_distance` or both, and the other events take a `count`.
)md";

inline constexpr std::string_view blend = R"md(
### Blend factors

In place of a name, `blend` takes OpenGL's factors, as in `{ "source": "source_alpha", "destination": "one" }`. The
result is fragment × `source` + framebuffer × `destination`, where the fragment is the premultiplied texel times the
particle's colour.
)md";

inline constexpr std::string_view shapes = R"md(
## Shapes

An emitter's `shape` is an object with a `type` and that type's fields, such as
`{ "type": "disc", "radius": 0.3 }`. The type alone, as in `"shape": "sphere"`, takes the defaults.
Particles are distributed uniformly over the shape, or over the part that `surface`, `thickness` and `arc` select.

### Births in order

A shape with an `order` can place particles in sequence round its arc, or along its line:

| `order` | Each particle spawns |
|---|---|
| `"random"` | At a random point |
| `"loop"` | At a point that sweeps from start to end, `speed` times a second, beginning after the `delay` |
| `"ping_pong"` | As for `loop`, but the point sweeps back on every second pass |
| `"burst"` | Evenly spaced within its burst, or among the children of one event. Particles from a rate are placed at random |

`places` limits spawning to that many evenly spaced points. With `places` and no `speed`, `loop` and `ping_pong`
advance one point for each particle. An open arc or a line has a point at each end; a full circle does not repeat
its first. For example, `{ "type": "ring", "arc": 60, "arc_start": 60, "order": "burst" }` spreads each burst of a
2D effect in a fan about +y. `speed` must be a constant or a parameter. For any other sweep, give `arc_start` a
curve or an expression.
)md";

inline constexpr std::string_view modules = R"md(
## Modules

Each entry of an emitter's `update` is an object with a `type` and that type's fields, such as
`{ "type": "drag", "rate": 0.5 }`. With `"enabled": false`, a module does nothing.

Each step runs the modules in these phases, and within a phase in the order listed:

1. Modules that change a particle directly: `set`, `share`, `steer`, a hard `speed_limit`, `contacts` and `callback`.
2. The forces are summed, and the particle moves.
3. `deceleration` and a soft `speed_limit` brake it.
4. Modules that add motion: `velocity`, `orbit`, `path`, `speed_modifier`, and `noise` or `vector_field` in the
   `mode` `velocity`.
5. `collide` sweeps the resulting path.
6. `kill` tests its condition.

[Particles in gameplay](how-to/gameplay.md) explains `collide`, `contacts` and `callback`.

**Scale.** Lengths, speeds and accelerations scale with the instance, including `per_distance` and those in `draw`,
so a larger instance looks the same, only larger. There are three exceptions. A game can have the first two scaled
as well, with [`scale_forces`](how-to/modifiers.md#scale).

- `gravity` and `wind` are in world space. The instance neither rotates nor scales them.
- `kill`, and `set` of anything but `size`, use their values as written, in the emitter's `space`.
- A `radius` or a `size` that is computed from the particle's size, position, velocity or attributes is not scaled a
  second time.

**Velocity.** A particle has its own velocity, which forces change. Its total velocity adds the motion from `orbit`,
`path`, `set` and callbacks, and from a local-space instance or a body that carries it. Facing, `stretch`, bounces,
events and sub-emitters use the total. A particle at rest keeps its last heading. A change of position that is far
larger than both the particle's size and its motion in the last 0.1 s is a *jump*: it adds no velocity, and it
breaks the particle's trail.
)md";

inline constexpr std::string_view vector_field_files = R"md(
## Vector field files

An `.fga` file, as written for Unreal, is text: the resolution, the minimum and maximum corners of the
bounds, and then a vector for each cell, with x varying fastest and z slowest.

```
2,1,1,
-1,-1,-1,
1,1,1,
0,1,0,
0,-1,0,
```

Each vector is at the centre of its cell, with linear interpolation between cells. The numbers are
not converted, so a file in centimetres needs a `size` and a `strength`. A 2D effect uses the slice
through the field's middle.

Line breaks can go anywhere. Semicolons, tabs or spaces can replace the commas, and a comma is then a
decimal mark. Quotes, comments after `#` or `//`, and a byte-order mark are accepted.
)md";

inline constexpr std::string_view transform = R"(
### `transform`

The transform scales, rotates and then translates the emitter's shape, its start velocities and sizes, and the
centres of its modules. Its values may read `time` and the parameters. [Composition](how-to/composition.md) has
examples.
)";

inline constexpr std::string_view material = R"(
### `material`

A material's values are computed for each pixel. They can read everything that `draw` can, and the names in the
second table. [Materials](how-to/materials.md) has examples.
)";

inline constexpr std::string_view layers = R"(
## Layers

Each entry of a material's `layers` has a `type`. `flow` and `motion_vectors` act first, and offset the
UV of the main texture. The others apply after the material's `color`, in the order listed. Any setting but
`scroll` may differ from pixel to pixel. With `"enabled": false`, a layer does nothing.
)";

inline constexpr std::string_view colliders = R"md(
## Colliders

Each entry of the effect's `colliders` is an object with a `type` and that type's fields, such as
`{ "type": "sphere", "radius": 2, "id": 7 }`. It is placed relative to the instance, and only that
instance's particles hit it, in the emitters that have a `collide` module. A curve here needs an
`"over"`. Every type also takes a 64-bit `id`:
)md";

inline constexpr std::string_view limits = R"md(
## Limits

An effect that exceeds one of these is refused, with a message that names the limit.
)md";

/// Takes the figure of each row.
inline constexpr std::string_view running_limits = R"md(
These limits apply at run time, and cause no error:

| Of | At most | Beyond the limit |
|---|---|---|
| Live particles in a world | {}, unless the game sets another | Births are dropped and counted |
| Generations of sub-emitters in one step | {} | Later births are dropped and counted |
| Contacts that a particle takes in a step | {} | Further contacts are ignored, and each one counts for an eighth, so that a pile can loosen |
| Bounces of a particle in a step | {} | For the rest of the step it only moves with what it touches |

A frame's time and memory grow with the live particles times what each computes and stores. At the
default limit that can be many gigabytes, so a game that plays untrusted effects should lower
`WorldSettings::max_particles`.
)md";

} // namespace motes::detail::prose
