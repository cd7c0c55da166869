package model

import (
	"bytes"
	"context"
	"encoding"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"egolens/shared/feature"
	"egolens/shared/forest"
	"egolens/shared/head"
)

const (
	// Extension ends the name of a model file.
	Extension = ".egolens"
	// FileVersion is the version of the files that Encode writes. Version 1
	// has no view, and its classes are sorted activities, each named once.
	FileVersion = 2
	// MaxFileSize is the most bytes that Decode reads.
	MaxFileSize = 1 << 30

	magic = "egolens model\n"
)

var errDamaged = errors.New("the model file is damaged or cut short; copy or export it again")

// header is a file's first section. The others follow in the order of sections.
type header struct {
	Recipe  Recipe   `json:"recipe"`
	Classes []string `json:"activities"`
	View    View     `json:"view,omitzero"`
	Window  float64  `json:"window"`
	Longest float64  `json:"longest"`
	Windows *stage   `json:"windows"`
	Clips   *stage   `json:"clips,omitempty"`
}

// Encode writes the model's file: the magic line, the version, sections that
// each begin with their length, and a CRC-32 of all that. Numbers are
// little-endian and four bytes long.
func (m *Model) Encode(w io.Writer) error {
	text, err := json.Marshal(header{m.Recipe, m.classes, m.View, m.window, m.longest, m.windows, m.clips})
	if err != nil {
		return err
	}
	data := binary.LittleEndian.AppendUint32([]byte(magic), FileVersion)
	put := func(section []byte) {
		data = append(binary.LittleEndian.AppendUint32(data, uint32(len(section))), section...)
	}
	put(text)
	for _, s := range m.stages() {
		for vector := range s.vectors(m.Recipe) {
			put(feature.Float32.Append(nil, *vector))
		}
		if e, ok := s.Judges[0].classifier.(*ensemble); ok {
			for _, part := range e.parts() {
				section, err := part.MarshalBinary()
				if err != nil {
					return err
				}
				put(section)
			}
		}
	}
	_, err = w.Write(binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)))
	return err
}

func (m *Model) stages() []*stage {
	if m.clips == nil {
		return []*stage{m.windows}
	}
	return []*stage{m.windows, m.clips}
}

func (e *ensemble) parts() (parts []encoding.BinaryMarshaler) {
	if e.head != nil {
		parts = append(parts, e.head)
	}
	if e.forest != nil {
		parts = append(parts, e.forest)
	}
	return parts
}

// Decode reads a model's file. The tuner may be nil; a model whose recipe
// needs one is then refused.
func Decode(ctx context.Context, r io.Reader, tuner head.Tuner) (*Model, error) {
	rest, err := unwrap(r)
	if err != nil {
		return nil, err
	}
	var h header
	if json.Unmarshal(rest.next(), &h) != nil {
		return nil, errDamaged
	}
	if err := h.Recipe.Validate(); err != nil {
		return nil, fmt.Errorf("the model's recipe is not one that this egolens knows: %w", err)
	}
	if h.Recipe.NeedsTuner() && tuner == nil {
		return nil, errNoTuner
	}
	if !h.sound() {
		return nil, errDamaged
	}
	m := &Model{Recipe: h.Recipe, View: h.View, window: h.Window, longest: h.Longest, windows: h.Windows, clips: h.Clips}
	m.setClasses(h.Classes)
	for _, s := range m.stages() {
		if err := m.fill(ctx, s, &rest, tuner); err != nil {
			return nil, err
		}
	}
	if len(rest) > 0 {
		return nil, errDamaged
	}
	return m, nil
}

// sections is what is left of a file's sections.
type sections []byte

// unwrap checks a file's beginning and end, and returns what lies between.
func unwrap(r io.Reader) (sections, error) {
	var file bytes.Buffer
	if _, err := io.CopyN(&file, r, int64(len(magic))+4); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	start, isModel := bytes.CutPrefix(file.Bytes(), []byte(magic))
	switch {
	case !isModel:
		return nil, errors.New("this is not an egolens model; choose a file that egolens train or the Studio wrote")
	case len(start) < 4:
		return nil, errDamaged
	case binary.LittleEndian.Uint32(start) > FileVersion:
		return nil, fmt.Errorf("the model file is of version %d, and this egolens reads up to version %d; install a newer egolens",
			binary.LittleEndian.Uint32(start), FileVersion)
	}
	if _, err := file.ReadFrom(io.LimitReader(r, MaxFileSize)); err != nil {
		return nil, err
	}
	data, end := file.Bytes(), file.Len()-4
	switch {
	case len(data) > MaxFileSize:
		return nil, fmt.Errorf("the model file is over %d MB, more than any that egolens writes; choose another", MaxFileSize>>20)
	case end < len(magic)+4 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return nil, errDamaged
	}
	return data[len(magic)+4 : end], nil
}

// next returns the next section, or nil if there is no whole one.
func (s *sections) next() []byte {
	if len(*s) < 4 || uint64(binary.LittleEndian.Uint32(*s)) > uint64(len(*s)-4) {
		return nil
	}
	end := 4 + int(binary.LittleEndian.Uint32(*s))
	section := (*s)[4:end]
	*s = (*s)[end:]
	return section
}

// fill reads the sections of one stage.
func (m *Model) fill(ctx context.Context, s *stage, rest *sections, tuner head.Tuner) (err error) {
	e := &ensemble{recipe: m.Recipe, activities: len(m.classes)}
	for _, j := range s.Judges {
		if j.classifier = e; m.Recipe.Classifier == SVM {
			j.classifier = &machine{m.Recipe.blocks(), make([][2]plane, len(m.classes))}
		}
	}
	for vector, length := range s.vectors(m.Recipe) {
		if *vector, err = feature.Float32.Parse(rest.next()); err != nil || len(*vector) != length || !finite(*vector) {
			return errDamaged
		}
	}
	if m.Recipe.NeedsTuner() {
		if e.head, err = tuner.Load(ctx, rest.next()); err != nil {
			return err
		}
	}
	if m.Recipe.Classifier == Forest {
		e.forest = new(forest.Forest)
		if e.forest.UnmarshalBinary(rest.next()) != nil || e.forest.Classes() != len(m.classes) {
			return errDamaged
		}
	}
	return nil
}
