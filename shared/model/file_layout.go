package model

import (
	"iter"
	"math"
	"slices"

	"egolens/shared/feature"
)

// vectors yields each of a stage's vectors, in the order of the file, with the
// length that the recipe gives it: the prototypes, then each SVM's planes.
func (s *stage) vectors(r Recipe) iter.Seq2[*[]float32, int] {
	return func(yield func(*[]float32, int) bool) {
		for a := range s.Familiar {
			for stream := range streamNames {
				if has(r.Spec.Streams, stream) && !yield(&s.Familiar[a][stream].sketch, sketchLen(r.rowLen())) {
					return
				}
			}
		}
		for _, j := range s.Judges {
			m, linear := j.classifier.(*machine)
			for a := 0; linear && a < len(m.planes); a++ {
				for stream := range streamNames {
					p := &m.planes[a][stream]
					if has(j.Streams, stream) && (!yield(&p.weights, r.rowLen()) || !yield(&p.offsets, len(m.blocks))) {
						return
					}
				}
			}
		}
	}
}

// sound reports whether the header's parts fit each other.
func (h *header) sound() bool {
	fits := func(s *stage, views []feature.Streams) bool {
		return s != nil && len(s.Familiar) == len(h.Classes) &&
			slices.EqualFunc(s.Judges, views, func(j *judge, streams feature.Streams) bool {
				return j != nil && j.Streams == streams && j.Sharpness > 0
			})
	}
	views := h.Recipe.views()
	return len(h.Classes) >= 2 && slices.Max(h.Classes) != "" && h.Window >= 0 && h.Window <= MaxWindow &&
		math.Abs(h.View.Sensitivity) <= 1 && (h.View.Streams == "" || slices.Contains(views, h.View.Streams)) &&
		fits(h.Windows, views) && (h.Clips == nil || fits(h.Clips, views[:1]))
}
