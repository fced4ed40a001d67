"builtin.module"() ({
  "func.func"() <{function_type = (memref<2x4xf32>) -> (), sym_name = "f"}> ({
//@ rename "f" => größe
//| was f
//| "func.func"() <{function_type = (memref<2x4xf32>) -> (), sym_name = "größe"}> ({
//| "func.call"(%m) <{callee = @"größe"}> : (memref<2x4xf32>) -> ()
  ^bb0(%m: memref<2x4xf32>):
    %flat = "memref.collapse_shape"(%m) <{reassociation = [[0, 1]]}> : (memref<2x4xf32>) -> memref<8xf32>
//@ hover %flat
//| ```mlir
//| %flat : memref<8xf32>
//| ```
//| ```text
//| A view of %m. 8 elements, 32 bytes; contiguous.
//| [i] is element i of the buffer.
//|
//|   # # # #
//|   # # # #
//| ```
//@ references %m
//| ^bb0(«%m»: memref<2x4xf32>):  (defines)
//| %flat = "memref.collapse_shape"(«%m») <{reassociation = [[0, 1]]}> : (memref<2x4xf32>) -> memref<8xf32>
//| "func.call"(«%m») <{callee = @f}> : (memref<2x4xf32>) -> ()
//@ colours
//| %flat value+defines, "memref.collapse_shape" op, %m value+argument, memref type, f32 type, memref type, f32 type
//@ signature (|%m
//| memref.collapse_shape %src reassociation : src-type into result-type
//@ complete (%|m
//| %m → %m  (memref<2x4xf32>)
    "func.call"(%m) <{callee = @f}> : (memref<2x4xf32>) -> ()
//@ definition @f
//| "func.func"() <{function_type = (memref<2x4xf32>) -> (), sym_name = «"f"»}> ({
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
//@ outline
//| function @f  (memref<2x4xf32>) -> ()
