// disable: unused-value
#sum = {indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
func.func @window(%a: memref<6xf32>, %w: memref<3xf32>, %b: memref<4xf32>) {
  linalg.generic #sum ins(%a, %w : memref<6xf32>, memref<3xf32>) outs(%b : memref<4xf32>) attrs = {note = 1} {
  ^bb0(%x: f32, %y: f32, %z: f32):
    %j = linalg.index 1 : index
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%s: f32, %t: tensor<?xf32>) {
  %u = linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%s : f32) outs(%t : tensor<?xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<?xf32>
  return
}
// -----
func.func @f(%b: memref<4xf32>) {
  linalg.generic {indexing_maps = [], iterator_types = ["parallel"]} outs(%b : memref<4xf32>) { // want: error attribute "1 indexing map"
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%b: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["serial"]} outs(%b : memref<4xf32>) { // want: error attribute "parallel"
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%b: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = []} outs(%b : memref<4xf32>) { // want: error attribute "one per loop"
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%b: memref<4x4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%b : memref<4x4xf32>) { // want: error loop-shape "it has 2"
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%b: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>], iterator_types = ["parallel"]} outs(%b : memref<4xf32>) { // want: error loop-shape "no trip count"
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%b: memref<4x4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i, i + 1)>], iterator_types = ["parallel"]} outs(%b : memref<4x4xf32>) { // want: error loop-shape "from 1 to 4"
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%b: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%b : memref<f32>) { // want: error signature
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%b: memref<f32>, %n: i32) {
  linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%b : memref<f32>) {
  ^bb0(%x: f32):
    linalg.yield %n : i32 // want: error signature
  }
  return
}
// -----
func.func @f(%b: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%b : memref<f32>) {
  ^bb0(%x: f32):
    %i = linalg.index 0 : index // want: error attribute "no loop 0"
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f() {
  %i = linalg.index 0 : index // want: error placement
  return
}
// -----
// a case per line
#each = {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
func.func @corners(%m: memref<4xf32>, %x: f32) {
  linalg.generic #each outs(%m : memref<4xf32>) { ^bb0(%a: f32): linalg.index 0 : index linalg.yield %a : f32 }
  linalg.generic #each outs(%m : memref<4xf32>) { ^bb0(%a: f32): linalg.index -1 : index linalg.yield %a : f32 } // want: error attribute "from 0"
  linalg.generic #each outs(%m : memref<4xf32>) { ^bb0(%a: i32): linalg.yield %x : f32 } // want: error signature
  linalg.generic outs(%m : memref<4xf32>) { ^bb0(%a: f32): linalg.yield %a : f32 } // want: error syntax "indexing_maps"
  return
}
