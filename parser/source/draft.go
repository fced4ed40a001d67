package source

// Draft is a text with edits that have yet to be analysed. It joins those that are close, as the keys of a burst are.
type Draft struct {
	Edits []Edit // each refers to the text that those before it have made

	text    *Text
	pending *Edit // what text still lacks; most drafts have one edit, and are never asked for the result
}

// NewDraft returns a draft without edits.
func NewDraft(text *Text) *Draft { return &Draft{text: text} }

// Text returns the text after all edits.
func (d *Draft) Text() *Text {
	if d.pending != nil {
		d.text = d.text.Edit(*d.pending)
		d.pending = nil
	}
	return d.text
}

// Edit adds an edit of [Draft.Text].
func (d *Draft) Edit(e Edit) {
	text := d.Text()
	d.pending = &e
	if len(d.Edits) == 0 {
		d.Edits = append(d.Edits, e)
		return
	}
	const widestGap, longestJoined = 1 << 10, 64 << 10
	last := &d.Edits[len(d.Edits)-1]
	typed := Span{last.Span.Start, last.Span.Start + len(last.Text)}
	both := typed.Union(e.Span)
	if both.Len() > min(typed.Len()+e.Span.Len()+widestGap, longestJoined) {
		d.Edits = append(d.Edits, e)
		return
	}
	*last = Edit{
		Span: Span{both.Start, both.End - last.Growth()},
		Text: text.Slice(Span{both.Start, e.Span.Start}) + e.Text + text.Slice(Span{e.Span.End, both.End}),
	}
}
