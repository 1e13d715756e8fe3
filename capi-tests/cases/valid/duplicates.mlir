// ARGS: --duplicate-function-elimination
// Public functions stay.
func.func @a() { return }
func.func @b() { return }
