"""What the reflection API says of each op, as the parameters of its builder."""

import dataclasses
import enum
import re
from collections.abc import Callable, Collection, Iterator

from mlirc._capi import Raw, c, ffi, lib
from mlirc.ir import Context


class Role(enum.Enum):
    """The lists of a signature, in the order that builders take them."""

    RESULT = lib.MlircPartResult
    OPERAND = lib.MlircPartOperand
    ATTRIBUTE = lib.MlircPartAttribute
    SUCCESSOR = lib.MlircPartSuccessor


@dataclasses.dataclass(frozen=True)
class Parameter:
    name: str
    role: Role
    is_optional: bool = False
    is_list: bool = False
    plain: int = lib.MlircPlainNone

    def type(self, types: tuple[str, ...]) -> str:
        """Picks from the names of a type, a value, a block, and an attribute of each `MlircPlainKind`."""
        return types[{Role.RESULT: 0, Role.OPERAND: 1, Role.SUCCESSOR: 2, Role.ATTRIBUTE: 3 + self.plain}[self.role]]


@dataclasses.dataclass(frozen=True)
class Op:
    name: str
    signature: str
    parameters: list[Parameter]
    is_expression: bool  # it has exactly one result, and no regions

    @property
    def mnemonic(self) -> str:
        return self.name.partition(".")[2]

    def having(self, role: Role) -> list[Parameter]:
        return [parameter for parameter in self.parameters if parameter.role is role]

    @property
    def required(self) -> list[Parameter]:
        """All but the optional attributes."""
        return [each for each in self.parameters if not (each.role is Role.ATTRIBUTE and each.is_optional)]

    def names(self, style: Callable[[str], str], reserved: Collection[str]) -> dict[Parameter, str]:
        """A distinct identifier for each parameter."""
        names: dict[Parameter, str] = {}
        for parameter in self.parameters:
            name = style(parameter.name)
            while name in reserved or name in names.values():
                name += "_"
            names[parameter] = name
        return names


Dialects = dict[str, list[Op]]


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|\W", "_", name).lower()


def pascal_case(name: str) -> str:
    return "".join(word.capitalize() for word in snake_case(name).split("_"))


def camel_case(name: str) -> str:
    return name[0].lower() + pascal_case(name)[1:]


def _parts(info: Raw, role: Role) -> Iterator[Parameter]:
    for i in range(c.mlircOpInfoGetNumParts(info, role.value)):
        arity = c.mlircOpInfoGetPartArity(info, role.value, i)
        plain = c.mlircOpInfoGetAttributePlainKind(info, i) if role is Role.ATTRIBUTE else lib.MlircPlainNone
        name = c.mlircOpInfoGetPartName(info, role.value, i)
        yield Parameter(name, role, arity == lib.MlircArityOptional, arity == lib.MlircArityVariadic, plain)


def _read_op(info: Raw) -> Op:
    results = list(_parts(info, Role.RESULT))
    is_fixed = not any(result.is_list or result.is_optional for result in results)
    has_one_result = is_fixed and len(results) == 1
    if is_fixed and c.mlircOpInfoInfersResultTypes(info):
        results = []
    elif results:
        results = [Parameter("result" if has_one_result else "results", Role.RESULT, is_list=not has_one_result)]
    return Op(
        c.mlircOpInfoGetName(info),
        " ".join(re.sub(r"(?<=[^ ])([{\[^]|\bwhere\b)", r" \1", c.mlircOpInfoGetSignature(info)).split()),
        results + [part for role in list(Role)[1:] for part in _parts(info, role)],
        has_one_result and not c.mlircOpInfoGetNumParts(info, lib.MlircPartRegion),
    )


def _listed(function: Callable[..., None], subject: Raw) -> list[str]:
    names: list[str] = []
    add = ffi.callback("MlirStringCallback", lambda name, _: names.append(ffi.unpack(name.data, name.length).decode()))
    function(subject, add, ffi.NULL)
    return sorted(names)


def read_dialects() -> Dialects:
    context = Context()
    dialects = {}
    for dialect in _listed(c.mlircContextListDialects, context):
        if names := _listed(c.mlircDialectListOperations, c.mlirContextGetOrLoadDialect(context, dialect)):
            dialects[dialect] = [_read_op(c.mlircContextLookupOpInfo(context, name)) for name in names]
    return dialects
