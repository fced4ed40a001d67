// disable: unused-value
func.func private @take(memref<8xf32>)

func.func @straight(%v: f32, %other: memref<8xf32>) -> memref<8xf32> {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<8xf32>
  %half = memref.subview %m[4] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 4>>
  memref.store %v, %m[%c0] : memref<8xf32>
  memref.dealloc %m : memref<8xf32>
  %n = memref.dim %m, %c0 : memref<8xf32>
  %x = memref.load %half[%c0] : memref<4xf32, strided<[1], offset: 4>> // want: warning use-after-free "%half, a view of %m, is read"
  memref.copy %other, %m : memref<8xf32> to memref<8xf32> // want: warning use-after-free "is written"
  linalg.fill ins(%v : f32) outs(%m : memref<8xf32>) // want: warning use-after-free
  call @take(%m) : (memref<8xf32>) -> () // want: warning use-after-free "passed on"
  "acme.inspect"(%m) : (memref<8xf32>) -> () // want: hint unchecked
  memref.store %v, %other[%c0] : memref<8xf32>
  return %m : memref<8xf32> // want: warning use-after-free "returned"
}

func.func @reallocated(%old: memref<8xf32>) {
  %new = memref.realloc %old : memref<8xf32> to memref<16xf32> // want: hint leak
  %x = affine.load %new[0] : memref<16xf32>
  %y = affine.load %old[0] : memref<8xf32> // want: warning use-after-free "memref.realloc"
  return
}

func.func @regions(%c: i1, %a: memref<f32>, %b: memref<f32>, %n: index) {
  scf.if %c {
    memref.dealloc %a : memref<f32>
    memref.dealloc %b : memref<f32>
  } else {
    %x = memref.load %a[] : memref<f32>
    memref.dealloc %b : memref<f32>
  }
  %y = memref.load %a[] : memref<f32>
  %z = memref.load %b[] : memref<f32> // want: warning use-after-free
  %either = arith.select %c, %a, %b : memref<f32>
  %w = memref.load %either[] : memref<f32>
  %carried = affine.for %i = 0 to %n iter_args(%same = %b) -> memref<f32> {
    %cast = memref.cast %same : memref<f32> to memref<f32>
    %u = memref.load %cast[] : memref<f32> // want: warning use-after-free
    affine.yield %cast : memref<f32>
  }
  %t = memref.load %carried[] : memref<f32> // want: warning use-after-free
  return
}

func.func @swapped_on_each_trip(%first: memref<f32>) {
  %last = affine.for %i = 0 to 8 iter_args(%old = %first) -> memref<f32> {
    %new = memref.alloc() : memref<f32>
    memref.copy %old, %new : memref<f32> to memref<f32>
    memref.dealloc %old : memref<f32>
    affine.yield %new : memref<f32>
  }
  %x = memref.load %last[] : memref<f32>
  return
}

func.func @branches(%c: i1, %flag: i32, %a: memref<f32>, %b: memref<f32>) {
  cf.cond_br %c, ^left, ^right
^after(%passed: memref<f32>):
  %y = memref.load %a[] : memref<f32>
  %z = memref.load %passed[] : memref<f32> // want: warning use-after-free
  return
^left:
  memref.dealloc %a : memref<f32>
  memref.dealloc %b : memref<f32>
  cf.br ^after(%b : memref<f32>)
^right:
  %x = memref.load %a[] : memref<f32>
  memref.dealloc %b : memref<f32>
  cf.switch %flag : i32, [default: ^after(%b : memref<f32>), 1: ^after(%b : memref<f32>)]
}

func.func @loop_with_two_ways_in(%c: i1, %a: memref<f32>) {
  cf.cond_br %c, ^free, ^second
^free:
  memref.dealloc %a : memref<f32>
  cf.br ^first
^first:
  %x = memref.load %a[] : memref<f32>
  cf.br ^second
^second:
  cf.cond_br %c, ^end, ^first
^end:
  return
}

func.func @later_or_never(%a: memref<f32>) {
  "acme.defer"() ({
    memref.dealloc %a : memref<f32>
  }) : () -> ()
  %x = memref.load %a[] : memref<f32>
  return
}
// -----
// A handle or a base goes on using the buffers that it is made of.
func.func @captured(%m: memref<8xf32>, %lds: memref<8xf32, 3>, %i: index) {
  memref.dealloc %m : memref<8xf32>
  %dense = gpu.create_dn_tensor %m, %i : index into memref<8xf32> // want: warning use-after-free
  %base = amdgpu.make_dma_base %m[%i], %lds[%i] : memref<8xf32>, memref<8xf32, 3> -> !amdgpu.tdm_base<f32> // want: warning use-after-free
  return
}
