// Upstream's pipeline leaves most of these unconverted.
memref.global "private" @data : memref<2x4xi32> = dense<[[0, 1, 2, 3], [10, 11, 12, 13]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %data = memref.get_global @data : memref<2x4xi32>
  %tile = vector.load %data[%c0, %c1] : memref<2x4xi32>, vector<2x2xi32>
  vector.print %tile : vector<2x2xi32> // prints: ( ( 1, 2 ), ( 11, 12 ) )

  %even = memref.subview %data[0, 0] [2, 2] [1, 2] : memref<2x4xi32> to memref<2x2xi32, strided<[4, 2]>>
  %mask = vector.constant_mask [2, 1] : vector<2x2xi1>
  vector.maskedstore %even[%c0, %c1], %mask, %tile : memref<2x2xi32, strided<[4, 2]>>, vector<2x2xi1>, vector<2x2xi32> // note: the last stride
  %all = vector.load %data[%c0, %c0] : memref<2x4xi32>, vector<2x4xi32>
  vector.print %all : vector<2x4xi32> // prints: ( ( 0, 1, 1, 3 ), ( 10, 11, 11, 13 ) )

  %pairs = memref.alloca() : memref<2xvector<2xi32>>
  %pad = arith.constant dense<-1> : vector<2xi32>
  vector.transfer_write %tile, %pairs[%c0] : vector<2x2xi32>, memref<2xvector<2xi32>>
  %last = vector.transfer_read %pairs[%c1], %pad : memref<2xvector<2xi32>>, vector<2x2xi32>
  vector.print %last : vector<2x2xi32> // prints: ( ( 11, 12 ), ( -1, -1 ) )
  return
}
