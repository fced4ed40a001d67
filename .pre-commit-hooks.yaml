- id: memref-lsp-check
  name: memref-lsp check
  description: Reports errors in MLIR files.
  entry: memref-lsp check
  language: golang
  files: \.(mlir|ttir|ttgir)$
- id: memref-lsp-fmt
  name: memref-lsp fmt
  description: Indents MLIR files, and spaces their ops as MLIR prints them.
  entry: memref-lsp fmt
  language: golang
  files: \.(mlir|ttir|ttgir)$
