package catalog

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/recipes"
)

// Model is a model that proposes labels for one kind of an account's recordings.
type Model struct {
	ID, Owner int64
	Kind      Kind
	Imported  bool
	Name      string
	// Revision is the account's when the model was learnt, and Lessons a digest of its examples.
	Revision int64
	Lessons  []byte
	Sampling Sampling
	Summary  Summary
}

// Summary describes a model. It has no activities when nothing is labelled.
type Summary struct {
	Activities []string `json:"activities"`
	Examples   int      `json:"examples"`
	Days       int      `json:"days"`
	// Accuracy is on labelled days that were held out in turn. It is nil until two are labelled.
	Accuracy *float64 `json:"accuracy"`
}

// Examples holds the IDs of the moments that a model learnt from, by activity and take.
type Examples map[string][][]int64

// Recipe is how the Library learns this kind of recording. Video has the
// Studio's recipe, so that their models need the same vectors.
func (k Kind) Recipe() recipes.Recipe {
	if k == Video {
		return recipes.DefaultVideo()
	}
	recipe := recipes.FastPhotos()
	// Events are cut already, so a change of activity within one needs strong evidence.
	recipe.Spec, recipe.Smoothing.Penalty = Looks.Spec, 10
	// A take's photos are near copies, so together they weigh as one example. With
	// a take or two of each activity, cross-validation has nothing to choose C by.
	recipe.ByTake, recipe.C = true, 1
	return recipe
}

// Sampling returns the vectors that a recipe needs of this kind of recording.
func (k Kind) Sampling(recipe recipes.Recipe) Sampling {
	if k == Video {
		return Sampling{recipe.Spec, recipe.Rate}
	}
	return Sampling{Spec: recipe.PhotoSpec()}
}

// Models returns an account's models, the imported ones first.
func Models(tx store.Tx, owner int64) ([]Model, error) {
	var (
		models        []Model
		m             = Model{Owner: owner}
		spec, summary []byte
	)
	err := tx.Each([]any{&m.ID, &m.Kind, &m.Imported, &m.Name, &m.Revision, &m.Lessons, &spec, &m.Sampling.Rate, &summary}, func() error {
		models = append(models, m)
		last := &models[len(models)-1]
		return errors.Join(json.Unmarshal(spec, &last.Sampling.Spec), json.Unmarshal(summary, &last.Summary))
	}, `SELECT models.id, kind, imported, name, revision, lessons, spec, rate, summary
		FROM models JOIN samplings ON samplings.id = sampling WHERE owner = ? ORDER BY imported DESC, kind`, owner)
	return models, err
}

// InUse returns the one of Models that proposes for a kind, or the zero Model.
func InUse(models []Model, kind Kind) Model {
	if i := slices.IndexFunc(models, func(m Model) bool { return m.Kind == kind }); i >= 0 {
		return models[i]
	}
	return Model{}
}

// Save stores the model under a new ID, in place of any other of its sort. An
// imported model has no examples, and one learnt from a single activity no file.
func (m *Model) Save(tx store.Tx, file []byte, examples Examples) error {
	sampling, err := m.Sampling.Register(tx)
	if err != nil {
		return err
	}
	summary, _ := json.Marshal(m.Summary)
	taught, _ := json.Marshal(examples)
	m.ID, err = store.Value[int64](tx, `REPLACE INTO models (owner, kind, imported, name, revision, lessons, sampling, summary, file, examples)
		VALUES (?, ?, ?, ?, ?, coalesce(?, x''), ?, ?, coalesce(?, x''), ?) RETURNING id`,
		m.Owner, m.Kind, m.Imported, m.Name, m.Revision, m.Lessons, sampling, string(summary), file, string(taught))
	return err
}

// Update stores the model's revision and summary.
func (m Model) Update(tx store.Tx) error {
	summary, _ := json.Marshal(m.Summary)
	return tx.Exec(`UPDATE models SET revision = max(revision, ?), summary = ? WHERE id = ?`, m.Revision, string(summary), m.ID)
}

// HasFile is false for a learnt model with fewer than two activities to tell apart.
func (m Model) HasFile() bool { return m.Imported || len(m.Summary.Activities) > 1 }

// File returns the model as a file.
func (m Model) File(tx store.Tx) ([]byte, error) {
	return store.Value[[]byte](tx, `SELECT file FROM models WHERE id = ? AND length(file) > 0`, m.ID)
}

// Examples returns what a learnt model was taught with.
func (m Model) Examples(tx store.Tx) (examples Examples, err error) {
	text, err := store.Value[[]byte](tx, `SELECT examples FROM models WHERE id = ?`, m.ID)
	if err == nil {
		err = json.Unmarshal(text, &examples)
	}
	return examples, err
}

// Events returns the clear events of all the footage that the model is for, in
// time order, each with its recording's ID.
func (m Model) Events(tx store.Tx) ([]diary.Piece[int64], error) {
	return store.All(tx, func(p *diary.Piece[int64]) []any { return []any{&p.Start, &p.End, &p.Value} },
		`SELECT stretches.start, stretches.stop, id FROM recordings JOIN stretches ON recording = id
		WHERE owner = ? AND kind = ? AND view = ? ORDER BY stretches.start, id`, m.Owner, m.Kind, diary.Clear)
}

// Unlearn deletes the models that an account's footage taught, with their
// proposals, and keeps any that is being trained from being saved.
func Unlearn(tx store.Tx, owner int64) error {
	const taught = `owner = ?1 AND kind NOT IN (SELECT kind FROM models WHERE owner = ?1 AND imported)`
	for _, statement := range []string{
		`DELETE FROM models WHERE owner = ?1 AND NOT imported`,
		`DELETE FROM proposals WHERE recording IN (SELECT id FROM recordings WHERE ` + taught + `)`,
		`UPDATE recordings SET proposer = 0 WHERE ` + taught,
		`UPDATE accounts SET revision = revision + 1, erased = revision + 1 WHERE id = ?1`,
	} {
		if err := tx.Exec(statement, owner); err != nil {
			return err
		}
	}
	return nil
}

// Analysed reports whether the recording has the vectors that a learnt model needs.
func (r Recording) Analysed(tx store.Tx) (bool, error) {
	backlog, err := r.Backlog(tx, nil)
	return len(backlog) == 0, err
}

// Backlog returns the samplings that the recording should have and has not.
// Models are its owner's.
func (r Recording) Backlog(tx store.Tx, models []Model) ([]Sampling, error) {
	needed := []Sampling{r.Kind.Sampling(r.Kind.Recipe()), Looks}
	if m := InUse(models, r.Kind); m.Imported {
		needed = append(needed, m.Sampling)
	}
	var backlog []Sampling
	for _, sampling := range needed {
		complete, err := sampling.Complete(tx, r)
		if err != nil {
			return nil, err
		}
		if !complete && !slices.Contains(backlog, sampling) {
			backlog = append(backlog, sampling)
		}
	}
	return backlog, nil
}

// SaveProposals replaces the recording's proposals with a model's. It does
// nothing if either has changed since it was read.
func (r Recording) SaveProposals(tx store.Tx, m Model, proposals diary.Track[diary.Label]) error {
	models, err := Models(tx, r.Owner)
	if err != nil || InUse(models, r.Kind).ID != m.ID {
		return err
	}
	if current, err := r.Unchanged(tx); !current {
		return err
	}
	if err := tx.Exec(`DELETE FROM proposals WHERE recording = ?`, r.ID); err != nil {
		return err
	}
	for _, p := range proposals {
		if err := tx.Exec(`INSERT INTO proposals VALUES (?, ?, ?, ?, ?, ?)`,
			r.ID, p.Start, p.End, p.Value.Activity, p.Value.Confidence, m.Title()); err != nil {
			return err
		}
	}
	return tx.Exec(`UPDATE recordings SET proposer = ? WHERE id = ?`, m.ID, r.ID)
}

func (r Recording) proposals(tx store.Tx, span diary.Span) (diary.Track[diary.Label], error) {
	return store.All(tx, func(p *diary.Piece[diary.Label]) []any {
		p.Value.Proposed = true
		return []any{&p.Start, &p.End, &p.Value.Activity, &p.Value.Confidence, &p.Value.By}
	}, `SELECT max(start, ?2), min(stop, ?3), activity, confidence, model FROM proposals
		WHERE recording = ?1 AND stop > ?2 AND start < ?3 ORDER BY start`, r.ID, span.Start, span.End)
}

// Title names the model in proposals and exports.
func (m Model) Title() string {
	if m.Imported {
		return m.Name
	}
	return fmt.Sprintf("%s model %d", m.Sampling.Spec.Backbone, m.ID)
}
