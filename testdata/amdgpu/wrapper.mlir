// A kernel in another project's wrapper. What foreign ops make becomes its arguments.
stream.executable private @unit { // note: only the functions and globals
  stream.executable.export public @copy
  builtin.module {
    func.func @copy(%binding: !stream.binding) // ir: define amdgpu_kernel void @copy( // note: !stream.binding are left out // note: 128 * 2 * 1 is taken from translation_info
        attributes {translation_info = #iree_codegen.translation_info<pipeline = None workgroup_size = [128, 2, 1]>} { // ir: "256,256"
      %c0 = arith.constant 0 : index
      %t = gpu.thread_id x
      %m = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<128xf32> // note: %m becomes an argument
      %x = memref.load %m[%t] : memref<128xf32>
      memref.store %x, %m[%c0] : memref<128xf32>
      return
    }
  }
}
