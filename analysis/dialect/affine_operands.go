package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// CodeAffineOperand marks a value that cannot be the dimension or symbol that it is used as.
const CodeAffineOperand source.Code = "affine-operand"

// affineRole says what an index may be in an affine map. An affine function
// of several values has the greatest of their roles.
type affineRole uint8

const (
	symbolRole  affineRole = iota // fixed throughout the affine scope; it may also be a dimension
	dimRole                       // an affine function of the induction variables of affine loops
	unknownRole                   // it depends on an opaque op
	noRole
)

// checkAffineOperands checks that the first dims of uses are valid dimensions, and the rest valid symbols.
func checkAffineOperands(c *ir.Checker, uses []ir.Use, dims int) {
	for i := range uses {
		switch use, role := &uses[i], roleOf(&uses[i]); {
		case i < dims && role == noRole:
			misused(c, use, "%s cannot be an affine dimension: "+
				"it is neither fixed for the whole function nor computed affinely from affine loops")
		case i >= dims && (role == noRole || role == dimRole):
			misused(c, use, "%s cannot be an affine symbol: it may change from one trip of a loop to the next")
		}
	}
}

func misused(c *ir.Checker, use *ir.Use, format string) {
	d := c.Errorf(use.Span(), CodeAffineOperand, format, use.Ref())
	if v := use.Value(); v != nil {
		d.Note(v.Span(), "defined here")
	}
}

func roleOf(use *ir.Use) affineRole {
	v := use.Value()
	if use.Type != ir.Index {
		return noRole
	}
	if v == nil {
		return unknownRole
	}
	for region := use.Op.Block.Region; ; region = region.Op.Block.Region {
		switch {
		case region.Op.Def == nil:
			return unknownRole
		case region.Op.Has(ir.AffineScope):
			return symbolRole // v is at the top of the scope, or outside it
		case region != v.Block.Region:
		case v.Op == nil:
			return roleOfArgument(v)
		case v.Op.Span().Start >= use.Op.Span().Start:
			return unknownRole // following it might never end
		default:
			return ir.Fact(v.Op, roleOfResults) // kept, or a long chain would cost its square
		}
	}
}

func roleOfArgument(v *ir.Value) affineRole {
	if loop := v.Owner(); loop.Is("affine.parallel") || loop.Is("affine.for") && v.Index() == 0 {
		return dimRole
	}
	return noRole
}

func roleOfResults(op *ir.Op) affineRole {
	switch {
	case !op.IsBuiltin():
		return unknownRole
	case op.Has(ir.ConstantLike):
		return symbolRole
	case op.Computes(ir.Size):
		return roleOfSize(op)
	case !op.Has(ir.Pure) || mayTrap(op):
		return noRole
	}
	greatest, varies := symbolRole, false
	for i := range op.Uses {
		role := roleOf(&op.Uses[i])
		greatest = max(greatest, role)
		varies = varies || role == dimRole
	}
	if varies && !slices.Contains(affineComputations, op.Def.Computes) {
		return noRole
	}
	return greatest
}

// affineComputations make a valid dimension out of valid dimensions.
var affineComputations = []ir.Computation{ir.AffineApply, ir.Delinearize, ir.Linearize}

// mayTrap reports whether an op without effects may still not be moved out of a loop.
func mayTrap(op *ir.Op) bool {
	computes := op.Def.Computes
	if op.Dialect() == "index" {
		return slices.Contains(divisions, computes)
	}
	signed := computes == ir.DivSigned || computes == ir.CeilDivSigned
	if !signed && computes != ir.DivUnsigned && computes != ir.CeilDivUnsigned {
		return false
	}
	divisor := op.Uses[1].Value()
	if divisor == nil || divisor.Op != nil && !divisor.Op.IsBuiltin() {
		return false
	}
	n, known := divisor.ConstantInt()
	return !known || n == 0 || n == -1 && signed
}

var divisions = []ir.Computation{
	ir.DivSigned, ir.DivUnsigned, ir.CeilDivSigned, ir.CeilDivUnsigned, ir.FloorDivSigned, ir.RemSigned, ir.RemUnsigned,
}

// roleOfSize returns the role of a memref.dim.
func roleOfSize(dim *ir.Op) affineRole {
	buffer, which := dim.Uses[0].Value(), dim.Uses[1].Value()
	switch {
	case buffer == nil || which == nil || buffer.Owner().Def == nil || buffer.Block.Region.Op.Def == nil:
		return unknownRole
	case buffer.Block.Region.Op.Has(ir.AffineScope):
		return symbolRole
	case !which.Owner().IsBuiltin():
		return unknownRole
	}
	n, constant := which.ConstantInt()
	if !constant {
		return noRole
	}
	for user := dim; buffer != nil && buffer.Op != nil; user, buffer = buffer.Op, buffer.Op.Uses[0].Value() {
		switch maker := buffer.Op; {
		case !maker.IsBuiltin() || maker.Span().Start >= user.Span().Start:
			return unknownRole
		case !maker.IsView(ir.CastView) || !ir.Is[*ir.MemRef](maker.Uses[0].Type):
			return roleOfMadeSize(maker, n)
		}
	}
	return noRole
}

// roleOfMadeSize returns the role of the n-th size of the memref that op makes.
func roleOfMadeSize(op *ir.Op, n int64) affineRole {
	var sizes []ir.Use
	switch op.Name() {
	case "memref.alloc":
		sizes = op.Operands("dynamicSizes")
	case "memref.view", "memref.subview":
		sizes = op.Operands("sizes")
	default:
		return noRole
	}
	shape, _ := ir.ShapeOf(op.Result().Type)
	if n < 0 || n >= int64(len(shape)) {
		return noRole
	}
	if !shape[n].IsDynamic() {
		return symbolRole
	}
	i := ir.CountDynamic(shape[:n])
	if i >= len(sizes) {
		return unknownRole
	}
	if role := roleOf(&sizes[i]); role != dimRole {
		return role
	}
	return noRole
}
