package media

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"iter"
	"math"

	"egolens/server/internal/media/vision"
	"egolens/shared/feature"
	"egolens/shared/timeline"
)

// Pair is the frames of one sample. Pairs may share a picture, so leave the
// pictures unchanged.
type Pair struct {
	// Time is the sample's, in seconds from the video's first frame.
	Time float64
	// Gap is the seconds from First to Second, or 0 without a Second.
	Gap float64
	// Second is nil where the sample has no motion, or none was asked for.
	First, Second feature.Picture
}

// Pairs returns a video's samples in time order, each time once, decoding only
// the frames that they need. An error ends them, and comes in place of an empty
// result. The pictures have that side. A span that lies past the video's end has
// no samples.
func Pairs(ctx context.Context, path string, sampling timeline.Sampling, side int) iter.Seq2[Pair, error] {
	return ClockPairs(ctx, path, 1, sampling, side)
}

// ClockPairs is Pairs with all times on the camera's clock, on which speed
// seconds pass for each second that the video plays.
func ClockPairs(ctx context.Context, path string, speed float64, sampling timeline.Sampling, side int) iter.Seq2[Pair, error] {
	return func(yield func(Pair, error) bool) {
		err := job{path: path, sampling: sampling, side: side, speed: speed}.run(ctx, func(pick timeline.Pick, first, second vision.Image) bool {
			return yield(Pair{Time: pick.Time, Gap: pick.Gap(), First: first.Pix, Second: second.Pix}, nil)
		})
		if err != nil {
			yield(Pair{}, withPath(path, err))
		}
	}
}

// job is the sampling of one video.
type job struct {
	path     string
	sampling timeline.Sampling
	side     int     // of the frames as squares
	maxSide  int     // if not 0, the frames keep their proportions and fit this instead
	seek     float64 // a time before which nothing need be read
	speed    float64 // by which the frames' times are multiplied; 0 leaves them too
}

// receiver takes a sample's frames, and says whether to go on.
type receiver func(pick timeline.Pick, first, second vision.Image) bool

// run decodes only the frames that the samples need. If the video proves too irregular
// for that, it starts again with every frame, and gives only the remaining samples.
func (j job) run(ctx context.Context, receive receiver) error {
	if err := j.sampling.Validate(); err != nil {
		return err
	}
	given := math.Inf(-1)
	once := func(pick timeline.Pick, first, second vision.Image) bool {
		if pick.Time <= given {
			return true
		}
		given = pick.Time
		return receive(pick, first, second)
	}
	end, err, speed := 0.0, errIrregular, cmp.Or(j.speed, 1)
	if speed == 1 { // a time-lapse has few frames to skip
		end, err = j.pass(j.skipping(ctx), once)
	}
	if errors.Is(err, errIrregular) {
		end, err = j.pass(func(v *video) frames { return v.everyFrame(ctx, speed) }, once)
	}
	switch {
	case err != nil || given >= 0:
		return err
	case end == 0:
		return errNoFrames
	}
	return fmt.Errorf("video ends at %.2f s, before the time asked for; check the start and end", end)
}

// skipping returns the source of just the frames that the job needs.
func (j job) skipping(ctx context.Context) func(*video) frames {
	return func(v *video) frames {
		origin := math.NaN()
		if j.seek > 0 && v.Jump(j.seek) {
			origin = v.Start()
		}
		return v.neededFrames(ctx, newPlan(j.sampling, origin))
	}
}

// pass samples the frames of a source, and returns how far into the video it came.
func (j job) pass(source func(*video) frames, receive receiver) (end float64, err error) {
	v, err := newVideo(j.path)
	if err != nil {
		return 0, err
	}
	defer v.close()
	held := heldFrames{decoder: v.decoder, size: image.Pt(j.side, j.side)}
	if j.maxSide > 0 {
		held.size = vision.FitSize(v.Size(), j.maxSide)
	}
	defer held.keep(func(float64) bool { return false })

	sampler := timeline.NewSampler(j.sampling)
	for frame, err := range source(v) {
		if err != nil {
			return 0, err
		}
		held.frames = append(held.frames, heldFrame{Frame: frame})
		if more, err := held.give(sampler.Push(frame.Time), receive); !more || sampler.Done() {
			return v.end, err
		}
		held.keep(sampler.Holds)
	}
	_, err = held.give(sampler.Finish(v.end), receive)
	return v.end, err
}
