package model

import (
	"egolens/shared/model/fcforest"
	"egolens/shared/model/linear"
	"egolens/shared/model/scoring"
	"egolens/shared/model/temporal"
	"egolens/shared/model/words"
)

// kinds holds every kind of model, under the name that its files carry.
var kinds = map[string]scoring.Kind{
	"svm":     linear.Kind,
	"forest":  fcforest.Kind,
	"network": fcforest.Kind,
	"words":   words.Kind,

	temporal.KindName: temporal.Kind,
}
