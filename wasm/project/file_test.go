package project_test

import (
	"archive/zip"
	"bytes"
	"maps"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/wasm/project"
)

func read(file []byte) (project.Project, project.Records, error) {
	records := project.Records{}
	p, err := project.ReadFile(bytes.NewReader(file), int64(len(file)), func(key string, record []byte) error {
		records[key] = record
		return nil
	})
	return p, records, err
}

// sample is a project that the Studio exported in format 1: two drawn figures
// waving and squatting, on short vectors, with the pictures of one take.
func sample(tb testing.TB) (project.Project, project.Records) {
	tb.Helper()
	file, err := os.ReadFile("testdata/v1" + project.Extension)
	require.NoError(tb, err)
	p, records, err := read(file)
	require.NoError(tb, err)
	return p, records
}

// zipped packs records with no check, and compressed, as a user's own archiver would.
func zipped(tb testing.TB, records project.Records) []byte {
	tb.Helper()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for key, record := range records {
		part, err := archive.Create(key)
		require.NoError(tb, err)
		_, err = part.Write(record)
		require.NoError(tb, err)
	}
	require.NoError(tb, archive.Close())
	return file.Bytes()
}

func TestFormat1OpensWhole(t *testing.T) {
	p, records := sample(t)
	require.Equal(t, "Sample", p.Name)
	require.Len(t, p.Takes, 4)
	m, err := p.DecodeModel(records[project.ModelKey])
	require.NoError(t, err)
	for _, take := range p.Takes {
		samples, err := take.DecodeSamples(p.Recipe, records[take.VectorsKey()])
		require.NoError(t, err)
		answer, err := m.Classify(samples, model.View{})
		require.NoError(t, err)
		activity, err := p.Activity(take.Activity)
		require.NoError(t, err)
		require.Equal(t, activity.Name, answer.Top[0].Label)
	}

	var file bytes.Buffer
	require.NoError(t, project.WriteFile(&file, p, func(key string) ([]byte, error) { return records[key], nil }))
	again, sameRecords, err := read(file.Bytes())
	require.NoError(t, err)
	require.Equal(t, p, again)
	require.Equal(t, records, sameRecords)
}

func TestBadFilesAreRefusedWithTheirCause(t *testing.T) {
	good, goodRecords := sample(t)
	pictured := good.Takes[3]
	for cause, spoil := range map[string]func(*project.Project, project.Records){
		"a newer egolens":     func(p *project.Project, _ project.Records) { p.Version = project.Version + 1 },
		"unknown backbone":    func(p *project.Project, _ project.Records) { p.Recipe.Spec.Backbone = "lenet" },
		"mobilenetv3":         func(p *project.Project, _ project.Records) { p.Recipe.Spec.Backbone = "mobilenetv3" },
		"a take has a bad ID": func(p *project.Project, _ project.Records) { p.Takes[0].ID = "../../../../open" },
		"cannot have":         func(p *project.Project, _ project.Records) { p.Takes[0].Samples = math.MaxInt32 },
		"it is missing":       func(_ *project.Project, r project.Records) { delete(r, pictured.VectorsKey()) },
		"cut short":           func(_ *project.Project, r project.Records) { r[pictured.FrameKey(0)] = r[pictured.FrameKey(0)][:30] },
		"larger than":         func(_ *project.Project, r project.Records) { r[pictured.FrameKey(0)] = make([]byte, 2<<20) },
		"impossible numbers": func(_ *project.Project, r project.Records) {
			vectors := r[pictured.VectorsKey()]
			r[pictured.VectorsKey()] = feature.Float16.Append(bytes.Clone(vectors[:len(vectors)-2]), []float32{float32(math.NaN())})
		},
	} {
		t.Run(cause, func(t *testing.T) {
			p, records := good, maps.Clone(goodRecords)
			p.Teaching = p.Clone()
			spoil(&p, records)
			records[project.Key] = p.Encode()
			_, _, err := read(zipped(t, records))
			require.ErrorContains(t, err, cause)
		})
	}
	_, _, err := read(zipped(t, project.Records{"holiday.jpg": {1}}))
	require.ErrorIs(t, err, project.ErrNotProject)
}

// The records are fuzzed one by one, as an archive's checksums would turn away nearly every change to its bytes.
func FuzzReadFile(f *testing.F) {
	p, records := sample(f)
	p.Model, p.Previous, p.Takes = project.Slot{}, project.Slot{}, p.Takes[3:]
	take := p.Takes[0]
	maps.DeleteFunc(records, func(key string, _ []byte) bool { return !strings.Contains(key, take.ID) })
	f.Add(p.Encode(), records[take.VectorsKey()], records[take.FrameKey(0)])
	f.Fuzz(func(t *testing.T, own, vectors, frames []byte) {
		_, _, _ = read(own) // as a whole file, it must only not panic
		fuzzed := maps.Clone(records)
		fuzzed[project.Key], fuzzed[take.VectorsKey()], fuzzed[take.FrameKey(0)] = own, vectors, frames
		if p, _, err := read(zipped(t, fuzzed)); err == nil {
			_, err = project.Decode(p.Encode())
			require.NoError(t, err)
		}
	})
}
