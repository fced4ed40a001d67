// a case per line
!m = memref<4x4xf32>
func.func @loadAndStore(%m: !m, %one: memref<f32>, %any: memref<*xf32>, %i: index, %n: i32, %x: f32) {
  memref.load %m[%i, %i] {nontemporal = true, alignment = 16} : !m
  memref.load %one[] : memref<f32>
  memref.store %x, %m[%i, %i] {nontemporal = false} : !m
  memref.load %m[%i] : !m // want: error index-count "takes 2 indices, not 1"
  memref.load %one[%i] : memref<f32> // want: error index-count
  memref.load %m[%i, %n] : !m // want: error use-type "index is needed"
  memref.load %any[] : memref<*xf32> // want: error op-type "a ranked memref"
  memref.load %m[%i, %i] {alignment = 12} : !m // want: error attribute "power of two"
  memref.load %m[%i, %i] {alignment = 0} : !m // want: error attribute
  memref.load %m[%i, %i] {alignment = 8 : i32} : !m // want: error attribute
  memref.load %m[%i, %i] {nontemporal = 1} : !m // want: error attribute
  memref.load %m[0, 0] : !m // want: error syntax
  "memref.load"(%m, %i, %i) : (!m, index, index) -> f64 // want: error op-type // fix: f32
  "memref.load"() : () -> f32 // want: error operand-count
  "memref.load"(%m, %i, %i) : (!m, index, index) -> () // want: error result-count
  memref.store %x, %m[%i] : !m // want: error index-count
  memref.store %n, %m[%i, %i] : !m // want: error use-type
  %r = memref.store %x, %one[] : memref<f32> // want: error result-count
  memref.prefetch %m[%i, %i], write, locality<0>, instr : !m
  memref.prefetch %m[%i, %i], read, locality<3>, data : !m
  memref.prefetch %m[%i, %i], read, locality<4>, data : !m // want: error attribute "0 to 3"
  memref.prefetch %m[%i], read, locality<3>, data : !m // want: error index-count
  memref.prefetch %m[%i, %i], peek, locality<3>, data : !m // want: error syntax
  return
}
// -----
// a case per line
!spread = memref<?xf32, strided<[2], offset: ?>, 1>
func.func @copy(%a: memref<4xf32>, %b: !spread, %c: memref<5xf32>, %d: memref<4xi32>, %e: memref<4x1xf32>, %any: memref<*xf32>) {
  memref.copy %a, %b : memref<4xf32> to !spread
  memref.copy %any, %e : memref<*xf32> to memref<4x1xf32>
  memref.copy %a, %c : memref<4xf32> to memref<5xf32> // want: error op-type "[4] is not [5]"
  memref.copy %a, %d : memref<4xf32> to memref<4xi32> // want: error op-type "f32 into i32"
  memref.copy %a, %e : memref<4xf32> to memref<4x1xf32> // want: error op-type
  return
}
// -----
// a case per line
!f = memref<4xf32>
!n = memref<4xi32>
func.func @atomics(%f: !f, %n: !n, %w: memref<4xindex>, %i: index, %x: f32, %k: i32) {
  memref.atomic_rmw addf %x, %f[%i] : (f32, !f) -> f32
  memref.atomic_rmw assign %x, %f[%i] : (f32, !f) -> f32
  memref.atomic_rmw xori %k, %n[%i] : (i32, !n) -> i32
  memref.atomic_rmw maxnumf %x, %f[%i] : (f32, !f) -> f32
  memref.atomic_rmw addi %x, %f[%i] : (f32, !f) -> f32 // want: error op-type "does not apply"
  memref.atomic_rmw mulf %k, %n[%i] : (i32, !n) -> i32 // want: error op-type
  memref.atomic_rmw addi %i, %w[%i] : (index, memref<4xindex>) -> index // want: error op-type
  memref.atomic_rmw addf %x, %f[] : (f32, !f) -> f32 // want: error index-count
  memref.atomic_rmw addf %x, %f[%i] : (f32, !f) -> f64 // want: error op-type // fix: f32
  memref.atomic_rmw subf %x, %f[%i] : (f32, !f) -> f32 // want: error syntax
  memref.generic_atomic_rmw %f[%i] : !f { ^bb0(%a: f32): %b = arith.addf %a, %x : f32 memref.atomic_yield %b : f32 }
  memref.generic_atomic_rmw %n[%i] : !n { ^bb0(%a: i32): %b = arith.divsi %a, %k : i32 memref.atomic_yield %b : i32 }
  memref.generic_atomic_rmw %f[%i] : !f { ^bb0(%a: i32): memref.atomic_yield %x : f32 } // want: error signature
  memref.generic_atomic_rmw %f[%i] : !f { memref.atomic_yield %x : f32 } // want: error signature
  memref.generic_atomic_rmw %f[%i] : !f { ^bb0(%a: f32): memref.atomic_yield %k : i32 } // want: error signature
  memref.generic_atomic_rmw %f[%i] : !f { ^bb0(%a: f32): %b = memref.load %f[%i] : !f memref.atomic_yield %b : f32 } // want: error placement "effects"
  scf.execute_region { memref.atomic_yield %x : f32 } // want: error placement
  return
}
// -----
// a case per line
!m = memref<8xf32>
!tag = memref<1xi32>
func.func @transfers(%m: !m, %tag: !tag, %i: index, %x: f32) {
  memref.dma_start %m[%i], %m[%i], %i, %tag[%i] : !m, !m, !tag
  memref.dma_start %m[%i], %m[%i], %i, %tag[%i], %i, %i : !m, !m, !tag
  memref.dma_start %m[%i], %m[%i], %i, %tag[%i] : !m, !m // want: error syntax "three types"
  memref.dma_start %x[], %m[%i], %i, %tag[%i] : f32, !m, !tag // want: error op-type "source"
  memref.dma_start %m[%i], %m[%i], %i, %tag[] : !m, !m, !tag // want: error index-count
  memref.dma_start %m[%i], %m[%i], %i, %tag[%i, %i] : !m, !m, !tag // want: error operand-count
  memref.dma_start %m[], %m[%i], %i, %tag[%i] : !m, !m, !tag // want: error index-count
  memref.dma_start %m[%i], %m[%i, %i], %i, %tag[%i] : !m, !m, !tag // want: error index-count
  "memref.dma_start"(%m, %x, %m, %i, %i, %tag, %i) : (!m, f32, !m, index, index, !tag, index) -> () // want: error op-type "an index"
  memref.dma_wait %tag[%i], %i : !tag
  memref.dma_wait %tag[], %i : !tag // want: error index-count
  return
}
