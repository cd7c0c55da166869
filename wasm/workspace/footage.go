package workspace

import (
	"errors"
	"iter"

	"egolens/wasm/media"
	"egolens/wasm/project"
	"egolens/wasm/storage"
)

// Footage is the stored frames of one take. It may be read outside a turn.
type Footage struct {
	project.Take
	folder storage.Folder
}

// Frame is the picture of one of a take's samples.
type Frame struct {
	Time  float64       `json:"time"`
	Frame media.Picture `json:"frame"`
}

// Footage finds a take that has its pictures.
func (w *Workspace) Footage(id string) (Footage, error) {
	take, err := w.project.Take(id)
	if err != nil {
		return Footage{}, err
	}
	if !take.Pictures {
		return Footage{}, errors.New("this take's pictures have been erased; record it again to see it")
	}
	return Footage{*take, w.folder}, nil
}

// Pair returns the frames of the nth sample.
func (f Footage) Pair(n int) (project.Pair, error) {
	record, err := f.folder.Read(f.FrameKey(n))
	if err != nil {
		return project.Pair{}, err
	}
	return project.DecodePair(record)
}

// Pairs yields the frames of each sample.
func (f Footage) Pairs() iter.Seq2[project.Pair, error] {
	return func(yield func(project.Pair, error) bool) {
		for n := 0; n < f.Samples && yield(f.Pair(n)); {
			n++
		}
	}
}

// Frames returns the picture of every sample, trimmed or not.
func (f Footage) Frames() (frames []Frame, _ error) {
	for pair, err := range f.Pairs() {
		if err != nil {
			return nil, err
		}
		frames = append(frames, Frame{pair.Time, media.Picture{JPEG: pair.First}})
	}
	return frames, nil
}

// At returns the picture at a time, or for nil in the middle of what is taught from.
func (f Footage) At(time *float64) (media.Picture, error) {
	if time == nil {
		time = new((f.Start + f.End) / 2)
	}
	pair, err := f.Pair(max(0, min(int(*time/f.Duration*float64(f.Samples)), f.Samples-1)))
	return media.Picture{JPEG: pair.First}, err
}
