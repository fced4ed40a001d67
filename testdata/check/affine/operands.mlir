// a case per line
!m = memref<?xf32>
#next = affine_map<(d) -> (d + 1)>
#same = affine_map<()[s] -> (s)>
func.func @dimensionsAndSymbols(%m: !m, %table: memref<?xindex>, %n: index) {
  %top = memref.load %table[%n] : memref<?xindex>
  affine.for %i = 0 to %top {
    %zero = arith.constant 0 : index
    %two = arith.constant 2 : index
    %applied = affine.apply #next(%i)
    %fixed = arith.muli %n, %top : index
    %added = arith.addi %i, %n : index
    %loaded = affine.load %table[%i] : memref<?xindex>
    %half = arith.divui %n, %two : index
    %mayTrap = arith.divsi %n, %top : index
    %alsoTraps = index.divu %n, %two
    %size = memref.dim %m, %zero : !m
    affine.load %m[%applied + symbol(%fixed) + symbol(%half) + symbol(%size) + symbol(%two)] : !m
    affine.apply #next(%loaded)
    affine.min #next(%added)
    affine.for %j = #next(%i) to %fixed { }
    affine.load %m[%added] : !m // want: error affine-operand "dimension"
    affine.load %m[%loaded] : !m // want: error affine-operand
    affine.load %m[symbol(%i)] : !m // want: error affine-operand "symbol"
    affine.load %m[symbol(%applied)] : !m // want: error affine-operand
    affine.load %m[symbol(%mayTrap)] : !m // want: error affine-operand
    affine.load %m[symbol(%alsoTraps)] : !m // want: error affine-operand
    affine.apply #same()[%i] // want: error affine-operand
    affine.for %j = 0 to %i { } // want: error affine-operand
    affine.if affine_set<(d) : (d >= 0)>(%loaded) { } // want: error affine-operand
    affine.parallel (%j) = (0) to (%loaded) { } // want: error affine-operand
    affine.prefetch %m[%loaded], read, locality<1>, data : !m // want: error affine-operand
  }
  affine.parallel (%i) = (0) to (4) { affine.load %m[%i] : !m }
  scf.for %i = %n to %top step %n { affine.load %m[%i] : !m } // want: error affine-operand
  affine.for %i = 0 to 4 iter_args(%a = %n) -> (index) { affine.load %m[%a] : !m affine.yield %a : index } // want: error affine-operand
  return
}
// -----
// a case per line
!m = memref<4x?xf32>
func.func @sizesOfInnerBuffers(%n: index, %which: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  affine.for %i = 1 to 4 {
    %fixed = memref.alloc(%n) : !m // want: hint leak
    %growing = memref.alloc(%i) : !m // want: hint leak
    %stack = memref.alloca(%n) : !m
    %cast = memref.cast %fixed : !m to memref<?x?xf32>
    %part = memref.subview %growing[0, 0] [1, %n] [1, 1] : !m to memref<1x?xf32, strided<[?, 1]>>
    %a = memref.dim %cast, %one : memref<?x?xf32>
    %b = memref.dim %growing, %zero : !m
    %c = memref.dim %part, %one : memref<1x?xf32, strided<[?, 1]>>
    %d = memref.dim %growing, %one : !m
    %e = memref.dim %stack, %one : !m
    %f = memref.dim %fixed, %which : !m
    affine.for %j = 0 to %a { }
    affine.for %j = %b to %c { }
    affine.for %j = 0 to %d { } // want: error affine-operand
    affine.for %j = 0 to %e { } // want: error affine-operand
    affine.for %j = 0 to %f { } // want: error affine-operand
  }
  return
}
// -----
// no oracle: a foreign op may be a constant or an affine scope
func.func @foreign(%m: memref<?xf32>, %n: index) {
  scf.for %i = %n to %n step %n {
    %k = acme.constant 3 // want: hint unchecked
    affine.load %m[symbol(%k)] : memref<?xf32>
    acme.scope {
      affine.load %m[symbol(%i)] : memref<?xf32>
    }
  }
  return
}
