package project

import (
	"errors"
	"slices"

	"egolens/shared/timeline"
)

// noneName is the name that the activity which stands for no activity starts with.
const noneName = "No activity"

// None returns the activity that stands for no activity, if the project learns along time.
// With words on it is an activity like any other, since a model along time knows no words.
func (t Teaching) None() (_ Activity, alongTime bool) {
	i := slices.IndexFunc(t.Activities, func(a Activity) bool { return a.None })
	if i < 0 || t.Recipe.UsesWords() || t.Recipe.ForPhotos() {
		return Activity{}, false
	}
	return t.Activities[i], true
}

// AlongTime reports whether the project's model is one along time.
func (t Teaching) AlongTime() bool {
	_, alongTime := t.None()
	return alongTime
}

// EnsureNone has the project learn along time, and returns the ID of None.
func (t *Teaching) EnsureNone() (string, error) {
	switch none, found := t.None(); {
	case found:
		return none.ID, nil
	case t.Recipe.UsesWords():
		return "", errors.New("a model of words does not learn along time; turn words off first")
	case t.Recipe.ForPhotos():
		return "", errors.New("this project is for photos, so it does not learn along time; start a new one")
	}
	id, err := t.Ensure(noneName)
	if err != nil {
		return "", err
	}
	activity, _ := t.Activity(id) // it has just been ensured
	activity.None = true
	return id, nil
}

// Track returns what the takes of a video say of it, in time order, with the IDs of
// activities for labels. Where takes overlap, the later counts. Time in no stretch is unknown.
func (t Teaching) Track(video string) (track []timeline.Stretch) {
	var stretches []timeline.Stretch
	var edges []float64
	for _, take := range t.Takes {
		if take.Video == video {
			span := timeline.Span{Start: take.At + take.Start, End: take.At + take.End}
			stretches, edges = append(stretches, timeline.Stretch{Span: span, Label: take.Activity}), append(edges, span.Start, span.End)
		}
	}
	slices.Sort(edges)
	edges = slices.Compact(edges)
	for i, label := range timeline.LabelsAt(stretches, edges) {
		switch n := len(track); {
		case label == nil:
		case n > 0 && track[n-1].Label == *label && track[n-1].End == edges[i]:
			track[n-1].End = edges[i+1]
		default:
			track = append(track, timeline.Stretch{Span: timeline.Span{Start: edges[i], End: edges[i+1]}, Label: *label})
		}
	}
	return track
}
