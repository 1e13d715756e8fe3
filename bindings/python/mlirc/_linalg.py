"""What `mlirc.dialects.linalg` has beside its builders."""

from ._capi import c
from ._operations import Operation


def fill_builtin_region(op: Operation) -> None:
    """Builds the body of a named operation, such as `linalg.matmul`, in its empty region."""
    c.mlirLinalgFillBuiltinNamedOpRegion(op)
