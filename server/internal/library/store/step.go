package store

import (
	"math"

	"egolens/shared/diary"
)

// Step returns the time from each of a video's moments to the next: a second, or
// about a frame's time in a time-lapse, up to the longest pause that counts as worn.
func (f File) Step() int64 {
	const usualRate = 30
	return min(max(1, int64(math.Round(f.Speed/usualRate)))*diary.Second, diary.MaxPause)
}

// Step returns the longest Step among the recording's videos.
func (r Recording) Step(tx Tx) (int64, error) {
	speed, err := queryValue[float64](tx, `SELECT ifnull(max(speed), 1) FROM files WHERE recording = ?`, r.ID)
	return File{Speed: speed}.Step(), err
}
