// disable: unused-value
gpu.module @named [#rocdl.target<chip = "gfx942">] {
  gpu.func @full() workgroup(%a: memref<128x128xf32, 3>) kernel {
    gpu.return
  }
  gpu.func @over() workgroup(%a: memref<128x128xf32, 3>, %b: memref<4xi8, 3>) kernel { // want: warning workgroup-memory "%b brings workgroup memory to 65536 + 4 = 65540 bytes, but gfx942 has 65536"
    gpu.return
  }
  gpu.func @wrapped() // want: warning workgroup-memory "%a takes 66048 bytes"
      workgroup(%a: memref<128x129xf32, 3>) kernel {
    gpu.return
  }
  memref.global "private" @pool : memref<10000xf32, 3>
  gpu.func @allocated() kernel {
    %a = memref.alloc() : memref<10000xf32, 3>
    memref.dealloc %a : memref<10000xf32, 3>
    %b = memref.get_global @pool : memref<10000xf32, 3>
    %same = memref.get_global @pool : memref<10000xf32, 3>
    %c = memref.alloc() : memref<10000xf32, 3> // want: warning workgroup-memory "40000 + 40000"
    gpu.return
  }
}

gpu.module @unnamed {
  gpu.func @fits_some_chip() workgroup(%a: memref<81920xf32, 3>) kernel {
    gpu.return
  }
  gpu.func @fits_none() workgroup(%a: memref<81921xf32, 3>) kernel { // want: warning workgroup-memory "no chip has more than 327680"
    gpu.return
  }
}

func.func @dynamic() {
  %c1 = arith.constant 1 : index
  %bytes = arith.constant 327680 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) dynamic_shared_memory_size %bytes workgroup(%a: memref<1xf32, 3>) { // want: warning workgroup-memory "4 + 327680"
    gpu.terminator
  }
  return
}
