package parser

import "memref-lsp/parser/lex"

// An op from TableGen may have parts that only C++ can read.

// Guess says that what is read next only looks like known syntax. If the op then does not fit, it is not at fault.
func (r *Reader) Guess() { r.guessed = r.guessed || !r.failed }

// GiveUp says that only C++ can read what is next.
func (r *Reader) GiveUp() {
	if !r.failed {
		r.Guess()
		r.Failf(r.token.Span(), "only C++ can read this")
	}
}

// SkipStripped moves past what seems a type in a short form of its own: a word, a <...>, or both.
func (r *Reader) SkipStripped() {
	r.Guess()
	hasWord := r.token.Kind == lex.Word
	if hasWord {
		r.advance()
	}
	if r.At("<") {
		r.skipGroup(lex.DialectBody)
	} else if !hasWord {
		r.GiveUp()
	}
}

// SettleGuess ends the reading of an op. If a guess has not led to the op's end, it reads the op again as foreign.
func (r *Reader) SettleGuess() {
	isWholeOp := r.name != "" // and not the start of one, for ReadStart
	if r.guessed && isWholeOp && (r.failed || !r.atEndOfOp()) {
		r.pieces, r.fault, r.form = r.pieces[:r.saved.pieces], nil, Foreign
		r.resume(r.saved.position)
		r.skipOp()
	}
}

func (r *Reader) atEndOfOp() bool {
	return r.token.Kind == lex.EOF || r.At("loc") || r.endsOp(nil)
}
