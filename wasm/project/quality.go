package project

import "egolens/shared/timeline"

// Quality says how well models made from the project's takes name footage
// that they have not seen. Scores count windows.
type Quality struct {
	// HeldOut is "person" or "take".
	HeldOut  string  `json:"heldOut"`
	Accuracy float64 `json:"accuracy"`
	// Random is the score when a take's windows fall on both sides of the split.
	Random float64 `json:"random"`
	Chance float64 `json:"chance"`
	// Before is the accuracy before the last change.
	Before *float64 `json:"before"`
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
	Truth  int `json:"truth"`
	Answer int `json:"answer"`
}

// Person is a performer's score when held out.
type Person struct {
	Name     string  `json:"name"`
	Accuracy float64 `json:"accuracy"`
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
