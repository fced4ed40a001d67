// Each kind of atomic, on a word and on a byte among others. A column holds x, and takes in y.
!in = memref<289x2xi32>
!out = memref<289x24xi32>

func.func private @compute(%in: !in, %out: !out, %row: index) {
  %x = affine.load %in[symbol(%row), 0] : !in
  %y = affine.load %in[symbol(%row), 1] : !in
  affine.for %column = 0 to 24 {
    affine.store %x, %out[symbol(%row), %column] : !out
  }
  %c0 = arith.constant 0 : index
  %addi = memref.atomic_rmw addi %y, %out[%row, %c0] : (i32, !out) -> i32
  %c1 = arith.constant 1 : index
  %andi = memref.atomic_rmw andi %y, %out[%row, %c1] : (i32, !out) -> i32
  %c2 = arith.constant 2 : index
  %ori = memref.atomic_rmw ori %y, %out[%row, %c2] : (i32, !out) -> i32
  %c3 = arith.constant 3 : index
  %xori = memref.atomic_rmw xori %y, %out[%row, %c3] : (i32, !out) -> i32
  %c4 = arith.constant 4 : index
  %assign = memref.atomic_rmw assign %y, %out[%row, %c4] : (i32, !out) -> i32
  %c5 = arith.constant 5 : index
  %maxs = memref.atomic_rmw maxs %y, %out[%row, %c5] : (i32, !out) -> i32
  %c6 = arith.constant 6 : index
  %maxu = memref.atomic_rmw maxu %y, %out[%row, %c6] : (i32, !out) -> i32
  %c7 = arith.constant 7 : index
  %mins = memref.atomic_rmw mins %y, %out[%row, %c7] : (i32, !out) -> i32
  %c8 = arith.constant 8 : index
  %minu = memref.atomic_rmw minu %y, %out[%row, %c8] : (i32, !out) -> i32
  %c9 = arith.constant 9 : index
  %generic = memref.generic_atomic_rmw %out[%row, %c9] : !out {
  ^bb0(%old: i32):
    %new = arith.subi %old, %y : i32
    memref.atomic_yield %new : i32
  }
  affine.store %mins, %out[symbol(%row), 10] : !out

  %bytes = memref.alloc() : memref<12xi8, 3>
  %a = arith.trunci %x : i32 to i8
  %b = arith.trunci %y : i32 to i8
  affine.for %i = 0 to 12 {
    affine.store %a, %bytes[%i] : memref<12xi8, 3>
  }
  %addi8 = memref.atomic_rmw addi %b, %bytes[%c0] : (i8, memref<12xi8, 3>) -> i8
  %andi8 = memref.atomic_rmw andi %b, %bytes[%c1] : (i8, memref<12xi8, 3>) -> i8
  %ori8 = memref.atomic_rmw ori %b, %bytes[%c2] : (i8, memref<12xi8, 3>) -> i8
  %xori8 = memref.atomic_rmw xori %b, %bytes[%c3] : (i8, memref<12xi8, 3>) -> i8
  %assign8 = memref.atomic_rmw assign %b, %bytes[%c4] : (i8, memref<12xi8, 3>) -> i8
  %maxs8 = memref.atomic_rmw maxs %b, %bytes[%c5] : (i8, memref<12xi8, 3>) -> i8
  %maxu8 = memref.atomic_rmw maxu %b, %bytes[%c6] : (i8, memref<12xi8, 3>) -> i8
  %mins8 = memref.atomic_rmw mins %b, %bytes[%c7] : (i8, memref<12xi8, 3>) -> i8
  %minu8 = memref.atomic_rmw minu %b, %bytes[%c8] : (i8, memref<12xi8, 3>) -> i8
  %generic8 = memref.generic_atomic_rmw %bytes[%c9] : memref<12xi8, 3> {
  ^bb0(%old: i8):
    %new = arith.muli %old, %b : i8
    memref.atomic_yield %new : i8
  }
  affine.store %xori8, %bytes[10] : memref<12xi8, 3>
  affine.store %maxu8, %bytes[11] : memref<12xi8, 3>
  affine.for %i = 0 to 12 {
    %byte = affine.load %bytes[%i] : memref<12xi8, 3>
    %wide = arith.extsi %byte : i8 to i32
    affine.store %wide, %out[symbol(%row), %i + 12] : !out
  }
  return
}
