package main

// While goroutines make long calls into C, as all of extraction does, the Go
// runtime's monitor thread sleeps for 20 µs at a time, and each waking interrupts
// a core. Letting timers run a little late saves most of them. A thread inherits
// that slack when it is made, so it must be set before the runtime starts.

/*
#include <sys/prctl.h>

__attribute__((constructor)) static void slacken_timers(void) {
  const unsigned long nanoseconds = 400 * 1000;
  prctl(PR_SET_TIMERSLACK, nanoseconds);
}
*/
import "C"
