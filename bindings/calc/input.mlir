// What the parser of each example compiler makes of (2 + 3) * x * 1 + (x + x). Its plugin gets this instead.
func.func @calc(%x: i64) -> i64 {
  %0 = calc.constant 2
  %1 = calc.constant 3
  %2 = calc.add %0, %1
  %3 = calc.mul %2, %x
  %4 = calc.constant 1
  %5 = calc.mul %3, %4
  %6 = calc.add %x, %x
  %7 = calc.add %5, %6
  return %7 : i64
}
