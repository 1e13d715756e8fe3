// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: different, it accepts these
llvm.func @f(%v: vector<2xi8>) {
  // expected-error @below {{the mask of a shuffle cannot be empty}}
  %0 = llvm.shufflevector %v, %v [] : vector<2xi8>
  llvm.return
}

// -----
// expected-error @below {{expected a number that is not negative, found '-'}}
func.func private @f(!llvm.array<-1 x i8>)
