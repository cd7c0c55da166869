package inference

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
static void trim(void) { malloc_trim(0); }
#else
static void trim(void) {}
#endif
*/
import "C"

import (
	"errors"
	"runtime/debug"

	ort "github.com/yalue/onnxruntime_go"
)

// makeArena gives the process one pool of memory for activations. With a pool
// for each session, four loaded networks would hold over 100 MB more.
func makeArena() error {
	const unlimited, growByRequest, usual = 0, 1, -1
	config, err := ort.NewArenaCfg(unlimited, growByRequest, usual, usual)
	if err != nil {
		return err
	}
	defer config.Destroy()
	cpu, err := ort.GetMemoryInfo()
	if err != nil {
		return err
	}
	return ort.CreateAndRegisterAllocator(cpu, config)
}

// useArena keeps a session's weights out of the pool, which never shrinks.
func useArena(options *ort.SessionOptions) error {
	return errors.Join(
		options.AddSessionConfigEntry("session.use_env_allocators", "1"),
		options.AddSessionConfigEntry("session.use_device_allocator_for_initializers", "1"),
	)
}

// trimMemory gives back to the system what making a session has freed. Weights
// are copied several times on their way in, and both allocators would keep the room.
func trimMemory() {
	go func() { // no caller need wait
		debug.FreeOSMemory()
		C.trim()
	}()
}
