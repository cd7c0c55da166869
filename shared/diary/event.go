package diary

import "strings"

// Visibility says what the camera could see.
type Visibility string

// The visibilities. Only clear time ever has an activity.
const (
	Clear   Visibility = "clear"
	Dark    Visibility = "dark"
	Covered Visibility = "covered"
	Gap     Visibility = "gap" // no camera was recording
)

// Levels separates the levels of an activity's name, as in "food;drink".
const Levels = ";"

// NoActivity is the label of time in which a person has seen nothing to label. Time without any label is unknown.
const NoActivity = "no activity"

// Label is what someone, or some model, says was being done.
type Label struct {
	// Activity is empty where there is no label.
	Activity string `json:"activity,omitzero"`
	// Proposed marks a model's label.
	Proposed bool `json:"proposed,omitzero"`
	// By names the person or the model.
	By string `json:"by,omitzero"`
	// Confidence is a proposal's, from 0 to 1.
	Confidence float64 `json:"confidence,omitzero"`
}

// Under reports whether the label is an activity, or lies beneath it.
func (l Label) Under(activity string) bool {
	return l.Activity == activity || beneath(l.Activity, activity)
}

// Event is a stretch of a day with one visibility and at most one label.
type Event struct {
	Span
	Visibility Visibility `json:"view"`
	Label
	// Recording is the one that shows the event best. A gap has none.
	Recording int64 `json:"recording,omitzero"`
}

// AtLevel cuts each event's activity to so many levels, in place. With 0 it leaves them whole.
func AtLevel(events []Event, level int) []Event {
	for i := 0; i < len(events) && level > 0; i++ {
		levels := strings.Split(events[i].Activity, Levels)
		events[i].Activity = strings.Join(levels[:min(level, len(levels))], Levels)
	}
	return events
}

// Episodes returns the labelled events, with those that touch and carry the
// same activity from the same source joined.
func Episodes(events []Event) []Event {
	var episodes []Event
	for _, event := range events {
		if last := len(episodes) - 1; last >= 0 && episodes[last].continuedBy(event) {
			episodes[last].extend(event)
		} else if event.Activity != "" {
			episodes = append(episodes, event)
		}
	}
	return episodes
}

func (e *Event) continuedBy(next Event) bool {
	return e.End == next.Start && e.Visibility == next.Visibility &&
		e.Activity == next.Activity && e.Proposed == next.Proposed && e.By == next.By
}

func (e *Event) extend(next Event) {
	e.Confidence += (next.Confidence - e.Confidence) * float64(next.Len()) / float64(e.Len()+next.Len())
	e.End = next.End
}
