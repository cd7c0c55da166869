// Package timeline holds the logic of time in a recording: which frames are
// sampled, how samples form windows, how scores are smoothed and cut into
// episodes and events, and how labelled intervals are edited and exported.
//
// Times are seconds. In a video they count from its first frame.
package timeline
