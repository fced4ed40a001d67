// Transfers that leave the memref, permute, broadcast and are masked. lower/llvm/vectors_test.go draws many more.
memref.global "private" @data : memref<3x4xf32> = dense<[[0.0, 1.0, 2.0, 3.0], [10.0, 11.0, 12.0, 13.0], [20.0, 21.0, 22.0, 23.0]]>
#turn = affine_map<(i, j) -> (j, i)>

func.func @transfers(%m: memref<?x?xf32>, %i: index, %n: index) {
  %pad = arith.constant -1.0 : f32
  %row = vector.transfer_read %m[%i, %i], %pad : memref<?x?xf32>, vector<4xf32> // emits: llvm.masked.load
  vector.print %row : vector<4xf32>
  %pair = vector.transfer_read %m[%i, %i], %pad {in_bounds = [true]} : memref<?x?xf32>, vector<2xf32> // emits: load <2 x float>
  vector.print %pair : vector<2xf32>
  %tile = vector.transfer_read %m[%i, %n], %pad : memref<?x?xf32>, vector<3x3xf32>
  vector.print %tile : vector<3x3xf32>
  %mask = vector.create_mask %i, %n : vector<2x3xi1>
  %turned = vector.transfer_read %m[%i, %i], %pad, %mask {permutation_map = #turn} : memref<?x?xf32>, vector<3x2xf32>
  vector.print %turned : vector<3x2xf32>
  %columns = vector.transfer_read %m[%i, %n], %pad {permutation_map = affine_map<(i, j) -> (i, 0)>, in_bounds = [false, true]}
    : memref<?x?xf32>, vector<3x2xf32>
  vector.print %columns : vector<3x2xf32>
  vector.transfer_write %columns, %m[%i, %i], %mask {permutation_map = #turn} : vector<3x2xf32>, memref<?x?xf32>
  vector.transfer_write %tile, %m[%n, %n] : vector<3x3xf32>, memref<?x?xf32>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %data = memref.get_global @data : memref<3x4xf32>
  %any = memref.cast %data : memref<3x4xf32> to memref<?x?xf32>
  call @transfers(%any, %c1, %c2) : (memref<?x?xf32>, index, index) -> ()
  %pad = arith.constant -2.0 : f32
  %all = vector.transfer_read %data[%c0, %c0], %pad : memref<3x4xf32>, vector<4x5xf32>
  vector.print %all : vector<4x5xf32>
  return
}
