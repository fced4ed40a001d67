package spv

// The numbers that the binary form has for what the assembly spells out. The
// tests compare our binary with what spirv-as makes of our assembly.

var opcodes = map[Op]uint32{
	"Undef": 1, "Name": 5, "Extension": 10, "ExtInstImport": 11, "ExtInst": 12, "MemoryModel": 14, "EntryPoint": 15,
	"ExecutionMode": 16, "Capability": 17, "TypeVoid": 19, "TypeBool": 20, "TypeInt": 21, "TypeFloat": 22,
	"TypeVector": 23, "TypeImage": 25, "TypeSampledImage": 27, "TypeArray": 28, "TypeRuntimeArray": 29,
	"TypeStruct": 30, "TypePointer": 32, "TypeFunction": 33, "ConstantTrue": 41, "ConstantFalse": 42,
	"Constant": 43, "ConstantComposite": 44, "ConstantNull": 46, "Function": 54, "FunctionParameter": 55,
	"FunctionEnd": 56, "FunctionCall": 57, "Variable": 59, "Load": 61, "Store": 62, "AccessChain": 65,
	"PtrAccessChain": 67, "ArrayLength": 68, "Decorate": 71, "MemberDecorate": 72, "VectorExtractDynamic": 77,
	"VectorInsertDynamic": 78, "VectorShuffle": 79, "CompositeConstruct": 80, "CompositeExtract": 81,
	"CompositeInsert": 82, "ImageFetch": 95, "Image": 100, "ConvertFToU": 109, "ConvertFToS": 110,
	"ConvertSToF": 111, "ConvertUToF": 112, "UConvert": 113, "SConvert": 114, "FConvert": 115, "ConvertPtrToU": 117,
	"Bitcast": 124, "SNegate": 126, "FNegate": 127, "IAdd": 128, "FAdd": 129, "ISub": 130, "FSub": 131, "IMul": 132,
	"FMul": 133, "UDiv": 134, "SDiv": 135, "FDiv": 136, "UMod": 137, "SRem": 138, "FRem": 140, "UMulExtended": 151,
	"SMulExtended": 152, "IsNan": 156, "IsInf": 157, "LogicalEqual": 164, "LogicalNotEqual": 165, "LogicalOr": 166,
	"LogicalAnd": 167, "LogicalNot": 168, "Select": 169, "IEqual": 170, "INotEqual": 171, "UGreaterThan": 172,
	"SGreaterThan": 173, "UGreaterThanEqual": 174, "SGreaterThanEqual": 175, "ULessThan": 176, "SLessThan": 177,
	"ULessThanEqual": 178, "SLessThanEqual": 179, "FOrdEqual": 180, "FUnordEqual": 181, "FOrdNotEqual": 182,
	"FUnordNotEqual": 183, "FOrdLessThan": 184, "FUnordLessThan": 185, "FOrdGreaterThan": 186,
	"FUnordGreaterThan": 187, "FOrdLessThanEqual": 188, "FUnordLessThanEqual": 189, "FOrdGreaterThanEqual": 190,
	"FUnordGreaterThanEqual": 191, "ShiftRightLogical": 194, "ShiftRightArithmetic": 195, "ShiftLeftLogical": 196,
	"BitwiseOr": 197, "BitwiseXor": 198, "BitwiseAnd": 199, "Not": 200, "BitCount": 205, "ControlBarrier": 224,
	"MemoryBarrier": 225, "AtomicExchange": 229, "AtomicCompareExchange": 230, "AtomicIAdd": 234, "AtomicSMin": 236,
	"AtomicUMin": 237, "AtomicSMax": 238, "AtomicUMax": 239, "AtomicAnd": 240, "AtomicOr": 241, "AtomicXor": 242,
	"Phi": 245, "LoopMerge": 246, "SelectionMerge": 247, "Label": 248, "Branch": 249, "BranchConditional": 250,
	"Return": 253, "ReturnValue": 254, "Unreachable": 255, "AtomicFAddEXT": 6035,
}

var capabilities = map[string]uint32{
	"Shader": 1, "Addresses": 4, "Linkage": 5, "Kernel": 6, "Vector16": 7, "Float16": 9, "Float64": 10, "Int64": 11,
	"Int64Atomics": 12, "Int16": 22, "GenericPointer": 38, "Int8": 39, "Sampled1D": 43,
	"StorageImageExtendedFormats": 49, "SubgroupDispatch": 58, "GroupNonUniform": 61,
	"StorageBuffer16BitAccess": 4433, "VariablePointersStorageBuffer": 4441, "VariablePointers": 4442,
	"StorageBuffer8BitAccess": 4448, "SignedZeroInfNanPreserve": 4466, "PhysicalStorageBufferAddresses": 5347,
	"AtomicFloat32AddEXT": 6033, "AtomicFloat64AddEXT": 6034,
}

var classes = map[Class]uint32{
	"UniformConstant": 0, "Input": 1, "Uniform": 2, "Output": 3, "Workgroup": 4, "CrossWorkgroup": 5, "Private": 6,
	"Function": 7, "Generic": 8, "PushConstant": 9, "StorageBuffer": 12, "PhysicalStorageBuffer": 5349,
}

var builtIns = map[string]uint32{
	"NumWorkgroups": 24, "WorkgroupSize": 25, "WorkgroupId": 26, "LocalInvocationId": 27, "GlobalInvocationId": 28,
	"SubgroupSize": 36, "NumSubgroups": 38, "SubgroupId": 40, "SubgroupLocalInvocationId": 41,
}

var decorations = map[string]uint32{
	"RelaxedPrecision": 0, "Block": 2, "ArrayStride": 6, "BuiltIn": 11, "Restrict": 19, "Aliased": 20,
	"Constant": 22, "Binding": 33, "DescriptorSet": 34, "Offset": 35, "FPRoundingMode": 39, "LinkageAttributes": 41,
	"NoSignedWrap": 4469, "NoUnsignedWrap": 4470,
}

var (
	roundingModes    = map[string]uint32{"RTE": 0, "RTZ": 1, "RTP": 2, "RTN": 3}
	linkageTypes     = map[string]uint32{"Export": 0, "Import": 1, "LinkOnceODR": 2}
	functionControls = map[string]uint32{"None": 0, "Inline": 1, "DontInline": 2, "Pure": 4, "Const": 8}
	executionModes   = map[string]uint32{"SubgroupSize": 35, "SignedZeroInfNanPreserve": 4461}
)

var imageFormats = map[ImageFormat]uint32{
	"R32f": 3, "R16f": 9, "R32i": 24, "R16i": 28, "R8i": 29, "R32ui": 33, "R16ui": 38, "R8ui": 39,
}

var glslInstructions = map[string]uint32{
	"RoundEven": 2, "Trunc": 3, "FAbs": 4, "SAbs": 5, "Floor": 8, "Ceil": 9, "Sin": 13, "Cos": 14, "Tan": 15,
	"Asin": 16, "Acos": 17, "Atan": 18, "Sinh": 19, "Cosh": 20, "Tanh": 21, "Asinh": 22, "Acosh": 23, "Atanh": 24,
	"Atan2": 25, "Pow": 26, "Exp": 27, "Log": 28, "Exp2": 29, "Log2": 30, "Sqrt": 31, "InverseSqrt": 32, "FMin": 37,
	"UMin": 38, "SMin": 39, "FMax": 40, "UMax": 41, "SMax": 42, "Fma": 50, "PackHalf2x16": 58, "UnpackHalf2x16": 62,
	"FindILsb": 73, "FindUMsb": 75, "NMin": 79, "NMax": 80,
}

var openCLInstructions = map[string]uint32{
	"acos": 0, "acosh": 1, "asin": 3, "asinh": 4, "atan": 6, "atan2": 7, "atanh": 8, "cbrt": 11, "ceil": 12,
	"copysign": 13, "cos": 14, "cosh": 15, "erfc": 17, "erf": 18, "exp": 19, "exp2": 20, "expm1": 22, "fabs": 23,
	"floor": 25, "fma": 26, "fmax": 27, "fmin": 28, "fmod": 29, "log": 37, "log2": 38, "log10": 39, "log1p": 40,
	"pow": 48, "rint": 53, "round": 55, "rsqrt": 56, "sin": 57, "sinh": 59, "sqrt": 61, "tan": 62, "tanh": 63,
	"trunc": 66, "s_abs": 141, "clz": 151, "s_max": 156, "u_max": 157, "s_min": 158, "u_min": 159,
}
