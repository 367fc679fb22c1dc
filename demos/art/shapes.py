"""Builds flat-shaded models from rings of points, and writes them as OBJ or text FBX."""

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Iterable, Optional, Sequence

Point = tuple[float, float, float]
Face = list[Point]


@dataclass(frozen=True)
class Material:
    name: str
    color: int  # 0xRRGGBB
    glow: float = 0  # Multiplies the colour, which is then emitted.
    alpha: float = 1
    texture: str = ""
    uv: Optional[Callable[[Point], tuple[float, float]]] = None

    def rgb(self, times: float = 1) -> list[float]:
        return [(self.color >> shift & 255) / 255 * times for shift in (16, 8, 0)]


def loft(rings: Sequence[Sequence[Point]]) -> list[Face]:
    """A closed solid through rings that have as many points as each other."""
    faces = [list(rings[0])[::-1], list(rings[-1])]
    for a, b in zip(rings, rings[1:]):
        for i in range(len(a)):
            faces += [[a[i - 1], a[i], b[i]], [a[i - 1], b[i], b[i - 1]]]
    return [face for face in faces if any(normal_of(face))]


def along_z(sections: Iterable[Sequence[float]], sides: int, x: float = 0) -> list[Face]:
    """Each section is z, half the width, half the height, and the height of its middle."""
    return loft([[(x + w * c, y + h * s, z) for c, s in circle(sides)] for z, w, h, y in sections])


def along_y(
    sections: Iterable[Sequence[float]], sides: int, at: Point = (0, 0, 0), depth: float = 1
) -> list[Face]:
    """Each section is y and a radius."""
    x, base, z = at
    return loft(
        [[(x + r * s, base + y, z + r * c * depth) for c, s in circle(sides)] for y, r in sections]
    )


def ball(at: Point, radius: float, tall: float = 1, depth: float = 1, sides: int = 8) -> list[Face]:
    angles = [math.pi * i / (sides // 2 + 1) for i in range(sides // 2 + 2)]
    return along_y(
        [(-radius * tall * math.cos(a), radius * math.sin(a)) for a in angles], sides, at, depth
    )


def limb(joints: Sequence[tuple[Point, float]], sides: int = 5) -> list[Face]:
    """Level rings of these radii, round these points."""
    return loft([[(x + r * s, y, z + r * c) for c, s in circle(sides)] for (x, y, z), r in joints])


def box(at: Point, size: Point) -> list[Face]:
    (x, y, z), (w, h, d) = at, size
    return along_z([(z + end * d / 2, w / 2**0.5, h / 2**0.5, y) for end in (-1, 1)], 4, x)


def plate(outline: Sequence[Point], thickness: Point) -> list[Face]:
    """A convex outline, spread by `thickness` to either side."""
    dx, dy, dz = thickness
    return loft([[(x + k * dx, y + k * dy, z + k * dz) for x, y, z in outline] for k in (-1, 1)])


def both_sides(faces: list[Face]) -> list[Face]:
    return faces + [[(-x, y, z) for x, y, z in reversed(face)] for face in faces]


def circle(sides: int) -> list[tuple[float, float]]:
    angles = [2 * math.pi * (i + 0.5) / sides for i in range(sides)]
    return [(math.cos(angle), math.sin(angle)) for angle in angles]


def normal_of(face: Face) -> Point:
    """By Newell's method. Zero for a face with no area."""
    x, y, z = (
        sum(
            (p[i - 2] - q[i - 2]) * (p[i - 1] + q[i - 1]) for p, q in zip(face, face[1:] + face[:1])
        )
        for i in range(3)
    )
    size = math.hypot(x, y, z)
    return (x / size, y / size, z / size) if size > 1e-9 else (0, 0, 0)


def numbers(values: Iterable[float], between: str = " ") -> str:
    return between.join(f"{round(value, 3) + 0:g}" for value in values)


@dataclass
class Model:
    parts: dict[Material, list[Face]] = field(default_factory=dict)
    smooth: bool = False  # Leaves the normals to the loader.

    def add(self, material: Material, *solids: list[Face]) -> "Model":
        self.parts.setdefault(material, []).extend(face for solid in solids for face in solid)
        return self

    def write_obj(self, file: Path) -> None:
        tables: dict[str, dict[str, int]] = {"v": {}, "vt": {}, "vn": {}}

        def index(kind: str, values: Iterable[float]) -> int:
            return tables[kind].setdefault(numbers(values), len(tables[kind]) + 1)

        lines, library = [], []
        for material, faces in self.parts.items():
            lines.append(f"usemtl {material.name}")
            for face in faces:
                normal = "" if self.smooth else f"/{index('vn', normal_of(face))}"
                uvs = [index("vt", material.uv(point)) if material.uv else "" for point in face]
                lines.append(
                    "f " + " ".join(f"{index('v', p)}/{uv}{normal}" for p, uv in zip(face, uvs))
                )
            library += [f"newmtl {material.name}", f"Kd {numbers(material.rgb())}"]
            library += [f"Ke {numbers(material.rgb(material.glow))}"] * (material.glow > 0)
            library += [f"d {material.alpha}"] * (material.alpha < 1)
            library += [f"map_Kd {material.texture}"] * bool(material.texture)
        head = [f"mtllib {file.stem}.mtl"] + [
            f"{kind} {row}" for kind, rows in tables.items() for row in rows
        ]
        file.write_text("\n".join(head + lines) + "\n")
        file.with_suffix(".mtl").write_text("\n".join(library) + "\n")

    def write_fbx(self, file: Path) -> None:
        objects, links = "", ""
        for number, (material, faces) in enumerate(self.parts.items(), 1):
            objects += fbx_objects(10 * number, material, faces)
            for child, parent in ((0, None), (1, 0), (2, 0)):
                links += f'  C: "OO",{10 * number + child},{0 if parent is None else 10 * number}\n'
        head = "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n  FBXVersion: 7400\n}\n"
        file.write_text(f"{head}Objects: {{\n{objects}}}\nConnections: {{\n{links}}}\n")


def fbx_objects(first_id: int, material: Material, faces: list[Face]) -> str:
    def array(name: str, values: Sequence[float]) -> str:
        return f"{name}: *{len(values)} {{ a: {numbers(values, ',')} }}"

    points = list(dict.fromkeys(point for face in faces for point in face))
    # The last index of a polygon has its bits flipped.
    indices = [
        ~points.index(p) if i + 1 == len(face) else points.index(p)
        for face in faces
        for i, p in enumerate(face)
    ]
    return f"""  Model: {first_id}, "Model::{material.name}", "Mesh" {{
    Version: 232
  }}
  Geometry: {first_id + 1}, "Geometry::{material.name}", "Mesh" {{
    {array("Vertices", [part for point in points for part in point])}
    {array("PolygonVertexIndex", indices)}
    LayerElementNormal: 0 {{
      MappingInformationType: "ByPolygonVertex"
      ReferenceInformationType: "Direct"
      {array("Normals", [part for face in faces for _ in face for part in normal_of(face)])}
    }}
    LayerElementMaterial: 0 {{
      MappingInformationType: "AllSame"
      ReferenceInformationType: "IndexToDirect"
      {array("Materials", [0])}
    }}
    Layer: 0 {{
      LayerElement: {{
        Type: "LayerElementNormal"
        TypedIndex: 0
      }}
      LayerElement: {{
        Type: "LayerElementMaterial"
        TypedIndex: 0
      }}
    }}
  }}
  Material: {first_id + 2}, "Material::{material.name}", "" {{
    ShadingModel: "lambert"
    Properties70: {{
      P: "DiffuseColor", "Color", "", "A",{numbers(material.rgb(), ",")}
      P: "EmissiveColor", "Color", "", "A",{numbers(material.rgb(material.glow), ",")}
    }}
  }}
"""
