memref.global "private" constant @table : memref<4xi32> = dense<[1, 2, 3, 4]>
memref.global "private" @state : memref<4xi32> = dense<0>

func.func @invalid_free(%c: i1, %argument: memref<4xi32>) {
  %stack = memref.alloca() : memref<4xi32>
  %more = memref.alloca() : memref<4xi32>
  %state = memref.get_global @state : memref<4xi32>
  memref.dealloc %stack : memref<4xi32> // want: warning invalid-free "on the stack" // fix: Remove
  memref.dealloc %state : memref<4xi32> // want: warning invalid-free "a global"
  %one = arith.select %c, %stack, %more : memref<4xi32>
  memref.dealloc %one : memref<4xi32> // want: warning invalid-free
  %maybe = arith.select %c, %stack, %argument : memref<4xi32>
  memref.dealloc %maybe : memref<4xi32>
  %less = memref.realloc %more : memref<4xi32> to memref<2xi32> // want: hint leak
  %grown = memref.realloc %more : memref<4xi32> to memref<8xi32> // want: hint leak // want: warning invalid-free
  return
}

func.func @stack_escape(%c: i1, %argument: memref<4xi32>) -> (memref<?xi32>, memref<4xi32>) {
  %stack = memref.alloca() : memref<4xi32>
  %outer, %inner = memref.alloca_scope -> (memref<4xi32>, memref<4xi32>) {
    %own = memref.alloca() : memref<4xi32>
    memref.alloca_scope.return %stack, %own : memref<4xi32>, memref<4xi32> // want: warning stack-escape "%own"
  }
  %cast = memref.cast %outer : memref<4xi32> to memref<?xi32>
  %maybe = arith.select %c, %stack, %argument : memref<4xi32>
  return %cast, %maybe : memref<?xi32>, memref<4xi32> // want: warning stack-escape "%cast, a view of %stack,"
}

func.func @constant_store(%v: i32) {
  %table = memref.get_global @table : memref<4xi32>
  %state = memref.get_global @state : memref<4xi32>
  %square = memref.expand_shape %table [[0, 1]] output_shape [2, 2] : memref<4xi32> into memref<2x2xi32>
  affine.store %v, %square[0, 1] : memref<2x2xi32> // want: warning constant-store "@table"
  memref.copy %state, %table : memref<4xi32> to memref<4xi32> // want: warning constant-store
  linalg.copy ins(%state : memref<4xi32>) outs(%table : memref<4xi32>) // want: warning constant-store
  linalg.copy ins(%table : memref<4xi32>) outs(%state : memref<4xi32>)
  affine.store %v, %state[0] : memref<4xi32>
  return
}

func.func @alloca_in_loop(%n: index) {
  affine.for %i = 0 to 1000 {
    %small = memref.alloca() : memref<4xf32>
    affine.for %j = 0 to 100 {
      %each = memref.alloca() : memref<512xindex> // want: warning alloca-in-loop "each of 100000 trips takes 4 KiB more stack, 390.6 MiB in all"
      memref.alloca_scope {
        %scoped = memref.alloca() : memref<512xindex>
      }
    }
    affine.if affine_set<(d0) : (d0 == 0)>(%i) {
      %once = memref.alloca() : memref<512xindex>
    }
  }
  affine.for %i = 0 to %n {
    %unknown = memref.alloca() : memref<512xindex>
  }
  return
}
