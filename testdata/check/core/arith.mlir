// disable: unused-value
// a case per line
!v = vector<4xi32>
!t = tensor<?xf32>
func.func @arithmetic(%n: i32, %i: index, %s: si32, %x: f32, %b: i1, %v: !v, %t: !t, %m: memref<4xi32>, %mask: vector<4xi1>) {
  arith.addi %n, %n overflow<nsw, nuw> : i32
  arith.muli %v, %v : !v
  arith.divsi %i, %i exact : index
  arith.xori %b, %b : i1
  arith.addf %t, %t fastmath<nnan, contract> : !t
  arith.negf %x : f32
  arith.addi %x, %x : f32 // want: error op-type
  arith.addi %s, %s : si32 // want: error op-type "signless"
  arith.addi %m, %m : memref<4xi32> // want: error op-type
  arith.addi %n, %i : i32 // want: error use-type
  arith.addi %n : i32 // want: error syntax
  arith.addi %n, %n overflow<never> : i32 // want: error attribute
  arith.andi %n, %n overflow<nsw> : i32 // want: error syntax
  arith.addf %n, %n : i32 // want: error op-type
  arith.mulf %x, %x fastmath<quick> : f32 // want: error attribute
  "arith.addi"(%n, %i) : (i32, index) -> i32 // want: error op-type
  %low, %high = arith.mului_extended %v, %v : !v
  %half = arith.mulsi_extended %n, %n : i32 // want: error result-count
  arith.addui_extended %v, %v : !v, vector<4xi1>
  arith.addui_extended %v, %v : !v, i1 // want: error op-type
  arith.addui_extended %n, %n : i32, i32 // want: error op-type
  %less = arith.cmpi ult, %v, %v : !v
  arith.cmpi "eq", %n, %n : i32
  arith.cmpf uno, %x, %x fastmath<fast> : f32
  arith.cmpi olt, %n, %n : i32 // want: error syntax
  arith.cmpf slt, %x, %x : f32 // want: error syntax
  arith.cmpi eq, %x, %x : f32 // want: error op-type
  "arith.cmpi"(%n, %n) <{predicate = 10}> : (i32, i32) -> i1 // want: error attribute
  "arith.cmpi"(%v, %v) <{predicate = 0}> : (!v, !v) -> i1 // want: error op-type // fix: vector<4xi1>
  arith.select %b, %m, %m : memref<4xi32>
  arith.select %less, %v, %v : vector<4xi1>, !v
  arith.select %n, %x, %x : f32 // want: error use-type
  arith.select %mask, %t, %t : vector<4xi1>, !t // want: error op-type
  return
}
// -----
// a case per line
arith.constant true
arith.constant -1 : index
arith.constant 1.5 : bf16
arith.constant dense<1> : vector<[4]xi8>
arith.constant dense<[1, 1]> : vector<[2]xi8>
arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
arith.constant dense<"0x01000100"> : vector<[2]xi16>
arith.constant dense<"0x0000803F00000040"> : vector<[2]xf32> // want: error attribute
arith.constant dense<"0x05"> : vector<[3]xi1> // want: error attribute
arith.constant dense<[1, 2]> : vector<[2]xi8> // want: error attribute "one value"
arith.constant 1 : ui8 // want: error op-type "write i8"
arith.constant "text" // want: error attribute
arith.constant [1, 2] // want: error attribute
"arith.constant"() <{value = 1 : i32}> : () -> i64 // want: error op-type // fix: i32
// -----
// a case per line
!v = vector<4xi32>
!f = vector<4xf32>
func.func @casts(%n: i32, %i: index, %x: f32, %v: !v, %f: !f, %t: tensor<4xi32>, %m: memref<4xi32>, %scale: f8E8M0FNU, %scales: vector<2xf8E8M0FNU>) {
  arith.extsi %v : !v to vector<4xi64>
  arith.extui %n : i32 to i32 // want: error op-type "wider"
  arith.extsi %i : index to i64 // want: error op-type
  arith.extsi %v : !v to i64 // want: error op-type "same shape"
  arith.extsi %v : !v to vector<2xi64> // want: error op-type
  arith.extsi %v : !v to vector<[4]xi64> // want: error op-type
  arith.extsi %v : !v to tensor<4xi64> // want: error op-type
  arith.extsi %t : tensor<4xi32> to tensor<?xi64> // want: error op-type "keeps the shape"
  arith.trunci %n overflow<nuw> : i32 to i1
  arith.trunci %n : i32 to i64 // want: error op-type "narrower"
  arith.extf %x fastmath<fast> : f32 to f64
  arith.extf %x : f32 to f16 // want: error op-type
  arith.truncf %x toward_zero : f32 to bf16
  arith.truncf %x : f32 to f32 // want: error op-type
  arith.sitofp %n : i32 to f16
  arith.uitofp %i : index to f32 // want: error op-type
  arith.fptoui %f : !f to vector<4xi8>
  arith.fptosi %x : f32 to index // want: error op-type
  arith.index_cast %m : memref<4xi32> to memref<4xindex>
  arith.index_castui %i : index to i8
  arith.index_cast %n : i32 to i64 // want: error op-type "exactly one side"
  arith.index_cast %i : index to index // want: error op-type
  arith.bitcast %v : !v to !f
  arith.bitcast %x : f32 to i64 // want: error op-type "number of bits"
  arith.bitcast %i : index to f64 // want: error op-type
  arith.scaling_extf %x, %scale : f32, f8E8M0FNU to f64
  arith.scaling_truncf %x, %scale : f32, f8E8M0FNU to f4E2M1FN
  arith.scaling_extf %x, %scale : f32, f8E8M0FNU to f16 // want: error op-type
  arith.scaling_truncf %f, %scales : !f, vector<2xf8E8M0FNU> to vector<4xf16> // want: error op-type
  return
}
// -----
// no oracle: mlir-opt-22 crashes
func.func @maskOnScalars(%mask: vector<4xi1>, %x: f32) {
  arith.select %mask, %x, %x : vector<4xi1>, f32 // want: error op-type
  return
}
// -----
func.func @families(%n: i32, %x: f32) {
  arith.andi %n, %n : i32
  arith.ori %n, %n : i32
  arith.shli %n, %n : i32
  arith.shrsi %n, %n : i32
  arith.shrui %n, %n : i32
  arith.ceildivsi %n, %n : i32
  arith.ceildivui %n, %n : i32
  arith.floordivsi %n, %n : i32
  arith.remsi %n, %n : i32
  arith.maxsi %n, %n : i32
  arith.maxui %n, %n : i32
  arith.minui %n, %n : i32
  arith.mulsi_extended %n, %n : i32
  arith.subf %x, %x : f32
  arith.mulf %x, %x : f32
  arith.divf %x, %x : f32
  arith.remf %x, %x : f32
  arith.maximumf %x, %x : f32
  arith.minimumf %x, %x : f32
  arith.maxnumf %x, %x : f32
  arith.minnumf %x, %x : f32
  arith.extui %n : i32 to i64
  arith.uitofp %n : i32 to f32
  arith.fptosi %x : f32 to i32
  return
}
