// ARGS: --allow-unregistered-dialect --canonicalize=test-convergence
// ARGS: --allow-unregistered-dialect --canonicalize=top-down=false
// ARGS: --allow-unregistered-dialect --canonicalize=region-simplify=disabled
// ARGS: --allow-unregistered-dialect --canonicalize=region-simplify=aggressive
// ARGS: --allow-unregistered-dialect --canonicalize='max-iterations=1 max-num-rewrites=1'
// ARGS: --allow-unregistered-dialect --canonicalize=enable-patterns=none-has-this-name
// UPSTREAM: same

func.func @f(%a: i32) -> i32 {
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %0 = arith.addi %a, %two : i32
  %1 = arith.addi %0, %three : i32
  %2 = arith.muli %two, %three : i32
  %3 = arith.muli %1, %2 : i32
  "some.branch"()[^left, ^right] : () -> ()
^left:
  return %3 : i32
^right:
  return %3 : i32
^unreachable:
  return %a : i32
}
