package ide_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"memref-lsp/analysis"
	"memref-lsp/lower"
	"memref-lsp/lsp/ide"
)

// chain is a run of view ops, and the position in the buffer of each element of the last, found by moving elements.
// Its types are all dynamic, so that they give no answer away.
type chain struct {
	*rapid.T
	code      strings.Builder
	last      string
	sizes     []int
	positions []int // in row-major order
	values    map[string]int
	arguments []string
}

func dynamicType(rank int) string {
	return fmt.Sprintf(
		"memref<%sf32, strided<[%s?], offset: ?>>",
		strings.Repeat("?x", rank),
		strings.Repeat("?, ", rank-1),
	)
}

func product(sizes []int) int {
	count := 1
	for _, size := range sizes {
		count *= size
	}
	return count
}

func indexOf(flat int, sizes []int) []int {
	index := make([]int, len(sizes))
	for dim, size := range slices.Backward(sizes) {
		index[dim], flat = flat%size, flat/size
	}
	return index
}

func (c *chain) draw(least, most int) int { return rapid.IntRange(least, most).Draw(c.T, "") }

func (c *chain) at(index []int) int {
	flat := 0
	for dim, i := range index {
		flat = flat*c.sizes[dim] + i
	}
	return c.positions[flat]
}

// operands names numbers by constants, or else by arguments of the function.
func (c *chain) operands(known bool, numbers ...int) string {
	return strings.Join(each(numbers, func(n int) string {
		name := fmt.Sprint("%n", len(c.values))
		c.values[name] = n
		if known {
			fmt.Fprintf(&c.code, "%s = arith.constant %d : index\n", name, n)
		} else {
			c.arguments = append(c.arguments, name+": index")
		}
		return name
	}), ", ")
}

func (c *chain) add(op, rest, arrow string, sizes []int, position func(flat int, index []int) int) {
	positions := make([]int, product(sizes))
	for flat := range positions {
		positions[flat] = position(flat, indexOf(flat, sizes))
	}
	fmt.Fprintf(
		&c.code,
		"%sv = memref.%s %[1]s %[3]s : %s %s %s\n",
		c.last,
		op,
		rest,
		dynamicType(len(c.sizes)),
		arrow,
		dynamicType(len(sizes)),
	)
	c.last, c.sizes, c.positions = c.last+"v", sizes, positions
}

func (c *chain) subview() {
	var offsets, sizes, steps []int
	for _, size := range c.sizes {
		offset, step := c.draw(0, size-1), c.draw(1, 3)
		most := (size-1-offset)/step + 1
		offsets, steps, sizes = append(offsets, offset), append(steps, step), append(sizes, most-c.draw(0, most-1))
	}
	lists := fmt.Sprintf(
		"[%s] [%s] [%s]",
		c.operands(c.draw(0, 7) < 7, offsets...),
		c.operands(true, sizes...),
		c.operands(c.draw(0, 7) < 7, steps...),
	)
	c.add("subview", lists, "to", sizes, func(_ int, index []int) int {
		for dim := range index {
			index[dim] = offsets[dim] + index[dim]*steps[dim]
		}
		return c.at(index)
	})
}

func (c *chain) transpose() {
	dims := []int{0, 1, 2, 3, 4, 5}[:len(c.sizes)]
	order, sizes := rapid.Permutation(dims).Draw(c.T, ""), []int(nil)
	for _, dim := range order {
		sizes = append(sizes, c.sizes[dim])
	}
	names := func(dims []int) string {
		return strings.Join(each(dims, func(dim int) string { return fmt.Sprint("d", dim) }), ", ")
	}
	c.add(
		"transpose",
		fmt.Sprintf("(%s) -> (%s)", names(dims), names(order)),
		"to",
		sizes,
		func(_ int, index []int) int {
			from := make([]int, len(index))
			for i, dim := range order {
				from[dim] = index[i]
			}
			return c.at(from)
		},
	)
}

// firstTwo is the reassociation that pairs the first two of so many dimensions.
func firstTwo(rank int) string {
	return "[" + strings.Join([]string{"[0, 1]", "[2]", "[3]", "[4]", "[5]"}[:rank-1], ", ") + "]"
}

func (c *chain) expand() {
	if factor := c.draw(1, 4); c.sizes[0]%factor == 0 && len(c.sizes) < 6 {
		sizes := append([]int{c.sizes[0] / factor, factor}, c.sizes[1:]...)
		c.add(
			"expand_shape",
			firstTwo(len(sizes))+" output_shape ["+c.operands(true, sizes...)+"]",
			"into",
			sizes,
			func(flat int, _ []int) int { return c.positions[flat] },
		)
	}
}

func (c *chain) collapse() {
	if len(c.sizes) < 2 || c.sizes[0] == 1 || c.sizes[1] == 1 {
		return
	}
	next := product(c.sizes[2:])
	if c.positions[c.sizes[1]*next]-c.positions[0] == c.sizes[1]*(c.positions[next]-c.positions[0]) {
		sizes := append([]int{c.sizes[0] * c.sizes[1]}, c.sizes[2:]...)
		c.add(
			"collapse_shape",
			firstTwo(len(c.sizes)),
			"into",
			sizes,
			func(flat int, _ []int) int { return c.positions[flat] },
		)
	}
}

// reinterpret makes two dimensions that may overlap or run backwards.
func (c *chain) reinterpret(elements int) {
	sizes, strides := []int{c.draw(1, 9), c.draw(1, 9)}, []int{c.draw(-9, 40), c.draw(-2, 3)}
	offset := c.draw(0, 20) - min(0, (sizes[0]-1)*strides[0]) - min(0, (sizes[1]-1)*strides[1])
	if offset+max(0, (sizes[0]-1)*strides[0])+max(0, (sizes[1]-1)*strides[1]) < elements {
		lists := fmt.Sprintf(
			"to offset: [%s], sizes: [%s], strides: [%s]",
			c.operands(true, offset),
			c.operands(true, sizes...),
			c.operands(true, strides...),
		)
		c.add(
			"reinterpret_cast",
			lists,
			"to",
			sizes,
			func(_ int, index []int) int { return offset + index[0]*strides[0] + index[1]*strides[1] },
		)
	}
}

func (c *chain) evaluate(formula string) (sum int) {
	for term := range strings.SplitSeq(strings.ReplaceAll(formula, " - ", " + -"), " + ") {
		value := 1
		if rest, negative := strings.CutPrefix(term, "-"); negative {
			term, value = rest, -1
		}
		for factor := range strings.SplitSeq(term, "*") {
			n, err := strconv.Atoi(factor)
			if named, ok := c.values[factor]; ok {
				n = named
			} else if err != nil {
				c.Fatalf("%s is not known in %s", factor, formula)
			}
			value *= n
		}
		sum += value
	}
	return sum
}

var (
	formulaLine = regexp.MustCompile(`is element (.*) of the buffer`)
	pictureRow  = regexp.MustCompile(`(?m)^ ( [.+#])+$`)
	cellLegend  = regexp.MustCompile(`A cell is (?:(\d+)x)?(\d+) elements`)
	rowsLegend  = regexp.MustCompile(`Rows (\d+) to (\d+) of`)
	sliceLegend = regexp.MustCompile(`The slice \[(\d+), :, :\]`)
)

// legendNumber returns a group of a legend, or else what its absence means.
func legendNumber(legend *regexp.Regexp, hover string, group, absent int) int {
	if match := legend.FindStringSubmatch(hover); match != nil && match[group] != "" {
		absent, _ = strconv.Atoi(match[group])
	}
	return absent
}

// picture draws the plane of the buffer that holds the lowest element, at the scale that the hover states.
func (c *chain) picture(hover string, rows, columns int) (lines []string) {
	height, width := legendNumber(cellLegend, hover, 1, 1), legendNumber(cellLegend, hover, 2, 1)
	plane := legendNumber(sliceLegend, hover, 1, 0)
	if want := slices.Min(c.positions) / (rows * columns); plane != want {
		c.Fatalf("the slice is not %d:\n%s", want, hover)
	}
	covered := map[int]bool{}
	for _, position := range c.positions {
		covered[position] = true
	}
	from, to := legendNumber(rowsLegend, hover, 1, 0), legendNumber(rowsLegend, hover, 2, rows-1)+1
	for position := range covered {
		if row := position/columns - plane*rows; row < rows && (row < from || row >= to) {
			c.Fatalf("row %d is cropped away:\n%s", row, hover)
		}
	}
	if to-from > 8*height {
		c.Fatalf("too tall:\n%s", hover)
	}
	for top := from; top < to; top += height {
		line := []string{" "}
		for left := 0; left < columns; left += width {
			seen := map[bool]bool{}
			for row := top; row < min(top+height, to); row++ {
				for column := left; column < min(left+width, columns); column++ {
					seen[covered[(plane*rows+row)*columns+column]] = true
				}
			}
			line = append(line, when(!seen[true], ".")+when(!seen[false], "#")+when(len(seen) == 2, "+"))
		}
		lines = append(lines, strings.Join(line, " "))
	}
	return lines
}

func TestFormulaAndPictureAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 5 {
			checkChain(&chain{T: t, last: "%v", values: map[string]int{}})
		}
	})
}

func checkChain(c *chain) {
	rows, columns := c.draw(1, 70), c.draw(1, 70)
	c.sizes = []int{rows, columns}
	if c.draw(0, 1) == 1 {
		c.sizes = []int{c.draw(1, 3), rows, columns}
	}
	elements := product(c.sizes)
	for position := range elements {
		c.positions = append(c.positions, position)
	}
	buffer := "memref<" + strings.Join(each(c.sizes, strconv.Itoa), "x") + "xf32>"
	fmt.Fprintf(
		&c.code,
		"%%buffer = memref.alloc() : %s\n%%v = memref.cast %%buffer : %[1]s to %s\n",
		buffer,
		dynamicType(len(c.sizes)),
	)
	steps := []func(){c.subview, c.subview, c.transpose, c.expand, c.collapse, func() { c.reinterpret(elements) }}
	for range c.draw(1, 5) {
		steps[c.draw(0, len(steps)-1)]()
	}
	text := fmt.Sprintf("func.func @f(%s) {\n%sreturn\n}", strings.Join(c.arguments, ", "), &c.code)
	s := analysis.New(text)
	for _, d := range s.Diagnostics() {
		c.Fatalf("%s\n%s", d.Message, text)
	}
	page, _ := ide.Hover(c.Context(), s, strings.Index(text, c.last+" ="), lower.Request{})
	hover := page.Markdown()
	formula := formulaLine.FindStringSubmatch(hover)[1]
	for flat, want := range c.positions {
		index := indexOf(flat, c.sizes)
		for dim, i := range index {
			c.values["ijklmn"[dim:dim+1]], c.values[fmt.Sprint("d", dim)] = i, i
		}
		if got := c.evaluate(formula); got != want {
			c.Fatalf("%v is at %d, not %d\n%s\n%s", index, want, got, hover, text)
		}
	}
	if len(c.arguments) > 0 {
		return
	}
	if want := c.picture(hover, rows, columns); !slices.Equal(pictureRow.FindAllString(hover, -1), want) {
		c.Fatalf("want\n%s\ngot\n%s\n%s", strings.Join(want, "\n"), hover, text)
	}
}
