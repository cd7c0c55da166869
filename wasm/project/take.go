package project

import (
	"strconv"

	"egolens/shared/feature"
	"egolens/shared/recipes"
)

// Origin says where a take came from.
type Origin string

// The origins of a take.
const (
	Camera     Origin = "camera"
	Practice   Origin = "practice"
	Video      Origin = "video"
	Photo      Origin = "photo"
	Correction Origin = "correction"
	Adaptation Origin = "adaptation"
	Room       Origin = "room"
)

// Take is one recording of an activity. Its times count from its first sample.
type Take struct {
	// ID is unique everywhere, and stays when the take moves between projects.
	ID        string  `json:"id"`
	Activity  string  `json:"activity"`
	Performer string  `json:"performer"`
	Origin    Origin  `json:"origin"`
	File      string  `json:"file"`
	Samples   int     `json:"samples"`
	Duration  float64 `json:"duration"`
	// Start and End bound the part that is taught from.
	Start float64 `json:"start"`
	End   float64 `json:"end"`
	// Video names the video that the take is a stretch of, if it was marked under
	// Files. At is the time of the take's first sample, from that video's first frame.
	Video string  `json:"video,omitzero"`
	At    float64 `json:"at,omitzero"`
	// Still says that the take is one photo, whose vector holds appearance alone.
	Still bool `json:"still,omitzero"`
	// Drawn says that it shows a drawn figure, and no real person.
	Drawn bool `json:"drawn,omitzero"`
	// Pictures says that its frames are kept. Without them it cannot be played, nor read by another network.
	Pictures bool `json:"pictures"`
}

// Spec returns the spec of the take's vectors under a recipe.
func (t Take) Spec(recipe recipes.Recipe) feature.Spec {
	if t.Still {
		return recipe.PhotoSpec()
	}
	return recipe.Spec
}

// VectorsKey names the record of the take's samples.
func (t Take) VectorsKey() string { return "takes/" + t.ID + "/vectors" }

// FrameKey names the record of one sample's frames.
func (t Take) FrameKey(n int) string { return "takes/" + t.ID + "/frames/" + strconv.Itoa(n) }

// FrameKeys names the records of all the take's frames, if it has them.
func (t Take) FrameKeys() []string {
	var keys []string
	for n := 0; t.Pictures && n < t.Samples; n++ {
		keys = append(keys, t.FrameKey(n))
	}
	return keys
}

// Keys names all the take's records.
func (t Take) Keys() []string { return append(t.FrameKeys(), t.VectorsKey()) }
