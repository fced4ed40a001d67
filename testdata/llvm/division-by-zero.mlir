func.func @by_zero(%i: index) -> index {
  %q = affine.apply affine_map<(d0) -> (d0 floordiv 0)>(%i) // note: divides by 0 // emits: %q is poison
  return %q : index
}
