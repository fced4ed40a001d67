// Every hint in this file is marked; analysis/lint/lint_test.go holds that.
func.func private @take(memref<4xf32>)

func.func @leak(%v: f32, %slot: memref<memref<4xf32>>, %c: i1) -> memref<?xf32> {
  %lost = memref.alloc() : memref<4xf32> // want: hint leak
  %view = memref.cast %lost : memref<4xf32> to memref<?xf32>
  affine.store %v, %view[0] : memref<?xf32>
  %freed = memref.alloc() : memref<4xf32>
  scf.if %c {
    memref.dealloc %freed : memref<4xf32>
  }
  %passed = memref.alloc() : memref<4xf32>
  call @take(%passed) : (memref<4xf32>) -> ()
  %foreign = memref.alloc() : memref<4xf32>
  "acme.keep"(%foreign) : (memref<4xf32>) -> () // want: hint unchecked
  %stored = memref.alloc() : memref<4xf32>
  memref.store %stored, %slot[] : memref<memref<4xf32>>
  %shared = memref.alloc() : memref<4xf32, 3>
  %returned = memref.alloc() : memref<4xf32>
  %result = memref.cast %returned : memref<4xf32> to memref<?xf32>
  return %result : memref<?xf32>
}

func.func @unused_value(%m: memref<4xi32>, %a: i32, %ignored: i32) -> i32 {
  %sum = arith.addi %a, %a : i32 // want: hint unused-value
  %low, %high = arith.mului_extended %a, %a : i32
  %read = affine.load %m[0] : memref<4xi32>
  %given = arith.constant 1 : i32
  "acme.use"(%given) : (i32) -> ()
  return %low : i32
}
