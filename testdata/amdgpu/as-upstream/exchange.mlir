// The ops that move values among lanes, and others that are one instruction.
func.func @quad_perm(%old: f32, %x: f32) -> f32 {
  %r = amdgpu.dpp %old %x quad_perm([1 : i32, 0 : i32, 3 : i32, 2 : i32]) : f32
  return %r : f32
}
func.func @row_shl(%old: f32, %x: f32) -> f32 {
  %r = amdgpu.dpp %old %x row_shl(1 : i32) {row_mask = 10 : i32, bound_ctrl = true} : f32
  return %r : f32
}
func.func @row_shr(%old: f32, %x: f32) -> f32 {
  %r = amdgpu.dpp %old %x row_shr(7 : i32) {bank_mask = 3 : i32} : f32
  return %r : f32
}
func.func @row_ror(%old: f32, %x: f32) -> f32 {
  %r = amdgpu.dpp %old %x row_ror(15 : i32) : f32
  return %r : f32
}
func.func @wave_shl(%old: f32, %x: f32) -> f32 {
  %r = amdgpu.dpp %old %x wave_shl : f32
  return %r : f32
}
func.func @wave_shr(%old: f32, %x: f32) -> f32 {
  %r = amdgpu.dpp %old %x wave_shr : f32
  return %r : f32
}
func.func @wave_rol(%old: f32, %x: f32) -> f32 {
  %r = amdgpu.dpp %old %x wave_rol : f32
  return %r : f32
}
func.func @wave_ror(%old: f32, %x: f32) -> f32 {
  %r = amdgpu.dpp %old %x wave_ror : f32
  return %r : f32
}
func.func @row_mirror(%old: f32, %x: f32) -> f32 {
  %r = amdgpu.dpp %old %x row_mirror : f32
  return %r : f32
}
func.func @row_half_mirror(%old: f32, %x: f32) -> f32 {
  %r = amdgpu.dpp %old %x row_half_mirror : f32
  return %r : f32
}
func.func @row_bcast_15(%old: f32, %x: f32) -> f32 {
  %r = amdgpu.dpp %old %x row_bcast_15 : f32
  return %r : f32
}
func.func @row_bcast_31(%old: f32, %x: f32) -> f32 {
  %r = amdgpu.dpp %old %x row_bcast_31 : f32
  return %r : f32
}
func.func @dpp_wide(%old: i64, %x: i64) -> i64 {
  %r = amdgpu.dpp %old %x row_mirror : i64
  return %r : i64
}
func.func @swizzle(%x: vector<2xf32>) -> vector<2xf32> {
  %r = amdgpu.swizzle_bitmode %x 31 2 4 : vector<2xf32>
  return %r : vector<2xf32>
}
func.func @swap16(%x: f32) -> f32 {
  %r = amdgpu.permlane_swap %x 16 {fetch_inactive = true} : f32
  return %r : f32
}
func.func @swap32(%x: i32) -> i32 {
  %r = amdgpu.permlane_swap %x 32 {bound_ctrl = true} : i32
  return %r : i32
}
func.func @first_lane(%x: f32) -> f32 {
  %r = gpu.subgroup_broadcast %x, first_active_lane : f32
  return %r : f32
}
func.func @chosen_lane(%x: i32, %lane: i32) -> i32 {
  %r = gpu.subgroup_broadcast %x, specific_lane %lane : i32
  return %r : i32
}
func.func @rocdl_first_lane(%x: i32) -> i32 {
  %r = rocdl.readfirstlane %x : i32
  return %r : i32
}
func.func @rocdl_lane(%x: f32, %n: i32) -> f32 {
  %r = rocdl.readlane %x, %n : (f32, i32) -> f32
  return %r : f32
}
func.func @rocdl_permute(%x: i32, %n: i32) -> i32 {
  %r = rocdl.ds_bpermute %n, %x : (i32, i32) -> i32
  return %r : i32
}
func.func @rocdl_count_low(%x: i32, %n: i32) -> i32 {
  %r = rocdl.mbcnt.lo %x, %n : (i32, i32) -> i32
  return %r : i32
}
func.func @rocdl_ballot(%p: i1) -> i64 {
  %r = rocdl.ballot %p : i64
  return %r : i64
}
func.func @rocdl_dpp(%old: f32, %x: f32) -> f32 {
  %r = rocdl.update.dpp %old, %x with 273, 15, 3, false : f32
  return %r : f32
}
func.func @rocdl_cross_rows(%old: f32, %x: f32, %m: i32, %n: i32) -> f32 {
  %r = rocdl.permlanex16 %old, %x, %m, %n, 0, -1 : f32, i32
  return %r : f32
}
func.func @rocdl_median(%x: f32, %y: f32, %z: f32) -> f32 {
  %r = rocdl.fmed3 %x, %y, %z : f32
  return %r : f32
}
func.func @rocdl_reciprocal(%x: f32) -> f32 {
  %r = rocdl.rcp %x f32 -> f32
  return %r : f32
}
func.func @rocdl_thread() -> i32 {
  %r = rocdl.workitem.id.y : i32
  return %r : i32
}
func.func @rocdl_workgroup() -> i32 {
  %r = rocdl.workgroup.id.z : i32
  return %r : i32
}
func.func @shuffle_xor(%x: f32, %offset: i32, %width: i32) -> f32 {
  %r, %valid = gpu.shuffle xor %x, %offset, %width : f32
  return %r : f32
}
func.func @shuffle_down(%x: f32, %offset: i32, %width: i32) -> f32 {
  %r, %valid = gpu.shuffle down %x, %offset, %width : f32
  return %r : f32
}
func.func @shuffle_idx(%x: f32, %offset: i32, %width: i32) -> f32 {
  %r, %valid = gpu.shuffle idx %x, %offset, %width : f32
  return %r : f32
}
