!strided = memref<4x4xf32, strided<[8, 2]>>
memref.global "private" constant @table : memref<4xi32, 4> = dense<[1, 2, 3, 4]>
memref.global "private" @counts : memref<4xi32> = dense<0>
memref.global "private" @shared : memref<64xi32, 3> = uninitialized
memref.global "private" @filled : memref<64xi32, 3> = dense<1> // gap: cannot have an initial value
memref.global "private" @mine : memref<64xi32, 5> = uninitialized // gap: cannot be in space 5
func.func private @use(memref<*xi32>)

func.func @allocations(%i: index, %x: i32, %n: index) -> i32 {
  %table = memref.get_global @table : memref<4xi32, 4>
  %counts = memref.get_global @counts : memref<4xi32>
  %shared = memref.get_global @shared : memref<64xi32, 3>
  %a = memref.load %table[%i] : memref<4xi32, 4> // shows: global_load_dword
  memref.store %a, %counts[%i] : memref<4xi32> // shows: address @counts + 4*%i
  %flat = memref.memory_space_cast %shared : memref<64xi32, 3> to memref<64xi32>
  %b = memref.load %flat[%i] : memref<64xi32> // shows: ds_read_b32
  %never = memref.memory_space_cast %shared : memref<64xi32, 3> to memref<64xi32, 1> // gap: both space 3 and space 1
  %stack = memref.alloca() : memref<64xi32> // note: reached by a flat pointer
  %unranked = memref.cast %stack : memref<64xi32> to memref<*xi32>
  call @use(%unranked) : (memref<*xi32>) -> ()
  %lds = memref.alloc() : memref<64xi32, 3> // note: calls malloc for it
  memref.copy %stack, %lds : memref<64xi32> to memref<64xi32, 3> // shows: for 256 bytes
  memref.dealloc %lds : memref<64xi32, 3>
  %unsized = memref.alloc(%n) : memref<?xi32, 3> // gap: must be fixed
  %misplaced = memref.alloca() : memref<4xi32, 1> // gap: the stack is in private memory
  %heap = memref.alloc(%n) : memref<?xi32> // note: must be linked in
  memref.store %b, %heap[%i] : memref<?xi32>
  memref.dealloc %heap : memref<?xi32>
  %c = memref.alloca_scope -> i32 {
    %own = memref.alloca(%n) : memref<?xi32, 5>
    memref.store %x, %own[%i] : memref<?xi32, 5>
    %y = memref.load %own[%n] : memref<?xi32, 5>
    memref.alloca_scope.return %y : i32
  }
  return %c : i32
}

func.func @others(%from: !strided, %to: memref<4x4xf32>, %bytes: memref<8xi8, 5>, %i: index, %byte: i8) {
  memref.copy %from, %to : !strided to memref<4x4xf32> // note: only the host has // shows: flat_load_dword
  memref.prefetch %to[%i, %i], read, locality<3>, data : memref<4x4xf32>
  %old = memref.atomic_rmw maxs %byte, %bytes[%i] : (i8, memref<8xi8, 5>) -> i8 // gap(gfx1250): llc 22 aborts // shows: a load and a store
  vector.print %byte : i8 // gap: only the host has
  return
}

func.func private @resource(memref<4xf32, #amdgpu.address_space<buffer_rsrc>>) // gap: llc aborts on an access
func.func private @scalable(vector<[4]xf32>) // gap: is scalable
func.func @wide(%m: memref<i128>, %x: i128) {
  %old = memref.atomic_rmw addi %x, %m[] : (i128, memref<i128>) -> i128 // gap: at most 64 bits
  return
}
func.func private @unknown(memref<4xf32, 2>) // gap: is none of 0 (flat)
