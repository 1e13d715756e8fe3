"""MLIR for Python, on mlirc. Start with `mlirc.ir` and `mlirc.passmanager`; `mlirc.dialects` has the op builders."""
