package cli

import "memref-lsp/internal/toolchain"

type programFlags struct {
	MLIROpt       string `name:"mlir-opt" placeholder:"PATH" help:"For the upstream engine."`
	MLIRTranslate string `name:"mlir-translate" placeholder:"PATH" help:"For the upstream engine."`
	LLC           string `name:"llc" placeholder:"PATH" help:"For AMDGPU assembly."`
	SPIRVDis      string `name:"spirv-dis" placeholder:"PATH" help:"For the upstream engine's SPIR-V assembly."`
}

func (f programFlags) programs() toolchain.Toolchain {
	return toolchain.Toolchain{MLIROpt: f.MLIROpt, MLIRTranslate: f.MLIRTranslate, LLC: f.LLC, SPIRVDis: f.SPIRVDis}
}
