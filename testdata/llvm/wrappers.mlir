// A kernel in another project's wrapper, whose buffers and sizes come from that project's ops.
acme.executable private @scale { // note: only the functions and globals
  acme.executable.export public @scale workgroups(%n: index) -> index {
    %one = arith.constant 1 : index
    acme.return %one : index
  }
  builtin.module {
    func.func @scale(%binding: !acme.binding, %gain: f32) { // note: foreign type !acme.binding
      %c0 = arith.constant 0 : index
      %raw = acme.constant.load ordinal(0) : i32 // note: no op that is lowered uses
      %count = acme.assume %raw : index // note: %count becomes an argument
      %in = acme.subspan %binding[%c0] : !acme.binding -> memref<64xf32> // note: %in becomes an argument
      %out = acme.subspan binding(1) : memref<?xf32, #acme.space<storage>>{%count} // note: %out becomes // note: taken as global
      %spare = acme.subspan binding(2) : memref<?xf32, strided<[1]>>{%count} // note: no op that is lowered uses
      scf.for %i = %c0 to %count step %count {
        %x = memref.load %in[%i] : memref<64xf32> // emits: getelementptr inbounds nuw float, ptr %in.aligned, i64 %i
        %y = arith.mulf %x, %gain : f32
        memref.store %y, %out[%i] : memref<?xf32, #acme.space<storage>> // emits: ptr %out.aligned, i64 %i
      }
      return
    }
  }
}

"acme.executable"() ({ // note: only the functions and globals
  func.func @generic() -> f32 {
    %m:2 = "acme.pair"() : () -> (memref<f32>, index) // note: %m#0 becomes an argument
    %v = memref.load %m#0[] : memref<f32>
    return %v : f32
  }
}) : () -> ()
