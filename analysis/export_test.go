package analysis

// Checked returns how many ops and aliases had to be checked for a version that an edit has made.
func Checked(before, after *Snapshot) (count int) {
	for i, section := range after.Sections {
		if i >= len(before.Sections) || section != before.Sections[i] {
			count += section.checked
		}
	}
	return count
}
