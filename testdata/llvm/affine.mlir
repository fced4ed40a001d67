func.func @at(%n: index) {
  %down = affine.apply affine_map<()[s0] -> (s0 floordiv 3)>()[%n]
  %up = affine.apply affine_map<()[s0] -> (s0 ceildiv 3)>()[%n]
  %rest = affine.apply affine_map<()[s0] -> (s0 mod 3 + (s0 mod 4) * 10)>()[%n]
  %least = affine.min affine_map<(d0, d1) -> (d0 - d1, 1)>(%down, %up)
  %parts:3 = affine.delinearize_index %n into (2, 3) : index, index, index
  %whole = affine.linearize_index [%parts#2, %parts#1, %parts#0] by (5, 7, 11) : index
  vector.print %down : index
  vector.print %up : index
  vector.print %rest : index
  vector.print %least : index
  vector.print %whole : index
  %sum = affine.for %i = max affine_map<()[s0] -> (s0, -4)>()[%n] to min affine_map<()[s0] -> (s0 + 9, 12)>()[%n] step 2 iter_args(%s = %n) -> index {
    %next = affine.if affine_set<(d0) : (d0 >= 0, d0 mod 3 == 0)>(%i) -> index {
      %added = arith.addi %s, %i : index
      affine.yield %added : index
    } else {
      affine.yield %s : index
    }
    affine.yield %next : index
  }
  vector.print %sum : index
  return
}
func.func @main() {
  affine.for %n = -7 to 9 step 5 {
    func.call @at(%n) : (index) -> ()
  }
  %m = memref.alloca() : memref<4x4xf32>
  %r:2 = affine.parallel (%i, %j) = (0, 0) to (4, 4) reduce ("addf", "maximumf") -> (f32, f32) {
    %k = arith.index_cast %j : index to i32
    %x = arith.sitofp %k : i32 to f32
    affine.store %x, %m[%i, 3 - %j] : memref<4x4xf32>
    affine.yield %x, %x : f32, f32
  }
  vector.print %r#0 : f32
  vector.print %r#1 : f32
  affine.prefetch %m[1, 0], read, locality<3>, data : memref<4x4xf32>
  %v = affine.vector_load %m[1, 1] : memref<4x4xf32>, vector<2xf32>
  affine.vector_store %v, %m[2, 0] : memref<4x4xf32>, vector<2xf32>
  %x = affine.load %m[2, 0] : memref<4x4xf32>
  vector.print %x : f32
  return
}
