// Where all uses of an alias would get the same type, the fix redefines the alias.
!tile = memref<4x4xf32> // a comment stays
func.func @f(%m: memref<8x8xf32>, %i: index) -> f32 {
  %tile = memref.subview %m[2, 2] [4, 4] [1, 1] : memref<8x8xf32> to !tile // want: error view-type // first fix: Define !tile as memref<4x4xf32, strided<[8, 1], offset: 18>>
  %x = memref.load %tile[%i, %i] : !tile
  return %x : f32
}
// -----
!tile = memref<4x4xf32>
func.func @f(%m: memref<8x8xf32>, %i: index) -> f32 {
  %tile = memref.subview %m[2, 2] [4, 4] [1, 1] : memref<8x8xf32> to !tile // want: error view-type // first fix: and retype 2 other places
  %row = memref.subview %tile[0, 0] [1, 4] [1, 1] : !tile to memref<4xf32, strided<[1]>>
  %x = memref.load %row[%i] : memref<4xf32, strided<[1]>>
  return %x : f32
}
// -----
// Another value needs the alias as it is.
!tile = memref<4x4xf32>
func.func @f(%m: memref<8x8xf32>, %out: !tile) {
  %tile = memref.subview %m[2, 2] [4, 4] [1, 1] : memref<8x8xf32> to !tile // want: error view-type // first fix: here and in 1 other place
  memref.copy %tile, %out : !tile to !tile
  return
}
