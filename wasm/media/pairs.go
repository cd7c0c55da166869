package media

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"egolens/shared/timeline"
	"egolens/wasm/project"
)

// VideoPairs yields the frames of a video's samples, decoding each once and holding only a few.
func VideoPairs(ctx context.Context, video Video, sampling timeline.Sampling) iter.Seq2[project.Pair, error] {
	return func(yield func(project.Pair, error) bool) {
		picks := sampling.Picks(video.Times())
		if len(picks) == 0 {
			yield(project.Pair{}, errors.New("there is no frame in that stretch; choose one within the video"))
			return
		}
		var times []float64
		for _, pick := range picks {
			times = append(times, pick.First, pick.Second)
		}
		slices.Sort(times)
		times = slices.Compact(times)
		video.Select(times)

		frames := map[float64][]byte{}
		for _, pick := range picks {
			for ; len(times) > 0 && times[0] <= pick.Second; times = times[1:] {
				frame, err := video.Next(ctx)
				if err != nil {
					yield(project.Pair{}, fmt.Errorf("the video cannot be decoded at %.1f s (%w); copy it from the camera again", times[0], err))
					return
				}
				frames[times[0]] = frame
			}
			maps.DeleteFunc(frames, func(time float64, _ []byte) bool { return time < pick.First })
			pair := project.Pair{Time: pick.Time, Gap: pick.Gap(), First: frames[pick.First]}
			if pair.Gap > 0 {
				pair.Second = frames[pick.Second]
			}
			if !yield(pair, nil) {
				return
			}
		}
	}
}

// PhotoPairs yields each photo from an index on, with its index for a time, and hands those that cannot be read to skip.
func PhotoPairs(ctx context.Context, files Files, photos []Picked, from int, skip func(Picked, error)) iter.Seq2[project.Pair, error] {
	return func(yield func(project.Pair, error) bool) {
		for i, photo := range photos[from:] {
			frame, err := files.Photo(ctx, photo.File)
			if err != nil && ctx.Err() == nil {
				skip(photo, err)
			} else if !yield(project.Pair{Time: float64(from + i), First: frame}, err) {
				return
			}
		}
	}
}
