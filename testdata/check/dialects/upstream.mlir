// disable: unused-value
// with TableGen
// a case per line
llvm.func @print(!llvm.ptr, ...) -> i32
llvm.func @unnamed(%a: i32, %a: i32)
llvm.func internal fastcc @twice(%n: i32 {llvm.noundef}) -> i32 {
  %sum = llvm.add %n, %n overflow<nsw, nuw> : i32
  %bad = llvm.add %n, %n overflow<never> : i32 // want: error syntax
  %slot = llvm.alloca %n x f32 {alignment = 4 : i64} : (i32) -> !llvm.ptr
  %wide = llvm.alloca %n x f32 : (i64) -> !llvm.ptr // want: error use-type
  %again = llvm.call fastcc @twice(%sum) : (i32) -> i32
  %lost = llvm.call @thrice(%sum) : (i32) -> i32 // want: error symbol
  %count = llvm.call @print(%slot, %n) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  "llvm.anything"() : () -> () // want: hint unchecked
  llvm.anything // want: error unknown-op
  llvm.return %sum : i32
}
llvm.func @ignored() attributes {target_features = "of another class"}
"llvm.func"() <{sym_name = "untyped"}> ({}) : () -> () // want: error attribute "function_type"
llvm.func @colon(%n i32) // want: error syntax

// -----

llvm.func @narrow(%n: i32) -> i64 {
  llvm.return %n : i32 // want: error signature
}

// -----

// a case per line
func.func @offload(%m: memref<8xf32>, %n: i32) {
  %device = acc.copyin varPtr(%m : memref<8xf32>) async(%n : i32) -> memref<8xf32>
  acc.parallel dataOperands(%device : memref<8xf32>) num_gangs({%n : i32}) num_workers(%n : i32) {
    acc.yield
  }
  acc.copyout accPtr(%device : memref<8xf32>) to varPtr(%m : memref<8xf32>)
  acc.delete accPtr(%device : memref<4xf32>) // want: error use-type
  %tile = xegpu.create_nd_tdesc %m[0] : memref<8xf32> -> !xegpu.tensor_desc<8xf32>
  %other = xegpu.create_nd_tdesc %m : memref<9xf32> -> !xegpu.tensor_desc<8xf32> // want: error use-type
  return
}

// -----

// Several files add ops to this dialect.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @tile(%root: !transform.any_op {transform.readonly}) {
    %found = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled, %loop = transform.structured.tile_using_forall %found tile_sizes [8, 8]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// no oracle: another program adds this op
transform.of_another_program // want: hint unchecked
