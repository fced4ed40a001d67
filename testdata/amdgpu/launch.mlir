// A launch becomes a kernel with the name and the arguments that outlining would give it.
memref.global "private" constant @table : memref<2xf32, 1> = dense<[1.0, 2.0]> // ir: @table =
func.func private @twice(%x: f32) -> f32 { // ir: define float @twice
  %y = arith.addf %x, %x : f32
  return %y : f32
}
func.func @main(%out: memref<?xf32, 1>, %blocks: index, %x: f32) {
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  %bytes = arith.constant 512 : i32
  vector.print %x : f32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1) // ir: define amdgpu_kernel void @main_kernel(
      threads(%tx, %ty, %tz) in (%sx = %c128, %sy = %c1, %sz = %c1) // ir: "amdgpu-flat-work-group-size"="128,128"
      dynamic_shared_memory_size %bytes workgroup(%lds: memref<128xf32, 3>) {
    %table = memref.get_global @table : memref<2xf32, 1>
    %first = memref.load %table[%c1] : memref<2xf32, 1>
    %y = func.call @twice(%x) : (f32) -> f32
    %sum = arith.addf %first, %y : f32
    memref.store %sum, %lds[%tx] : memref<128xf32, 3> // shows: ds_write_b32 %lds.vaddr, %sum
    %more = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>> // note: the launch chose
    %byte = memref.load %more[%tx] : memref<?xi8, #gpu.address_space<workgroup>>
    gpu.printf "%d of %d: %f\n", %byte, %gx, %sum : i8, index, f32 // note: device library // ir: @__ockl_printf_append_args
    memref.store %sum, %out[%bx] : memref<?xf32, 1>
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
      threads(%tx, %ty, %tz) in (%sx = %blocks, %sy = %c1, %sz = %c1) {
    memref.store %x, %out[%sx] : memref<?xf32, 1>
    gpu.terminator
  }
  return
}
