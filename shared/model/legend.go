package model

// Legend lists a model's activities in the order in which its maker had them.
// It changes no answer, and may be empty. It comes from a file, so it may also
// name other activities or repeat a colour.
type Legend []LegendEntry

// LegendEntry says how an activity was shown and described.
type LegendEntry struct {
	Activity string `json:"activity"`
	// Colour counts from 0, along the pages' palette.
	Colour       int      `json:"colour,omitzero"`
	Descriptions []string `json:"descriptions,omitempty"`
}
