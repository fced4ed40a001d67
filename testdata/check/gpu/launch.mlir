func.func @f(%n: index) {
  "gpu.launch"(%n, %n, %n, %n, %n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}> ({ // want: error signature "12 arguments"
    gpu.terminator
  }) : (index, index, index, index, index, index) -> ()
  return
}
// -----
func.func @f(%n: index, %bytes: i32) {
  %done = gpu.launch async clusters(%cx, %cy, %cz) in (%c0 = %n, %c1 = %n, %c2 = %n)
  blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n)
  dynamic_shared_memory_size %bytes module(@m) function(@g) workgroup(%shared: memref<8xf32, 3>) {
    %x = memref.load %shared[%tx] : memref<8xf32, 3>
    gpu.terminator
  }
  return
}
// -----
func.func @f(%n: index) {
  gpu.launch async blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) { // want: error result-count
    gpu.terminator
  }
  return
}
// -----
func.func @f(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.return // want: error placement
  }
  return
}
// -----
module attributes {gpu.container_module} {
  gpu.module @device {
    gpu.func @kernel(%x: f32) kernel {
      gpu.return
    }
  }
  func.func @host(%n: index, %w: i32, %x: f32) {
    gpu.launch_func @device::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32)
    %start = gpu.wait async
    %done = gpu.launch_func async [%start] @device::@kernel clusters in (%w, %w, %w) blocks in (%w, %w, %w) threads in (%w, %w, %w) : i32
    dynamic_shared_memory_size %w args(%x : f32)
    scf.execute_region {
      gpu.launch_func @not::@looked_up blocks in (%n, %n, %n) threads in (%n, %n, %n)
      scf.yield
    }
    return
  }
}
// -----
func.func @f(%n: index) {
  gpu.launch_func @device::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n) // want: error placement "gpu.container_module"
  return
}
// -----
module attributes {gpu.container_module} {
  func.func @host(%n: index) {
    gpu.launch_func @device::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n) // want: error symbol "no kernel"
    return
  }
}
// -----
module attributes {gpu.container_module} {
  module @device {}
  func.func @host(%n: index) {
    gpu.launch_func @device::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n) // want: error symbol "lives in a gpu.module"
    return
  }
}
// -----
module attributes {gpu.container_module} {
  gpu.module @device {
    gpu.func @helper() {
      gpu.return
    }
  }
  func.func @host(%n: index) {
    gpu.launch_func @device::@helper blocks in (%n, %n, %n) threads in (%n, %n, %n) // want: error symbol "marked as a kernel"
    return
  }
}
// -----
module attributes {gpu.container_module} {
  gpu.module @device {
    gpu.func @kernel(%x: f32) kernel {
      gpu.return
    }
  }
  func.func @host(%n: index) {
    gpu.launch_func @device::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index) // want: error signature
    return
  }
}
// -----
func.func @otherTerminator(%n: index) {
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) {
    ub.unreachable // want: error terminator "gpu.terminator"
  }
  return
}
// -----
func.func @partOfACluster(%n: index) {
  "gpu.launch"(%n, %n, %n, %n, %n, %n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0>}> ({ // want: error operand-count "three axes"
  ^bb0(%a: index, %b: index, %c: index, %d: index, %e: index, %f: index, %g: index, %h: index, %i: index, %j: index, %k: index, %l: index,
       %m: index, %o: index, %p: index, %q: index, %r: index, %s: index):
    gpu.terminator
  }) : (index, index, index, index, index, index, index) -> ()
  return
}
// -----
func.func @lastIdWithoutAName(%n: index) {
  gpu.launch blocks(%a, %b) in (%d = %n, %e = %n, %f = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) {
    gpu.terminator
  }
  return
}
// -----
func.func @twoIdsWithoutAName(%n: index) {
  gpu.launch blocks(%a, %b) in (%d = %n, %e = %n, %f = %n) threads(%g, %h) in (%j = %n, %k = %n, %l = %n) { // want: error syntax
    gpu.terminator
  }
  return
}
