#!/usr/bin/env python3
"""Prints the C API's declarations as C#, which the library's build does before it compiles.

    generate.py OUT.cs          the enums, structs, handles, callbacks and functions
    generate.py --layouts OUT.h the size of each struct and the offset of each member, for a test
"""
import re
import sys
from html import escape
from pathlib import Path

import names
from c_headers import Api, Enum, Function, Struct, Variable, read_api

HERE = Path(__file__).resolve().parent


def pascal(name: str) -> str:
    return name.title().replace("_", "")


def short(name: str) -> str:
    return name.removeprefix("motes_")


def struct_name(name: str) -> str:
    prefix = "Native" if short(name) in names.INTERNAL_STRUCTS else ""
    return names.STRUCTS.get(short(name), prefix + pascal(short(name)))


def summary(doc: str, indent: str = "") -> str:
    doc = re.sub(r"If `has_(\w+)`", "If it is not null", escape(doc, quote=False))
    doc = re.sub(r"`(motes_\w+|[^`_]*\W[^`]*)`|`(\w+)`",
                 lambda found: f"<c>{found[1] or pascal(found[2])}</c>", doc)
    return f"{indent}/// <summary>{doc}</summary>\n" if doc else ""


def print_enums(enums: list[Enum]) -> str:
    """Constants of one prefix are one enum, even if two headers have some."""
    docs: dict[str, str] = {}
    bodies: dict[str, str] = {}
    for enum in enums:
        first = enum.constants[0].name
        prefix = next((p for p in names.ENUMS if first.startswith(f"MOTES_{p}_")), "")
        if not prefix and first != "MOTES_OK":
            raise ValueError(f"names.ENUMS lacks the prefix of {first}")
        name = names.ENUMS.get(prefix, "MotesStatus")
        docs.setdefault(name, enum.doc)
        for constant in enum.constants:
            own = pascal(constant.name.removeprefix("MOTES_").removeprefix(prefix))
            line = f"{summary(constant.doc, '    ')}    {own} = {constant.value},\n"
            bodies[name] = bodies.get(name, "") + line
    return "".join(
        f"{summary(docs[name])}{'internal' if name in names.INTERNAL_ENUMS else 'public'} "
        f"enum {name}\n{{\n{body}}}\n\n" for name, body in bodies.items())


class Printer:
    def __init__(self, api: Api) -> None:
        self.api = api
        read = {short(each.base) for function in api.functions for each in function.parameters
                if each.is_const}
        read |= {short(each.base) for struct in api.structs if struct.name.endswith("options")
                 for each in struct.members}
        self.writable = read - names.READ_ONLY_STRUCTS | names.WRITABLE_STRUCTS

    def type_of(self, variable: Variable) -> str:
        """A type that no runtime marshals."""
        base = variable.base
        if base in self.api.handles:
            return "IntPtr" + "*" * (variable.stars - 1)
        if base in self.api.callbacks:
            return "IntPtr"
        known = names.GIVEN_TYPES.get(base) or names.SCALARS.get(self.api.aliases.get(base, base))
        return (known or struct_name(base)) + "*" * variable.stars

    def field_type(self, struct: str, member: Variable) -> str:
        if member.length and not member.stars:
            return names.ARRAYS[member.base, member.length]
        if member.base != "uint32_t" or member.stars:
            return self.type_of(member)
        return names.ENUM_MEMBERS.get(f"{struct}.{member.name}",
                                      names.ENUM_MEMBERS.get(member.name, "uint"))

    def field(self, struct: str, member: Variable) -> str:
        if member.base == "char" and member.length:
            return f"    internal fixed byte {member.name}[{member.length}];\n"
        parts = [member.name] + [f"{member.name}_{i}" for i in range(1, member.length)]
        declared = ", ".join(parts) if member.stars else member.name
        return f"    internal {self.field_type(struct, member)} {declared};\n"

    def conversions(self, struct: str, member: Variable) -> tuple[str, str, str]:
        """A property's type, and the patterns that read it and write it."""
        stored = self.field_type(struct, member)
        if member.base == "bool":
            return "bool", "{} != 0", "{} ? (byte)1 : (byte)0"
        if member.base == "char":
            return "string?" if member.name == "mesh" else "string", "Utf8.Decode({})!", ""
        if stored == "nuint" and struct == "memory_stats":
            return "long", "(long){}", ""
        if stored == "nuint" or stored == "uint" and not re.search("mask|layers", member.name):
            return "int", "checked((int){})", f"checked(({stored}){{}})"
        return stored, "{}", "{}"

    def presence(self, struct: Struct, name: str) -> tuple[str, str] | None:
        """If a member may be absent: what tells that it is there, and what records that."""
        members = {each.name for each in struct.members}
        if f"has_{name}" in members:
            return f"has_{name} != 0", f"has_{name} = value.HasValue ? (byte)1 : (byte)0;"
        if "given" not in members or name == "id":
            return None
        bit = f"Given.{pascal(name)}"
        return f"(given & {bit}) != 0", f"given = value.HasValue ? given | {bit} : given & ~{bit};"

    def has_property(self, struct: str, member: Variable) -> bool:
        is_pointer = member.stars > 0 and member.base != "char" or member.base in self.api.callbacks
        is_length = member.base == "size_t" and member.name.endswith("_count")
        is_hidden = {member.name, f"{struct}.{member.name}"} & names.HIDDEN_MEMBERS
        return not (is_pointer or is_length or is_hidden or member.name.startswith("has_"))

    def property(self, struct: Struct, member: Variable) -> str:
        name = member.name
        shown, read, write = self.conversions(short(struct.name), member)
        getter, setter = read.format(name), f"{name} = {write.format('value')};"
        if presence := self.presence(struct, name):
            shown += "?"
            getter = f"{presence[0]} ? {getter} : null"
            setter = f"{name} = {write.format('value.GetValueOrDefault()')}; {presence[1]}"
        if short(struct.name) in self.writable:
            text = f"{shown} {pascal(name)} {{ readonly get => {getter}; set {{ {setter} }} }}"
        else:
            text = f"readonly {shown} {pascal(name)} => {getter};"
        return f"{summary(member.doc, '    ')}    public {text}\n"

    def struct(self, struct: Struct) -> str:
        own, name = short(struct.name), struct_name(struct.name)
        body = "".join(self.field(own, member) for member in struct.members)
        if struct.members[0].name == "struct_size":
            body += (f"    internal readonly {name} Sized() => "
                     f"this with {{ struct_size = (nuint)sizeof({name}) }};\n")
        is_public = own not in names.INTERNAL_STRUCTS
        body += "".join(self.property(struct, member) for member in struct.members
                        if is_public and self.has_property(own, member))
        return (f'{summary(struct.doc)}[NativeName("{struct.name}")]\n'
                f"[StructLayout(LayoutKind.Sequential)]\n{'public' if is_public else 'internal'} "
                f"unsafe {'ref ' if own in names.REF_STRUCTS else ''}partial struct {name}\n"
                f"{{\n{body}}}\n\n")

    def parameter(self, variable: Variable, marshals: bool) -> str:
        kind = self.type_of(variable)
        if marshals and variable.base in self.api.handles:
            handle = pascal(short(variable.base)) + "Handle"
            is_made = variable.stars == 2 and not variable.is_const and variable.name != "effects"
            kind = handle if variable.stars == 1 else f"out {handle}" if is_made else kind
        elif marshals and variable.stars == 0:
            is_flag = variable.base == "bool"
            kind = "[MarshalAs(UnmanagedType.U1)] bool" if is_flag else kind
            kind = names.BY_VALUE.get(variable.base, kind)
        return f"{kind} @{variable.name}"

    def signature(self, name: str, function: Function, marshals: bool) -> str:
        result = function.result
        kind = self.type_of(result) if result.stars else names.BY_VALUE.get(result.base)
        parameters = ", ".join(self.parameter(each, marshals) for each in function.parameters)
        return f"{kind or self.type_of(result)} {name}({parameters});\n"

    def function(self, function: Function) -> str:
        name = function.result.name
        signature = self.signature(name, function, not name.endswith("_destroy"))
        return ('    [DllImport("motes", CallingConvention = CallingConvention.Cdecl, '
                f"ExactSpelling = true)]\n    internal static extern {signature}")

    def everything(self) -> str:
        api = self.api
        text = ("// <auto-generated/>\n#nullable enable\n#pragma warning disable CS1591, CS0649\n"
                "using System;\nusing System.Numerics;\nusing System.Runtime.InteropServices;\n\n"
                "namespace Motes;\n\n" + print_enums(api.enums))
        text += "".join(self.struct(s) for s in api.structs if s.name not in names.GIVEN_TYPES)
        for handle in api.handles:
            text += (f"internal sealed class {pascal(short(handle))}Handle : NativeHandle\n{{\n"
                     f"    protected override void Destroy() => Native.{handle}_destroy(handle);\n"
                     "}\n\n")
        text += "internal static unsafe class Native\n{\n"
        for name, callback in api.callbacks.items():
            text += ("    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]\n"
                     f"    internal delegate {self.signature(name, callback, False)}")
        return text + "".join(map(self.function, api.functions)) + "}\n"


def print_layouts(api: Api) -> str:
    return "".join(f"STRUCT({struct.name})\n" +
                   "".join(f"MEMBER({struct.name}, {member.name})\n" for member in struct.members)
                   for struct in api.structs if struct.name not in names.GIVEN_TYPES)


def unwrapped_functions(api: Api) -> list[str]:
    sources = "".join(path.read_text(encoding="utf-8") for path in HERE.glob("../Motes/*.cs"))
    called = set(re.findall(r"\bmotes_\w+(?=\()", sources)) | names.UNUSED_FUNCTIONS
    called |= {f"{handle}_destroy" for handle in api.handles}
    return [each.result.name for each in api.functions if each.result.name not in called]


def main(arguments: list[str]) -> None:
    api = read_api(HERE.parents[2] / "include/motes")
    if missing := unwrapped_functions(api):
        sys.exit(f"error: nothing in bindings/csharp/Motes calls {', '.join(missing)}")
    text = print_layouts(api) if arguments[0] == "--layouts" else Printer(api).everything()
    Path(arguments[-1]).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
