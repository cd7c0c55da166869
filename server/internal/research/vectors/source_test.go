package vectors_test

import (
	"context"
	"errors"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/extract"
	"egolens/server/internal/media/drawn"
	"egolens/server/internal/research/cache"
	"egolens/server/internal/research/vectors"
	"egolens/shared/feature"
	"egolens/shared/practice"
	"egolens/shared/timeline"
	"egolens/shared/wire"
)

var spec = feature.Spec{Backbone: "mobilenetv3", Layer: feature.Mean, Streams: feature.Appearance}

// pixels answers with some of the frame's own bytes.
type pixels struct{}

func (pixels) Extract(_ context.Context, request *wire.Request) (*wire.Result, error) {
	vector := make([]float32, request.Spec.Len())
	for i := range vector {
		vector[i] = float32(request.First[i*151])
	}
	return &wire.Result{Vector: vector}, nil
}

func clip(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.mp4")
	require.NoError(t, drawn.Video(t.Context(), path, drawn.Clip{Activities: practice.Activities[:1], Seconds: 3.5}))
	return path
}

func TestEachStretchIsCachedByItself(t *testing.T) {
	path, store := clip(t), cache.New(t.TempDir(), 1e9, func(err error) { t.Error(err) })
	stretches := func(extracted, cached int64, spans ...*timeline.Span) [][]feature.Sample {
		t.Helper()
		source := vectors.NewSource(store, func() (extract.Extractor, error) { return pixels{}, nil })
		got, err := source.Stretches(t.Context(), spec, path, 1, spans)
		require.NoError(t, err)
		gotExtracted, gotCached := source.Counts()
		require.Equal(t, []int64{extracted, cached}, []int64{gotExtracted, gotCached})
		return got
	}
	first := stretches(5, 0, nil, &timeline.Span{Start: 1, End: 3}, &timeline.Span{Start: 1.5, End: 2})
	require.Len(t, first[0], 4)
	require.Equal(t, first[0][1:3], first[1])
	require.InDelta(t, 1.5, first[2][0].Time, 0)

	second := stretches(1, 2, &timeline.Span{Start: 0.25, End: 1}, &timeline.Span{Start: 1, End: 3})
	require.Equal(t, first[1], second[1])
}

func TestAVideoThatIsNotReadThroughIsNotCached(t *testing.T) {
	path, store := clip(t), cache.New(t.TempDir(), 1e9, func(err error) { t.Error(err) })
	source := vectors.NewSource(store, func() (extract.Extractor, error) { return pixels{}, nil })
	for _, err := range source.Video(t.Context(), spec, path, 1) {
		require.NoError(t, err)
		break
	}
	for _, err := range source.Video(t.Context(), spec, path, 1) {
		require.NoError(t, err)
	}
	extracted, cached := source.Counts()
	require.Equal(t, []int64{5, 0}, []int64{extracted, cached})
}

func TestOnlyTheExtractorsFailuresAreFatal(t *testing.T) {
	source := vectors.NewSource(nil, func() (extract.Extractor, error) { return nil, errors.New("no weights") })
	_, err := source.Stretches(t.Context(), spec, clip(t), 1, []*timeline.Span{nil})
	require.True(t, vectors.Fatal(err), err)
	_, err = source.Photo(t.Context(), spec, filepath.Join(t.TempDir(), "gone.jpg"))
	require.Error(t, err)
	require.False(t, vectors.Fatal(err))
}
