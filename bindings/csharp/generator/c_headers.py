"""Reads the declarations of the C API. What it does not understand is an error."""
import re
from dataclasses import dataclass, field
from pathlib import Path

HEADERS = ["c/*.h", "material.h", "render_plan.h"]


@dataclass
class Variable:
    """A member of a struct, or a parameter."""
    name: str
    base: str  # Its type, with no `const`, stars or length.
    stars: int = 0
    is_const: bool = False
    length: int = 0  # Of an array.
    doc: str = ""


@dataclass
class Function:
    result: Variable  # It has the function's name.
    parameters: list[Variable]


@dataclass
class Struct:
    name: str
    doc: str
    members: list[Variable]


@dataclass
class Constant:
    name: str
    value: int
    doc: str


@dataclass
class Enum:
    doc: str
    constants: list[Constant]


@dataclass
class Api:
    structs: list[Struct] = field(default_factory=list)
    enums: list[Enum] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    callbacks: dict[str, Function] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    handles: list[str] = field(default_factory=list)


DOC = r"((?:\s*///[^<][^\n]*\n)*)\s*"
TRAILING_DOC = r"(?: *///<([^\n]*))?"
FUNCTION_POINTER = r"([\w ]+\**) \(\*(\w+)\)\(([^)]*)\)"


def doc_text(comment: str | None) -> str:
    return " ".join((comment or "").replace("///", " ").split())


def variables(text: str, doc: str = "") -> list[Variable]:
    """Those of one declaration, such as `float x, y` or `const uint8_t (*colors)[4]`."""
    text = re.sub(r" \(\*(\w+)\)\[\d+\]", r"* \1", text.strip())
    found = re.fullmatch(r"(const )?(\w+)((?:\*| const\*)*)\s+([\w\s,\[\]]+)", text)
    if not found:
        raise ValueError(f"cannot read the declaration {text!r}")
    declared = re.findall(r"(\w+)(?:\[(\d+)\])?", found[4])
    return [Variable(name, found[2], found[3].count("*"), bool(found[1]), int(length or 0), doc)
            for name, length in declared]


def function(result: str, name: str, parameters: str) -> Function:
    listed = [] if parameters == "void" else parameters.split(",")
    return Function(variables(f"{result} {name}")[0], [variables(each)[0] for each in listed])


def read_struct(api: Api, doc: str, name: str, body: str) -> None:
    members = []
    for before, declaration, after in re.findall(DOC + r"([^;]+);" + TRAILING_DOC, body):
        if pointer := re.fullmatch(FUNCTION_POINTER, declaration):
            callback = f"{name}_{pointer[2]}"
            api.callbacks[callback] = function(*pointer.groups())
            members.append(Variable(pointer[2], callback))
        else:
            members += variables(declaration, doc_text(before + after))
    api.structs.append(Struct(name, doc, members))


def read_enum(api: Api, doc: str, alias: str | None, body: str) -> None:
    if alias:
        api.aliases[alias] = "int32_t"
    constants = re.findall(r"(MOTES_\w+) = (\d+),?" + TRAILING_DOC, body)
    if len(constants) != re.sub(r"///.*", "", body).count("MOTES_"):
        raise ValueError(f"a constant has no plain number in {body!r}")
    api.enums.append(Enum(doc, [Constant(n, int(v), doc_text(d)) for n, v, d in constants]))


def read_declaration(api: Api, doc: str, text: str) -> int:
    """Adds the declaration that the text starts with, and returns its length."""
    if found := re.match(r"typedef struct (\w+) \{(.*?)\n\} \1;", text, re.S):
        read_struct(api, doc, found[1], found[2])
    elif found := re.match(r"typedef struct (\w+) \1;", text):
        api.handles.append(found[1])
    elif found := re.match(r"(?:typedef u?int32_t (\w+);\n)?enum \{(.*?)\};", text, re.S):
        read_enum(api, doc, found[1], found[2])
    elif found := re.match(r"typedef (\w+) (\w+);", text):
        api.aliases[found[2]] = found[1]
    elif found := re.match("typedef " + FUNCTION_POINTER + ";", text):
        api.callbacks[found[2]] = function(*found.groups())
    elif found := re.match(r"([\w ]+\**)\s(\w+)\(([^)]*)\);", text):
        api.functions.append(function(*found.groups()))
    else:
        raise ValueError(f"cannot read the declaration {text[:80]!r}")
    return found.end()


def read_api(include: Path) -> Api:
    api = Api()
    for header in sorted(path for pattern in HEADERS for path in include.glob(pattern)):
        text = header.read_text(encoding="utf-8")
        text = re.sub(r'^(#.*|// .*|//|extern "C" \{|\})$', "", text, flags=re.M)
        while text.strip():
            doc = re.match(DOC, text)
            assert doc
            text = text[doc.end():]
            text = text[read_declaration(api, doc_text(doc[1]), text):]
    return api
