package library

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/ingest"
	"egolens/shared/diary"
	"egolens/shared/feature"
	"egolens/shared/model/train"
	"egolens/shared/practice"
	"egolens/shared/recipes"
)

func TestProposalsFollowCorrections(t *testing.T) {
	f := withDay(t, "aaaaaaaabbbbbbbbaaaaaaaabbbbbbbb")
	f.edit(Label, photos(0, 8), "sit")
	require.Equal(t, "0-8 sit, 8-16 clear, 16-24 sit?, 24-32 clear", tell(f.propose(ownersDay).Events))
	f.edit(Label, photos(8, 16), "walk")
	require.True(t, f.open(ownersDay).Stale)
	day := f.propose(ownersDay)
	require.False(t, day.Stale)
	require.Equal(t, "0-8 sit, 8-16 walk, 16-24 sit?, 24-32 walk?", tell(day.Events))
	f.edit(Label, photos(8, 16), "run")
	require.Equal(t, "0-8 sit, 8-16 run, 16-24 sit?, 24-32 run?", tell(f.propose(ownersDay).Events))

	next := Day{Date: date.Add(1)}
	f.add(ingest.Options{}, card(t, nine.AddDate(0, 0, 1), "bbbbbbbbaaaaaaaa"))
	results, err := f.Results(t.Context(), Period{})
	require.NoError(t, err)
	require.Equal(t, []diary.Amount{{Activity: "run", Labelled: 4, Proposed: 4}, {Activity: "sit", Labelled: 4, Proposed: 4}}, results.Days[0].Activities)
	models, err := f.Models(t.Context())
	require.NoError(t, err)
	require.Nil(t, models[0].Accuracy, "one labelled day leaves none to hold out")

	accept := Edit{Day: next, Verb: Accept}
	for _, event := range f.propose(next).Events {
		accept.Marks = append(accept.Marks, Mark{event.Span, event.Activity})
	}
	require.NoError(t, failure(f.Edit(t.Context(), accept)))
	models, err = f.Models(t.Context())
	require.NoError(t, err)
	require.Equal(t, 2, models[0].Days)
	require.InDelta(t, 1, *models[0].Accuracy, 1e-9)

	// The model moves to someone with no labels of their own.
	file, err := f.ModelFile(t.Context(), models[0].ID)
	require.NoError(t, err)
	bo := f.guest("Bo")
	bo.add(ingest.Options{}, card(t, nine, "bbbbbbbb"))
	requireFault(t, fault.Invalid, bo.ImportModel(t.Context(), "x.egolens", strings.NewReader("no model")))
	require.NoError(t, bo.ImportModel(t.Context(), "ours.egolens", bytes.NewReader(file)))
	event := bo.propose(Day{Date: date}).Events[0]
	require.Equal(t, [2]string{"run", "ours.egolens"}, [2]string{event.Activity, event.By})
	models, err = bo.Models(t.Context())
	require.NoError(t, err)
	require.NoError(t, bo.RemoveModel(t.Context(), models[0].ID))
	require.Equal(t, "0-8 clear", tell(bo.propose(Day{Date: date}).Events))
}

func TestAProposalCoversTheTimeBetweenTheFramesOfATimeLapse(t *testing.T) {
	f := newFixture(t)
	path := filepath.Join(t.TempDir(), "VID_20260301_090000.mp4")
	f.add(ingest.Options{}, timeLapse(t, path, 30, practice.Waving, practice.Squatting))
	f.edit(Label, photos(0, 4), "wave")
	f.edit(Label, photos(12, 16), "squat")
	budget := f.propose(ownersDay).Budget
	require.InDelta(t, 12, budget.Wear, 1e-9)
	require.Zero(t, budget.Unlabelled)
}

// In the sample, version 0.1.0 has proposed "food;tea" for a photo that is like its examples.
func TestProposalsOfVersion1AreMadeAnew(t *testing.T) {
	archive, err := zip.OpenReader("testdata/library-1.zip")
	require.NoError(t, err)
	defer archive.Close()
	data := t.TempDir()
	require.NoError(t, os.CopyFS(data, archive))

	f := openFixture(t, data)
	before := f.open(ownersDay)
	require.True(t, before.Stale)
	after := f.propose(ownersDay)
	require.False(t, after.Stale)
	require.Equal(t, tell(before.Events), tell(after.Events))
	require.NotEqual(t, before.Events[2].By, after.Events[2].By, "a new model")
}

func TestSearchAndSimilar(t *testing.T) {
	f := withDay(t, "aaaaaaaabbbbbbbbaaaaaaaacccccccc")
	f.edit(Label, photos(0, 8), "rest;sit")
	f.edit(Label, photos(8, 16), "walk")
	moments := f.open(ownersDay).Moments
	require.NoError(t, f.SetTags(t.Context(), moments[9].ID, []string{"dog", " dog"}))
	search := func(filter Filter) string {
		found, err := f.Search(t.Context(), filter, nil)
		require.NoError(t, err)
		return tellHits(found.Hits)
	}
	require.Contains(t, search(Filter{Activity: "rest"}), "0-8 rest;sit, 16-24 rest;sit?")
	require.Equal(t, "8-16 walk", search(Filter{Source: "labelled", Offset: 1}))
	require.Equal(t, "9-10 walk", search(Filter{Tag: "dog"}))
	require.Contains(t, search(Filter{MaxConfidence: 1, LeastCertainFirst: true, Limit: 1}), "24-32 ", "the scene never labelled is the least certain")
	require.Empty(t, search(Filter{Period: Period{From: date.Add(1)}}))

	found, err := f.Search(t.Context(), Filter{Like: moments[1].ID, Limit: 2}, nil)
	require.NoError(t, err)
	require.Equal(t, "0-8 rest;sit, 16-24 rest;sit?", tellHits(found.Hits))
	require.Equal(t, moments[1].ID, found.Hits[0].Moment)
}

func tellHits(hits []Hit) string {
	var events []diary.Event
	for _, hit := range hits {
		events = append(events, hit.Event)
	}
	return tell(events)
}

func TestVideoLearnsFromMotionAndFromAnotherSpec(t *testing.T) {
	f := newFixture(t)
	f.add(ingest.Options{}, film(t, filepath.Join(t.TempDir(), "20260301_090000.mp4"), 3, practice.Waving, practice.Squatting, practice.Waving))
	seconds := func(from, to int64) diary.Span {
		return diary.Span{Start: nine.UnixMilli() + from*diary.Second, End: nine.UnixMilli() + to*diary.Second}
	}
	f.edit(Label, seconds(0, 3), "wave")
	f.edit(Label, seconds(3, 6), "squat")
	last, _ := eventAt(f.propose(ownersDay).Events, seconds(8, 9).Start)
	require.Equal(t, diary.Label{Activity: "wave", Proposed: true, By: last.By, Confidence: last.Confidence}, last.Label)

	// A model of other vectors has the footage analysed again.
	recipe := recipes.DefaultVideo()
	recipe.Spec.Backbone, recipe.Rate = "mobilenetv3", 2
	trainer, err := train.New(recipe)
	require.NoError(t, err)
	for i, label := range []string{"one", "two"} {
		vector := make([]float32, recipe.Spec.Len())
		vector[i], vector[len(vector)-1-i] = 1, 1
		require.NoError(t, failure(trainer.Add(train.Example{Label: label, Samples: []feature.Sample{{Vector: vector}}})))
	}
	other, err := trainer.Train(t.Context())
	require.NoError(t, err)
	var file bytes.Buffer
	require.NoError(t, other.Encode(&file))
	require.NoError(t, f.ImportModel(t.Context(), "studio.egolens", bytes.NewReader(file.Bytes())))
	require.True(t, f.open(ownersDay).Analysing)
	f.work()
	require.Eventually(t, func() bool { return !f.open(ownersDay).Analysing }, 5*time.Minute, 10*time.Millisecond)
	require.Len(t, f.open(ownersDay).Moments, 9)
	require.NotContains(t, tell(f.propose(ownersDay).Events), "wave?")

	// In a Library of photos alone, the same model is for the photos.
	bo := f.guest("Bo")
	bo.add(ingest.Options{}, card(t, nine, "aa"))
	require.NoError(t, bo.ImportModel(t.Context(), "studio.egolens", bytes.NewReader(file.Bytes())))
	require.Eventually(t, func() bool { return !bo.open(Day{Date: date}).Analysing }, 5*time.Minute, 10*time.Millisecond)
	require.False(t, bo.propose(Day{Date: date}).Stale)
	models, err := bo.Models(t.Context())
	require.NoError(t, err)
	require.EqualValues(t, "photos", models[0].Kind)
}

// loadLearntModel downloads the one learnt model and loads it as a file, until remove is called.
func (f fixture) loadLearntModel() (remove func()) {
	f.Helper()
	first := func() int64 {
		models, err := f.Models(f.Context())
		require.NoError(f, err)
		return models[0].ID
	}
	file, err := f.ModelFile(f.Context(), first())
	require.NoError(f, err)
	require.NoError(f, f.ImportModel(f.Context(), "ours.egolens", bytes.NewReader(file)))
	return func() { require.NoError(f, f.RemoveModel(f.Context(), first())) }
}
