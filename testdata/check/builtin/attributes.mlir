// a case per line
#integers = [0, -128 : i8, 255 : i8, 127 : si8, 255 : ui8, 0xFF : i8, -1 : i1, 007, 18446744073709551616 : i128, -5 : index]
#floats = [1., -1.5e-3, 1.0e999, 2.5 : bf16, 0x7FC00000 : f32, 0x7F : f8E5M2, 0x1 : f128]
#words = [true, false, unit, i32, (i1) -> i1, @a, @"b c"::@d, "\"\\\n\t\0A é", "typed" : i8]
#nested = {flag, "any key" = [[], {}], acme.key = #acme.kind<a -> b> : i32}
#arrays = [array<i32>, array<i1: true, false>, array<i8: -1, 255>, array<f32: 1.5, 2.0>]
#distinct = [distinct[0]<42 : i32>, distinct[1]<>]
#a = 256 : i8 // want: error literal "does not fit"
#b = -129 : i8 // want: error literal
#c = 128 : si8 // want: error literal
#d = -1 : ui8 // want: error literal
#e = 9223372036854775808 : index // want: error literal
#f = 1.5 : i32 // want: error literal
#g = 1 : f32 // want: error literal "decimal point" // fix: 1.0
#h = 0x1FFFF : f16 // want: error literal "16 bits"
#i = 1 : tensor<f32> // want: error literal
#j = "\q" // want: error literal "escapes"
#k = {twice, twice = 1} // want: error syntax "twice"
#l = array<i4: 1> // want: error literal
#m = array<i8: 300> // want: error literal
#n = array<i32: true> // want: error literal
#o = [1 2] // want: error syntax
#p = array<f32: true> // want: error literal
// -----
// a case per line
#splat = [dense<1> : tensor<2x2xi8>, dense<true> : vector<4xi1>, dense<> : tensor<0x4xf32>, dense<-0.5> : tensor<f32>]
#listed = [dense<[[1, -2], [3, 4]]> : tensor<2x2xindex>, dense<[(1.0, 2.0)]> : tensor<1xcomplex<f32>>, dense<[0x7FC00000, 1.0]> : vector<2xf32>]
#hex = [dense<"0x0100000002000000"> : tensor<2xi32>, dense<"0x0000803F"> : tensor<8xf32>, dense<"0x05"> : tensor<3xi1>]
#other = [dense<["a", "b"]> : tensor<2x!acme.text>, sparse<[[0, 1]], [5]> : tensor<2x2xi32>, dense_resource<blob> : tensor<2xi32>]
#a = dense<[1, 2]> : tensor<3xi32> // want: error literal "2 entries"
#b = dense<[[1], [2, 3]]> : tensor<2x1xi32> // want: error literal
#c = dense<[1, 2]> : tensor<1x2xi32> // want: error literal "nest"
#d = dense<[1 2]> : tensor<2xi32> // want: error literal
#e = dense<1> : tensor<?xi32> // want: error literal "static shape"
#f = dense<1> : i32 // want: error literal
#g = dense<300> : tensor<2xi8> // want: error literal
#h = dense<1.5> : tensor<2xi8> // want: error literal
#i = dense<> : tensor<2xi8> // want: error literal
#j = dense<1.0> : tensor<2xcomplex<f32>> // want: error literal
#k = dense<"0x010203"> : tensor<2xi16> // want: error literal "has 3"
#l = dense<"0xZZ"> : tensor<1xi8> // want: error literal "pairs"
#m = [dense<1>] // want: error literal "needs its type"
#n = dense<1, 2> : tensor<2xi8> // want: error literal
// -----
// a case per line
#map = affine_map<(i, j)[n] -> (-i + j * n - 3, (i + 1) floordiv n, i ceildiv 2 mod 4, - -j)>
#empty = affine_map<() -> ()>
#set = affine_set<(i)[n] : (i >= 0, i <= n - 1, i mod 2 == 0)>
#everything = affine_set<(i) : ()>
#a = affine_map<(i, j) -> (i * j)> // want: error affine-expression "product"
#b = affine_map<(i) -> (4 mod i)> // want: error affine-expression
#c = affine_map<(i) -> (j)> // want: error affine-expression "not among"
#d = affine_map<(i)[i] -> (i)> // want: error affine-expression "twice"
#e = affine_map<(i) -> (i / 2)> // want: error syntax
#f = affine_map<(i) -> (99999999999999999999)> // want: error literal
#g = affine_set<(i) : (i)> // want: error syntax
// -----
memref.global @weights : memref<2xi32> = dense_resource<blob>
{-#
  dialect_resources: {
    builtin: {
      blob: "0x040000000100000002000000"
    }
  }
#-}
func.func private @after()
// -----
{-# dialect_resources: { builtin: { blob: "0x0400000001000000" } } // want: error syntax
// -----
module attributes {
  acme.key = 1,
  acme.key = 2 // want: error syntax "twice"
} { }
