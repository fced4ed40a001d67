func.func @twice() {
  %m = memref.alloc() : memref<12xf32>
  %same = memref.cast %m : memref<12xf32> to memref<?xf32>
  memref.dealloc %m : memref<12xf32>
  memref.dealloc %same : memref<?xf32> // want: warning double-free "%same, a view of %m, is already freed" // fix: Remove
  %device = gpu.alloc () : memref<4xf32>
  gpu.dealloc %device : memref<4xf32>
  gpu.dealloc %device : memref<4xf32> // want: warning double-free
  return
}

func.func @on_each_branch(%c: i1, %m: memref<f32>, %i: index) {
  scf.index_switch %i
  case 1 {
    memref.dealloc %m : memref<f32>
    scf.yield
  }
  default {
    memref.dealloc %m : memref<f32>
  }
  scf.if %c {
    memref.dealloc %m : memref<f32> // want: warning double-free
  }
  return
}

func.func @loops(%a: memref<f32>, %b: memref<f32>, %c: memref<f32>, %n: index) {
  affine.for %i = 0 to 4 {
    %own = memref.alloc() : memref<f32>
    memref.dealloc %own : memref<f32>
    memref.dealloc %a : memref<f32> // want: warning double-free "every trip"
    affine.if affine_set<(d0) : (d0 - 3 == 0)>(%i) {
      memref.dealloc %b : memref<f32>
    }
  }
  affine.for %i = 0 to %n {
    memref.dealloc %c : memref<f32>
  }
  memref.dealloc %c : memref<f32>
  return
}
