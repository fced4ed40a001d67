// disable: unused-value
// What a callee frees.
!buffer = memref<8xf32>
func.func private @consume(%b: !buffer) {
  memref.dealloc %b : !buffer
  return
}
func.func private @handOn(%n: index, %b: !buffer) {
  call @consume(%b) : (!buffer) -> ()
  return
}
func.func private @consumeIf(%c: i1, %b: !buffer) {
  scf.if %c {
    memref.dealloc %b : !buffer
  }
  return
}
func.func private @grow(%b: !buffer) -> memref<16xf32> {
  %more = memref.realloc %b : !buffer to memref<16xf32>
  return %more : memref<16xf32>
}
func.func private @unknown(!buffer)
func.func private @recursive(%b: !buffer) {
  call @recursive(%b) : (!buffer) -> ()
  return
}
func.func @frees(%a: !buffer, %b: !buffer, %c: !buffer, %d: !buffer, %e: !buffer, %flag: i1, %i: index) {
  call @handOn(%i, %a) : (index, !buffer) -> ()
  %x = memref.load %a[%i] : !buffer // want: warning use-after-free "after @handOn has freed it"
  memref.dealloc %a : !buffer // want: warning double-free // fix: Remove
  call @consume(%a) : (!buffer) -> () // want: warning use-after-free "passed on"
  call @consumeIf(%flag, %b) : (i1, !buffer) -> ()
  call @unknown(%b) : (!buffer) -> ()
  call @recursive(%b) : (!buffer) -> ()
  %y = memref.load %b[%i] : !buffer
  %more = call @grow(%c) : (!buffer) -> memref<16xf32>
  %z = memref.load %c[%i] : !buffer // want: warning use-after-free
  %w = memref.load %more[%i] : memref<16xf32>
  affine.for %trip = 0 to 2 {
    func.call @consume(%d) : (!buffer) -> () // want: warning double-free "second trip" // fix: none
  }
  %stack = memref.alloca() : !buffer
  call @consume(%stack) : (!buffer) -> () // want: warning invalid-free "so @consume must not free it" // fix: none
  return
}
// -----
// What a callee returns a view of.
!half = memref<4xf32, strided<[1], offset: 4>>
func.func private @secondHalf(%b: memref<8xf32>) -> !half {
  %half = memref.subview %b[4] [4] [1] : memref<8xf32> to !half
  return %half : !half
}
func.func private @either(%c: i1, %a: memref<8xf32>, %b: memref<8xf32>) -> memref<8xf32> {
  cf.cond_br %c, ^first, ^second
^first:
  return %a : memref<8xf32>
^second:
  return %b : memref<8xf32>
}
func.func @views(%a: memref<8xf32>, %b: memref<8xf32>, %c: i1, %i: index) -> !half {
  %half = call @secondHalf(%a) : (memref<8xf32>) -> !half
  %one = call @either(%c, %a, %b) : (i1, memref<8xf32>, memref<8xf32>) -> memref<8xf32>
  memref.dealloc %a : memref<8xf32>
  %x = memref.load %half[%i] : !half // want: warning use-after-free "a view of %a"
  %y = memref.load %one[%i] : memref<8xf32>
  %stack = memref.alloca() : memref<8xf32>
  %gone = call @secondHalf(%stack) : (memref<8xf32>) -> !half
  return %gone : !half // want: warning stack-escape
}
// -----
// What a callee writes, and what it needs of its arguments' sizes.
!any = memref<?xf32>
memref.global constant @ones : memref<8xf32> = dense<1.0>
func.func private @clear(%b: !any, %n: index) {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to %n {
    affine.store %zero, %b[%i] : !any
  }
  return
}
func.func private @clearOneMore(%b: !any, %n: index) {
  %more = affine.apply affine_map<()[n] -> (n + 1)>()[%n]
  call @clear(%b, %more) : (!any, index) -> ()
  return
}
func.func private @clearByFours(%b: !any) {
  %c0 = arith.constant 0 : index
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  %n = memref.dim %b, %c0 : !any
  affine.for %i = 0 to %n step 4 {
    vector.store %zeros, %b[%i] : !any, vector<4xf32>
  }
  return
}
func.func private @get(%b: !any, %i: index) -> f32 {
  %x = memref.load %b[%i] : !any
  return %x : f32
}
func.func private @window(%b: !any, %from: index, %n: index) {
  %part = memref.subview %b[%from] [%n] [1] : !any to memref<?xf32, strided<[1], offset: ?>>
  return
}
func.func private @add(%a: !any, %b: !any) {
  linalg.add ins(%a, %b : !any, !any) outs(%b : !any)
  return
}
func.func @sizes(%eight: memref<8xf32>, %six: memref<6xf32>, %dynamic: !any) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c9 = arith.constant 9 : index
  %minus = arith.constant -1 : index
  %m8 = memref.cast %eight : memref<8xf32> to !any
  %m6 = memref.cast %six : memref<6xf32> to !any
  %size = memref.dim %dynamic, %c0 : !any
  call @clear(%m8, %c8) : (!any, index) -> ()
  call @clear(%m8, %c9) : (!any, index) -> () // want: warning out-of-bounds "1 element past the end of dimension 0 of %b in @clear"
  call @clear(%m8, %minus) : (!any, index) -> ()
  call @clear(%dynamic, %size) : (!any, index) -> ()
  call @clearOneMore(%dynamic, %size) : (!any, index) -> () // want: warning out-of-bounds "@clearOneMore goes 1 element past"
  call @clearByFours(%m8) : (!any) -> ()
  call @clearByFours(%m6) : (!any) -> () // want: warning out-of-bounds "2 elements past"
  %x = call @get(%m8, %minus) : (!any, index) -> f32 // want: warning out-of-bounds "before the start"
  affine.for %i = 0 to 8 {
    %y = func.call @get(%m8, %i) : (!any, index) -> f32
    %z = func.call @get(%m6, %i) : (!any, index) -> f32 // want: warning out-of-bounds "2 elements past"
  }
  call @window(%m8, %c9, %c0) : (!any, index, index) -> ()
  call @window(%m6, %c0, %c8) : (!any, index, index) -> () // want: warning view-out-of-bounds
  call @add(%m8, %m6) : (!any, !any) -> () // want: warning out-of-bounds
  linalg.add ins(%m8, %m8 : !any, !any) outs(%m6 : !any) // want: warning out-of-bounds "the index is 7"
  %global = memref.get_global @ones : memref<8xf32>
  %ones = memref.cast %global : memref<8xf32> to !any
  call @clear(%ones, %c0) : (!any, index) -> ()
  call @clear(%ones, %c8) : (!any, index) -> () // want: warning constant-store "@clear writes to %ones"
  return
}
// -----
// A callee that may not get as far as its access proves nothing.
!any = memref<?xf32>
func.func private @check(index)
func.func private @guarded(%b: !any, %i: index, %c: i1) {
  scf.if %c {
    %x = memref.load %b[%i] : !any
  }
  return
}
func.func private @asserted(%b: !any, %i: index, %c: i1) {
  cf.assert %c, "in bounds"
  %x = memref.load %b[%i] : !any
  return
}
func.func private @checkedOnEachTrip(%b: !any, %n: index) {
  affine.for %i = 0 to %n {
    %x = affine.load %b[%i] : !any
    func.call @check(%i) : (index) -> ()
  }
  return
}
func.func private @clamped(%b: !any, %n: index) {
  %c0 = arith.constant 0 : index
  %size = memref.dim %b, %c0 : !any
  affine.for %i = 0 to min affine_map<()[n, size] -> (n, size)>()[%n, %size] {
    %x = affine.load %b[%i] : !any
  }
  return
}
func.func @silent(%m: memref<8xf32>, %c: i1) {
  %c9 = arith.constant 9 : index
  %b = memref.cast %m : memref<8xf32> to !any
  call @guarded(%b, %c9, %c) : (!any, index, i1) -> ()
  call @asserted(%b, %c9, %c) : (!any, index, i1) -> ()
  call @checkedOnEachTrip(%b, %c9) : (!any, index) -> ()
  call @clamped(%b, %c9) : (!any, index) -> ()
  return
}
// -----
// A table of buffers.
!item = memref<f32>
!table = memref<2xmemref<f32>>
func.func private @refill(!table)
func.func @tables(%a: !item, %b: !item, %i: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %table = memref.alloca() : !table
  memref.store %a, %table[%c0] : !table
  affine.store %b, %table[1] : !table
  memref.dealloc %a : !item
  %first = affine.load %table[0] : !table
  %x = memref.load %first[] : !item // want: warning use-after-free "a view of %a"
  %second = memref.load %table[%c1] : !table
  %y = memref.load %second[] : !item
  affine.for %trip = 0 to 2 {
    %changing = memref.load %table[%c0] : !table
    %z = memref.load %changing[] : !item
    memref.store %b, %table[%i] : !table
  }
  memref.store %a, %table[%c0] : !table
  call @refill(%table) : (!table) -> ()
  %unknown = memref.load %table[%c0] : !table
  %w = memref.load %unknown[] : !item
  return
}
// -----
// A view with a wrong type is still in its source's buffer.
func.func @wronglyTyped(%buffer: memref<8x8xf32>, %i: index) {
  %tile = memref.subview %buffer[2, 2] [4, 4] [1, 1] : memref<8x8xf32> to memref<4x4xf32> // want: error view-type
  memref.dealloc %buffer : memref<8x8xf32>
  %x = memref.load %tile[%i, %i] : memref<4x4xf32> // want: warning use-after-free
  return
}
