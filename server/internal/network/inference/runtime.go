package inference

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	ort "github.com/yalue/onnxruntime_go"
)

// Library is an ONNX Runtime that has been loaded.
type Library struct {
	Path    string
	Version string
}

// Runtime loads ONNX Runtime, once for the process: the library that
// EGOLENS_ONNXRUNTIME names, or else the one installed beside the executable.
func Runtime() (Library, error) { return loadOnce() }

var loadOnce = sync.OnceValues(func() (Library, error) {
	library, err := load()
	if err != nil {
		return Library{}, fmt.Errorf("ONNX Runtime does not load: %w; install egolens again, or set EGOLENS_ONNXRUNTIME to the library of version 1.31 or later", err)
	}
	return library, nil
})

func load() (Library, error) {
	path, err := libraryPath()
	if err != nil {
		return Library{}, err
	}
	// The library starts its telemetry as it loads, before DisableTelemetry could be called.
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return Library{}, err
	}
	ort.SetSharedLibraryPath(path)
	// Whatever fails comes back as an error, so the log would only repeat it.
	if err := ort.InitializeEnvironment(ort.WithLogLevelFatal()); err != nil {
		return Library{}, err
	}
	return Library{path, ort.GetVersion()}, makeArena()
}

func libraryPath() (string, error) {
	if path := os.Getenv("EGOLENS_ONNXRUNTIME"); path != "" {
		return filepath.Abs(path)
	}
	executable, err := os.Executable()
	if err == nil {
		executable, err = filepath.EvalSymlinks(executable)
	}
	name := "libonnxruntime.so"
	if runtime.GOOS == "darwin" {
		name = "libonnxruntime.dylib"
	}
	return filepath.Join(filepath.Dir(executable), "..", "lib", "egolens", name), err
}
