// Loads, stores, masks and gathers, through a view with an offset and a dynamic stride.
memref.global "private" @data : memref<4x6xi32> = dense<[
  [0, 1, 2, 3, 4, 5], [10, 11, 12, 13, 14, 15], [20, 21, 22, 23, 24, 25], [30, 31, 32, 33, 34, 35]]>
!view = memref<?x?xi32, strided<[?, 1], offset: ?>>

func.func @access(%m: !view, %i: index, %n: index) {
  %c0 = arith.constant 0 : index
  %row = vector.load %m[%i, %i] : !view, vector<3xi32>
  vector.store %row, %m[%c0, %c0] {nontemporal = true, alignment = 4} : !view, vector<3xi32>
  %mask = vector.create_mask %n : vector<4xi1>
  %others = arith.constant dense<[-1, -2, -3, -4]> : vector<4xi32>
  %some = vector.maskedload %m[%i, %c0], %mask, %others : !view, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %some : vector<4xi32>
  vector.maskedstore %m[%i, %i], %mask, %others : !view, vector<4xi1>, vector<4xi32>
  %steps = arith.constant dense<[2, -1, 0, 1]> : vector<4xi8>
  %picked = vector.gather %m[%c0, %i][%steps], %mask, %others : !view, vector<4xi8>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %picked : vector<4xi32>
  vector.scatter %m[%n, %i][%steps], %mask, %some : !view, vector<4xi8>, vector<4xi1>, vector<4xi32>
  %grid = arith.constant dense<[[1, 0], [3, 2]]> : vector<2x2xindex>
  %corner = vector.create_mask %n, %i : vector<2x2xi1>
  %zeros = arith.constant dense<0> : vector<2x2xi32>
  %tile = vector.gather %m[%i, %c0][%grid], %corner, %zeros : !view, vector<2x2xindex>, vector<2x2xi1>, vector<2x2xi32> into vector<2x2xi32>
  vector.print %tile : vector<2x2xi32>
  return
}

func.func @elements_that_are_vectors(%i: index) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() {alignment = 16} : memref<2x4xf32>
  %rows = vector.type_cast %m : memref<2x4xf32> to memref<2xvector<4xf32>>
  %whole = vector.type_cast %m : memref<2x4xf32> to memref<vector<2x4xf32>>
  %values = arith.constant dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]> : vector<2x4xf32>
  memref.store %values, %whole[] : memref<vector<2x4xf32>>
  %last = vector.load %rows[%i] : memref<2xvector<4xf32>>, vector<4xf32>
  vector.store %last, %rows[%c0] : memref<2xvector<4xf32>>, vector<4xf32>
  %x = memref.load %m[%c0, %i] : memref<2x4xf32>
  vector.print %x : f32
  memref.dealloc %m : memref<2x4xf32>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %data = memref.get_global @data : memref<4x6xi32>
  %inner = memref.subview %data[1, 1] [3, 5] [1, 1] : memref<4x6xi32> to memref<3x5xi32, strided<[6, 1], offset: 7>>
  %view = memref.cast %inner : memref<3x5xi32, strided<[6, 1], offset: 7>> to !view
  call @access(%view, %c1, %c2) : (!view, index, index) -> ()
  %pad = arith.constant 0 : i32
  %all = vector.transfer_read %data[%c0, %c0], %pad : memref<4x6xi32>, vector<4x6xi32>
  vector.print %all : vector<4x6xi32>
  call @elements_that_are_vectors(%c1) : (index) -> ()
  return
}
