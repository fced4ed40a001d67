// Barriers, waits, and hints to the scheduler.
func.func @wait_for_loads() {
  amdgpu.memory_counter_wait load(20) store(3)
  return
}
func.func @wait_for_lds() {
  amdgpu.memory_counter_wait ds(2)
  return
}
func.func @wait_for_many() {
  amdgpu.memory_counter_wait load(100) ds(17)
  return
}
func.func @wait_for_exports() {
  amdgpu.memory_counter_wait exp(1)
  return
}
func.func @wait_for_tiles() {
  amdgpu.memory_counter_wait tensor(1)
  return
}
func.func @schedule() {
  amdgpu.sched_barrier allow = <valu|all_vmem>
  rocdl.sched.barrier 8
  rocdl.sched.group.barrier 8, 1, 0
  rocdl.s.setprio 2
  rocdl.s.sleep 3
  rocdl.s.nop 1
  return
}
func.func @rocdl_waitcnt() {
  rocdl.s.waitcnt 0
  return
}
func.func @rocdl_loadcnt() {
  rocdl.s.wait.loadcnt 1
  return
}
func.func @rocdl_storecnt() {
  rocdl.s.wait.storecnt 1
  return
}
func.func @rocdl_dscnt() {
  rocdl.s.wait.dscnt 1
  return
}
func.func @rocdl_expcnt() {
  rocdl.s.wait.expcnt 1
  return
}
func.func @rocdl_asynccnt() {
  rocdl.s.wait.asynccnt 1
  return
}
func.func @rocdl_tensorcnt() {
  rocdl.s.wait.tensorcnt 1
  return
}
func.func @split_barrier() {
  rocdl.s.barrier.signal id = -1
  rocdl.s.barrier.wait id = -1
  return
}
func.func @barrier(%m: memref<f32, 3>, %g: memref<f32, 1>, %x: f32) {
  memref.store %x, %m[] : memref<f32, 3>
  memref.store %x, %g[] : memref<f32, 1>
  gpu.barrier
  memref.store %x, %m[] : memref<f32, 3>
  return
}
func.func @lds_barrier(%m: memref<f32, 3>, %g: memref<f32, 1>, %x: f32) {
  memref.store %x, %m[] : memref<f32, 3>
  memref.store %x, %g[] : memref<f32, 1>
  amdgpu.lds_barrier
  memref.store %x, %m[] : memref<f32, 3>
  return
}
func.func @rocdl_barrier(%m: memref<f32, 3>, %g: memref<f32, 1>, %x: f32) {
  memref.store %x, %m[] : memref<f32, 3>
  memref.store %x, %g[] : memref<f32, 1>
  rocdl.barrier
  memref.store %x, %m[] : memref<f32, 3>
  return
}
func.func @rocdl_bare_barrier(%m: memref<f32, 3>, %g: memref<f32, 1>, %x: f32) {
  memref.store %x, %m[] : memref<f32, 3>
  memref.store %x, %g[] : memref<f32, 1>
  rocdl.s.barrier
  memref.store %x, %m[] : memref<f32, 3>
  return
}
