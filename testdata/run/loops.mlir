// What a loop checks when it starts must not hide what changes while it runs.
func.func @f(%x: i32) {
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<4xi32>)
  affine.for %i = 0 to 4 { // note: %i = 2
    %y = affine.load %m[%i] : memref<4xi32> // fault: use-after-free
    affine.if affine_set<(i) : (i == 1)>(%i) {
      memref.dealloc %m : memref<4xi32>
    }
  }
  return
}
// -----
func.func @f(%m: memref<4xi32>) {
  %poison = ub.poison : i32
  affine.for %i = 0 to 3 { // note: %i = 1
    %y = affine.load %m[%i] : memref<4xi32>
    vector.print %y : i32 // prints: 1 // fault: poison
    affine.store %poison, %m[%i + 1] : memref<4xi32>
  }
  return
}
// -----
// The loop carries its memref, and the index of the row.
func.func @f(%a: memref<2x2xi32>, %b: memref<2x2xi32>, %one: index) {
  %c0 = arith.constant 0 : index
  %last:2 = affine.for %i = 0 to 2 iter_args(%m = %a, %row = %c0) -> (memref<2x2xi32>, index) {
    %x = memref.load %m[%c0, %i] : memref<2x2xi32>
    %y = memref.load %a[%row, %i] : memref<2x2xi32>
    vector.print %x : i32
    vector.print %y : i32
    affine.yield %b, %one : memref<2x2xi32>, index
  }
  return
}
// prints: 1 1 5 4
// -----
// The loop runs again, on another row, within a call of its own.
func.func private @rows(%m: memref<2x2xi32>, %row: index) {
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 2 {
    %x = affine.load %m[%row, %i] : memref<2x2xi32>
    vector.print %x : i32
    affine.if affine_set<(i)[row] : (i + row == 0)>(%i)[%row] {
      func.call @rows(%m, %c1) : (memref<2x2xi32>, index) -> ()
    }
  }
  return
}
// func: rows
// arg: _
// arg: 0
// prints: 1 3 4 2
// -----
func.func @f(%m: memref<3x2xi8>) {
  affine.for %i = 0 to 3 {
    %x = affine.load %m[%i, %i] : memref<3x2xi8> // fault: out-of-bounds: affine.load reads %m[2, 2], but dimension 1
    vector.print %x : i8 // prints: 1 4
  }
  return
}
// -----
// A narrow counter passes from negative to positive, and stops before it would wrap.
// arg: -100
// arg: 127
// arg: 100
func.func @f(%from: i8, %to: i8, %step: i8) {
  scf.for %i = %from to %to step %step : i8 {
    %bits = arith.extui %i : i8 to i32
    vector.print %bits : i32 // prints: 156 0 100
  }
  return
}
