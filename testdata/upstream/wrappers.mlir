// mlir-opt knows neither wrapper, and cannot even read the second.
"x.executable"() ({
  builtin.module {
    func.func @k(%m: memref<4xf32, 1>, %i: index) -> f32 attributes {x.note = #x.fast<1>} {
      %v = memref.load %m[%i] : memref<4xf32, 1>
      return %v : f32
    }
  }
}) : () -> ()
y.executable private @second {
  y.export public @bound workgroups() -> (index) {
    %c1 = arith.constant 1 : index
    y.return %c1 : index
  }
  builtin.module {
    func.func @bound(%binding: !y.binding, %x: f32) { %c0 = arith.constant 0 : index
      %m = y.subspan %binding[%c0] : !y.binding -> memref<64xf32>
      %i = y.workgroup_id [0] : index
      memref.store %x, %m[%i] : memref<64xf32>
      return
    }
  }
}
