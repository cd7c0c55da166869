package inference

/*
#include <signal.h>
#include <stddef.h>
*/
import "C"

import "syscall"

// keepSignals returns a function that puts back the handlers of Ctrl-C and of
// termination. CUDA's libraries replace them as they load, which may be during
// any run, with ones that make the Go runtime abort.
func keepSignals() (restore func()) {
	handlers := map[C.int]*C.struct_sigaction{C.int(syscall.SIGINT): {}, C.int(syscall.SIGTERM): {}}
	for signal, handler := range handlers {
		C.sigaction(signal, nil, handler)
	}
	return func() {
		for signal, handler := range handlers {
			C.sigaction(signal, handler, nil)
		}
	}
}
