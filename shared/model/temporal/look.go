package temporal

import (
	"egolens/shared/feature"
	"egolens/shared/model/pooled"
	"egolens/shared/model/rejection"
	"egolens/shared/vec"
)

const (
	// lookSamples is about the most samples that a look is learnt from.
	lookSamples = 600
	// highestLookLimit leaves room for another day's light and things, after videos that were all much alike.
	// Another video of the same kitchen reaches 0.5 to 0.75, and other places 0.15 to 0.45.
	highestLookLimit = 0.45
	// lookReach is the units on each side of a sample over which its similarity is averaged.
	lookReach = 4
)

// look is what the taught footage looks like. The SVMs only compare their classes,
// so without it they would name an activity in footage of anything at all.
type look struct {
	// Limit is the similarity below which footage shows something that was never taught.
	Limit float64 `json:"limit"`
	// means has the direction of each class's mean sketch.
	means [][]float32
}

// sketchOf returns the sketch of a rooted vector's appearance, or of its motion if it has no other.
func sketchOf(spec feature.Spec, vector []float32) []float32 {
	return pooled.Sketch(spec.Slice(vector, spec.Streams.List()[0]))
}

// similarity compares a sketch with the class that is most like it.
func (l look) similarity(sketch []float32) float32 {
	most := float32(-1)
	for _, mean := range l.means {
		most = max(most, vec.Dot(mean, sketch))
	}
	return most
}

// look takes its limit from how much each fold is like the others.
func (l *learner) look() look {
	var anchors []anchor
	var sketches [][]float32
	for i := 0; i < len(l.anchors); i += 1 + len(l.anchors)/lookSamples {
		anchors, sketches = append(anchors, l.anchors[i]), append(sketches, sketchOf(l.basis.spec, l.anchors[i].vector))
	}
	without := func(fold int) (rest look) {
		for class := range l.classes {
			mean := make([]float32, len(sketches[0]))
			for i, a := range anchors {
				if a.class == class && a.fold != fold {
					vec.AddScaled(mean, 1, sketches[i])
				}
			}
			vec.Normalise(1, mean)
			rest.means = append(rest.means, mean)
		}
		return rest
	}
	var similar []float64
	for fold := range folds {
		rest := without(fold)
		for i, a := range anchors {
			if a.fold == fold {
				similar = append(similar, float64(rest.similarity(sketches[i])))
			}
		}
	}
	whole := without(-1)
	whole.Limit = rejection.Limit(similar, highestLookLimit)
	return whole
}
