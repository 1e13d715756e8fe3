// ARGS: --irdl-file=%here/sigils.irdl --split-input-file --verify-diagnostics
// UPSTREAM: different, it cannot spell a name that is defined with a sigil
%0 = "text.make"() {kind = #text.str} : () -> !text.str

// -----

// expected-error @below {{does not meet its constraint}}
%0 = "text.make"() {kind = #text.str} : () -> i32

// -----

irdl.dialect @d {
  // expected-error @below {{not in snake_case}}
  irdl.type @"#wrong_sigil"
}
