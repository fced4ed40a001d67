package workspace

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"memref-lsp/internal/lazyregexp"
	"memref-lsp/lower/tool"
)

// MLIR is where MLIR's own TableGen files are.
type MLIR struct {
	Include string // the folder that has mlir/IR/OpBase.td; "" if none was found
	FoundBy string // as in "beside /usr/bin/mlir-opt"
	Version int    // 0 if it cannot be told
}

// MissingMLIR is what the user is told of [ErrNoMLIR].
const MissingMLIR = "MLIR's own TableGen files were not found, so the project's dialects are not checked; " +
	"install them (on Debian or Ubuntu, apt install libmlir-22-dev), or name their include folder " +
	"with --tablegen, the setting memref.tablegen.folders, or tablegen in " + ConfigName

// mlirIncludeIn returns MLIR's include folder if the given one is that, an installation or an LLVM tree; or else "".
func mlirIncludeIn(folder string) string {
	for _, below := range []string{".", "include", "mlir/include"} {
		include := filepath.Join(folder, below)
		if isRegular(filepath.Join(include, "mlir", "IR", "OpBase.td")) {
			return include
		}
	}
	return ""
}

func firstMLIR(folders []string, foundBy string) (mlir MLIR, ok bool) {
	for _, folder := range folders {
		if include := mlirIncludeIn(folder); include != "" {
			return MLIR{include, foundBy, versionAt(include)}, true
		}
	}
	return MLIR{}, false
}

// mlirOnPath looks beside the user's programs, and runs none of them.
func mlirOnPath() MLIR {
	for _, suffix := range versionSuffixes() {
		for _, name := range []string{"mlir-opt", "llvm-config"} {
			program, err := exec.LookPath(name + suffix)
			if err != nil {
				continue
			}
			target, _ := filepath.EvalSymlinks(program)
			prefix := filepath.Dir(filepath.Dir(target))
			if mlir, ok := firstMLIR([]string{prefix, sourceOfBuild(prefix)}, "beside "+program); ok {
				return mlir
			}
		}
	}
	return MLIR{}
}

// versionSuffixes lists no version, then those nearest to the reference.
func versionSuffixes() []string {
	const furthest = 6
	suffixes := []string{"", "-" + strconv.Itoa(tool.ReferenceVersion)}
	for distance := 1; distance <= furthest; distance++ {
		suffixes = append(suffixes,
			"-"+strconv.Itoa(tool.ReferenceVersion+distance), "-"+strconv.Itoa(tool.ReferenceVersion-distance))
	}
	return suffixes
}

var sourceInCache = lazyregexp.New(`(?m)^MLIR_SOURCE_DIR:\w+=([^\r\n]+)`)

// sourceOfBuild returns MLIR's source folder if the given one is a build of it, and else the given one.
func sourceOfBuild(folder string) string {
	if match := sourceInCache.FindStringSubmatch(readSmall(filepath.Join(folder, "CMakeCache.txt"))); match != nil {
		return match[1]
	}
	return folder
}

var (
	statedVersion  = lazyregexp.New(`(?:LLVM_VERSION_MAJOR|find_package\(LLVM|set\(LLVM_VERSION) "?(\d+)`)
	libraryVersion = lazyregexp.New(`libMLIR\.(?:so\.)?(\d+)`)
)

// versionAt reads the major version from what an installation or a source tree has near its include folder.
func versionAt(include string) int {
	for _, file := range []string{
		"llvm/Config/llvm-config.h", "../lib/cmake/mlir/MLIRConfig.cmake",
		"../../cmake/Modules/LLVMVersion.cmake", "../../llvm/CMakeLists.txt",
	} {
		if match := statedVersion.FindStringSubmatch(readSmall(filepath.Join(include, file))); match != nil {
			version, _ := strconv.Atoi(match[1])
			return version
		}
	}
	libraries, _ := os.ReadDir(filepath.Join(include, "../lib"))
	for _, library := range libraries {
		if match := libraryVersion.FindStringSubmatch(library.Name()); match != nil {
			version, _ := strconv.Atoi(match[1])
			return version
		}
	}
	return 0
}
