package model

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"math"
	"slices"

	"egolens/shared/fclayers"
	"egolens/shared/model/scoring"
	"egolens/shared/model/sections"
	"egolens/shared/recipes"
)

// Extension ends the name of a model file.
const Extension = ".egolens"

const headerTag = "header"

// header is a file's first section. The scorer's own sections follow it.
type header struct {
	Kind    string         `json:"kind"`
	Recipe  recipes.Recipe `json:"recipe"`
	Classes []string       `json:"activities"`
	View    View           `json:"view,omitzero"`
	Legend  Legend         `json:"legend,omitempty"`
}

// Encode writes the model's file.
func (m *Model) Encode(w io.Writer) error {
	file := sections.NewWriter()
	file.JSON(headerTag, header{m.scorer.Info().Kind, m.Recipe, m.classes, m.View, m.Legend})
	m.scorer.Encode(file)
	return file.Flush(w)
}

// Fingerprint is a hash of what the model has learnt. It stays the same when the model is given other names, colours or settings.
func (m *Model) Fingerprint() []byte {
	file, hash := sections.NewWriter(), sha256.New()
	m.scorer.Encode(file)
	_ = file.Flush(hash) // a scorer that cannot be written has no file to be known by
	return hash.Sum(nil)
}

// Decode reads a model's file. The tuner may be nil; a model whose recipe
// needs one is then refused.
func Decode(ctx context.Context, r io.Reader, tuner fclayers.Tuner) (*Model, error) {
	file, err := sections.Open(r)
	if err != nil {
		return nil, err
	}
	h, err := readHeader(file)
	if err != nil {
		return nil, err
	}
	kind, known := kinds[h.Kind]
	if !known {
		return nil, fmt.Errorf("the model is of the kind %.40q, which this egolens does not know; install a newer egolens", h.Kind)
	}
	if err := file.CheckTags(kind.Tags); err != nil {
		return nil, err
	}
	if err := h.Recipe.Validate(); err != nil {
		return nil, fmt.Errorf("the model's recipe is not one that this egolens knows: %w", err)
	}
	if len(h.Classes) == 0 || slices.Max(h.Classes) == "" {
		return nil, sections.ErrDamaged
	}
	scorer, err := kind.Decode(ctx, scoring.File{Reader: file, Recipe: h.Recipe, Classes: len(h.Classes), Tuner: tuner})
	if err != nil {
		return nil, err
	}
	info := scorer.Info()
	if !file.Done() || info.Kind != h.Kind || math.Abs(h.View.Sensitivity) > 1 || h.View.Streams != "" && !slices.Contains(info.Views, h.View.Streams) {
		return nil, sections.ErrDamaged
	}
	m := New(h.Recipe, h.Classes, scorer)
	m.View, m.Legend = h.View, h.Legend
	return m, nil
}

// readHeader leaves the file at the scorer's first section.
func readHeader(file *sections.Reader) (h header, err error) {
	if file.Version > 1 {
		err = file.JSON(headerTag, &h)
		return h, err
	}
	// In version 1 the recipe's classifier is the kind, and a single section is
	// both the header and the scorer's parameters. So it is left to be read again.
	ahead := *file
	err = ahead.JSON(headerTag, &h)
	h.Kind = string(h.Recipe.Classifier)
	return h, err
}
