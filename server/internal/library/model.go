package library

import (
	"bytes"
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
	if err := u.refresh(ctx, Period{}, never); err != nil {
		return nil, err
	}
	var (
		rows       []store.Model
		recordings []store.Recording
	)
	err := u.lib.db.Read(ctx, func(tx store.Tx) (err error) {
		if rows, err = store.Models(tx, u.id); err == nil {
			recordings, err = store.Recordings(tx, u.id, diary.Always)
		}
		return err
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
	return store.Read(ctx, u.lib.db, func(tx store.Tx) ([]byte, error) {
		m, err := u.model(tx, id)
		if err != nil {
			return nil, err
		}
		return m.File(tx)
	})
}

// ImportModel has a model file propose in place of the learnt one, until it is
// removed. Footage that lacks the model's vectors becomes an import, to be analysed again.
func (u User) ImportModel(ctx context.Context, name string, file io.Reader) error {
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
	err = u.lib.db.Write(ctx, func(tx store.Tx) error {
		kinds, err := store.Kinds(tx, u.id)
		if err != nil {
			return err
		}
		kind := kindFor(decoded.Recipe, kinds)
		row := store.Model{
			Owner: u.id, Kind: kind, Imported: true, Name: name,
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
	return u.lib.db.Write(ctx, func(tx store.Tx) error {
		m, err := u.model(tx, id)
		if err != nil {
			return err
		}
		if !m.Imported {
			return fault.Invalid.Errorf("this model follows your labels; change those instead")
		}
		return m.Delete(tx)
	})
}

func (u User) model(tx store.Tx, id int64) (store.Model, error) {
	models, err := store.Models(tx, u.id)
	if err != nil {
		return store.Model{}, err
	}
	if i := slices.IndexFunc(models, func(m store.Model) bool { return m.ID == id }); i >= 0 {
		return models[i], nil
	}
	return store.Model{}, store.ErrNoRow
}
