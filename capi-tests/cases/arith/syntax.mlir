// Every arith op, in custom and in generic form.
// ARGS:
// ARGS: --mlir-print-op-generic
// UPSTREAM: same
func.func @constants() {
  %0 = arith.constant true
  %1 = arith.constant 255 : i8
  %2 = arith.constant -7 : index
  %3 = arith.constant 0x10000000000000001 : i70
  %4 = arith.constant {tag} 0.25 : bf16
  %5 = arith.constant dense<[1, 2]> : tensor<2xui8>
  %6 = arith.constant dense<3> : vector<[2]xi8>
  %7 = arith.constant sparse<[[1]], [2.0]> : tensor<3xf32>
  return
}

func.func @integers(%a: i7, %v: vector<2x[4]xindex>, %t: tensor<?xi1>) {
  %0 = arith.addi %a, %a overflow<nuw, nsw> : i7
  %1 = arith.subi %v, %v overflow<none> : vector<2x[4]xindex>
  %2 = arith.muli %t, %t overflow<nsw> {tag} : tensor<?xi1>
  %3 = arith.shli %a, %a overflow<nuw> : i7
  %4 = arith.shrsi %a, %a exact : i7
  %5 = arith.shrui %a, %a : i7
  %6 = arith.divsi %a, %a : i7
  %7 = arith.divui %a, %a exact : i7
  %8 = arith.ceildivsi %a, %a : i7
  %9 = arith.ceildivui %a, %a : i7
  %10 = arith.floordivsi %a, %a : i7
  %11 = arith.remsi %a, %a : i7
  %12 = arith.remui %a, %a : i7
  %13 = arith.andi %a, %a : i7
  %14 = arith.ori %a, %a : i7
  %15 = arith.xori %a, %a : i7
  %16 = arith.maxsi %a, %a : i7
  %17 = arith.maxui %a, %a : i7
  %18 = arith.minsi %a, %a : i7
  %19 = arith.minui %a, %a : i7
  %20:2 = arith.addui_extended %a, %a : i7, i1
  %21:2 = arith.mulsi_extended %a, %a : i7
  %22:2 = arith.mului_extended %v, %v : vector<2x[4]xindex>
  %23 = arith.cmpi uge, %v, %v : vector<2x[4]xindex>
  %24 = arith.cmpi "eq", %a, %a : i7
  %25 = arith.select %24, %v, %v {tag} : vector<2x[4]xindex>
  %26 = arith.select %23, %v, %v : vector<2x[4]xi1>, vector<2x[4]xindex>
  return
}

func.func @floats(%x: f16, %t: tensor<*xf64>) {
  %0 = arith.negf %x fastmath<fast> : f16
  %1 = arith.addf %x, %x fastmath<nsz, nnan> : f16
  %2 = arith.subf %x, %x fastmath<reassoc, nnan, ninf, nsz, arcp, contract, afn> : f16
  %3 = arith.mulf %t, %t fastmath<none> : tensor<*xf64>
  %4 = arith.divf %x, %x : f16
  %5 = arith.remf %x, %x : f16
  %6 = arith.maximumf %x, %x : f16
  %7 = arith.minimumf %x, %x : f16
  %8 = arith.maxnumf %x, %x : f16
  %9 = arith.minnumf %x, %x : f16
  %10 = arith.cmpf true, %t, %t fastmath<ninf> : tensor<*xf64>
  return
}

func.func @casts(%a: i16, %x: f16, %s: f8E8M0FNU, %m: memref<?xi32>, %t: tensor<?xi8, "tag">) {
  %0 = arith.extsi %a : i16 to i17
  %1 = arith.extui %t : tensor<?xi8, "tag"> to tensor<?xi9, "tag">
  %2 = arith.trunci %a overflow<nsw> : i16 to i1
  %3 = arith.index_cast %m : memref<?xi32> to memref<?xindex>
  %4 = arith.index_castui %a : i16 to index
  %5 = arith.bitcast %m : memref<?xi32> to memref<?xf32>
  %6 = arith.extf %x fastmath<none> : f16 to f80
  %7 = arith.truncf %x toward_zero fastmath<afn> : f16 to f8E5M2
  %8 = arith.truncf %x fastmath<afn> : f16 to f8E5M2
  %9 = arith.scaling_extf %x, %s : f16, f8E8M0FNU to f32
  %10 = arith.scaling_truncf %x, %s upward : f16, f8E8M0FNU to f4E2M1FN
  %11 = arith.sitofp %a : i16 to f32
  %12 = arith.uitofp %a : i16 to f32
  %13 = arith.fptosi %x : f16 to i3
  %14 = arith.fptoui %x : f16 to i3
  return
}
