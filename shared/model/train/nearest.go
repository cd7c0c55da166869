package train

import (
	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/model/pooled"
	"egolens/shared/model/windowed"
	"egolens/shared/timeline"
	"egolens/shared/vec"
)

// Neighbour is a window of an example.
type Neighbour struct {
	ID   int           `json:"id"`
	Span timeline.Span `json:"span"`
	// Similarity is the streams' mean correlation: 1 for the same window.
	Similarity float64 `json:"similarity"`
}

// Nearest returns the taught window that is most like this one, among those of
// one activity or, for "", of all. It reports false if there is none to compare.
func (t *Trainer) Nearest(window []feature.Sample, label string, v model.View) (nearest Neighbour, found bool) {
	if t.recipe.Check(window) != nil {
		return Neighbour{}, false
	}
	row := pooled.New(t.recipe, window).Sketched()
	streams := windowed.ViewFor(t.recipe, row, v.Streams)
	for _, e := range t.all() {
		if label != "" && e.Label != label {
			continue
		}
		for _, taught := range e.windows {
			var sum, count float64
			for s, sketch := range taught.Sketches {
				if pooled.Has(streams, s) && sketch != nil && row.Sketches[s] != nil {
					sum, count = sum+float64(vec.Dot(sketch, row.Sketches[s])), count+1
				}
			}
			if count > 0 && (!found || sum/count > nearest.Similarity) {
				nearest, found = Neighbour{e.ID, taught.Span, sum / count}, true
			}
		}
	}
	return nearest, found
}
