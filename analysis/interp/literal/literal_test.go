package literal

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis/ir"
)

func npy(descr, order, shape string, data ...byte) []byte {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n", descr, order, shape)
	start := binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(header)))
	return slices.Concat(start, []byte(header), data)
}

func TestRead(t *testing.T) {
	files := map[string][]byte{
		"rows.npy":    npy("|i1", "False", "2, 3", 1, 2, 3, 4, 5, 0xFF),
		"columns.npy": npy("|u1", "True", "2, 3", 1, 4, 2, 5, 3, 6),
		"big.npy":     npy(">f4", "False", "1,", 0x3F, 0x80, 0, 0),
		"half.npy":    npy("<f2", "False", "", 0, 0x3C),
		"wide.npy":    npy("<i2", "False", "1,", 0, 1),
		"short.npy":   npy("<i4", "False", "99999999999, 99999999999", 1),
		"objects.npy": npy("|O", "False", "1,"),
		"empty.npy":   nil,
	}
	for _, test := range []struct {
		text string
		t    ir.Type
		want string
	}{
		{"_", ir.I8, "[] []"},
		{"4x8", ir.F32, "[4 8] []"},
		{"0x3xf32", ir.F32, "[0 3] []"},
		{"5=-1", ir.I8, "[5] [ff]"},
		{"-128", ir.I8, "[] [80]"},
		{"dense<1.0> : tensor<4xf32>", ir.F32, "[] [3f800000]"},
		{"[[1, 0x10], [010, 255]]", ir.I8, "[2 2] [1 10 a ff]"},
		{"[true, false]", ir.I1, "[2] [1 0]"},
		{"[(inf, -0)]", ir.F16, "[1 2] [7c00 8000]"},
		{"[256]", ir.I8, "'256' is not a value of type i8"},
		{"[1.5]", ir.Index, "'1.5' is not a value"},
		{"[[1], [2, 3]]", ir.I8, "shapes [1] and [2]"},
		{"[1, 2", ir.I8, "ends with ']'"},
		{"[1] 2", ir.I8, "'2' follows"},
		{strings.Repeat("[", 1e4), ir.I8, "too deep"},
		{"rows.npy", ir.I16, "[2 3] [1 2 3 4 5 ffff]"},
		{"columns.npy", ir.I8, "[2 3] [1 2 3 4 5 6]"},
		{"big.npy", ir.F64, "[1] [3ff0000000000000]"},
		{"half.npy", ir.F32, "[] [3f800000]"},
		{"big.npy", ir.I32, "holds floats"},
		{"wide.npy", ir.I8, "does not fit i8"},
		{"short.npy", ir.I32, "do not fit the shape"},
		{"objects.npy", ir.I32, "not a NumPy array"},
		{"empty.npy", ir.I32, "not a NumPy array"},
	} {
		array, err := Read(test.text, test.t, true, func(name string) ([]byte, error) { return files[name], nil })
		got := fmt.Sprintf("%d %x", array.Shape, array.Numbers)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%.40s as %s gives %s, not %s", test.text, test.t, got, test.want)
		}
	}
}
