// ARGS: --allow-unregistered-dialect --verify-roundtrip
// UPSTREAM: same
// The alignment is unsigned.
"t.a"() {a = #dlti.function_pointer_alignment<-1, function_dependent = true>,
         b = #dlti.function_pointer_alignment<9223372036854775808, function_dependent = false>} : () -> ()
