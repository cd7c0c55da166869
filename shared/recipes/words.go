package recipes

import (
	"egolens/shared/feature"
	"egolens/shared/pool"
	"egolens/shared/timeline"
)

// wordsRate is how often a second SigLIP 2 looks at video. What a scene shows changes slowly.
const wordsRate = 2

// WordsPhotos recognises single pictures from words, and from examples if there are any.
func WordsPhotos() Recipe {
	return Recipe{
		Name: "words", Spec: feature.Words, Pooling: pool.Mean, Scaling: Joined, Classifier: Words,
		Smoothing: timeline.Smoothing{Penalty: 4, Gap: wearGap},
	}
}

// WordsVideo is WordsPhotos for windows of video. It does not look at motion, of which words say nothing.
func WordsVideo() Recipe {
	r, video := WordsPhotos(), DefaultVideo()
	r.Rate, r.Window, r.Smoothing = wordsRate, video.Window, video.Smoothing
	return r
}

// WordsMotion is WordsVideo with a motion stream, which tells apart the activities that have examples.
func WordsMotion() Recipe {
	r := DefaultVideo()
	flow, motion := r.Spec.Flow, r.Spec.Network(feature.Motion)
	r.Name, r.Classifier, r.Spec = "words", Words, feature.Words
	r.Spec.Streams, r.Spec.Flow, r.Spec.MotionNetwork, r.Spec.AppearanceRate = feature.Both, flow, motion, wordsRate
	return r
}

// UsesWords reports whether activities are recognised from their names and descriptions.
func (r Recipe) UsesWords() bool { return r.Classifier == Words }
