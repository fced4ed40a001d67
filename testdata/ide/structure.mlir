// Three lines
// of comment
// fold.
#loc = loc("a.py":1:1)
!tile = memref<4xvector<2xf32>>
//@ colours
//| !tile type+defines, memref type, vector type, f32 type
module @outer {
  memref.global @table : memref<1024xi32>
//@ inlays
//|   memref.global @table «4 KiB»
  func.func private @declared(i32)
  func.func @f(%n: index) {
    %c1 = arith.constant {index = 1} 1 : index
//@ colours
//| %c1 value+defines+constant, arith.constant op, index type
    %a = memref.alloc(%n) : memref<?x4xf32>
//@ inlays
//|     %a «16*%n bytes»
//@ inlays %a => owners
//| nothing
    scf.for %i = %c1 to %n step %c1 {
      %v = memref.subview %a[1, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: 4>>
//@ inlays
//|       %v «in %a»
//@ inlays %v => bytes
//| nothing
//@ select strided<[|1]
//| %v = memref.subview %a[1, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[«1»], offset: 4>>
//| %v = memref.subview %a[1, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<«[1]», offset: 4>>
//| %v = memref.subview %a[1, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, «strided<[1], offset: 4>»>
//| %v = memref.subview %a[1, 0] [1, 4] [1, 1] : memref<?x4xf32> to «memref<4xf32, strided<[1], offset: 4>>»
//| «%v = memref.subview %a[1, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: 4>>»
//| scf.for %i = %c1 to %n step %c1 «{ … }»
//| «scf.for %i = %c1 to %n step %c1 { … }»
//| func.func @f(%n: index) «{ … }»
//| «func.func @f(%n: index) { … }»
//| module @outer «{ … }»
//| «module @outer { … }»
//| «// Three lines … »// -----// IR Dump After CSE (cse) //----- //
    }
    return
  }
  foreign.module @inner {
    foreign.func @g() {
    }
    foreign.call @f()
  }
}
// -----// IR Dump After CSE (cse) //----- //
func.func @h() { return }
//@ outline
//| section Section 1
//|   type !tile  memref<4xvector<2xf32>>
//|   module @outer  builtin.module
//|     global @table  memref<1024xi32>
//|     function @declared  (i32) -> ()
//|     function @f  (index) -> ()
//|     module @inner  foreign.module
//|       function @g  foreign.func
//| section After CSE (cse)
//|   function @h  () -> ()
//@ functions
//| @outer::@f
//| @h
//@ folds
//| «// Three lines … // fold.»
//| module @outer «{ … }»
//| func.func @f(%n: index) «{ … return»
//| scf.for %i = %c1 to %n step %c1 «{ … %v = memref.subview %a[1, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: 4>>»
//| foreign.module @inner «{ … foreign.call @f()»
