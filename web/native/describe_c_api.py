"""Writes the C API's constants, struct layouts and signatures as TypeScript, as clang sees them.

    describe_c_api.py COMPILER INCLUDE_FOLDER OUTPUT_FOLDER

Also writes the list of each module's exports, NAME.txt, in the current folder.
"""

import json
import os.path
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Node = dict[str, Any]

HERE = Path(__file__).parent

# What both modules export.
SHARED = re.compile(r"motes_(buffer_.*|status_text|effect_destroy|effect_warning)$")

# What the package does in another way, and how.
NOT_EXPORTED = {
    "motes_effect_load": "a browser has no file system",
    "motes_effect_read": "motes_web_effect_read",
    "motes_effect_find_emitter": "Effect.emitters",
    "motes_instance_set_number": "motes_instance_set_parameter",
    "motes_instance_set_vector": "motes_instance_set_parameter",
    "motes_instance_set_color": "motes_instance_set_parameter",
    "motes_world_event": "motes_world_events",
    "motes_world_event_count": "motes_world_events",
    "motes_world_ended": "motes_world_ended_events",
    "motes_world_ended_count": "motes_world_ended_events",
    "motes_world_draw_list": "motes_world_fill_draw_list",
    "motes_batch_find_attribute": "Batch.attributes",
    "motes_draw_list_bytes": "no memory but the module's own can be written to",
    "motes_load_texture": "motes_decode_image",
}

# A `uint64_t` is a count or the host's own number, but for these, which need all their bits.
WIDE_FIELDS = re.compile(r"seed$|(texture|mesh)_id$|key$")

KINDS = {
    "float": "f32", "double": "f64", "bool": "bool", "_Bool": "bool", "int32_t": "i32",
    "uint32_t": "u32", "size_t": "u32", "uint16_t": "u16", "char": "u8", "uint64_t": "u64",
    "const char *": "text", "motes_instance": "big", "motes_body": "big",
    "motes_parameter_id": "big",
}  # fmt: skip

TYPES = {"bool": "boolean", "text": "string", "big": "bigint"}

# How each kind is read at an address, from the module `m` whose views are `c`. Code for each struct
# is many times as quick as a loop over its fields.
READS = {
    "u8": "c.HEAPU8[{0}]!", "bool": "c.HEAPU8[{0}] !== 0", "u16": "c.HEAPU16[({0}) >> 1]!",
    "u32": "c.HEAPU32[({0}) >> 2]!", "i32": "c.HEAPU32[({0}) >> 2]! | 0",
    "f32": "c.HEAPF32[({0}) >> 2]!", "f64": "c.HEAPF64[({0}) >> 3]!", "u64": "m.count({0})",
    "big": "m.big({0})", "text": "m.textAt(m.word({0}))",
}  # fmt: skip


def reading(name: str, kind: str, offset: int, length: int) -> str:
    """The statement that copies a field into `to`, whose arrays and objects are used again."""
    if length > 0:
        item = READS[kind].format(f"at + {offset} + {int(kind[1:]) // 8} * i")
        return f"to.{name} ??= []; for (let i = 0; i < {length}; i++) to.{name}[i] = {item};"
    if kind not in READS:
        return f"to.{name} = {kind}.read(m, at + {offset}, to.{name});"
    return f"to.{name} = {READS[kind].format(f'at + {offset}')};"


def pascal(name: str) -> str:
    return name.removeprefix("motes_").title().replace("_", "")


def camel(name: str) -> str:
    return name[0] + pascal(name)[1:]


class Header:
    """The declarations of one header, and of those that it includes."""

    def __init__(self, compiler: str, include: str, name: str) -> None:
        def dump(*flags: str) -> str:
            command = [compiler, "-fsyntax-only", "-I", include, "-x", "c", str(HERE / name)]
            command += [f"-Xclang={flag}" for flag in flags]
            return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

        self.nodes: list[Node] = json.loads(dump("-ast-dump=json"))["inner"]
        layouts = dump("-fdump-record-layouts-complete", "-fdump-record-layouts-simple")
        pattern = r"Type: (?:struct )?(\w+)\s+Layout: <ASTRecordLayout\s+Size:(\d+).*?\[(.*?)\]"
        self.layouts = {
            name: (int(size) // 8, [int(bits) // 8 for bits in offsets.split(",")])
            for name, size, offsets in re.findall(pattern, layouts, re.DOTALL)
        }
        self.aliases = {it["name"]: it["type"]["qualType"] for it in self.named("TypedefDecl")}

    def named(self, kind: str) -> list[Node]:
        own = [it for it in self.nodes if it.get("name", "").startswith("motes_")]
        return [it for it in own if it["kind"] == kind]

    def kind_of(self, c_type: str) -> str:
        """One of the values of KINDS, or the name of a struct."""
        if c_type in KINDS:
            return KINDS[c_type]
        if c_type in self.layouts:
            return pascal(c_type)
        return "u32" if "*" in c_type else self.kind_of(self.aliases[c_type])

    def functions(self) -> dict[str, str]:
        return {it["name"]: self.signature(it) for it in self.named("FunctionDecl")}

    def signature(self, function: Node) -> str:
        """A struct is passed by its address, and returned at an address that is passed first."""
        def passed(c_type: str) -> str:
            return "bigint" if self.kind_of(c_type) in ("u64", "big") else "number"

        parameters = [
            f"{camel(it['name'])}: {passed(it['type']['qualType'])}"
            for it in function.get("inner", []) if it["kind"] == "ParmVarDecl"
        ]
        result = function["type"]["qualType"].split("(")[0].strip()
        if result in self.layouts:
            parameters.insert(0, "result: number")
            result = "void"
        return f"({', '.join(parameters)}) => {'void' if result == 'void' else passed(result)}"

    def enums(self) -> dict[str, dict[str, int]]:
        """Each is named for the start that its constants' names share."""
        found: dict[str, dict[str, int]] = {}
        for enum in (it for it in self.nodes if it["kind"] == "EnumDecl"):
            values = {
                it["name"].lower(): int(it["inner"][0]["value"])
                for it in enum["inner"] if it["kind"] == "EnumConstantDecl"
            }
            start = os.path.commonprefix(list(values)).rpartition("_")[0] + "_"
            if min(values.values()) > 1:  # It goes on from an earlier one, with a word more.
                start = start[:-1].rpartition("_")[0] + "_"
            group = found.setdefault(pascal(start) or "Status", {})
            group.update({name.removeprefix(start): value for name, value in values.items()})
        return found

    def structs(self) -> dict[str, str]:
        defined = [it for it in self.named("RecordDecl") if it.get("completeDefinition")]
        return {it["name"]: self.struct(it) for it in defined}

    def struct(self, record: Node) -> str:
        size, offsets = self.layouts[record["name"]]
        declared = [it for it in record["inner"] if it["kind"] == "FieldDecl"]
        members, places, fields, reads = [], [], [], []
        for field, offset in zip(declared, offsets, strict=True):
            if field["name"] in ("struct_size", "reserved", "padding"):
                continue
            c_type, length = field["type"]["qualType"], 0
            if array := re.fullmatch(r"([^(]*)\[(\d+)\]", c_type):
                c_type, length = array[1], int(array[2])
            kind = self.kind_of(c_type)
            if kind == "u64" and WIDE_FIELDS.search(field["name"]):
                kind = "big"
            name, is_struct = camel(field["name"]), kind[0].isupper()
            ts_type = kind if is_struct else TYPES.get(kind, "number")
            members.append(f"{name}: {ts_type}{'[]' if length else ''}")
            places.append(f"{name}: {offset}")
            fields.append(f'["{name}", {offset}, {kind if is_struct else repr(kind)}, {length}]')
            reads.append(reading(name, kind, offset, length))
        name, grows = pascal(record["name"]), json.dumps(declared[0]["name"] == "struct_size")
        return (
            f"export interface {name} {{ {'; '.join(members)} }}\n"
            f"export const {name}: Struct<{name}> = {{ size: {size}, grows: {grows}, "
            f"at: {{ {', '.join(places)} }}, fields: [{', '.join(fields)}],\n"
            f"  read(m, at, to = {{}} as {name}) {{ const {{ c }} = m; "
            f"{' '.join(reads)} return to; }} }};\n"
        )


def interface(name: str, functions: dict[str, str]) -> str:
    members = "".join(f"  _{function}: {type_};\n" for function, type_ in functions.items())
    return f"export interface {name} {{\n{members}}}\n"


def main(compiler: str, include: str, output: str) -> None:
    core, importers = (Header(compiler, include, f"{it}/{it}.h") for it in ("core", "importers"))
    in_core = core.functions()
    shared = {name: it for name, it in in_core.items() if SHARED.match(name)}
    shared |= {"malloc": "(size: number) => number", "free": "(block: number) => void"}
    in_importers = {name: it for name, it in importers.functions().items() if name not in in_core}

    text = 'import type { Struct } from "../struct.js";\n'
    for name, values in (importers.enums() | core.enums()).items():
        text += f"export const {name}Enum = {json.dumps(values)} as const;\n"
    text += "".join((importers.structs() | core.structs()).values())
    text += interface("SharedCalls", shared)
    Path(output).mkdir(parents=True, exist_ok=True)
    for module, functions in (("core", in_core), ("importers", in_importers)):
        own = {name: it for name, it in functions.items() if name not in NOT_EXPORTED} | shared
        text += interface(f"{pascal(module)}Calls", own)
        Path(f"{module}.txt").write_text("".join(f"_{name}\n" for name in own))
        Path(output, f"{module}.d.ts").write_text(
            f'import type {{ Factory, {pascal(module)}Exports }} from "../module.js";\n'
            f"declare const create: Factory<{pascal(module)}Exports>;\nexport default create;\n"
        )
    Path(output, "c.ts").write_text(text)


if __name__ == "__main__":
    main(*sys.argv[1:])
