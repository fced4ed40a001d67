#map = affine_map<(d0) -> (d0)>
module attributes {gpu.c} {
//@ complete gpu.c|
//| gpu.c → gpu.container_module  (a flag without a value)
func.func @f(%m: memref<8xf32> {llvm.}, %i: index, %x: f32) attributes {} {
//@ complete llvm.|
//| llvm. → llvm.noalias  (a flag without a value)
//| llvm. → llvm.align  (an integer of type i64 that is a power of two)
//@ complete attributes {|
//| sym_visibility  (one of public, private, nested)
//| llvm.emit_c_interface  (a flag without a value)
//| gpu.kernel  (a flag without a value)
//@ complete attributes {} {|
//| memref.alloc  ⇥ ${1:%result} = memref.alloc(${2:%dynamicSizes}) : ${3:memref-type}
//| memref.alloca  ⇥ ${1:%result} = memref.alloca(${2:%dynamicSizes}) : ${3:memref-type}
//| memref.alloca_scope  ⇥ memref.alloca_scope {
//| 	$1
//| \}
  %0 = memref.alloc() {} : memref<4xf32>
//@ complete {|
//| alignment  (an integer of type i64 that is a power of two)
  %1 = memref.alloc() {alignment = } : memref<4xf32>
//@ complete = |}
//| 16  (alignment)
//| 32  (alignment)
//| 64  (alignment)
  %2 = memref.load %m[%i] {nontemporal = true, } : memref<8xf32>
//@ complete true, |
//| alignment  (an integer of type i64 that is a power of two)
//@ complete nont|emporal
//| nontemporal → nontemporal  (true or false)
//@ complete = t|rue
//| true → true  (nontemporal)
  %3 = vector.transfer_read %m[%i], %x {in_bounds = [], permutation_map = } : memref<8xf32>, vector<4xf32>
//@ complete [|],
//| true  (in_bounds)
//| false  (in_bounds)
//| #map  (affine_map<(d0) -> (d0)>)
//@ complete in_bounds = |
//| [true]  (in_bounds)
//| [false]  (in_bounds)
//| #map  (affine_map<(d0) -> (d0)>)
//@ complete map = |
//| #map  (affine_map<(d0) -> (d0)>)
  %4 = "gpu.thread_id"() <{dimension = }> : () -> index
//@ complete <{|
//| dimension → dimension  (one of x, y, z)
//| dimension → upper_bound  (an integer of type index)
//@ complete = |}
//| #gpu<dim x>  (dimension)
//| #gpu<dim y>  (dimension)
//| #gpu<dim z>  (dimension)
  linalg.generic {iterator_types = ["parallel", ], }
//@ complete ", |
//| "parallel"  (iterator_types)
//| "reduction"  (iterator_types)
//| #map  (affine_map<(d0) -> (d0)>)
//@ complete ], |
//| indexing_maps  (a list of affine maps)
  return
}
}
