package dialect

import "testing"

func TestEveryBuiltInFormatCompiles(t *testing.T) {
	for def := range Builtin().All() {
		if err := def.FormatError(); err != nil {
			t.Errorf("the format of %s: %v", def.Name, err)
		}
		if def.Compiled().HasUnknown() {
			t.Errorf("the format of %s has an unknown directive", def.Name)
		}
	}
}
