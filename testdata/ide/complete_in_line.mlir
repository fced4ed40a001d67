// Completion inside a line replaces the whole word, and inserts no snippet.
func.func @f(%a: f32, %value2: f32, %val: f32, %m: memref<8xf32>) {
  %0 = arith.mul %a, %a : f32
//@ complete arith.mul|
//| arith.mul → arith.mulf  (%lhs, %rhs : result-type)
//| arith.mul → arith.muli  (%lhs, %rhs : result-type)
//| arith.mul → arith.mulsi_extended  (%lhs, %rhs : lhs-type)
  %1 = arith.mulf %a, %a : f32
//@ complete arith.mu|lf
//| arith.mulf → arith.mulf  (%lhs, %rhs : result-type)
//| arith.mulf → arith.muli  (%lhs, %rhs : result-type)
//| arith.mulf → arith.mulsi_extended  (%lhs, %rhs : lhs-type)
  %2 = arith.addf %val, %a : f32
//@ complete %v|al,
//| %val → %value2  (f32)
//| %val → %val  (f32)
  %3 = memref.cast %m : memref<8xf32> to memref<?xf32>
//@ complete : mem|ref<8
//| memref<8xf32> → memref<8xf32>  (the operand's type)
//| memref → memref
//@ complete <8xf|32
//| f32 → f16
//| f32 → bf16
//| f32 → f32
  %4 = memref.alloc() : memref<4x4xf32>
//@ complete <4x|4x
//| nothing
  return
}
