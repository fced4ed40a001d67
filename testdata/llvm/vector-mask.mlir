!v = vector<4xf32>
!on = vector<4xi1>
memref.global "private" @cells : memref<6xf32> = dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]>

func.func @masked(%m: memref<6xf32>, %i: index, %on: !on, %v: !v, %k: vector<4xi32>) {
  %pad = arith.constant -1.0 : f32
  vector.mask %on {
    vector.transfer_write %v, %m[%i] {in_bounds = [true]} : !v, memref<6xf32> // emits: llvm.masked.store
  } : !on
  %read = vector.mask %on { vector.transfer_read %m[%i], %pad : memref<6xf32>, !v } : !on -> !v // emits: %read = call
  vector.print %read : !v
  %all = arith.constant dense<true> : !on
  %zero = arith.constant 0 : index
  %gathered = vector.mask %on {
    vector.gather %m[%zero][%k], %all, %v : memref<6xf32>, vector<4xi32>, !on, !v into !v
  } : !on -> !v
  vector.print %gathered : !v
  %sum = vector.mask %on { vector.reduction <add>, %v, %pad : !v into f32 } : !on -> f32
  vector.print %sum : f32
  %least = vector.mask %on { vector.reduction <minnumf>, %v : !v into f32 } : !on -> f32
  vector.print %least : f32
  %most = vector.mask %on { vector.reduction <maxsi>, %k : vector<4xi32> into i32 } : !on -> i32
  vector.print %most : i32
  %axpy = vector.mask %on { vector.outerproduct %v, %pad, %read : !v, f32 } : !on -> !v
  vector.print %axpy : !v
  return
}

func.func @compressed(%m: memref<6xf32>, %i: index, %on: !on, %v: !v) {
  vector.compressstore %m[%i], %on, %v : memref<6xf32>, !on, !v // emits: llvm.masked.compressstore
  %zero = arith.constant 0 : index
  %spread = vector.expandload %m[%zero], %on, %v {alignment = 4} : memref<6xf32>, !on, !v into !v // emits: ptr align 4
  vector.print %spread : !v
  %whole = vector.load %m[%zero] : memref<6xf32>, vector<6xf32>
  vector.print %whole : vector<6xf32>
  return
}

func.func @main() {
  %m = memref.get_global @cells : memref<6xf32>
  %three = arith.constant 3 : index
  %on = arith.constant dense<[true, false, true, false]> : !on
  %v = arith.constant dense<[10.0, 5.0, 30.0, 40.0]> : !v
  %k = arith.constant dense<[5, 7, 1, 9]> : vector<4xi32>
  call @masked(%m, %three, %on, %v, %k) : (memref<6xf32>, index, !on, !v, vector<4xi32>) -> ()
  call @compressed(%m, %three, %on, %v) : (memref<6xf32>, index, !on, !v) -> ()
  return
}
