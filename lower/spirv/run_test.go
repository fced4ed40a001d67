package spirv

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func generate[T any](n int, next func(i int) T) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = next(i)
	}
	return values
}

func expect[T any](t *testing.T, what string, got []byte, want []T) {
	t.Helper()
	if diff := cmp.Diff(want, decode[T](got)); diff != "" {
		t.Errorf("%s (-want +got):\n%.3000s", what, diff)
	}
}

// inBothForms runs a check on our own binary, and on the one that MLIR makes of our dialect.
func inBothForms(t *testing.T, text string, options Options, check func(module string)) {
	t.Parallel()
	check(checkedBinary(t, text, options))
	check(checkedDialect(t, text, options))
	checkOpenCL(t, text, options)
}

func TestTiledMatmul(t *testing.T) {
	const m, k, n, tile = 16, 32, 24, 8
	r := seeded()
	small := func(int) float32 { return float32(r.IntN(17) - 8) } // so that every sum is exact
	a, b := generate(m*k, small), generate(k*n, small)
	want := generate(m*n, func(at int) (sum float32) {
		for i := range k {
			sum += a[at/n*k+i] * b[i*n+at%n]
		}
		return sum
	})
	inBothForms(t, readKernel(t, "matmul.mlir"), plain, func(module string) {
		expect(t, "the product", execute(t, module, [2]int{n / tile, m / tile}, encode(a...), encode(b...),
			make([]byte, 4*m*n))[2], want)
	})
}

func TestTranspose(t *testing.T) {
	const rows, columns, tile = 16, 24, 8
	in := generate(rows*columns, func(i int) int32 { return int32(i) })
	want := generate(rows*columns, func(at int) int32 { return in[at%rows*columns+at/rows] })
	inBothForms(t, readKernel(t, "transpose.mlir"), Options{IndexWidth: 64}, func(module string) {
		expect(t, "the transpose", execute(t, module, [2]int{columns / tile, rows / tile}, encode(in...),
			make([]byte, 4*len(in)))[1], want)
	})
}

func TestAtomicHistogram(t *testing.T) {
	const samples, bins = 4000, 16
	r := seeded()
	data := generate(samples, func(int) uint8 { return uint8(r.Uint32()) })
	counts, wrapped, sums, largest := make([]int32, bins), make([]uint8, bins), make([]float32, bins),
		make([]int16, bins)
	for _, sample := range data {
		bin := sample % bins
		counts[bin]++
		wrapped[bin] += sample
		sums[bin] += float32(sample)
		largest[bin] = max(largest[bin], int16(int8(sample))*100)
	}
	for name, options := range vulkanTargets {
		t.Run(name, func(t *testing.T) {
			inBothForms(t, readKernel(t, "histogram.mlir"), options, func(module string) {
				after := execute(t, module, [2]int{samples/64 + 1, 1}, data, encode[int32](samples),
					make([]byte, 4*bins), make([]byte, bins), make([]byte, 4*bins), make([]byte, 2*bins))
				expect(t, "counts", after[2], counts)
				expect(t, "sums of i8", after[3], wrapped)
				expect(t, "sums of f32", after[4], sums)
				expect(t, "maxima of i16", after[5], largest)
			})
		})
	}
}

func TestSizeFromTheBoundLength(t *testing.T) {
	text := kernel(1, "%m: memref<?x3xi32>", `
		%c0 = arith.constant 0 : index
		%rows = memref.dim %m, %c0 : memref<?x3xi32>
		%n = arith.index_cast %rows : index to i32
		memref.store %n, %m[%c0, %c0] : memref<?x3xi32>`)
	expect(t, "the rows", execute(t, checkedBinary(t, text, plain), [2]int{1, 1}, make([]byte, 7*3*4))[0][:4],
		[]int32{7})
}

// narrowBuffer is the model of a packed buffer.
type narrowBuffer struct {
	bytes []byte
	width int // in memory
}

func (b narrowBuffer) bit(i int) uint32 { return uint32(b.bytes[i/8] >> (i % 8) & 1) }

func (b narrowBuffer) signed(i int) (n int32) {
	for bit := range b.width {
		n |= int32(b.bit(i*b.width+bit)) << bit
	}
	return n << (32 - b.width) >> (32 - b.width)
}

func (b narrowBuffer) set(i int, n int32) {
	for bit := range b.width {
		at := i*b.width + bit
		b.bytes[at/8] = b.bytes[at/8]&^(1<<(at%8)) | byte(n>>bit&1)<<(at%8)
	}
}

// TestNeighboursInOneWord has each thread write one narrow element, in a buffer and in workgroup
// and private memory. Every seventh is skipped, and must keep what it held.
func TestNeighboursInOneWord(t *testing.T) {
	const count = 1024
	for _, width := range []int{1, 2, 4, 8, 16} {
		for name, options := range vulkanTargets {
			if width > 1 && width < 8 && name != "plain" {
				continue
			}
			t.Run(fmt.Sprint("i", width, "/", name), func(t *testing.T) {
				t.Parallel()
				r, stored := seeded(), width
				random := func(int) byte { return byte(r.Uint32()) }
				if width == 1 {
					stored, random = 8, func(int) byte { return byte(r.IntN(2)) }
				}
				in, before := narrowBuffer{generate(count*stored/8, random), stored}, generate(count*stored/8, random)
				out, extended := narrowBuffer{slices.Clone(before), stored}, make([]int32, count)
				for i := range count {
					extended[i] = in.signed(i)
					if width == 1 {
						extended[i] = -extended[i]
					}
					if i%7 != 0 {
						out.set(i, in.signed(i^1))
					}
				}
				text := strings.ReplaceAll(readKernel(t, "neighbours.mlir"), "i8", fmt.Sprint("i", width))
				after := execute(t, checkedBinary(t, text, options), [2]int{count / 64, 1}, in.bytes, before,
					make([]byte, 4*count))
				expect(t, "stored", after[1], out.bytes)
				expect(t, "loaded", after[2], extended)
				if name == "plain" {
					checkOpenCL(t, text, options)
				}
			})
		}
	}
}

// TestViewsOfBytes reads and writes a buffer of bytes as other types, which Vulkan has no casts for.
func TestViewsOfBytes(t *testing.T) {
	r := seeded()
	bytes := generate(64, func(int) byte { return byte(r.IntN(100)) })
	want := slices.Clone(bytes)
	copy(want[32:], encode(decode[float32](bytes)[3]*2))
	copy(want[38:], encode(decode[int16](bytes)[3]+1))
	copy(want[44:], bytes[20:24])
	copy(want[48:], bytes[1:4])
	copy(want[56:], bytes[8:16])
	for name, options := range vulkanTargets {
		t.Run(name, func(t *testing.T) {
			inBothForms(t, readKernel(t, "bytes.mlir"), options, func(module string) {
				expect(t, "the bytes", execute(t, module, [2]int{1, 1}, bytes, encode[int32](8))[0], want)
			})
		})
	}
}
