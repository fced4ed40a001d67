// a case per line
func.func @f(%m: memref<?xf32>, %any: memref<*xf32>, %x: f32, %n: i32, %t: !gpu.async.token) {
  gpu.set_default_device %n
  gpu.memset %m, %x : memref<?xf32>, f32
  %0 = gpu.memset async [%t] %m, %x : memref<?xf32>, f32
  gpu.memset %m, %n : memref<?xf32>, i32 // want: error op-type
  gpu.host_unregister %any : memref<*xf32>
  return
}
// -----
// a case per line
func.func @sparse(%i: index, %p: memref<?xindex>, %v: memref<?xf64>, %t: !gpu.async.token, %s: !gpu.sparse.spmat_handle, %d: !gpu.sparse.dntensor_handle, %g: !gpu.sparse.spgemmop_handle) {
  %0:2 = gpu.create_coo async [%t] %i, %i, %i, %p, %p, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>
  %1 = gpu.create_coo_aos %i, %i, %i, %p, %v : memref<?xindex>, memref<?xf64>
  %2 = gpu.create_csr %i, %i, %i, %p, %p, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>
  %3 = gpu.create_csc %i, %i, %i, %p, %p, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>
  %4 = gpu.create_bsr %i, %i, %i, %i, %i, %p, %p, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>
  %5:2 = gpu.create_2to4_spmat async [%t] {PRUNE_AND_CHECK} %i, %i, %v : memref<?xf64>
  %6:2 = gpu.create_dn_tensor async [%t] %v, %i, %i : index, index into memref<?xf64>
  %7:2 = gpu.spmv_buffer_size async [%t] %s{TRANSPOSE}, %d, %d into f64
  %8 = gpu.spmv async [%t] %s, %d, %d, %v : memref<?xf64> into f64
  %9:4 = gpu.spmm_buffer_size async [%t] %s, %d{TRANSPOSE}, %d : index, index, index into f64
  %10 = gpu.spmm async [%t] %s, %d, %d, %v, %v : memref<?xf64>, memref<?xf64> into f64
  %11 = gpu.sddmm_buffer_size %d, %d, %s into f64
  gpu.sddmm %d, %d, %s, %v : memref<?xf64> into f64
  %12:2 = gpu.spgemm_create_descr async [%t]
  %13:2 = gpu.spgemm_work_estimation_or_compute async [%t] {COMPUTE} %s, %s, %s, %g, %i, %v : f32 into memref<?xf64>
  %14 = gpu.spgemm_copy async [%t] %s, %s, %s, %g : f32
  %15:4 = gpu.spmat_get_size async [%t] %s
  gpu.set_csr_pointers %s, %p, %p, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>
  gpu.spgemm_destroy_descr %g
  gpu.destroy_dn_tensor %d
  gpu.destroy_sp_mat %s
  gpu.destroy_sp_mat %d // want: error use-type
  return
}
// -----
module attributes {gpu.container_module} {
  gpu.binary @compiled <#gpu.select_object<0>> [#gpu.object<#rocdl.target, "code">]
  func.func @f(%n: index) {
    gpu.launch_func @compiled::@any blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}
// -----
gpu.binary @empty [] // want: error attribute
