package media

import (
	"math"

	"egolens/server/internal/media/libav"
)

// Timing relates a video's frames to the times and numbers that a player shows.
type Timing struct {
	// Lead is the seconds that a player's clock shows at the first frame.
	Lead float64
	// FrameRate is the frames that play each second, or 0 if that is unknown.
	FrameRate float64
}

// TimingOf reads only a video's header.
func TimingOf(path string) (Timing, error) {
	file, err := openVideo(path)
	if err != nil {
		return Timing{}, withPath(path, err)
	}
	defer file.Close()
	return timingOf(file), nil
}

// timingOf follows browsers, which show the stamps of MP4 and WebM as they are.
// Players count other containers from the start of their earliest stream.
func timingOf(file *libav.File) Timing {
	timing := Timing{Lead: file.Lead(), FrameRate: file.Rate()}
	if container := file.Container(); (container == "mov" || container == "matroska") && !math.IsNaN(file.Start()) {
		timing.Lead = max(0, file.Start())
	}
	return timing
}
