package flat

const bufferizeFirst = "it works on tensors; bufferize first, as with --one-shot-bufferize"

// linalgRefusals hold on each target that has no rule of its own.
var linalgRefusals = map[string]string{
	"tensor":        bufferizeFirst,
	"bufferization": bufferizeFirst,

	"bufferization.clone":   "it needs a heap; run --convert-bufferization-to-memref first",
	"bufferization.dealloc": "it needs a heap; run --bufferization-lower-deallocations first",

	"linalg.pack":   "it stands for a pad, a reshape and a transpose of tensors; decompose it, and bufferize first",
	"linalg.unpack": "it stands for a transpose, a reshape and a slice of tensors; decompose it, and bufferize first",

	"linalg.winograd_filter_transform": bufferizeFirst,
	"linalg.winograd_input_transform":  bufferizeFirst,
	"linalg.winograd_output_transform": bufferizeFirst,
}
