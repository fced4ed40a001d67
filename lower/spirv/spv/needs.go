package spv

import (
	"fmt"
	"slices"
	"strings"
)

// The capabilities and extensions that the parts of a module need.

func (s *survey) moduleNeeds() {
	if s.Kernel {
		s.need("Addresses", "Kernel")
	} else {
		s.need("Shader")
	}
	if s.Address64 {
		s.need("Int64")
	}
	// Without an entry point, only a library is valid.
	if !slices.ContainsFunc(s.Functions, func(f *Function) bool { return f.Entry }) {
		s.need("Linkage")
	}
}

func (s *survey) functionNeeds(f *Function) {
	if f.Linkage != nil {
		s.need("Linkage")
		if f.Linkage.Type == "LinkOnceODR" {
			s.extend("SPV_KHR_linkonce_odr", never)
		}
	}
	for _, mode := range f.Modes {
		if mode.Name == "SubgroupSize" {
			s.need("SubgroupDispatch")
			s.Minor = max(s.Minor, 1)
		} else {
			s.need(mode.Name)
			s.extend("SPV_KHR_float_controls", 4)
		}
	}
	switch f.Result.Class {
	case StorageBuffer:
		s.need("VariablePointersStorageBuffer")
		s.extend("SPV_KHR_variable_pointers", 3)
	case Workgroup:
		if !s.Kernel {
			s.need("VariablePointers")
			s.extend("SPV_KHR_variable_pointers", 3)
		}
	}
}

func (s *survey) instructionNeeds(in *Instr) {
	switch {
	case in.Op == "ExtInst":
		s.extended = true
	case in.Op == "AtomicFAddEXT":
		s.need(fmt.Sprintf("AtomicFloat%dAddEXT", in.Result.Type.Width))
		s.extend("SPV_EXT_shader_atomic_float_add", never)
	case in.isAtomic() && in.Result.Type.Width == 64:
		s.need("Int64Atomics")
	}
}

func (s *survey) valueNeeds(v *Value) {
	if v.Global != nil && strings.Contains(v.Global.BuiltIn, "Subgroup") && !s.Kernel {
		s.need("GroupNonUniform")
	}
	if slices.Contains(v.Decorations, NoSignedWrap) || slices.Contains(v.Decorations, NoUnsignedWrap) {
		s.extend(WrapExtension, 4)
	}
}

func (s *survey) typeNeeds(t *Type) {
	switch {
	case (t.Op == "TypeInt" || t.Op == "TypeFloat") && t.Width != 32:
		s.need(fmt.Sprint(strings.TrimPrefix(string(t.Op), "Type"), t.Width))
	case t.Lanes() > 4:
		s.need("Vector16")
	case t.Op == "TypeImage":
		if t.Len == 1 {
			s.need("Sampled1D")
		}
		if t.Format.isExtended() {
			s.need("StorageImageExtendedFormats")
		}
	case t.Class == Generic:
		s.need("GenericPointer")
	case t.Class == StorageBuffer:
		s.extend("SPV_KHR_storage_buffer_storage_class", 3)
		s.storageNeeds(t.innermost().Width)
	case t.Class == PhysicalStorageBuffer:
		s.need(physicalAddresses)
		s.extend("SPV_KHR_physical_storage_buffer", 5)
		s.storageNeeds(t.innermost().Width)
	}
}

const physicalAddresses = "PhysicalStorageBufferAddresses"

func (s *survey) storageNeeds(width int) {
	switch width {
	case 8:
		s.need("StorageBuffer8BitAccess")
		s.extend("SPV_KHR_8bit_storage", 5)
	case 16:
		s.need("StorageBuffer16BitAccess")
		s.extend("SPV_KHR_16bit_storage", 3)
	}
}

func (s *survey) need(capabilities ...string) {
	for _, capability := range capabilities {
		if !slices.Contains(s.capabilities, capability) {
			s.capabilities = append(s.capabilities, capability)
		}
	}
}

const never = 99

// extend declares an extension, unless the module's version has taken it in.
func (s *survey) extend(extension string, coreSinceMinor int) {
	if s.Minor < coreSinceMinor && !slices.Contains(s.extensions, extension) {
		s.extensions = append(s.extensions, extension)
	}
}

// models returns the addressing, memory and execution models.
func (s *survey) models() (addressing, memory, execution operand) {
	switch {
	case slices.Contains(s.capabilities, physicalAddresses):
		return word("PhysicalStorageBuffer64", 5348), word("GLSL450", 1), word("GLCompute", 5)
	case !s.Kernel:
		return word("Logical", 0), word("GLSL450", 1), word("GLCompute", 5)
	case s.Address64:
		return word("Physical64", 2), word("OpenCL", 2), word("Kernel", 6)
	}
	return word("Physical32", 1), word("OpenCL", 2), word("Kernel", 6)
}
