"""The C sources as includes and top-level declarations.

This is no C parser. It relies on the layout that clang-format gives: only a top-level declaration starts in column 0.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

STRING = r'"(?:\\.|[^"\\\n])*"'
LITERAL_OR_COMMENT = re.compile(rf"""({STRING}|'(?:\\.|[^'\\\n])*')|//[^\n]*|/\*.*?\*/""", re.DOTALL)
DECLARATION_START = re.compile(r"\n(?=[#A-Za-z_])")
DECLARED_NAME = re.compile(r"#define (\w+)|[\w\s*]*?[\s*](\w+)\s*[(\[=;]")


class DefinitionError(Exception):
    """A fault in the sources, with the path of the file in its message."""


@dataclass(frozen=True)
class Declaration:
    path: str
    name: str  # empty for a directive, a type or the use of a macro
    text: str  # without comments

    def field(self, name: str) -> str | None:
        """The expression that a designated initializer gives to a field."""
        found = re.search(rf"[{{,]\s*\.{name}\s*=\s*((?:{STRING}|\([^()]*\)|[^,(){{}}])*)", self.text)
        return found[1].strip() if found else None

    def string(self, name: str) -> str | None:
        """The same for a field that is set to string literals."""
        expression = self.field(name)
        return None if expression is None else join_literals(expression)

    @cached_property
    def identifiers(self) -> frozenset[str]:
        """The names in it, but for those of fields."""
        return frozenset(re.findall(rf"{STRING}|(?:\.|->)\w+|(\w+)", self.text))

    def error(self, message: str) -> DefinitionError:
        return DefinitionError(f"{self.path}: '{self.name}' {message}")


def join_literals(expression: str) -> str:
    """The value of adjacent string literals."""
    return "".join(re.sub(r"""\\(["'\\])""", r"\1", literal[1:-1]) for literal in re.findall(STRING, expression))


@dataclass(frozen=True)
class Source:
    path: str  # from the root of the checkout
    text: str

    @cached_property
    def includes(self) -> list[str]:
        """As they are written between the quotes."""
        return re.findall(r'^#\s*include\s*"([^"]+)"', self.text, re.MULTILINE)

    @cached_property
    def declarations(self) -> list[Declaration]:
        code = LITERAL_OR_COMMENT.sub(lambda match: match[1] or "", self.text)
        return [Declaration(self.path, declared_name(text), text) for text in DECLARATION_START.split(code)]


def declared_name(text: str) -> str:
    found = DECLARED_NAME.match(text)
    return found[1] or found[2] if found else ""


class Tree:
    """The files of a checkout. Updates stay in memory until they are saved."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.updated: set[str] = set()
        self.files: dict[str, Source] = {}
        for pattern in ("lib/**/*.[ch]", "lib/**/*.def", "include/**/*.h", "tools/*/*.[ch]"):
            for path in root.glob(pattern):
                self.text(path.relative_to(root).as_posix())

    def text(self, path: str) -> str:
        if path not in self.files:
            self.files[path] = Source(path, (self.root / path).read_text())
        return self.files[path].text

    def sources(self, folder: str, suffix: str | tuple[str, ...] = (".c", ".h", ".def")) -> list[Source]:
        """The files in and below a folder, in the order of their paths."""
        paths = (path for path in self.files if path.startswith(folder + "/") and path.endswith(suffix))
        return [self.files[path] for path in sorted(paths)]

    def definitions(self, type_name: str) -> Iterator[Declaration]:
        """The global constants and arrays of this type that lib/ defines."""
        start = f"const {type_name} "
        for source in self.sources("lib", ".c"):
            if start in source.text:
                yield from (each for each in source.declarations if each.text.startswith(start + each.name))

    def update(self, path: str, text: str) -> None:
        self.files[path] = Source(path, text)
        self.updated.add(path)

    def stale_paths(self) -> list[str]:
        def is_current(path: str) -> bool:
            return (self.root / path).exists() and (self.root / path).read_text() == self.text(path)

        return sorted(path for path in self.updated if not is_current(path))

    def save(self) -> None:
        for path in self.stale_paths():
            (self.root / path).write_text(self.text(path))
