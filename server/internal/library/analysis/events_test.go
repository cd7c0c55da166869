package analysis

import (
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/diary"
)

func TestStretchesCoverAllThatWasFilmed(t *testing.T) {
	span := func(start, end int64) diary.Span { return diary.Span{Start: start, End: end} }
	// Deletions end at key frames, which come before the next moments, at 4 s and 401 s.
	filmed := diary.Track[bool]{}.Paint(span(3003, 10_010), true).Paint(span(400_400, 402_500), true)
	stretches := diary.Track[diary.Visibility]{}.Paint(span(4000, 11_000), diary.Clear).Paint(span(401_000, 402_000), diary.Dark)
	require.Equal(t,
		diary.Track[diary.Visibility]{}.Paint(span(3003, 10_010), diary.Clear).Paint(span(400_400, 402_500), diary.Dark),
		cover(span(0, 402_500), stretches, filmed))
}
