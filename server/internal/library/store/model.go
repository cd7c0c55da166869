package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"egolens/shared/diary"
)

// Model is a model that proposes labels for one kind of an owner's recordings,
// or, with the kind Words, for all that are indexed.
type Model struct {
	ID, Owner int64
	Kind      Kind
	Imported  bool
	Name      string
	// Revision is the owner's revision when the model was learnt. Digest is a hash of its examples.
	Revision int64
	Digest   []byte
	Sampling Sampling
	Summary  Summary
	// Fingerprint is that of an imported model's file. It is only written.
	Fingerprint []byte
}

// Summary describes a model. It has no activities when there was nothing to learn from.
type Summary struct {
	Activities []string `json:"activities"`
	Examples   int      `json:"examples"`
	Days       int      `json:"days"`
	// Wearers counts those that a study's model has learnt from.
	Wearers int `json:"wearers,omitzero"`
	// Wordless lists the activities that a model of the kind Words knows from examples
	// alone, and OnlyFilmed those of them whose examples are all in video.
	Wordless   []string `json:"wordless,omitzero"`
	OnlyFilmed []string `json:"onlyFilmed,omitzero"`
	// WellTaught lists those that have words, and enough labels to show how they vary.
	WellTaught []string `json:"wellTaught,omitzero"`
	// Everyday has everyday activities proposed where a model of the kind Words finds none of its own.
	Everyday bool `json:"everyday,omitzero"`
	// AlongTime marks a model of video that has learnt what diary.NoActivity looks like, and proposes it.
	AlongTime bool `json:"alongTime,omitzero"`
	// Accuracy is on labelled days that were held out in turn or, for a study's model, on wearers. It is nil until two each have two activities.
	Accuracy *float64 `json:"accuracy"`
}

// Examples holds the IDs of the moments that a model learnt from, by activity and take.
type Examples map[string][][]int64

// Models returns an owner's models, and for a wearer the study's too. The imported ones come first.
func Models(tx Tx, owner int64) ([]Model, error) {
	var (
		models        []Model
		m             Model
		spec, summary []byte
	)
	err := tx.each([]any{&m.ID, &m.Owner, &m.Kind, &m.Imported, &m.Name, &m.Revision, &m.Digest, &spec, &m.Sampling.Rate, &summary}, func() error {
		models = append(models, m)
		last := &models[len(models)-1]
		return errors.Join(json.Unmarshal(spec, &last.Sampling.Spec), json.Unmarshal(summary, &last.Summary))
	}, `SELECT models.id, owner, kind, imported, name, revision, lessons, spec, rate, summary
		FROM models JOIN samplings ON samplings.id = sampling WHERE owner IN (?1, (SELECT study FROM owners WHERE id = ?1)) ORDER BY imported DESC, kind`, owner)
	return models, err
}

// OwnedBy returns those of some models that an owner has.
func OwnedBy(models []Model, owner int64) []Model {
	return slices.DeleteFunc(slices.Clone(models), func(m Model) bool { return m.Owner != owner })
}

// InUse returns the one of Models that proposes for a kind, or the zero Model.
func InUse(models []Model, kind Kind) Model {
	if i := slices.IndexFunc(models, func(m Model) bool { return m.Kind == kind }); i >= 0 {
		return models[i]
	}
	return Model{}
}

// Save stores the model under a new ID, replacing the owner's other learnt or imported
// model of that kind. An imported model has no examples, and one that was learnt
// from a single activity has no file.
func (m *Model) Save(tx Tx, file []byte, examples Examples) error {
	sampling, err := m.Sampling.Register(tx)
	if err != nil {
		return err
	}
	summary, _ := json.Marshal(m.Summary)
	taught, _ := json.Marshal(examples)
	m.ID, err = queryValue[int64](tx, `REPLACE INTO models (owner, kind, imported, name, revision, lessons, sampling, summary, file, examples, fingerprint)
		VALUES (?, ?, ?, ?, ?, coalesce(?, x''), ?, ?, coalesce(?, x''), ?, ?) RETURNING id`,
		m.Owner, m.Kind, m.Imported, m.Name, m.Revision, m.Digest, sampling, string(summary), file, string(taught), m.Fingerprint)
	return err
}

// Update stores the model's revision and summary.
func (m Model) Update(tx Tx) error {
	summary, _ := json.Marshal(m.Summary)
	return tx.exec(`UPDATE models SET revision = max(revision, ?), summary = ? WHERE id = ?`, m.Revision, string(summary), m.ID)
}

// Delete deletes the model and its proposals.
func (m Model) Delete(tx Tx) error {
	return cmp.Or(tx.exec(`DELETE FROM proposals WHERE recording IN (SELECT id FROM recordings WHERE proposer = ?)`, m.ID),
		tx.exec(`DELETE FROM models WHERE id = ?`, m.ID))
}

// HasFile is false for a learnt model that has nothing to tell apart. One of the
// kind Words tells even a single activity from everyday ones.
func (m Model) HasFile() bool {
	return m.Imported || len(m.Summary.Activities) > 1 || m.Kind == Words && len(m.Summary.Activities) == 1
}

// File returns the model as a file.
func (m Model) File(tx Tx) ([]byte, error) {
	return queryValue[[]byte](tx, `SELECT file FROM models WHERE id = ? AND length(file) > 0`, m.ID)
}

// Examples returns what a learnt model was taught with.
func (m Model) Examples(tx Tx) (examples Examples, err error) {
	text, err := queryValue[[]byte](tx, `SELECT examples FROM models WHERE id = ?`, m.ID)
	if err == nil {
		err = json.Unmarshal(text, &examples)
	}
	return examples, err
}

// Events returns the clear events of all the footage that the model is for, in
// time order, each with its recording's ID.
func (m Model) Events(tx Tx) ([]diary.Piece[int64], error) {
	return queryAll(tx, pieceFields[int64],
		`SELECT stretches.start, stretches.stop, id FROM recordings JOIN stretches ON recording = id
		WHERE owner IN `+under+` AND (owner = ?1 OR NOT held) AND (kind = ?2 OR ?2 = ?3 AND index_stage > 0) AND view = ?4 ORDER BY stretches.start, id`, m.Owner, m.Kind, Words, diary.Clear)
}

// DeleteLearntModels deletes the models that an owner's footage taught, with their
// proposals, and keeps any that is being trained from being saved.
func DeleteLearntModels(tx Tx, owner int64) error {
	const taught = `owner IN ` + under + ` AND kind NOT IN
		(SELECT kind FROM models WHERE owner IN (?1, (SELECT study FROM owners WHERE id = ?1)) AND imported)`
	for _, statement := range []string{
		`DELETE FROM models WHERE owner = ?1 AND NOT imported`,
		`DELETE FROM proposals WHERE recording IN (SELECT id FROM recordings WHERE ` + taught + `)`,
		`UPDATE recordings SET proposer = 0 WHERE ` + taught,
		`UPDATE owners SET revision = revision + 1, erased = revision + 1 WHERE id = ?1`,
	} {
		if err := tx.exec(statement, owner); err != nil {
			return err
		}
	}
	return forgetPhrases(tx, owner)
}

// DeleteLearntModels deletes the learnt models that the recording may have taught. Call it before deleting any of it.
func (r Recording) DeleteLearntModels(tx Tx) error {
	labelled, err := queryValue[bool](tx, `SELECT EXISTS (SELECT 1 FROM strokes WHERE recording = ?)`, r.ID)
	if err == nil && labelled && r.Study != 0 {
		err = DeleteLearntModels(tx, r.Study)
	}
	return cmp.Or(err, DeleteLearntModels(tx, r.Owner))
}

// Title names the model in proposals and exports.
func (m Model) Title() string {
	if m.Imported {
		return m.Name
	}
	return fmt.Sprintf("%s model %d", m.Sampling.Spec.Backbone, m.ID)
}
