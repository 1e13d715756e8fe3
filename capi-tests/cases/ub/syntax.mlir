// Every ub op, in custom and in generic form.
// ARGS:
// ARGS: --mlir-print-op-generic
// UPSTREAM: same
func.func @f() {
  %0 = ub.poison : i3
  %1 = ub.poison {tag} <#ub.poison> : tensor<?xf32>
  ub.unreachable {tag}
}
