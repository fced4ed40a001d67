// disable: unused-value
// a case per line
#shifted = affine_map<(i)[s] -> (i + s)>
func.func @allocate(%n: index, %x: f32) {
  memref.alloc(%n) {alignment = 64} : memref<?x0xf32, 3>
  memref.alloc()[%n] : memref<4xf32, #shifted>
  memref.alloc()[%n, %n] : memref<4xf32, strided<[?], offset: ?>>
  memref.alloc() : memref<4xf32, strided<[2], offset: 3>>
  memref.alloc() : memref<4xf32, affine_map<(i)[s] -> (i)>>
  memref.alloca(%n, %n) : memref<?x?xvector<4xf32>>
  memref.alloc() : memref<?xf32> // want: error operand-count "needs 1 size"
  memref.alloca(%n) : memref<4xf32> // want: error operand-count
  memref.alloc() : memref<4xf32, #shifted> // want: error operand-count "leaves 1 value open"
  memref.alloc() : memref<4xf32, strided<[1], offset: ?>> // want: error operand-count
  memref.alloc()[%n] : memref<4xf32> // want: error operand-count
  memref.alloc() : memref<*xf32> // want: error op-type
  memref.alloc() {alignment = 3} : memref<4xf32> // want: error attribute
  memref.alloca() {alignment = -8} : memref<4xf32> // want: error attribute
  "memref.alloc"(%n) <{operandSegmentSizes = array<i32: 1>}> : (index) -> memref<?xf32> // want: error attribute "2 entries"
  "memref.alloc"(%n) <{operandSegmentSizes = array<i32: 1, 1>}> : (index) -> memref<?xf32> // want: error operand-count
  "memref.alloc"(%n) : (index) -> memref<?xf32> // want: error operand-count
  memref.dealloc %x : f32 // want: error op-type
  memref.alloca_scope { memref.alloca() : memref<f32> }
  memref.alloca_scope -> (f32) { memref.alloca_scope.return %x : f32 }
  memref.alloca_scope -> (f32) { memref.alloca_scope.return %n : index } // want: error signature
  memref.alloca_scope -> (f32) { } // want: error signature
  scf.execute_region { memref.alloca_scope.return } // want: error placement
  return
}
memref.alloca_scope { memref.alloca() : memref<f32> }
memref.alloca() : memref<f32> // want: error placement "needs a function"
// -----
// a case per line
!m = memref<4xf32>
func.func @resize(%a: !m, %b: !m, %c: !m, %any: memref<*xf32>, %odd: memref<4xf32, strided<[2]>>, %n: index) {
  memref.realloc %a {alignment = 8} : !m to memref<8xf32>
  memref.realloc %b(%n) : !m to memref<?xf32>
  memref.dealloc %any : memref<*xf32>
  memref.realloc %c : !m to memref<?xf32> // want: error operand-count
  memref.realloc %c(%n) : !m to memref<8xf32> // want: error operand-count
  memref.realloc %c : !m to memref<2x4xf32> // want: error op-type "one dimension"
  memref.realloc %c : !m to memref<8xi32> // want: error op-type
  memref.realloc %c : !m to memref<8xf32, 1> // want: error op-type "memory space"
  memref.realloc %odd : memref<4xf32, strided<[2]>> to !m // want: error layout
  return
}
// -----
// a case per line
memref.global "private" constant @table : memref<2x2xf32> = dense<[[1.0, 2.0], [3.0, 4.0]]> {alignment = 64}
memref.global @blank : memref<4xi8, 3> = uninitialized
memref.global @bytes : memref<2xf32> = dense<"0x0000803F00000040">
memref.global @external : memref<f32>
memref.global "nested" @stored : memref<2xi32> = dense_resource<blob>
memref.global @a : memref<?xf32> // want: error op-type "static shape"
memref.global @b : tensor<4xf32> // want: error op-type
memref.global @c : memref<2xf32> = dense<[1.0]> // want: error literal
memref.global @d : memref<2xf32> = dense<1> // want: error literal
memref.global @e : memref<f32> = 1.0 // want: error attribute
memref.global "secret" @f : memref<f32> // want: error attribute "public, private or nested"
memref.global @g : memref<f32> {alignment = 6} // want: error attribute
memref.global @table : memref<f32> // want: error redefined
"memref.global"() <{sym_name = "h", type = memref<2xf32>, initial_value = dense<0> : tensor<2xi32>}> : () -> () // want: error op-type "cannot fill"
"memref.global"() <{sym_name = "i", type = memref<2xf32>, initial_value = dense<0.0> : tensor<3xf32>}> : () -> () // want: error op-type
"memref.global"() <{sym_name = "j"}> : () -> () // want: error attribute "needs the attribute"
func.func @globals() {
  memref.get_global @table : memref<2x2xf32>
  memref.get_global @blank : memref<4xi8> // want: error view-type // fix: memref<4xi8, 3>
  memref.get_global @blank : memref<?xi8, 3> // want: error op-type
  memref.get_global @tabel : memref<2x2xf32> // want: error symbol // fix: @table
  memref.get_global @globals : memref<f32> // want: error symbol "is a func.func"
  memref.global @inner : memref<f32> // want: error placement "belongs in a module"
  return
}
// -----
// a case per line
!m = memref<4x?xf32, 1>
!tiled = memref<4xf32, affine_map<(i) -> (i floordiv 2, i mod 2)>>
func.func @queries(%m: !m, %any: memref<*xf32>, %one: memref<f32>, %tiled: !tiled, %t: tensor<4xf32>, %i: index) {
  memref.dim %m, %i : !m
  memref.dim %any, %i : memref<*xf32>
  memref.dim %one, %i : memref<f32> // want: error op-type "with dimensions"
  memref.rank %any : memref<*xf32>
  memref.rank %t : tensor<4xf32> // want: error op-type
  memref.extract_aligned_pointer_as_index %any : memref<*xf32> -> index
  memref.extract_aligned_pointer_as_index %m : !m -> i64 // want: error op-type // fix: index
  memref.extract_strided_metadata %m : !m -> memref<f32, 1>, index, index, index, index, index
  memref.extract_strided_metadata %one : memref<f32> -> memref<f32>, index
  memref.extract_strided_metadata %m : !m -> memref<f32, 1>, index, index, index // want: error result-count "6 results"
  memref.extract_strided_metadata %m : !m -> memref<f32>, index, index, index, index, index // want: error view-type // fix: memref<f32, 1>
  memref.extract_strided_metadata %tiled : !tiled -> memref<f32>, index, index, index // want: error op-type "strided"
  %aligned = memref.assume_alignment %m, 16 : !m
  memref.assume_alignment %m, 12 : !m // want: error attribute
  memref.assume_alignment %m, 0 : !m // want: error attribute
  memref.assume_alignment %m, 99999999999 : !m // want: error attribute
  memref.assume_alignment %any, 16 : memref<*xf32> // want: error op-type
  %apart:2 = memref.distinct_objects %m, %one : !m, memref<f32>
  memref.distinct_objects %m, %one : !m // want: error operand-count "has none for %one"
  memref.distinct_objects %m : !m, !m // want: error operand-count "no operand"
  "memref.distinct_objects"() : () -> () // want: error operand-count
  "memref.distinct_objects"(%m) : (!m) -> memref<f32> // want: error op-type
  return
}

// -----

memref.global "private" @weights : memref<2x2xf32> = dense<[[1.0, 2.0],
                                                            [3.0 4.0]]> // want: error literal "expected ','"
