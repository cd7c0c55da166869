package vectors

import (
	"context"
	"fmt"

	"egolens/server/internal/research/dataset"
	"egolens/shared/feature"
	"egolens/shared/ordered"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
)

// Examples hands use the samples of each example, by its index, as a recipe
// wants them. The order is the same in every run. An error names the row.
func (s *Source) Examples(ctx context.Context, recipe recipes.Recipe, examples []dataset.Example, use func(int, []feature.Sample) error) error {
	var photos, videos [][]int // the examples of each file
	video := map[string]int{}
	for i, e := range examples {
		switch at, seen := video[e.Path]; {
		case e.Photo:
			photos = append(photos, []int{i})
		case seen:
			videos[at] = append(videos[at], i)
		default:
			video[e.Path], videos = len(videos), append(videos, []int{i})
		}
	}
	load := func(ctx context.Context, file []int) ([][]feature.Sample, error) {
		first := examples[file[0]]
		if first.Photo {
			vector, err := s.Photo(ctx, recipe.PhotoSpec(), first.Path)
			return [][]feature.Sample{{{Time: first.Time, Vector: vector}}}, err
		}
		spans := make([]*timeline.Span, len(file))
		for k, i := range file {
			spans[k] = examples[i].Span
		}
		return s.Stretches(ctx, recipe.Spec, first.Path, recipe.Rate, spans)
	}
	hand := func(files [][]int, width int) error {
		for stretches, err := range ordered.Slice(ctx, files, width, load) {
			switch {
			case Fatal(err):
				return err
			case err != nil:
				return fmt.Errorf("%s: %w", examples[files[0][0]].Where, err)
			}
			for k, i := range files[0] {
				if len(stretches[k]) == 0 {
					return fmt.Errorf("%s: %s has no frame in that stretch; mend the times", examples[i].Where, examples[i].Path)
				}
				if err := use(i, stretches[k]); err != nil {
					return fmt.Errorf("%s: %w", examples[i].Where, err)
				}
			}
			files = files[1:]
		}
		return nil
	}
	if err := hand(videos, VideosAtOnce()); err != nil {
		return err
	}
	return hand(photos, PhotosAtOnce)
}
