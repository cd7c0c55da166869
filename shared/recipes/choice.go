package recipes

import "egolens/shared/feature"

// Paper is the name of the video paper's exact recipe.
const Paper = "mmsp-tpmm"

// Switch returns the recipe that takes the place of r when a person chooses a
// backbone, or Paper, by name. SigLIP 2 turns words on, and any other choice turns them off.
//
// A recipe for photos, or of one stream, only changes its backbone. Any other becomes the
// default for video, whose rates and levelling also serve another backbone at that one's own side.
func (r Recipe) Switch(choice string) Recipe {
	switch {
	case choice == Paper:
		return mmspTPMM()
	case choice == feature.Words.Backbone:
		return WordsMotion()
	case r.Spec.Streams == feature.Both || r.Spec.NeedsPictureTower():
		r = DefaultVideo()
	}
	if choice != r.Spec.Backbone {
		r.Spec = r.Spec.WithBackbone(choice)
	}
	return r
}

// Choice returns the name with which Switch leaves r as it is. It returns "" for
// a recipe with settings of its own, such as an imported one or an earlier default.
func (r Recipe) Choice() string {
	for _, choice := range []string{r.Spec.Backbone, Paper} {
		if r.Switch(choice) == r {
			return choice
		}
	}
	return ""
}
