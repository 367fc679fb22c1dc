"""Writes the demos' meshes. Each faces along -z, with +y up."""

import math
from pathlib import Path

from shapes import (
    Material,
    Model,
    along_y,
    along_z,
    ball,
    both_sides,
    box,
    circle,
    limb,
    loft,
    plate,
)

FLAT = (0, 0.06, 0)


def ship() -> Model:
    hull = Material(
        "hull", 0xFFFFFF, texture="hull.png", uv=lambda p: (0.5 + p[0] / 6.4, 0.5 - p[2] / 6.4)
    )
    body = [
        (-2.9, 0.05, 0.03, -0.1),
        (-1.7, 0.36, 0.22, -0.04),
        (0, 0.6, 0.42, 0),
        (1.3, 0.55, 0.38, 0),
        (1.9, 0.3, 0.2, 0),
    ]
    wing = [(0.4, 0, -0.9), (2.6, -0.22, 0.95), (2.6, -0.22, 1.6), (0.4, 0, 1.35)]
    canard = [(0.2, -0.04, -2.0), (0.95, -0.04, -1.35), (0.95, -0.04, -1.15), (0.2, -0.04, -1.3)]
    fin = [(0.72, 0.25, 0.5), (1.1, 1.15, 1.6), (1.1, 1.15, 2.0), (0.72, 0.25, 1.7)]
    engine = [(0, 0.2, 0.2, 0), (0.5, 0.36, 0.36, 0), (1.7, 0.36, 0.36, 0), (2.05, 0.29, 0.29, 0)]
    gun = [(-0.3, 0.04, 0.04, -0.22), (0.7, 0.11, 0.11, -0.22), (1.75, 0.11, 0.11, -0.22)]
    canopy = [
        (-1.6, 0.05, 0.03, 0.17),
        (-0.9, 0.27, 0.27, 0.29),
        (-0.2, 0.29, 0.28, 0.34),
        (0.6, 0.08, 0.05, 0.36),
    ]
    return (
        Model()
        .add(hull, along_z(body, 8), both_sides(plate(wing, FLAT) + plate(canard, (0, 0.03, 0))))
        .add(Material("fin", 0xFF7A2E), both_sides(plate(fin, (0.04, 0, 0))))
        .add(
            Material("metal", 0x66708A), both_sides(along_z(engine, 8, 0.72) + along_z(gun, 6, 2.6))
        )
        .add(Material("glass", 0x1E78C8), along_z(canopy, 8))
        .add(
            Material("jet", 0x70D8FF, glow=1.5),
            both_sides(along_z([(z, 0.22, 0.22, 0) for z in (2, 2.08)], 8, 0.72)),
        )
    )


def raider() -> Model:
    body = [(-1.7, 0.4, 0.32, 0), (-0.7, 0.95, 0.7, 0), (0.6, 0.85, 0.62, 0), (1.9, 0.2, 0.15, 0)]
    wing = [(0.6, 0, -0.5), (2.1, 0.15, -0.9), (2.3, 0.15, 0.4), (0.6, 0, 1.2)]
    blade = [(1.9, 0.15, -2.3), (2.5, 1.25, 0.3), (2.35, 0.15, 1.1), (2.5, -0.95, 0.3)]
    crest = [(0, 0.5, -0.6), (0, 1.25, 1.4), (0, 0.2, 1.4)]
    lamp = [(-1.95, 0.12, 0.1, 0), (-1.68, 0.36, 0.28, 0)]
    return (
        Model()
        .add(Material("armour", 0xF04A48), along_z(body, 6), both_sides(plate(blade, (0.14, 0, 0))))
        .add(
            Material("wing", 0x9A94B0),
            both_sides(plate(wing, (0, 0.16, 0))),
            plate(crest, (0.08, 0, 0)),
        )
        .add(
            Material("lamp", 0xFFC040, glow=2.2),
            along_z(lamp, 6),
            both_sides(box((1.4, 0.08, -0.72), (0.7, 0.2, 0.3))),
        )
    )


def missile() -> Model:
    body = [(-1, 0, 0, 0), (-0.5, 0.16, 0.16, 0), (0.5, 0.16, 0.16, 0), (0.8, 0.32, 0.32, 0)]
    return Model().add(Material("case", 0xE0F8FF), along_z(body, 6))


def planet() -> Model:
    bands = Material(
        "bands", 0xFFFFFF, texture="bands.png", uv=lambda p: (0.5 + p[0] / 2.1, 0.5 + p[1] / 2.1)
    )
    return Model(smooth=True).add(bands, ball((0, 0, 0), 1, sides=36))


def rings() -> Model:
    dust = Material(
        "dust", 0xFFFFFF, texture="rings.png", uv=lambda p: (0.5 + p[0] / 4.4, 0.5 + p[2] / 4.4)
    )
    return Model().add(dust, [[(2.15 * s, 0, 2.15 * c) for c, s in circle(12)]])


def hero() -> Model:
    torso = along_y([(2.5, 0.95), (3.3, 0.8), (4.6, 1.2), (5, 0.6)], 6, depth=0.7)
    arms = limb([((1.15, 3.9, -1), 0.26), ((1.45, 3.7, -0.1), 0.32), ((1.25, 4.8, 0), 0.4)]) + limb(
        [((0.8, 4.1, -1.5), 0.26), ((-0.9, 3.8, -0.9), 0.32), ((-1.25, 4.8, 0), 0.4)]
    )
    hat = along_y([(6, 1.35), (6.12, 1.3), (6.15, 0.68), (6.85, 0.52)], 10)
    rifle = box((1.15, 4.2, -0.9), (0.36, 0.55, 1.9)) + along_z(
        [(z, 0.15, 0.15, 4.3) for z in (-3.4, -1.5)], 6, 1.15
    )
    bedroll = loft(
        [[(x, 4.75 + 0.34 * s, 0.95 + 0.34 * c) for c, s in circle(7)] for x in (-0.95, 0.95)]
    )
    return (
        Model()
        .add(Material("coat", 0x3478D8), torso, arms)
        .add(Material("skin", 0xF4C098), ball((0, 5.6, 0), 0.68))
        .add(Material("leather", 0xA86834), hat, box((0, 3.8, 0.9), (1.35, 1.3, 0.7)))
        .add(Material("scarf", 0xF04838), along_y([(4.9, 0.78), (5.25, 0.62)], 7), bedroll)
        .add(
            Material("steel", 0x48505C), rifle, along_y([(2.85, 0.95), (3.15, 0.88)], 6, depth=0.72)
        )
    )


def leg() -> Model:
    """Its origin is the hip."""
    boot = limb([((0, -2.4, 0), 0.4), ((0, -1.6, 0), 0.42)], 6) + box(
        (0, -2.5, -0.2), (0.7, 0.4, 1.15)
    )
    trousers = limb([((0, -1.7, 0), 0.34), ((0, 0, 0), 0.48)], 6)
    return (
        Model().add(Material("trousers", 0x3A4668), trousers).add(Material("boot", 0x684028), boot)
    )


def monster() -> Model:
    body = along_y(
        [(1.1, 1.5), (2.2, 2.9), (4, 3.4), (6, 3.1), (7.6, 2.2), (8.3, 0.9)], 10, depth=0.85
    )
    arm = limb(
        [
            ((4.1, 2, -1.4), 0.3),
            ((4.3, 2.8, -1.1), 0.95),
            ((4, 4.3, -0.3), 0.7),
            ((2.8, 5.8, 0), 0.9),
        ]
    )
    foot = limb([((1.6, 0, -0.4), 1.15), ((1.5, 0.7, -0.2), 0.85), ((1.4, 2, 0), 0.95)], 6)
    horn = limb([((1.4, 7.4, -0.3), 0.7), ((2.6, 8.6, -0.4), 0.5), ((2.5, 10.2, -0.7), 0)])
    fangs = [
        limb([((x, 3.6, -2.98), 0.34), ((x, top, -3.1), 0)], 4) for x, top in ((1.2, 5), (0.4, 4.3))
    ]
    spines = [
        limb([((0, y, z), 0.7), ((0, y + 1.2, z + 1.3), 0)], 4)
        for y, z in ((7.2, 1.4), (5.6, 2.3), (3.8, 2.5))
    ]
    brow = plate([(0.15, 6.6, -2.75), (2, 7.35, -2), (2, 7.7, -1.8), (0.15, 7, -2.6)], (0, 0, 0.3))
    return (
        Model()
        .add(Material("hide", 0x9858E0), body, both_sides(arm + foot))
        .add(Material("bone", 0xFFF0D0), both_sides(horn + fangs[0] + fangs[1]), *spines)
        .add(
            Material("dark", 0x301040),
            box((0, 4.1, -2.55), (3.3, 1.2, 0.7)),
            both_sides(brow + ball((1, 6.15, -2.95), 0.28, sides=6)),
        )
        .add(Material("eye", 0xFFE850, glow=1), both_sides(ball((1.1, 6.25, -2.3), 0.8, sides=6)))
    )


def shadow() -> Model:
    shade = Material("shade", 0xFFFFFF, texture="shadow.png", uv=lambda p: (0.5 + p[0], 0.5 + p[2]))
    return Model().add(shade, [[(0.5 * s, 0, 0.5 * c) for c, s in circle(8)]])


BARK = Material("bark", 0x785038)


def pine() -> Model:
    tiers = [
        along_y([(y, radius), (y + 9, 0)], 7) for y, radius in ((5, 6.2), (10, 4.8), (15, 3.3))
    ]
    return (
        Model()
        .add(BARK, along_y([(-2, 1.1), (6, 0.8)], 5))
        .add(Material("needles", 0x388860), *tiers)
    )


def oak() -> Model:
    crown = [
        ball(at, radius, 0.85, sides=6)
        for at, radius in (((0, 14, 0), 6), ((4, 11, 1), 4), ((-3.6, 11.4, -1.5), 4.2))
    ]
    return (
        Model()
        .add(BARK, along_y([(-2, 1.5), (2, 1), (10, 0.8)], 5))
        .add(Material("leaves", 0xF0A038), *crown)
    )


def rock() -> Model:
    return Model().add(
        Material("stone", 0xA8ACB4),
        ball((0, 0.4, 0), 2.6, 0.8, 0.75, 5),
        ball((2.4, 0, 1), 1.4, sides=5),
    )


def flowers() -> Model:
    spots = [(0.45 * i * math.sin(2.4 * i), 0.45 * i * math.cos(2.4 * i)) for i in range(5)]
    blades = [limb([((x, -0.4, z), 0.24), ((1.25 * x, 1.2, 1.25 * z), 0)], 3) for x, z in spots]
    heads = [ball((1.25 * x, 1.2, 1.25 * z), 0.26, 0.6, sides=4) for x, z in spots[2:4]]
    return (
        Model().add(Material("grass", 0x68B048), *blades).add(Material("petals", 0xFFF8E8), *heads)
    )


def main() -> None:
    demos = Path(__file__).resolve().parent.parent
    raider().write_fbx(demos / "starfighter/assets/raider.fbx")
    for build in (ship, missile, planet, rings):
        build().write_obj(demos / f"starfighter/assets/{build.__name__}.obj")
    for build in (hero, leg, monster, shadow, pine, oak, rock, flowers):
        build().write_obj(demos / f"ranger/assets/{build.__name__}.obj")


if __name__ == "__main__":
    main()
