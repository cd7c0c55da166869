package vectors

import (
	"iter"

	"egolens/shared/feature"
)

// holders yields spec, then the specs whose vectors hold its own, each with the
// offset at which they do. So a comparison of streams extracts only once.
func holders(spec feature.Spec) iter.Seq2[feature.Spec, int] {
	return func(yield func(feature.Spec, int) bool) {
		if !yield(spec, 0) {
			return
		}
		both := spec
		both.Streams = feature.Both
		switch spec.Streams {
		case feature.Motion:
			yield(both, spec.StreamLen())
		case feature.Appearance:
			for _, both.Flow.Method = range []feature.FlowMethod{feature.Farneback, feature.DIS} {
				if !yield(both, 0) {
					return
				}
			}
		case feature.Both:
		}
	}
}
