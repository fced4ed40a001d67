// no oracle: the parts are files of their own
// RUN: split-file %s %t && mlir-opt %t/first.mlir
//--- main.c
int main(void) { return 0; }
/* } */
//--- first.mlir
func.func private @f()
//--- second.mlir
func.func private @f()
func.func private @f() // want: error redefined
#--- script.py
print("done")
