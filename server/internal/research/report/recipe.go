package report

import (
	"cmp"
	"fmt"
	"strings"

	"egolens/shared/feature"
	"egolens/shared/recipes"
)

// Describe returns a recipe's parts in words.
func Describe(r recipes.Recipe) string {
	parts := []string{r.Spec.String()}
	add := func(when bool, format string, args ...any) {
		if when {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	svm := r.Classifier == recipes.SVM
	add(!r.ForPhotos(), "%g a second", r.Rate)
	add(!r.ForPhotos() && r.Window > 0, "windows of %g s", r.Window)
	add(!r.ForPhotos(), "%s pooling", r.Pooling)
	add(r.Scaling != recipes.Unscaled, "%s scaling", r.Scaling)
	add(r.Centre, "centred")
	add(svm && r.C > 0, "SVM with C = %g", r.C)
	add(svm && r.C == 0, "SVM with C chosen in training")
	add(svm && r.Spec.Streams == feature.Both && r.MotionWeight > 0 && r.MotionWeight != 0.5, "motion weighted %g", r.MotionWeight)
	add(r.Classifier == recipes.Forest, "forest on %s", cmp.Or(r.Inputs, recipes.Vector))
	add(r.Classifier == recipes.Network, "the network's own answer")
	add(r.Classifier == recipes.Words, "words, corrected by any examples")
	add(r.FineTune, "fine-tuned")
	add(r.ForPhotos() && r.Smoothing.Penalty > 0, "smoothed over time")
	return strings.Join(parts, "; ")
}
