package classroom

import (
	"errors"

	"egolens/shared/feature"
	"egolens/shared/room"
	"egolens/wasm/project"
)

// sentModel describes the record modelKey.
type sentModel struct {
	ID       string       `json:"id"`
	Size     int          `json:"size"`
	Spec     feature.Spec `json:"spec"`
	Revision int          `json:"revision"`
	// Scores and ClassScore are those that this model had when it was sent.
	Scores     map[room.GuestID]*float64 `json:"scores,omitzero"`
	ClassScore *float64                  `json:"classScore,omitzero"`
}

// Send offers the project's model, with its present scores, to every pupil who is here or still to come.
func (r *Room) Send() error {
	file, err := r.project.Folder().Read(project.ModelKey)
	if err != nil {
		return err
	}
	if file == nil {
		return errors.New("there is no model to send yet; wait for takes of at least two activities")
	}
	p := r.project.Project()
	r.Sent, r.model = sentModel{ID: project.NewID(), Size: len(file), Spec: p.Recipe.Spec, Revision: p.Trained}, file
	r.fixScores()
	records := r.record()
	records[modelKey] = file
	r.project.Folder().Write(records)
	return nil
}

// fixScores gives the sent model the scores of the project's.
func (r *Room) fixScores() {
	quality := r.project.Project().Model.Quality
	if quality == nil || len(quality.People) == 0 {
		return
	}
	r.Sent.ClassScore, r.Sent.Scores = new(quality.Accuracy), map[room.GuestID]*float64{}
	for _, p := range r.Pupils {
		r.Sent.Scores[p.ID] = r.scoreOf(p)
		// Whoever comes back may be a classmate who has taken the nickname, and hears only of their own takes.
		if len(p.Stranded) > 0 {
			r.Sent.Scores[p.ID] = quality.AccuracyOf(p.Received)
		}
	}
}

// scoreOf returns how well a pupil's takes were named by a model that had seen none of them, or nil.
func (r *Room) scoreOf(p *pupil) *float64 {
	if quality := r.project.Project().Model.Quality; quality != nil {
		for _, person := range quality.People {
			if person.Name == p.Name {
				return &person.Accuracy
			}
		}
	}
	return nil
}

// hasSent reports whether there is a sent model that can score the room's vectors.
func (r *Room) hasSent() bool { return r.Sent.Spec == r.project.Project().Recipe.Spec }

// offer describes the sent model to a pupil, and returns the part of it that the pupil wants.
func (r *Room) offer(p *pupil, wanted room.Part) (model room.Model, part []byte) {
	if !r.hasSent() {
		return model, nil
	}
	model = room.Model{ID: r.Sent.ID, Size: r.Sent.Size, Score: r.Sent.Scores[p.ID], ClassScore: r.Sent.ClassScore}
	if wanted.ID != r.Sent.ID {
		return model, nil
	}
	if r.model == nil {
		r.model, _ = r.project.Folder().Read(modelKey) // the pupil asks again
	}
	return model, wanted.Of(r.model)
}
