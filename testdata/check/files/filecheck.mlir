// RUN: mlir-opt %s | FileCheck %s -DGIVEN=f32 \
// RUN:   --check-prefixes=CHECK,CHECK-GPU
// DEFINE: %{check} = FileCheck %s --check-prefix OTHER
// RUN: mlir-opt %s | %{check}

// CHECK-LABEL: func @f(
// CHECK-SAME: %[[FIRST:.*]]: [[GIVEN]]
// CHECK-NXT: return // want: warning skipped-check // fix: CHECK-NEXT
// CHECK_DAG: return // want: warning skipped-check // fix: CHECK-DAG
// CHECK-GPU-LABLE: return // want: warning skipped-check // fix: CHECK-GPU-LABEL
// CHEKC: return // want: warning skipped-check // fix: Write CHECK
// CEHCK-NOT: return // want: warning skipped-check // fix: CHECK-NOT
// CHECK-NEXT memref.store // want: warning skipped-check // fix: Write CHECK-NEXT
// CHECK : return // want: warning skipped-check // fix: Write CHECK
// OTHER; return // want: warning skipped-check // fix: Write OTHER
// CHECK: %[[FRIST]] // want: warning undefined-capture // fix: FIRST
// OTHER: %[[FIRST]] // want: warning undefined-capture // fix: Capture FIRST
// CHECK: [[#N + 1]] // want: warning undefined-capture

// None of these is a mistake.
// CHECK that prose is left alone, and that CHECK-NEXT is no directive here.
// Check: neither is this.
// CHECK-NEXT lines must follow each other.
// XCHECK: a line that is turned off, with [[NOTHING]]
// CHECK2: a prefix that no run uses
// CHECK-OPT: and another
// COM: CHECK: [[COMMENTED]]
// CHECK{LITERAL}: [[A]]
// CHECK: {{[[:alpha:]]}} [[[FIRST]]] [[@LINE]] [[#%x,ADDRESS:]] [[#ADDRESS]] [[$ALL:.*]] [[$ALL]]
// CHECK-NOT: [[LATER]]
// CHECK-GPU-COUNT-2: [[LATER:.*]]
func.func private @f(f32)
