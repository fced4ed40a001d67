package spv

import "strings"

// Decoration is a fact about a value, by SPIR-V's name for it.
type Decoration string

// The decorations that a value can be given.
const (
	Aliased          Decoration = "Aliased"
	Restrict         Decoration = "Restrict"
	RelaxedPrecision Decoration = "RelaxedPrecision"
	NoSignedWrap     Decoration = "NoSignedWrap"
	NoUnsignedWrap   Decoration = "NoUnsignedWrap"

	RoundToNearestEven  Decoration = "FPRoundingMode RTE"
	RoundTowardZero     Decoration = "FPRoundingMode RTZ"
	RoundTowardPositive Decoration = "FPRoundingMode RTP"
	RoundTowardNegative Decoration = "FPRoundingMode RTN"
)

// WrapExtension has the decorations NoSignedWrap and NoUnsignedWrap.
const WrapExtension = "SPV_KHR_no_integer_wrap_decoration"

func (d Decoration) operands() []operand {
	name, mode, hasMode := strings.Cut(string(d), " ")
	operands := []operand{word(name, decorations[name])}
	if hasMode {
		operands = append(operands, word(mode, roundingModes[mode]))
	}
	return operands
}

// attribute spells the decoration of an op's result in the dialect.
func (d Decoration) attribute() string {
	switch d {
	case NoSignedWrap:
		return "no_signed_wrap"
	case NoUnsignedWrap:
		return "no_unsigned_wrap"
	}
	_, mode, _ := strings.Cut(string(d), " ")
	return "fp_rounding_mode = #spirv.fp_rounding_mode<" + mode + ">"
}

// Access holds the memory operands of a load or a store.
type Access struct {
	Alignment   uint32 // in bytes; 0 if none is promised
	Nontemporal bool
}

// Past returns what still holds for the address that is some bytes further on.
func (a Access) Past(bytes int) Access {
	if bytes > 0 {
		a.Alignment = min(a.Alignment, uint32(bytes&-bytes))
	}
	return a
}

// operands returns the mask of the memory operands, and then the alignment.
func (a Access) operands() []operand {
	const aligned, nontemporal = 0x2, 0x4
	switch {
	case a.Alignment != 0 && a.Nontemporal:
		return []operand{word("Aligned|Nontemporal", aligned|nontemporal), number(a.Alignment)}
	case a.Alignment != 0:
		return []operand{word("Aligned", aligned), number(a.Alignment)}
	case a.Nontemporal:
		return []operand{word("Nontemporal", nontemporal)}
	}
	return nil
}

// Mode is an execution mode of an entry point that takes one number.
type Mode struct {
	Name  string // SubgroupSize or SignedZeroInfNanPreserve
	Value uint32
}

// Linkage is how a function is shared with other modules.
type Linkage struct {
	Name string
	Type string // Export, Import or LinkOnceODR
}

// IsFunctionControl reports whether a word names one of a function's hints, such as Inline.
func IsFunctionControl(name string) bool {
	_, known := functionControls[name]
	return known
}

func (f *Function) control() operand {
	if len(f.Control) == 0 {
		return noControl
	}
	var mask uint32
	for _, name := range f.Control {
		mask |= functionControls[name]
	}
	return word(strings.Join(f.Control, "|"), mask)
}
