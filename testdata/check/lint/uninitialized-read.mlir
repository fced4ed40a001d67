!m = memref<4x4xf32>
func.func private @unknown(!m)
func.func private @product(%a: !m, %c: !m) {
  linalg.matmul ins(%a, %a : !m, !m) outs(%c : !m)
  return
}
func.func private @clear(%c: !m) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%c : !m)
  return
}
func.func private @clearThenRead(%written: !m, %read: !m) -> f32 {
  call @clear(%written) : (!m) -> ()
  %x = affine.load %read[0, 0] : !m
  return %x : f32
}
func.func private @lookAt(%m: !m) {
  %x = affine.load %m[0, 0] : !m
  return
}

func.func @garbage(%a: !m, %n: index) -> f32 {
  %sum = memref.alloca() : !m
  linalg.matmul ins(%a, %a : !m, !m) outs(%sum : !m) // want: warning uninitialized-read "fill that first"
  %inLoop = memref.alloca() : !m
  affine.for %k = 0 to %n {
    %x = affine.load %inLoop[0, 0] : !m // want: warning uninitialized-read
    %twice = arith.addf %x, %x : f32
    affine.store %twice, %inLoop[0, 0] : !m
  }
  %inCallee = memref.alloca() : !m
  call @product(%a, %inCallee) : (!m, !m) -> () // want: warning uninitialized-read "@product reads %inCallee"
  %onlyRead = memref.alloca() : !m
  call @lookAt(%onlyRead) : (!m) -> ()
  %row = memref.subview %onlyRead[1, 0] [1, 4] [1, 1] : !m to memref<4xf32, strided<[1], offset: 4>>
  %y = affine.load %row[0] : memref<4xf32, strided<[1], offset: 4>> // want: warning uninitialized-read "a view of %onlyRead"
  call @clear(%onlyRead) : (!m) -> ()
  return %y : f32
}

func.func @written(%a: !m, %c: i1) {
  %cleared = memref.alloca() : !m
  call @clear(%cleared) : (!m) -> ()
  call @product(%a, %cleared) : (!m, !m) -> ()
  %given = memref.alloca() : !m
  call @unknown(%given) : (!m) -> ()
  call @product(%a, %given) : (!m, !m) -> ()
  %twice = memref.alloca() : !m
  %x = call @clearThenRead(%twice, %twice) : (!m, !m) -> f32
  %sometimes = memref.alloca() : !m
  scf.if %c {
    memref.copy %a, %sometimes : !m to !m
  }
  call @product(%a, %sometimes) : (!m, !m) -> ()
  %asTensor = memref.alloca() : !m
  %tensor = bufferization.to_tensor %asTensor restrict writable : !m to tensor<4x4xf32>
  call @product(%a, %asTensor) : (!m, !m) -> ()
  %clone = bufferization.clone %a : !m to !m // want: hint leak
  call @product(%a, %clone) : (!m, !m) -> ()
  return
}

func.func @onAnEarlierTrip() {
  %m = memref.alloca() : memref<4xf32>
  %one = arith.constant 1.0 : f32
  affine.for %i = 0 to 4 {
    affine.if affine_set<(i) : (i - 1 >= 0)>(%i) {
      %x = affine.load %m[%i - 1] : memref<4xf32>
      vector.print %x : f32
    }
    affine.store %one, %m[%i] : memref<4xf32>
  }
  return
}

func.func @inALaterBlock() {
  %m = memref.alloca() : memref<f32>
  cf.br ^write
^read:
  %x = memref.load %m[] : memref<f32>
  vector.print %x : f32
  return
^write:
  %one = arith.constant 1.0 : f32
  memref.store %one, %m[] : memref<f32>
  cf.br ^read
}

func.func @notUsed(%a: !m, %c: i1, %f: f32, %i: index) {
  %m = memref.alloca() : !m
  linalg.transpose ins(%m : !m) outs(%a : !m) permutation = [1, 0]
  %copied = affine.load %m[0, 0] : !m
  affine.store %copied, %a[0, 0] : !m
  %x = affine.load %m[0, 0] : !m
  %sum = arith.addf %x, %f : f32
  %chosen = arith.select %c, %f, %sum : f32
  vector.print %chosen : f32
  %row = vector.load %m[%i, %i] : !m, vector<1xf32>
  %filled = vector.insert %f, %row[0] : f32 into vector<1xf32>
  vector.print %filled : vector<1xf32>
  %window = memref.alloca() : memref<2xf32>
  %image = memref.expand_shape %a [[0], [1, 2]] output_shape [4, 2, 2] : !m into memref<4x2x2xf32>
  %out = memref.alloca() : memref<4x1x2xf32>
  linalg.fill ins(%f : f32) outs(%out : memref<4x1x2xf32>)
  linalg.pooling_nwc_sum ins(%image, %window : memref<4x2x2xf32>, memref<2xf32>) outs(%out : memref<4x1x2xf32>)
  return
}

func.func @byAnotherThread(%consumer: i1, %f: f32) {
  %shared = memref.alloc() : memref<f32, #gpu.address_space<workgroup>>
  scf.if %consumer {
    gpu.barrier
    %x = memref.load %shared[] : memref<f32, #gpu.address_space<workgroup>>
    vector.print %x : f32
  } else {
    memref.store %f, %shared[] : memref<f32, #gpu.address_space<workgroup>>
    gpu.barrier
  }
  return
}
