package batch

import (
	"context"
	"fmt"

	"egolens/server/internal/media"
	"egolens/server/internal/research/report"
	"egolens/shared/model"
	"egolens/shared/timeline"
)

// Classify adds all of an input to an empty recording, and returns its answer.
func (b *Batch) Classify(ctx context.Context, recording *model.Recording, in Input) (report.Answer, error) {
	var photos []report.Photo // those that could be read
	for r, err := range b.Read(ctx, in) {
		if err != nil {
			return report.Answer{}, err
		}
		if err := recording.Add(r.Sample); err != nil {
			return report.Answer{}, fmt.Errorf("%s: %w", in.Path, err)
		}
		if in.Photos != nil {
			photos = append(photos, report.Photo{Path: r.Photo.Path, Clock: r.Photo.Clock()})
		}
	}
	if err := recording.Finish(); err != nil {
		return report.Answer{}, fmt.Errorf("%s: %w", in.Path, err)
	}
	episodes := recording.Episodes()
	if in.Photos == nil {
		info, err := media.Probe(ctx, in.Path)
		if err != nil {
			return report.Answer{}, err
		}
		episodes = timeline.Played(episodes, timeline.Span{Start: info.Lead, End: info.Lead + info.Duration})
	}
	return report.NewAnswer(in.Path, recording.Summary(), episodes, photos), nil
}
