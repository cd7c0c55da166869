package project

import (
	"slices"

	"egolens/shared/timeline"
)

// Unit is what a score holds out whole.
type Unit string

// People are held out once there are enough of them, and otherwise takes are.
// With too few takes for either, a project with words tests those alone, on all its takes.
const (
	ByPerson Unit = "person"
	ByTake   Unit = "take"
	AllTakes Unit = "all"
)

// Quality says how well models made from the project's takes name footage
// that they have not seen. Scores count windows.
type Quality struct {
	HeldOut  Unit    `json:"heldOut"`
	Accuracy float64 `json:"accuracy"`
	// AlongTime says that the model is one along time. Its scores count samples, the
	// takes of one video are held out together, and there is no Random.
	AlongTime bool `json:"alongTime,omitzero"`
	// Random is the score when a take's windows fall on both sides of the split.
	Random float64 `json:"random"`
	Chance float64 `json:"chance"`
	// WordsAlone is what words score on the same windows with no take, if they know every activity there.
	WordsAlone *float64 `json:"wordsAlone,omitzero"`
	// Before is the accuracy before the last change.
	Before *float64 `json:"before"`
	// Labels are the IDs of the activities that were scored.
	Labels []string `json:"labels"`
	// Confusion[i][j] counts the windows of Labels[i] answered with Labels[j].
	Confusion [][]int  `json:"confusion"`
	Clips     []Clip   `json:"clips"`
	People    []Person `json:"people"`
}

// Clip is a stretch of a take whose windows all got one answer.
type Clip struct {
	Take string `json:"take"`
	timeline.Span
	// Truth and Answer index the quality's Labels.
	Truth   int `json:"truth"`
	Answer  int `json:"answer"`
	Windows int `json:"windows"`
}

// Person is a performer's score when held out.
type Person struct {
	Name     string  `json:"name"`
	Accuracy float64 `json:"accuracy"`
}

// AccuracyOf returns the share of some takes' windows that were named rightly, or nil if none was scored.
func (q *Quality) AccuracyOf(takes []string) *float64 {
	var right, all float64
	for _, clip := range q.Clips {
		if slices.Contains(takes, clip.Take) {
			if all += float64(clip.Windows); clip.Truth == clip.Answer {
				right += float64(clip.Windows)
			}
		}
	}
	if all == 0 {
		return nil
	}
	return new(right / all)
}

// wellFormed reports whether everything that indexes the labels can.
func (q *Quality) wellFormed() bool {
	if q == nil {
		return true
	}
	n := len(q.Labels)
	for _, row := range q.Confusion {
		if len(row) != n {
			return false
		}
	}
	for _, clip := range q.Clips {
		if min(clip.Truth, clip.Answer) < 0 || max(clip.Truth, clip.Answer) >= n {
			return false
		}
	}
	return len(q.Confusion) == n && n > 0 && q.Clips != nil && q.People != nil
}
