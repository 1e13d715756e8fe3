// ARGS: --duplicate-function-elimination
// UPSTREAM: different, it erases a public function
// Public functions stay.
func.func @a() { return }
func.func @b() { return }
