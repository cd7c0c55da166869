package project

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"egolens/shared/model"
	"egolens/shared/wire"
)

// Extension ends the name of a project file, which is a zip archive of records.
const Extension = ".egolens-project"

// The largest records that a file may hold, in bytes.
const (
	maxProjectLen = 8 << 20
	MaxModelLen   = 128 << 20
)

// ErrNotProject says that a file is of some other kind.
var ErrNotProject = errors.New("it is not an egolens project")

// entry is a record that a project names, with its rules.
type entry struct {
	key   string
	limit int
	check func(record []byte) error
	// optional says that the record can be made again from others.
	optional bool
}

func (p Project) entries() []entry {
	var entries []entry
	checkModel := func(record []byte) error {
		_, err := p.DecodeModel(record)
		return err
	}
	checkPair := func(record []byte) error {
		_, err := DecodePair(record)
		return err
	}
	entries = append(entries, entry{PhrasesKey, maxPhrasesLen, func(record []byte) error {
		_, err := DecodePhrases(record)
		return err
	}, true})
	if p.Model.Origin != "" {
		entries = append(entries, entry{ModelKey, MaxModelLen, checkModel, false})
	}
	if p.Previous.Origin != "" {
		entries = append(entries, entry{PreviousKey, MaxModelLen, checkModel, false})
	}
	for _, take := range p.Takes {
		entries = append(entries, entry{take.VectorsKey(), take.VectorsLen(p.Recipe), func(record []byte) error {
			_, err := take.DecodeSamples(p.Recipe, record)
			return err
		}, take.Pictures && p.Version > 1})
		for _, key := range take.FrameKeys() {
			entries = append(entries, entry{key, wire.MaxMessage / 2, checkPair, false})
		}
	}
	return entries
}

// DecodeModel reads a model file, and refuses one that cannot score the project's vectors.
func (p Project) DecodeModel(record []byte) (*model.Model, error) {
	m, err := model.Decode(context.Background(), bytes.NewReader(record), nil) // only a tuner waits
	if err != nil {
		return nil, err
	}
	// A model of words may do without the motion that takes would have.
	if p.Recipe.UsesWords() && withoutMotion(m) {
		return m, nil
	}
	if err := m.CheckSpec(p.Recipe.Spec); err != nil {
		return nil, err
	}
	return m, nil
}

// EncodeModel returns a model's record.
func EncodeModel(m *model.Model) ([]byte, error) {
	var record bytes.Buffer
	err := m.Encode(&record)
	return record.Bytes(), err
}

// WriteFile writes the project and the records that it names, one at a time.
// A copy of a project with fewer takes, or without their pictures, makes a
// smaller file.
func WriteFile(w io.Writer, p Project, read func(key string) ([]byte, error)) error {
	archive := zip.NewWriter(w)
	write := func(key string, record []byte) error {
		// JPEG and floats hardly compress.
		part, err := archive.CreateHeader(&zip.FileHeader{Name: key, Method: zip.Store})
		if err == nil {
			_, err = part.Write(record)
		}
		return err
	}
	if err := write(Key, p.Encode()); err != nil {
		return err
	}
	for _, entry := range p.entries() {
		record, err := read(entry.key)
		if err != nil {
			return err
		}
		if record == nil && entry.optional {
			continue
		}
		if record == nil {
			return errors.New("the project changed while it was being written; export it again")
		}
		if err := write(entry.key, record); err != nil {
			return err
		}
	}
	return archive.Close()
}

// ReadFile reads what WriteFile wrote, and hands each record but the project's
// own to keep, once it has checked it.
func ReadFile(r io.ReaderAt, size int64, keep func(key string, record []byte) error) (Project, error) {
	var magic [2]byte
	if _, err := r.ReadAt(magic[:], 0); err != nil || string(magic[:]) != "PK" {
		return Project{}, ErrNotProject
	}
	archive, err := zip.NewReader(r, size)
	if err != nil {
		return Project{}, damaged(errors.New("its file is cut short"))
	}
	files := make(map[string]*zip.File, len(archive.File))
	for _, file := range archive.File {
		files[file.Name] = file
	}
	if files[Key] == nil {
		return Project{}, ErrNotProject
	}
	record, err := readEntry(files[Key], maxProjectLen)
	if err != nil {
		return Project{}, damaged(fmt.Errorf("%s: %w", Key, err))
	}
	p, err := Decode(record)
	if err != nil {
		return Project{}, err
	}
	for _, entry := range p.entries() {
		if entry.optional && files[entry.key] == nil {
			continue
		}
		record, err := readEntry(files[entry.key], entry.limit)
		if err != nil {
			return Project{}, damaged(fmt.Errorf("%s: %w", entry.key, err))
		}
		if err := entry.check(record); err != nil {
			return Project{}, err
		}
		if err := keep(entry.key, record); err != nil {
			return Project{}, err
		}
	}
	return p, nil
}

func readEntry(file *zip.File, limit int) ([]byte, error) {
	if file == nil {
		return nil, errors.New("it is missing")
	}
	// The reader fails on more bytes than the header claims.
	if file.UncompressedSize64 > uint64(limit) {
		return nil, fmt.Errorf("it is larger than %d bytes", limit)
	}
	part, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer part.Close()
	// Each read of a browser's file is slow, so one should do.
	record := bytes.NewBuffer(make([]byte, 0, min(file.UncompressedSize64, wire.MaxMessage)+bytes.MinRead))
	_, err = record.ReadFrom(part)
	return record.Bytes(), err
}
