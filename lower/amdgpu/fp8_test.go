package amdgpu_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"memref-lsp/analysis/oracle"
)

// With stand-ins that convert a byte as an integer, each element must come back in its own place.
func TestEightBitFloatsKeepTheirPlaces(t *testing.T) {
	const text = `func.func @main() -> i32 {
  %x = arith.constant dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]> : vector<7xf32>
  %narrow = arith.truncf %x : vector<7xf32> to vector<7xf8E4M3FNUZ>
  %bytes = arith.bitcast %narrow : vector<7xf8E4M3FNUZ> to vector<7xi8>
  %wide = arith.extf %narrow : vector<7xf8E4M3FNUZ> to vector<7xf32>
  %stored = arith.uitofp %bytes : vector<7xi8> to vector<7xf32>
  %wrongWide = arith.cmpf une, %wide, %x : vector<7xf32>
  %wrongStored = arith.cmpf une, %stored, %x : vector<7xf32>
  %wrong = arith.ori %wrongWide, %wrongStored : vector<7xi1>
  %any = vector.reduction <or>, %wrong : vector<7xi1> into i1
  %status = arith.extui %any : i1 to i32
  return %status : i32
}`
	code := onlyForGPU.ReplaceAllString(whole(t, text, "gfx942", "ir").Text(), "")
	if calls := regexp.MustCompile(`@llvm\.amdgcn\.cvt\.pk`).FindAllString(code, -1); len(calls) != 8 {
		t.Errorf("there are %d conversions of pairs, not 8:\n%s", len(calls), code)
	}
	program := fmt.Sprint(strings.ReplaceAll(code, "@llvm.amdgcn.", "@host."), comparedCase(t, "fp8.ll"))
	oracle.Run(t, program, "lli-22")
}
