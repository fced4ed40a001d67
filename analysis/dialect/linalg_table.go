package dialect

// The named linalg ops, by their bodies and their indexing maps.

// namedFamily is some named ops that share a body.
type namedFamily struct {
	summary string
	body    formula
	ops     []namedOp
}

// namedOp says how one op's loops index its operands.
//
// Its loops are listed outermost first. Its maps are one for each operand, with commas between
// them. In a map, "h+kh" is a window: h times a stride plus kh times a dilation.
type namedOp struct {
	name, loops, maps string
	options           namedOption
}

type namedOption uint8

const (
	plain      namedOption = 0
	strided    namedOption = 1 << iota // it takes strides and dilations
	quantized                          // the same name with _q takes a zero point for each input too
	remappable                         // it takes a cast, and indexing_maps that transpose or broadcast
)

var namedFamilies = []namedFamily{
	{"Adds the dot product of two vectors to the output.", multiplyAdd, []namedOp{
		{"dot", "k", "k, k,", plain},
	}},
	{"Adds the product of a matrix and a vector to the output.", multiplyAdd, []namedOp{
		{"matvec", "m k", "m k, k, m", plain},
		{"vecmat", "n k", "k, k n, n", plain},
		{"batch_matvec", "b m k", "b m k, b k, b m", plain},
		{"batch_vecmat", "b n k", "b k, b k n, b n", plain},
	}},
	{"Adds the product of two matrices to the output.", multiplyAdd, []namedOp{
		{"matmul", "m n k", "m k, k n, m n", remappable},
		{"batch_matmul", "b m n k", "b m k, b k n, b m n", remappable},
		{"batch_reduce_matmul", "b m n k", "b m k, b k n, m n", remappable},
	}},
	{"Adds the product of two tiled matrices, the second one transposed, to the output.", multiplyAdd, []namedOp{
		{"mmt4d", "m n k m0 n0 k0", "m k m0 k0, n k n0 k0, m n m0 n0", plain},
		{"batch_mmt4d", "b m n k m0 n0 k0", "b m k m0 k0, b n k n0 k0, b m n m0 n0", plain},
	}},
	{"Adds the product of two matrices, each less its zero point, to the output.", multiplyAddQuantized, []namedOp{
		{"quantized_matmul", "m n k", "m k, k n, , , m n", plain},
		{"quantized_batch_matmul", "b m n k", "b m k, b k n, , , b m n", plain},
	}},
	{"Adds the convolution of an image with a filter to the output.", multiplyAdd, []namedOp{
		{"conv_1d", "w kw", "w+kw, kw, w", plain},
		{"conv_2d", "h w kh kw", "h+kh w+kw, kh kw, h w", plain},
		{"conv_3d", "d h w kd kh kw", "d+kd h+kh w+kw, kd kh kw, d h w", plain},
		{"conv_1d_nwc_wcf", "n w f kw c", "n w+kw c, kw c f, n w f", strided},
		{"conv_1d_ncw_fcw", "n f w c kw", "n c w+kw, f c kw, n f w", strided},
		{"conv_2d_nhwc_hwcf", "n h w f kh kw c", "n h+kh w+kw c, kh kw c f, n h w f", strided | quantized},
		{"conv_2d_nhwc_fhwc", "n h w f kh kw c", "n h+kh w+kw c, f kh kw c, n h w f", strided | quantized},
		{"conv_2d_nchw_fchw", "n f h w c kh kw", "n c h+kh w+kw, f c kh kw, n f h w", strided | quantized},
		{"conv_3d_ndhwc_dhwcf", "n d h w f kd kh kw c", "n d+kd h+kh w+kw c, kd kh kw c f, n d h w f",
			strided | quantized},
		{"conv_3d_ncdhw_fcdhw", "n f d h w c kd kh kw", "n c d+kd h+kh w+kw, f c kd kh kw, n f d h w", strided},
	}},
	{"Adds the convolution of each group of channels with its own filter to the output.", multiplyAdd, []namedOp{
		{"conv_2d_ngchw_fgchw", "n g f h w c kh kw", "n g c h+kh w+kw, f g c kh kw, n g f h w", strided},
		{"conv_2d_ngchw_gfchw", "n g f h w c kh kw", "n g c h+kh w+kw, g f c kh kw, n g f h w", strided | quantized},
		{"conv_2d_nhwgc_gfhwc", "n h w g f kh kw c", "n h+kh w+kw g c, g f kh kw c, n h w g f", strided | quantized},
	}},
	{"Adds the convolution of each channel with its own filter to the output.", multiplyAdd, []namedOp{
		{"depthwise_conv_1d_nwc_wc", "n w c kw", "n w+kw c, kw c, n w c", strided},
		{"depthwise_conv_1d_ncw_cw", "n w c kw", "n c w+kw, c kw, n c w", strided},
		{"depthwise_conv_1d_nwc_wcm", "n w c m kw", "n w+kw c, kw c m, n w c m", strided},
		{"depthwise_conv_2d_nhwc_hwc", "n h w c kh kw", "n h+kh w+kw c, kh kw c, n h w c", strided | quantized},
		{"depthwise_conv_2d_nchw_chw", "n h w c kh kw", "n c h+kh w+kw, c kh kw, n c h w", strided},
		{"depthwise_conv_2d_nhwc_hwcm", "n h w c m kh kw", "n h+kh w+kw c, kh kw c m, n h w c m", strided | quantized},
		{"depthwise_conv_3d_ndhwc_dhwc", "n d h w kd kh kw c", "n d+kd h+kh w+kw c, kd kh kw c, n d h w c", strided},
		{"depthwise_conv_3d_ncdhw_cdhw", "n d h w kd kh kw c", "n c d+kd h+kh w+kw, c kd kh kw, n c d h w", strided},
		{"depthwise_conv_3d_ndhwc_dhwcm", "n d h w m kd kh kw c", "n d+kd h+kh w+kw c, kd kh kw c m, n d h w c m",
			strided},
	}},
	{"Adds the sum of each window to the output." + windowNote, pool("add", signed), []namedOp{
		poolNWC("sum"), poolNCW("sum"), poolNHWC("sum"), poolNCHW("sum"), poolNDHWC("sum"),
	}},
	{"Keeps the largest of each window and the output." + windowNote, pool("max_signed", signed), []namedOp{
		poolNWC("max"), poolNCW("max"), poolNHWC("max"), poolNCHW("max"), poolNDHWC("max"),
	}},
	{"Keeps the smallest of each window and the output." + windowNote, pool("min_signed", signed), []namedOp{
		poolNWC("min"), poolNHWC("min"), poolNDHWC("min"),
	}},
	{"Keeps the unsigned max of each window and the output." + windowNote, pool("max_unsigned", unsigned), []namedOp{
		poolNWC("max_unsigned"), poolNHWC("max_unsigned"),
	}},
	{"Keeps the unsigned min of each window and the output." + windowNote, pool("min_unsigned", unsigned), []namedOp{
		poolNWC("min_unsigned"), poolNHWC("min_unsigned"),
	}},
	{"Fills a matrix with pseudo-random numbers, given their least, their greatest and a seed.", random, []namedOp{
		{"fill_rng_2d", "m n", ", , , m n", plain},
	}},
}

const windowNote = " The second input gives only the window's shape."

func poolNWC(kind string) namedOp {
	return namedOp{"pooling_nwc_" + kind, "n w c kw", "n w+kw c, kw, n w c", strided}
}

func poolNCW(kind string) namedOp {
	return namedOp{"pooling_ncw_" + kind, "n c w kw", "n c w+kw, kw, n c w", strided}
}

func poolNHWC(kind string) namedOp {
	return namedOp{"pooling_nhwc_" + kind, "n h w c kh kw", "n h+kh w+kw c, kh kw, n h w c", strided}
}

func poolNCHW(kind string) namedOp {
	return namedOp{"pooling_nchw_" + kind, "n c h w kh kw", "n c h+kh w+kw, kh kw, n c h w", strided}
}

func poolNDHWC(kind string) namedOp {
	return namedOp{"pooling_ndhwc_" + kind, "n d h w c kd kh kw", "n d+kd h+kh w+kw c, kd kh kw, n d h w c", strided}
}

// scalarFunction is a kind of linalg.elementwise, and a named op that does the same.
type scalarFunction struct {
	kind, op string
	arity    int
	result   string // what an output element is: it ends the op's summary, and its last word names the value

	// The op that computes it for each kind of element; "" if there is none.
	float, integer, boolean, complex string
}

var scalarFunctions = []scalarFunction{
	{"exp", "exp", 1, "exponential", "math.exp", "", "", ""},
	{"log", "log", 1, "natural logarithm", "math.log", "", "", ""},
	{"abs", "abs", 1, "magnitude", "math.absf", "", "", ""},
	{"ceil", "ceil", 1, "ceiling", "math.ceil", "", "", ""},
	{"floor", "floor", 1, "floor", "math.floor", "", "", ""},
	{"negf", "negf", 1, "negation", "arith.negf", "", "", ""},
	{"reciprocal", "reciprocal", 1, "reciprocal", "arith.divf", "", "", ""},
	{"round", "round", 1, "nearest integer", "math.round", "", "", ""},
	{"sqrt", "sqrt", 1, "square root", "math.sqrt", "", "", ""},
	{"rsqrt", "rsqrt", 1, "inverse square root", "math.rsqrt", "", "", ""},
	{"square", "square", 1, "square", "arith.mulf", "", "", ""},
	{"tanh", "tanh", 1, "hyperbolic tangent", "math.tanh", "", "", ""},
	{"erf", "erf", 1, "error function", "math.erf", "", "", ""},
	{"add", "add", 2, "sum", "arith.addf", "arith.addi", "arith.ori", "complex.add"},
	{"sub", "sub", 2, "difference", "arith.subf", "arith.subi", "", "complex.sub"},
	{"mul", "mul", 2, "product", "arith.mulf", "arith.muli", "arith.andi", "complex.mul"},
	{"div", "div", 2, "quotient", "arith.divf", "arith.divsi", "", "complex.div"},
	{"div_unsigned", "div_unsigned", 2, "unsigned quotient", "", "arith.divui", "", ""},
	{"max_signed", "max", 2, "maximum", "arith.maximumf", "arith.maxsi", "arith.maxsi", ""},
	{"min_signed", "min", 2, "minimum", "arith.minimumf", "arith.minsi", "arith.minsi", ""},
	{"max_unsigned", "", 2, "unsigned maximum", "", "arith.maxui", "", ""},
	{"min_unsigned", "", 2, "unsigned minimum", "", "arith.minui", "", ""},
	{"powf", "powf", 2, "power", "math.powf", "", "", ""},
}
