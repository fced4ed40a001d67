func.func @constants(%m: memref<3x7xf32>, %v: f32, %c: i1) {
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %c7 = arith.constant 7 : index
  %minus = arith.constant -1 : index
  memref.store %v, %m[%c2, %c6] : memref<3x7xf32>
  memref.store %v, %m[%c2, %c7] : memref<3x7xf32> // want: warning out-of-bounds "is 7, but dimension 1 of %m has size 7"
  memref.store %v, %m[%c7, %c7] : memref<3x7xf32> // want: warning out-of-bounds "dimension 0"
  %x = memref.load %m[%minus, %c2] : memref<3x7xf32> // want: warning out-of-bounds "is -1"
  %y = memref.atomic_rmw addf %v, %m[%c6, %c2] : (f32, memref<3x7xf32>) -> f32 // want: warning out-of-bounds
  memref.prefetch %m[%c7, %c7], read, locality<1>, data : memref<3x7xf32>
  scf.if %c {
    memref.store %v, %m[%c2, %c7] : memref<3x7xf32> // want: warning out-of-bounds
  }
  %never = arith.cmpi slt, %c7, %c6 : index
  scf.if %never {
    memref.store %v, %m[%c2, %c7] : memref<3x7xf32>
  }
  scf.for %i = %c7 to %c7 step %c2 {
    memref.store %v, %m[%c2, %i] : memref<3x7xf32>
  }
  %either = arith.select %c, %c6, %c7 : index
  memref.store %v, %m[%c2, %either] : memref<3x7xf32>
  memref.store %v, %m[%either, %c2] : memref<3x7xf32> // want: warning out-of-bounds
  cf.cond_br %never, ^dead, ^live(%c7 : index)
^dead:
  memref.store %v, %m[%c2, %c7] : memref<3x7xf32>
  return
^live(%j: index):
  memref.store %v, %m[%c2, %j] : memref<3x7xf32> // want: warning out-of-bounds
  return
}

func.func @loops(%m: memref<16xf32>, %v: f32, %flags: memref<16xi1>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c15 = arith.constant 15 : index
  %c16 = arith.constant 16 : index
  scf.for %i = %c0 to %c16 step %c1 {
    %next = arith.addi %i, %c1 : index
    memref.store %v, %m[%next] : memref<16xf32> // want: warning out-of-bounds "reaches 16"
    %before = index.sub %i, %c1
    memref.store %v, %m[%before] : memref<16xf32> // want: warning out-of-bounds "reaches -1"
    %mirrored = arith.subi %c15, %i : index
    memref.store %v, %m[%mirrored] : memref<16xf32>
    %wrapped = arith.remui %next, %c16 : index
    memref.store %v, %m[%wrapped] : memref<16xf32>
    %clamped = arith.minsi %next, %c15 : index
    memref.store %v, %m[%clamped] : memref<16xf32>
    %inside = arith.cmpi ult, %i, %c15 : index
    %picked = arith.select %inside, %next, %c0 : index
    memref.store %v, %m[%picked] : memref<16xf32>
    scf.if %inside {
      memref.store %v, %m[%next] : memref<16xf32>
    }
    %flag = memref.load %flags[%i] : memref<16xi1>
    scf.if %flag {
      memref.store %v, %m[%next] : memref<16xf32>
    }
    scf.for %j = %next to %c16 step %c1 {
      memref.store %v, %m[%next] : memref<16xf32>
      memref.store %v, %m[%j] : memref<16xf32>
    }
    "acme.maybe"() ({ // want: hint unchecked
      memref.store %v, %m[%next] : memref<16xf32>
    }) : () -> ()
    cf.assert %inside, "too far"
    memref.store %v, %m[%next] : memref<16xf32>
  }
  scf.for %i = %c0 to %c16 step %c2 {
    %next = arith.addi %i, %c1 : index
    memref.store %v, %m[%next] : memref<16xf32>
  }
  scf.for %i = %c0 to %n step %c1 {
    memref.store %v, %m[%i] : memref<16xf32>
  }
  scf.parallel (%i, %j) = (%c0, %c0) to (%c15, %c16) step (%c1, %c1) {
    %sum = arith.addi %i, %j : index
    memref.store %v, %m[%sum] : memref<16xf32> // want: warning out-of-bounds "reaches 29"
  }
  scf.forall (%i) in (17) {
    memref.store %v, %m[%i] : memref<16xf32> // want: warning out-of-bounds "reaches 16"
  }
  return
}

func.func @affine(%m: memref<16xf32>, %v: f32) {
  affine.for %i = 0 to 16 {
    affine.store %v, %m[%i + 1] : memref<16xf32> // want: warning out-of-bounds "subscript 0 reaches 16"
    affine.store %v, %m[(%i * 2 + 1) floordiv 2] : memref<16xf32>
    affine.store %v, %m[%i mod 4 + 13] : memref<16xf32> // want: warning out-of-bounds "reaches 16"
    affine.if affine_set<(d0) : (14 - d0 >= 0)>(%i) {
      affine.store %v, %m[%i + 1] : memref<16xf32>
    }
    affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) {
      affine.store %v, %m[%i - %j - 1] : memref<16xf32>
      affine.store %v, %m[%i - 1] : memref<16xf32>
    }
    %row, %column = affine.delinearize_index %i into (4, 4) : index, index
    %same = affine.linearize_index [%column, %row] by (4, 4) : index
    memref.store %v, %m[%same] : memref<16xf32>
  }
  affine.for %i = 0 to 16 step 5 {
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to min affine_map<(d0) -> (d0 + 5, 16)>(%i) {
      affine.store %v, %m[%j] : memref<16xf32>
      affine.store %v, %m[%j + 1] : memref<16xf32> // want: warning out-of-bounds "reaches 16"
    }
    affine.parallel (%j) = (0) to (5) {
      affine.store %v, %m[%i + %j] : memref<16xf32> // want: warning out-of-bounds "reaches 19"
    }
  }
  return
}

func.func @dynamic(%m: memref<?xf32>, %v: f32, %small: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = memref.dim %m, %c0 : memref<?xf32>
  memref.store %v, %m[%n] : memref<?xf32> // want: warning out-of-bounds "1 element past the end"
  scf.for %i = %c0 to %n step %c1 {
    memref.store %v, %m[%i] : memref<?xf32>
    %next = arith.addi %i, %c1 : index
    memref.store %v, %m[%next] : memref<?xf32> // want: warning out-of-bounds
  }
  %cast = memref.cast %small : memref<4xf32> to memref<?xf32>
  memref.store %v, %cast[%c4] : memref<?xf32> // want: warning out-of-bounds "size 4"
  %one = memref.alloca(%c1) : memref<?xf32>
  memref.copy %cast, %one : memref<?xf32> to memref<?xf32> // want: warning out-of-bounds "3 elements shorter"
  memref.copy %cast, %m : memref<?xf32> to memref<?xf32>
  return
}

func.func @narrow(%m: memref<16xf32>, %v: f32) {
  %half = arith.constant 128 : i16
  %most = arith.constant 127 : i8
  %two = arith.constant 2 : i8
  %over = arith.addi %most, %most : i8
  %zero = arith.addi %over, %two : i8
  %i = arith.index_cast %zero : i8 to index
  memref.store %v, %m[%i] : memref<16xf32>
  %j = arith.index_cast %half : i16 to index
  memref.store %v, %m[%j] : memref<16xf32> // want: warning out-of-bounds "is 128"
  return
}

func.func @vectors(%m: memref<4x16xf32>, %v: vector<8xf32>, %pad: f32, %mask: vector<8xi1>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c12 = arith.constant 12 : index
  vector.store %v, %m[%c0, %c8] : memref<4x16xf32>, vector<8xf32>
  vector.store %v, %m[%c0, %c12] : memref<4x16xf32>, vector<8xf32>
  %left = memref.subview %m[0, 0] [4, 4] [1, 1] : memref<4x16xf32> to memref<4x4xf32, strided<[16, 1]>>
  vector.store %v, %left[%c0, %c0] : memref<4x4xf32, strided<[16, 1]>>, vector<8xf32> // want: warning out-of-bounds
  vector.store %v, %m[%c3, %c12] : memref<4x16xf32>, vector<8xf32> // want: warning out-of-bounds "is 12, so 8 lanes end at 19"
  %a = affine.vector_load %m[3, 9] : memref<4x16xf32>, vector<8xf32> // want: warning out-of-bounds
  %b = vector.transfer_read %m[%c0, %c12], %pad : memref<4x16xf32>, vector<8xf32>
  %c = vector.transfer_read %m[%c0, %c12], %pad {in_bounds = [true]} : memref<4x16xf32>, vector<8xf32> // want: warning out-of-bounds
  %d = vector.transfer_read %m[%c0, %c12], %pad, %mask {in_bounds = [true]} : memref<4x16xf32>, vector<8xf32>
  vector.transfer_write %v, %m[%c0, %c0] {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : vector<8xf32>, memref<4x16xf32> // want: warning out-of-bounds "dimension 0"
  %four = vector.create_mask %c4 : vector<8xi1>
  %five = vector.constant_mask [5] : vector<8xi1>
  vector.maskedstore %m[%c3, %c12], %mask, %v : memref<4x16xf32>, vector<8xi1>, vector<8xf32>
  vector.maskedstore %m[%c3, %c12], %four, %v : memref<4x16xf32>, vector<8xi1>, vector<8xf32>
  vector.maskedstore %m[%c3, %c12], %five, %v : memref<4x16xf32>, vector<8xi1>, vector<8xf32> // want: warning out-of-bounds "5 lanes"
  %checked = amdgpu.fat_raw_buffer_cast %m : memref<4x16xf32> to memref<4x16xf32, #amdgpu.address_space<fat_raw_buffer>>
  memref.store %pad, %checked[%c4, %c0] : memref<4x16xf32, #amdgpu.address_space<fat_raw_buffer>>
  return
}

// -----

func.func @an_error_is_the_only_message(%m: memref<4x4xf32>) {
  %c9 = arith.constant 9 : index
  %x = memref.load %m[%c9] : memref<4x4xf32> // want: error index-count
  return
}

// -----

func.func @dimension(%m: memref<?xf32>, %any: memref<*xf32>) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = memref.dim %m, %c0 : memref<?xf32>
  %second = memref.dim %m, %c1 : memref<?xf32> // want: warning out-of-bounds "%c1 is 1, but %m has 1 dimension"
  %unknown = memref.dim %any, %c1 : memref<*xf32>
  return %first, %second, %unknown : index, index, index
}
