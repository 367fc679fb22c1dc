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

Axes are right-handed, with +y up. Times are seconds, angles are degrees, lengths are world units,
and every size is a full width. Colours are sRGB with straight alpha, and may exceed 1 for glow. An
*instance* is one playing of an effect: the game places, turns and scales it.

`motes check FILE` reports a mistake as `FILE:LINE:COLUMN: cause`. An unknown or repeated field is a
mistake, and so is a number outside its field's range; what an expression computes is clamped to
that range. It also warns of what is valid but hardly meant, such as an emitter with no `capacity` that
will pass 4 million particles. For completion in a text editor, save the output of `motes schema` and
name it in `$schema`.

[Values](#values) · [Expressions](#expressions) · [The effect](#the-effect) ·
[An emitter](#an-emitter) · [Shapes](#shapes) · [Modules](#modules) ·
[Colliders](#colliders) · [Built-in textures](#built-in-textures) · [Limits](#limits)

## Values

A field that takes a *number*, a *vector* or a *colour* takes any of these forms, and they nest: a
curve's key may be a range, and a part of a vector may be an expression. A field that takes a
*plain number* or a *whole number* takes only that.

| Form | Meaning |
|---|---|
| `2.5` | A number |
| `[0, 1, 0]`, `[0, "sin(age)", 0]` | A vector. With `"dimensions": 2`, two parts will do |
| `"#f80"`, `"#f808"`, `"#ff8800"`, `"#ff880080"`, `[4, 2, 0, 1]` | A colour. In a list, full brightness is 1, not 255. Alpha is 1 if it is left out |
| `{ "min": 1, "max": 2 }` | A range: uniform, drawn once for a particle and kept for its life. The parts of a vector are drawn apart; a colour takes one draw, so it lies between the two |
| `{ "choose": ["#f00", "#00f"] }` | A choice: one of them, each as likely, and kept likewise |
| `{ "curve": [[0, 0], [0.2, 1], [1, 0]] }` | A curve through `[time, value]` keys, in order of time. It holds its first and last values outside them |
| `"0.5 + sin(age * 6) * heat"` | An [expression](#expressions) |

In `delay`, `duration` and `emit` there is no particle. A range, a choice or `random()` is drawn once
for the `delay`, once in each cycle for the `duration` and the rates, and each time that a burst fires
for its `count`.

A curve's time runs from 0 to 1 over the particle's life. In `emit`, `shape` and `start` it runs over
the emitter's `duration`, which is then required. `"over"` replaces it by any expression, as in
`{ "curve": [[0, "#00f"], [10, "#f00"]], "over": "speed" }`. `"ease"` shapes the way from each key
to the next:

| `ease` | Between two keys |
|---|---|
| `"linear"` | A straight line; the default |
| `"smooth"` | Slow at both |
| `"step"` | Holds the first until the second |
| `"in"` | Slow at first |
| `"out"` | Slow at last |

A key may have a third item, which replaces the curve's `ease` there:

| Key | Meaning |
|---|---|
| `[0.2, 1, "smooth"]` | The ease from this key to the next |
| `[0.2, 1, { "in": 4, "out": -1 }]` | Tangents: the slopes with which the curve arrives and leaves, for each unit of its time |

Tangents make a cubic Hermite spline, as in Unity and Godot. An end that has none keeps the slope that
its ease gives it, and a `"step"` holds whatever the next key's `in` is. For a vector or a colour, a slope
is a list with a number for each part, or one number for all; that leaves alone an alpha that does not
change, and z in 2D. The curve may overshoot its keys, and is clamped to the field's range.

## Expressions

An expression is a string in the syntax of GLSL: `+ - * / %`, comparisons, `&& || ^^ !`, `a ? b : c`,
and parts such as `position.xz`, `color.rgb` and `velocity[1]`. Every number is a 32-bit float, so
`1 / 2` is 0.5; true is 1 and false is 0. Arithmetic on vectors goes part by part. Unlike the fields,
`sin` and its kin take radians. A particle whose state stops being finite is removed and counted.

An expression reads the effect's `parameters`, the emitter's own `attributes`, and the variables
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

Every field may be left out: `{ "emit": { "rate": 10 } }` is a whole emitter. An instance ends when
nothing is live and nothing more can be born, so a burst needs no `duration`. An effect in which no
emitter has a rate or a burst is one for the game to add particles to, and plays until it is stopped.
)md";

inline constexpr std::string_view start = R"md(
### `start`

These fields and the attributes may read each other, in any order, but not in a circle. The
instance's transform places, turns and scales the shape, the velocity and the size. An expression that
reads `position`, `velocity` or `size` gets the whole result, in the emitter's `space`.
)md";

inline constexpr std::string_view rule = R"md(
### A rule

Each entry of `on` gives birth in a *sub-emitter* of the same effect, at a particle's place, as in
`{ "event": "death", "spawn": "ash", "count": 3 }`. Its values read that particle. `flight` takes a
`rate`, a `per_distance` or both; the other events take a `count`.
)md";

inline constexpr std::string_view blend = R"md(
### Blend factors

In place of a name, `blend` takes OpenGL's factors, as in
`{ "source": "source_alpha", "destination": "one" }`. The picture becomes fragment × `source` +
picture × `destination`, where the fragment is the premultiplied texel times the particle's colour.
)md";

inline constexpr std::string_view shapes = R"md(
## Shapes

An emitter's `shape` is an object with a `type` and that type's fields, such as
`{ "type": "disc", "radius": 0.3 }`. The type alone, as in `"shape": "sphere"`, takes the defaults.
Each shape is filled evenly, and so is its `surface`, a shell of any `thickness`, and any `arc` of it.

### Births in order

A shape with an `order` can space its births round its arc, or along its line:

| `order` | Each birth is |
|---|---|
| `"random"` | Anywhere |
| `"loop"` | At a point that goes from start to end, `speed` times a second, from when the `delay` ends |
| `"ping_pong"` | Likewise, but the point goes back again on each second pass |
| `"burst"` | Evenly spaced among the births of its burst, or the children of one event. Other births are random |

`places` keeps births to so many spots. With `places` and no `speed`, a `loop` or a `ping_pong` moves on by one
spot for each birth. An open arc or a line has a spot at both ends; a whole circle has none twice. So
`{ "type": "ring", "arc": 60, "arc_start": 60, "order": "burst" }` fans each volley of a 2D effect round +y.
`speed` is a constant or a parameter. For any other sweep, give `arc_start` a curve or an expression.
)md";

inline constexpr std::string_view modules = R"md(
## Modules

Each entry of an emitter's `update` is an object with a `type` and that type's fields, such as
`{ "type": "drag", "rate": 0.5 }`. With `"enabled": false`, any of them does nothing.

In each step, the modules that change a particle directly act
first (`set`, `share`, `steer`, a hard `speed_limit`, `contacts` and `callback`), in the order listed. Then
the forces are summed and the particle moves, `deceleration` and a soft `speed_limit` brake it, `velocity`, `orbit`, `path`,
`speed_modifier`, and a `noise` or a `vector_field` of velocities carry it further, in the order listed; `collide` sweeps that path, and `kill` judges it. [Particles in the game](how-to/gameplay.md) explains `collide`, `contacts`
and `callback`.

`gravity` and `wind` belong to the world: the instance neither turns nor scales them. `kill`, and
`set` for anything but `size`, take their values as written, in the emitter's `space`. The other
lengths, speeds and accelerations of an effect scale with the instance, `per_distance` and those of
`draw` included, so that a larger instance is the same picture, larger. A `radius` or a `size` that is
computed from the particle's own size, position, velocity or attributes is not scaled again. A game can
have gravity and all else scaled too: see [Modifiers](how-to/modifiers.md).

A particle's velocity is all of its motion: its own, which forces change; what `orbit`, `path`, `set`
and callbacks add by moving it; and that of a local-space instance or a body that carries it. Facing,
`stretch`, bounces, events and sub-emitters all use that whole. A particle at rest keeps its last heading.
A change of position far longer than the particle's size and its motion in the last 0.1 s is a *jump*,
which adds no velocity and breaks its trail.
)md";

inline constexpr std::string_view vector_field_files = R"md(
## Vector field files

An `.fga` file, as written for Unreal, is text: the resolution, the least and the greatest corner of the
bounds, and then a vector for each cell, with x counting fastest and z slowest.

```
2,1,1,
-1,-1,-1,
1,1,1,
0,1,0,
0,-1,0,
```

Each vector stands at the middle of its cell, and they are mixed linearly in between. The numbers are
taken as they are, so a file in centimetres needs a `size` and a `strength`. A 2D effect uses the slice
through the field's middle.

Line ends may fall anywhere. Semicolons, tabs or spaces may stand for the commas, and a comma is then a
decimal mark. Quotes, comments after `#` or `//`, and a byte-order mark are accepted.
)md";

inline constexpr std::string_view transform = R"(
### `transform`

It scales, turns and then moves the emitter's shape, its start velocities and sizes, and the centres of its
modules. Its values may read `time` and the parameters. [Composition](how-to/composition.md) has examples.
)";

inline constexpr std::string_view material = R"(
### `material`

Its values are computed for each pixel. They can read all that `draw` can, and the names in the
second table. [Materials](how-to/materials.md) has examples.
)";

inline constexpr std::string_view layers = R"(
## Layers

Each entry of a material's `layers` has a `type`. `flow` and `motion_vectors` act first, on where the
main texture is read. The others follow the material's `color`, in the order listed. Any setting but
`scroll` may differ from pixel to pixel. With `"enabled": false`, a layer does nothing.
)";

inline constexpr std::string_view colliders = R"md(
## Colliders

Each entry of the effect's `colliders` is an object with a `type` and that type's fields, such as
`{ "type": "sphere", "radius": 2, "id": 7 }`. It is placed relative to the instance, and only that
instance's particles hit it, in the emitters that have a `collide` module. A curve here needs an
`"over"`. Every type has an `id`, which is exact to 64 bits:
)md";

inline constexpr std::string_view limits = R"md(
## Limits

An effect that passes one of these is refused, with a message that names the limit.
)md";

/// Takes the figure of each row.
inline constexpr std::string_view running_limits = R"md(
These apply as an effect plays, and refuse nothing:

| Of | At most | Past it |
|---|---|---|
| Live particles in a world | {}, unless the game sets another | Births are dropped and counted |
| Generations of sub-emitters in one step | {} | Later births are dropped and counted |
| Contacts that a particle takes in a step | {} | Further ones are left out, and it feels an eighth of each, so that a pile loosens |
| Bounces of a particle in a step | {} | For the rest of the step it only moves with what it touches |

A frame's time and memory grow with the live particles times what each computes and stores. At the
default limit that can be many gigabytes, so a game that plays effects from strangers should lower
`WorldSettings::max_particles`.
)md";

} // namespace motes::detail::prose
