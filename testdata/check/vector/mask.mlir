// a case per line
!v = vector<4xf32>
!on = vector<4xi1>
#dot = {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
func.func @f(%on: !on, %grid: vector<4x4xi1>, %m: memref<?xf32>, %t: tensor<?xf32>, %i: index, %s: f32, %v: !v, %k: vector<4xi32>) {
  vector.mask %on { vector.transfer_write %v, %m[%i] : !v, memref<?xf32> } : !on
  vector.mask %on { vector.transfer_write %v, %t[%i] : !v, tensor<?xf32> } : !on -> tensor<?xf32>
  vector.mask %on, %v { vector.transfer_read %m[%i], %s : memref<?xf32>, !v } : !on -> !v
  vector.mask %on { %r = vector.reduction <add>, %v : !v into f32 vector.yield %r : f32 } : !on -> f32
  vector.mask %on { vector.multi_reduction <add>, %v, %s [0] : !v to f32 } {tag} : !on -> (f32)
  vector.mask %on { vector.contract #dot %v, %v, %s : !v, !v into f32 } : !on -> f32
  vector.mask %grid { vector.outerproduct %v, %v : !v, !v } : vector<4x4xi1> -> vector<4x4xf32>
  vector.mask %on { vector.gather %m[%i][%k], %on, %v : memref<?xf32>, vector<4xi32>, !on, !v into !v } : !on -> !v
  vector.mask %on { } : !on
  vector.mask %on, %v { vector.yield %v : !v } : !on -> !v
  vector.mask %grid { vector.reduction <add>, %v : !v into f32 } : vector<4x4xi1> -> f32 // want: error op-type "mask of type vector<4xi1>"
  vector.mask %on { vector.reduction <add>, %v : !v into f32 } : !on -> i32 // want: error signature "gives (f32)"
  vector.mask %on { vector.reduction <add>, %v : !v into f32 } : !on // want: error signature
  vector.mask %on, %s { vector.reduction <add>, %v : !v into f32 } : !on -> f32 // want: error operand-count
  vector.mask %on, %v { vector.transfer_write %v, %m[%i] : !v, memref<?xf32> } : !on // want: error signature "there is none"
  vector.mask %on { arith.addf %v, %v : !v } : !on -> !v // want: error region "cannot be masked"
  vector.mask %on { vector.reduction <add>, %v : !v into f32 vector.yield %s : f32 } : !on -> f32 // want: error signature "not %s"
  vector.mask %on { vector.print %s : f32 vector.print %s : f32 } : !on // want: error region "a second"
  vector.mask %on { } : !on -> f32 // want: error signature
  vector.mask %on { vector.yield %s : f32 } : !on // want: error signature
  vector.mask %k { } : vector<4xi32> // want: error op-type
  return
}
