// Package timeline holds the logic of time in a recording: which frames are
// sampled, how samples form windows, how scores are smoothed and cut into
// episodes and events, and how episodes are exported. Package diary has the
// Library's days, which are on the wall clock.
//
// Times are seconds. In a video they count from its first frame.
package timeline
