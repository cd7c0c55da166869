package library

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"path"
	"slices"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/learner"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/model"
	"egolens/shared/recipes"
)

// MaxModelBytes is the size of the largest model file that the Library takes.
const MaxModelBytes = 64 << 20

// Model describes a model that proposes labels.
type Model struct {
	ID       int64      `json:"id"`
	Kind     store.Kind `json:"kind"`
	Name     string     `json:"name"`
	Imported bool       `json:"imported"`
	// InUse is false for a learnt model while an imported one stands in for it.
	InUse bool `json:"inUse"`
	store.Summary
}

// Models lists those of one's models that have a file, once they have learnt from the latest labels.
func (u User) Models(ctx context.Context) ([]Model, error) {
	if err := u.refreshAll(ctx, never); err != nil {
		return nil, err
	}
	var recordings []store.Recording
	rows, err := view(ctx, u, useModels, func(tx store.Tx, s standing) (_ []store.Model, err error) {
		if recordings, err = store.Recordings(tx, s.Book(), diary.Always); err != nil {
			return nil, err
		}
		return store.Models(tx, s.Book())
	})
	if err != nil {
		return nil, err
	}
	models, current := []Model{}, learner.Kinds(recordings)
	for _, m := range rows {
		if !m.HasFile() || !m.Imported && !slices.Contains(current, m.Kind) {
			continue
		}
		if err := u.lib.learner.Score(ctx, &m); err != nil {
			return nil, err
		}
		inUse := m.Imported || slices.ContainsFunc(recordings, func(r store.Recording) bool { return store.InUse(r.Proposers(rows), m.Kind).ID == m.ID })
		models = append(models, Model{m.ID, m.Kind, m.Title(), m.Imported, inUse, m.Summary})
	}
	return models, nil
}

// ModelFile returns a model as the file that the Studio and the commands read.
func (u User) ModelFile(ctx context.Context, id int64) ([]byte, error) {
	var owner standing
	file, err := view(ctx, u, useModels, func(tx store.Tx, s standing) ([]byte, error) {
		m, err := findModel(tx, s.Book(), id)
		if owner = s; err != nil {
			return nil, err
		}
		return m.File(tx)
	})
	if err != nil || owner.role == self {
		return file, err
	}
	// A study remembers its models, so that a withdrawal reaches them wherever in the Library they are loaded.
	decoded, err := model.Decode(ctx, bytes.NewReader(file), nil)
	if err != nil {
		return nil, err
	}
	return file, u.lib.db.Write(ctx, func(tx store.Tx) error {
		m, err := findModel(tx, owner.Book(), id) // a withdrawal may have come in between
		if err == nil && !m.Imported {
			err = store.NoteDownload(tx, m.Owner, decoded.Fingerprint())
		}
		return cmp.Or(err, u.log(tx, LogEntry{Study: owner.Book(), Deed: store.Exported, Detail: m.Title()}))
	})
}

// ImportModel has a model file propose in place of the learnt one, until it is
// removed. Footage that lacks the model's vectors becomes an import, to be analysed again.
func (u User) ImportModel(ctx context.Context, name string, file io.Reader) error {
	if _, err := u.check(ctx, useModels); err != nil {
		return err
	}
	name, err := cleanName("a model's name", path.Base(name))
	if err != nil {
		return err
	}
	data, err := io.ReadAll(io.LimitReader(file, MaxModelBytes+1))
	if err != nil {
		return err
	}
	if len(data) > MaxModelBytes {
		return fault.Invalid.Errorf("%s is over %d MB; use a model that large with egolens classify", name, MaxModelBytes>>20)
	}
	decoded, err := model.Decode(ctx, bytes.NewReader(data), nil)
	if err != nil {
		return fault.Invalid.Errorf("%s: %w", name, err)
	}
	fingerprint := decoded.Fingerprint()
	err = u.change(ctx, useModels, func(tx store.Tx, s standing) error {
		if tainted, err := store.TaughtByWithdrawn(tx, fingerprint); err != nil || tainted {
			return cmp.Or(err, fault.Invalid.Errorf("%s learnt from a wearer who has since withdrawn from its study; delete the file, and download the study's model again", name))
		}
		kinds, err := store.Kinds(tx, s.Book())
		if err != nil {
			return err
		}
		kind := kindFor(decoded.Recipe, kinds)
		row := store.Model{
			Owner: s.Book(), Kind: kind, Imported: true, Name: name, Fingerprint: fingerprint,
			Sampling: analysis.Sampling(kind, decoded.Recipe), Summary: store.Summary{Activities: decoded.Activities},
		}
		return row.Save(tx, data, nil)
	})
	if err != nil {
		return err
	}
	return u.lib.imports.Adopt(ctx)
}

// kindFor returns the kind of recording that a model was made for or, in a
// Library that has only the other kind, that one if it can.
func kindFor(recipe recipes.Recipe, present []store.Kind) store.Kind {
	switch {
	case len(present) == 1 && recipe.Spec.Streams.HasAppearance():
		return present[0]
	case recipe.ForPhotos():
		return store.Photos
	}
	return store.Video
}

// RemoveModel removes an imported model, and its proposals.
func (u User) RemoveModel(ctx context.Context, id int64) error {
	return u.change(ctx, useModels, func(tx store.Tx, s standing) error {
		m, err := findModel(tx, s.Book(), id)
		if err != nil {
			return err
		}
		if !m.Imported {
			return fault.Invalid.Errorf("this model follows your labels; change those instead")
		}
		return m.Delete(tx)
	})
}

func findModel(tx store.Tx, owner, id int64) (store.Model, error) {
	models, err := store.Models(tx, owner)
	if err != nil {
		return store.Model{}, err
	}
	if i := slices.IndexFunc(models, func(m store.Model) bool { return m.ID == id }); i >= 0 {
		return models[i], nil
	}
	return store.Model{}, store.ErrNoRow
}
