package chip

import "testing"

// Each pair is what llc 22.1.8 reports, and what follows once workgroup memory is rounded up to its granule.
func TestOccupancyIsThatOfTheSamples(t *testing.T) {
	columns := []Set{{GFX90A, GFX942}, {GFX950}, {GFX1100, GFX1201}, {GFX1250}}
	for _, row := range []struct {
		threads, bytes int64
		want           [4][2]int64
	}{
		{256, 16384, [4][2]int64{{4, 4}, {8, 8}, {16, 16}, {16, 16}}},
		{256, 21800, [4][2]int64{{3, 2}, {7, 7}, {12, 10}, {16, 16}}},
		{256, 32768, [4][2]int64{{2, 2}, {5, 4}, {8, 8}, {16, 16}}},
		{256, 54000, [4][2]int64{{1, 1}, {3, 2}, {4, 4}, {12, 10}}},
		{256, 65536, [4][2]int64{{1, 1}, {2, 2}, {4, 4}, {10, 10}}},
		{64, 16384, [4][2]int64{{1, 1}, {3, 3}, {4, 4}, {8, 8}}},
		{64, 0, [4][2]int64{{8, 8}, {8, 8}, {16, 16}, {8, 8}}},
		{768, 0, [4][2]int64{{6, 6}, {6, 6}, {12, 12}, {12, 12}}},
	} {
		for i, chips := range columns {
			for _, c := range chips {
				waves := row.threads / int64(c.Wave)
				got := [2]int64{c.Occupancy(waves, row.bytes), c.Occupancy(waves, c.AllocatedLDS(row.bytes))}
				if got != row.want[i] {
					t.Errorf("%s, %d threads, %d bytes: %v, not %v", c.Name, row.threads, row.bytes, got, row.want[i])
				}
			}
		}
	}
}

func TestEachLaneIsInOnePhase(t *testing.T) {
	for _, c := range All {
		for _, bytes := range []int64{1, 2, 4, 8, 12, 16} {
			for _, writes := range []bool{false, true} {
				var all, twice uint64
				for _, lanes := range c.Phases(Piece{Bytes: bytes}, writes, c.Wave).Lanes {
					twice |= all & lanes
					all |= lanes
				}
				if all != 1<<64-1 || twice != 0 {
					t.Errorf("%s, %d bytes: the phases hold %#x, and %#x twice", c.Name, bytes, all, twice)
				}
			}
		}
	}
}
