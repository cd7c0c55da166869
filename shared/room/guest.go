package room

import (
	"egolens/shared/feature"
	"egolens/shared/recipes"
)

// Visit is a pupil's call. The first one asks to join.
type Visit struct {
	Name string `json:"name"`
	// Leaving is the last call, of which only the IDs of Takes are read. The teacher keeps those.
	Leaving bool `json:"leaving,omitzero"`
	// Takes are all that the pupil has handed in and not deleted since, and Spec is that of their vectors.
	Takes []Take       `json:"takes"`
	Spec  feature.Spec `json:"spec,omitzero"`
	// Sending is the part of a take that the message's data is.
	Sending Part `json:"sending,omitzero"`
	// Model is the ID of the class's model that the pupil has, and Wanted a part of a newer one.
	Model  string `json:"model"`
	Wanted Part   `json:"wanted,omitzero"`
}

// Take describes a take that is handed in. Only its vectors follow, never its pictures.
type Take struct {
	ID       string  `json:"id"`
	Activity string  `json:"activity"`
	Samples  int     `json:"samples"`
	Duration float64 `json:"duration"`
	// Drawn says that it shows a drawn figure.
	Drawn bool `json:"drawn,omitzero"`
}

// Answer is the teacher's reply to a Visit. It holds nothing of any other pupil's.
type Answer struct {
	// Refusal says why the caller is not, or is no longer, in the room. Nothing else is then set.
	Refusal string `json:"refusal,omitzero"`
	Lesson  Lesson `json:"lesson"`
	// Received are the IDs of the takes that the teacher's browser has stored.
	Received []string `json:"received"`
	// Deleted are those that the teacher has deleted, or whose activity has gone. They are not wanted again.
	Deleted []string `json:"deleted,omitzero"`
	// Problem says why it does not take some other.
	Problem string `json:"problem,omitzero"`
	// Wanted is the part of a take to send next.
	Wanted Part `json:"wanted,omitzero"`
	// Model is the class's, once the teacher has sent one. The message's data is the part of it that was wanted.
	Model Model `json:"model,omitzero"`
}

// Lesson is what the teacher sets.
type Lesson struct {
	Recipe     recipes.Recipe `json:"recipe"`
	Activities []Activity     `json:"activities"`
}

// Activity has the same ID and colour in every browser of a room.
type Activity struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Colour int    `json:"colour"`
	// Description and Everyday are those of a lesson with words. Only the teacher's browser has words read.
	Description string `json:"description,omitzero"`
	Everyday    bool   `json:"everyday,omitzero"`
}

// Model describes the class's model to one pupil. The labels in its file are the IDs of activities.
type Model struct {
	ID   string `json:"id"`
	Size int    `json:"size"`
	// Score is that of this pupil's takes when they were held out, and ClassScore that of everyone's.
	// Both are this model's, however the teacher's has changed since.
	Score      *float64 `json:"score"`
	ClassScore *float64 `json:"classScore"`
}

// Shot is a phone's call. The message's data is the two JPEG frames that the last Cue asked for, if it did.
type Shot struct {
	// Gap is the seconds between the frames, and FirstLen the bytes of the first.
	Gap      float64 `json:"gap"`
	FirstLen int     `json:"firstLen"`
	// Aspect is the picture's width over its height, before it was squeezed square.
	Aspect float64 `json:"aspect"`
}

// Cue answers a Shot. It comes when the Studio wants frames, so that none grows stale on the way.
type Cue struct {
	// Gap is the least seconds between the frames to take now, or 0 to call again without any.
	Gap     float64 `json:"gap"`
	Refusal string  `json:"refusal,omitzero"`
}
