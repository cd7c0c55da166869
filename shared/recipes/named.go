package recipes

import (
	"fmt"

	"egolens/shared/feature"
	"egolens/shared/pool"
	"egolens/shared/timeline"
)

// Find returns the recipe of that name. Only "default" and "words" depend on
// whether the footage is photos.
func Find(name string, photos bool) (Recipe, error) {
	switch {
	case name == "default" && photos:
		return defaultPhotos(), nil
	case name == "default":
		return DefaultVideo(), nil
	case name == "words" && photos:
		return WordsPhotos(), nil
	case name == "words":
		return WordsMotion(), nil
	case name == "mmsp-tpmm":
		return mmspTPMM(), nil
	case name == Timeline:
		return wholeVideos(), nil
	case name == "fc6-forest":
		return fc6Forest(), nil
	}
	return Recipe{}, fmt.Errorf("unknown recipe %q; use default, words, timeline, mmsp-tpmm or fc6-forest", name)
}

// DefaultVideo is the cheapest recipe that measures best on video, with VGG16.
func DefaultVideo() Recipe {
	r := mmspTPMM()
	r.Name, r.Rate, r.Scaling, r.Centre, r.C, r.MotionWeight = "default", 4, Root, true, 0, 0
	r.Spec.Side, r.Spec.AppearanceRate = 128, 2
	r.Spec.Levelled, r.Spec.Flow.Levelled = true, true
	return r
}

// Timeline is the name of the recipe for whole videos.
const Timeline = "timeline"

// wholeVideos measures best along time, where MobileNetV3 at its own side beats VGG16 at 128 pixels.
func wholeVideos() Recipe {
	r := DefaultVideo()
	r.Name, r.Spec = Timeline, mmspTPMM().Spec.WithBackbone(feature.Fastest)
	return r
}

// defaultPhotos is the recipe that measures best on photos.
func defaultPhotos() Recipe {
	r := FastPhotos()
	r.Spec, r.Scaling = feature.Words, Joined
	return r
}

// FastPhotos is the default recipe for photos with a network that is several
// times as fast, for importing days of them.
func FastPhotos() Recipe {
	return Recipe{
		Name:    "default",
		Spec:    feature.Spec{Backbone: "efficientnet-b0", Layer: feature.Mean, Streams: feature.Appearance},
		Pooling: pool.Mean, Scaling: Root, Centre: true, Classifier: SVM,
		Smoothing: timeline.Smoothing{Penalty: 4, Gap: wearGap},
	}
}

// wearGap is the seconds without a photo after which the camera counts as off.
const wearGap = 300

func mmspTPMM() Recipe {
	return Recipe{
		Name: "mmsp-tpmm",
		Spec: feature.Spec{
			Backbone: "vgg16", Layer: feature.MMSP, Streams: feature.Both,
			Flow: feature.Flow{Method: feature.Farneback},
		},
		Rate: 1, Window: 2, Pooling: pool.TPMM, Scaling: Joined, Classifier: SVM, C: 1, MotionWeight: 0.5,
		Smoothing: timeline.Smoothing{Penalty: 2, Gap: timeline.MaxGap},
	}
}

func fc6Forest() Recipe {
	return Recipe{
		Name:    "fc6-forest",
		Spec:    feature.Spec{Backbone: "vgg16", Layer: feature.Pool5, Streams: feature.Appearance},
		Pooling: pool.Mean, Scaling: Unscaled, Classifier: Forest, Inputs: FC6, FineTune: true,
		Smoothing: timeline.Smoothing{Gap: wearGap},
	}
}
