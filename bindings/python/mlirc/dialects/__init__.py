"""A module of typed op builders for each dialect.

A builder takes the result types that cannot be inferred, the operands, the required attributes and the successors, in
that order. Optional parts are keywords, as are `loc` and `ip`. It returns the result if the operation always has
exactly one and no regions, and otherwise the operation.
"""
