// Loops, branches and calls.
!in = memref<289x2xi32>
!out = memref<289x24xi32>

func.func private @sort(%a: i8, %b: i8) -> (i8, i8) {
  %low = arith.minsi %a, %b : i8
  %high = arith.maxsi %a, %b : i8
  return %low, %high : i8, i8
}

func.func private @sum(%m: memref<?xi32, strided<[?], offset: ?>>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %n = memref.dim %m, %c0 : memref<?xi32, strided<[?], offset: ?>>
  %total = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %zero) -> i32 {
    %x = memref.load %m[%i] : memref<?xi32, strided<[?], offset: ?>>
    %next = arith.addi %sum, %x : i32
    scf.yield %next : i32
  }
  return %total : i32
}

func.func private @compute(%in: !in, %out: !out, %row: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %seven = arith.constant 7 : i32
  %x = affine.load %in[symbol(%row), 0] : !in
  %y = affine.load %in[symbol(%row), 1] : !in
  %low = arith.andi %x, %seven : i32
  %n = arith.index_cast %low : i32 to index

  // The two carried values swap in each round, and the test has a branch of its own.
  %gcd:2 = scf.while (%a = %x, %b = %y) : (i32, i32) -> (i32, i32) {
    %done = arith.cmpi eq, %b, %zero : i32
    %more = scf.if %done -> i1 {
      %false = arith.constant false
      scf.yield %false : i1
    } else {
      %above = arith.cmpi ugt, %b, %zero : i32
      scf.yield %above : i1
    }
    scf.condition(%more) %a, %b : i32, i32
  } do {
  ^bb0(%a: i32, %b: i32):
    %rest = arith.remui %a, %b : i32
    scf.yield %b, %rest : i32, i32
  }
  affine.store %gcd#0, %out[symbol(%row), 0] : !out

  %chosen = scf.index_switch %n -> i32
  case 1 { scf.yield %y : i32 }
  case 7 {
    %square = arith.muli %y, %y : i32
    scf.yield %square : i32
  }
  default { scf.yield %seven : i32 }
  affine.store %chosen, %out[symbol(%row), 1] : !out

  // A narrow counter and a narrow carried value both wrap.
  %a = arith.trunci %x : i32 to i8
  %b = arith.trunci %y : i32 to i8
  %sorted:2 = call @sort(%a, %b) : (i8, i8) -> (i8, i8)
  %step = arith.constant 1 : i8
  %wrapped = scf.for %i = %sorted#0 to %sorted#1 step %step iter_args(%sum = %a) -> i8 : i8 {
    %next = arith.addi %sum, %i : i8
    scf.yield %next : i8
  }
  %wide = arith.extsi %wrapped : i8 to i32
  affine.store %wide, %out[symbol(%row), 2] : !out

  %table = memref.alloca() : memref<4x8xi32>
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 8 {
      %k = affine.apply affine_map<(i, j) -> ((i * 5 - j * 3) floordiv 2 + (j - 9) mod 5)>(%i, %j)
      %k32 = arith.index_cast %k : index to i32
      %v = arith.muli %k32, %y : i32
      affine.store %v, %table[%i, %j] : memref<4x8xi32>
      affine.if affine_set<(i, j) : (j - i * 2 == 0)>(%i, %j) {
        affine.store %x, %table[%i, %j] : memref<4x8xi32>
      }
    }
  }
  %column = memref.subview %table[0, %n] [4, 1] [1, 1] : memref<4x8xi32> to memref<4xi32, strided<[8], offset: ?>>
  %any = memref.cast %column : memref<4xi32, strided<[8], offset: ?>> to memref<?xi32, strided<[?], offset: ?>>
  %total = call @sum(%any) : (memref<?xi32, strided<[?], offset: ?>>) -> i32
  affine.store %total, %out[symbol(%row), 3] : !out

  // Two views of one buffer trade places.
  %first = memref.subview %table[%c0, 0] [1, 8] [1, 1] : memref<4x8xi32> to memref<8xi32, strided<[1], offset: ?>>
  %last = memref.subview %table[%c3, 0] [1, 8] [1, 1] : memref<4x8xi32> to memref<8xi32, strided<[1], offset: ?>>
  %views:2 = scf.for %i = %c0 to %n step %c1 iter_args(%front = %first, %back = %last)
      -> (memref<8xi32, strided<[1], offset: ?>>, memref<8xi32, strided<[1], offset: ?>>) {
    %v = memref.load %front[%i] : memref<8xi32, strided<[1], offset: ?>>
    %w = arith.addi %v, %one : i32
    memref.store %w, %back[%i] : memref<8xi32, strided<[1], offset: ?>>
    scf.yield %back, %front : memref<8xi32, strided<[1], offset: ?>>, memref<8xi32, strided<[1], offset: ?>>
  }
  %target = memref.subview %out[%row, 4] [1, 8] [1, 1] : !out to memref<8xi32, strided<[1], offset: ?>>
  memref.copy %views#0, %target : memref<8xi32, strided<[1], offset: ?>> to memref<8xi32, strided<[1], offset: ?>>

  %largest = scf.parallel (%i, %j) = (%c0, %c0) to (%c3, %n) step (%c1, %c1) init (%y) -> i32 {
    %v = memref.load %table[%i, %j] : memref<4x8xi32>
    scf.reduce(%v : i32) {
    ^bb0(%p: i32, %q: i32):
      %larger = arith.maxsi %p, %q : i32
      scf.reduce.return %larger : i32
    }
  }
  affine.store %largest, %out[symbol(%row), 12] : !out

  %power = math.ipowi %y, %low : i32
  affine.store %power, %out[symbol(%row), 13] : !out
  return
}
