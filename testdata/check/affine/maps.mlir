// a case per line
#sum = affine_map<(d)[s] -> (d + s)>
func.func @maps(%i: index, %n: i32) {
  affine.apply #sum(%i)[%i]
  affine.apply affine_map<() -> (3)>()
  affine.apply #sum(%i) // want: error operand-count "given 1 value"
  affine.apply #sum(%i, %i) // want: error operand-count "parentheses"
  affine.apply #sum(%i)[%n] // want: error use-type
  affine.apply affine_map<(d) -> (d, d)>(%i) // want: error attribute "one result"
  affine.min affine_map<(d)[s] -> (d, s, 4)>(%i)[%i]
  affine.max #sum(%i)[%i]
  affine.max #sum(%i) // want: error operand-count
  affine.min affine_map<() -> ()>() // want: error attribute
  affine.delinearize_index %i into (2, %i) : index, index
  affine.delinearize_index %i into (2) : index, index
  affine.delinearize_index %i into (2, 3, 4) : index, index // want: error index-count
  affine.delinearize_index %i into (2, 0) : index, index // want: error attribute "positive"
  affine.linearize_index disjoint [%i, %i] by (2, %i) : index
  affine.linearize_index [%i, %i, %i] by (2) : index // want: error index-count
  return
}
// -----
// a case per line
!m = memref<8x8xf32>
!tag = memref<1xi32>
func.func @accesses(%m: !m, %tag: !tag, %i: index, %x: f32, %n: i32, %v: vector<2xf32>) {
  affine.load %m[(%i + 1) floordiv 2, -%i * 3 + symbol(%i) mod 4] : !m
  affine.store %x, %m[0, %i ceildiv 2] : !m
  affine.load %m[%i] : !m // want: error index-count
  affine.load %m[%i * %i, 0] : !m // want: error affine-expression
  affine.load %m[%i +, 0] : !m // want: error syntax
  affine.load %m[(%i, 0] : !m // want: error syntax
  affine.load %m[%n, 0] : !m // want: error use-type
  affine.store %n, %m[0, 0] : !m // want: error use-type
  affine.vector_load %m[0, %i] : !m, vector<2xf32>
  affine.vector_store %v, %m[0, %i] : !m, vector<2xf32>
  affine.vector_load %m[0, 0] : !m, vector<2xi32> // want: error op-type "holds f32"
  affine.vector_store %x, %m[0, 0] : !m, f32 // want: error op-type
  affine.prefetch %m[%i, 1], write, locality<2>, data : !m
  affine.prefetch %m[%i], read, locality<2>, data : !m // want: error index-count
  affine.prefetch %m[%i, 1], read, locality<7>, instr : !m // want: error attribute
  affine.dma_start %m[0, %i], %m[1, 0], %tag[0], %i : !m, !m, !tag
  affine.dma_start %m[0, %i], %m[1, 0], %tag[0], %i, %i, %i : !m, !m, !tag
  affine.dma_start %x[], %m[1, 0], %tag[0], %i : f32, !m, !tag // want: error op-type
  affine.dma_start %m[0, %i], %m[1, 0], %tag[0], %i, %i : !m, !m, !tag // want: error syntax
  "affine.dma_start"(%m, %m, %tag, %i, %i) {src_map = affine_map<() -> (0, 0)>, dst_map = affine_map<() -> (0, 0)>, tag_map = affine_map<() -> (0)>} : (!m, !m, !tag, index, index) -> () // want: error operand-count "1 or 3"
  "affine.dma_start"(%m, %m, %tag) {src_map = affine_map<() -> (0, 0)>, dst_map = affine_map<() -> (0, 0)>, tag_map = affine_map<() -> (0)>} : (!m, !m, !tag) -> () // want: error operand-count "too few"
  affine.dma_wait %tag[%i], %i : !tag
  affine.dma_wait %x[], %i : f32 // want: error op-type
  return
}
