!v = vector<4xf32>
!on = vector<4xi1>
!strided = memref<3xf32, strided<[2]>>
#dot = {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
memref.global "private" @cells : memref<6xf32> = dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]>

func.func @main() {
  %m = memref.get_global @cells : memref<6xf32>
  %zero = arith.constant 0 : index
  %pad = arith.constant -1.0 : f32
  %on = arith.constant dense<[true, false, true, false]> : !on
  %first = vector.constant_mask [2] : !on
  %v = arith.constant dense<[-10.0, -5.0, -30.0, -40.0]> : !v

  %read = vector.mask %on, %v {
    vector.transfer_read %m[%zero], %pad : memref<6xf32>, !v // note: value for the lanes that are off
  } : !on -> !v
  vector.print %read : !v // prints: ( 1, -5, 3, -40 )
  %twice = vector.mask %on {
    vector.transfer_read %m[%zero], %pad, %first : memref<6xf32>, !v // note: both masks
  } : !on -> !v
  vector.print %twice : !v // prints: ( 1, -1, -1, -1 )
  %empty = vector.mask %on, %v { vector.yield %twice : !v } : !on -> !v
  vector.print %empty : !v // prints: ( 1, -5, -1, -40 )
  %most = vector.mask %on {
    vector.reduction <maximumf>, %v : !v into f32 // note: upstream 22
  } : !on -> f32
  vector.print %most : f32 // prints: -10

  %odd = memref.subview %m[0] [3] [2] : memref<6xf32> to !strided
  vector.compressstore %odd[%zero], %on, %v : !strided, !on, !v // note: last stride
  %spread = vector.expandload %odd[%zero], %first, %v : !strided, !on, !v into !v // note: last stride
  vector.print %spread : !v // prints: ( -10, -30, -30, -40 )

  %bytes = arith.constant dense<[-100, 100]> : vector<2xi8>
  %one = arith.constant 1 : i32
  %wide = vector.contract #dot %bytes, %bytes, %one : vector<2xi8>, vector<2xi8> into i32 // note: extended to i32
  vector.print %wide : i32 // prints: 20001
  %steps = vector.step : vector<3xi8>
  vector.print %steps : vector<3xi8> // prints: ( 0, 1, 2 )
  return
}
