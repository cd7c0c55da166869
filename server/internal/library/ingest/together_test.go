package ingest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/diary"
)

func TestOnlyFoldersThatOverlapInTimeAreNamed(t *testing.T) {
	folder := func(path string, from, to int64) diary.Piece[string] {
		return diary.Piece[string]{Span: diary.Span{Start: from * diary.Second, End: to * diary.Second}, Value: path}
	}
	require.Empty(t, together([]diary.Piece[string]{folder("card/100", 0, 601), folder("card/101", 600, 900), folder("card/101", 700, 800)}))
	require.Equal(t, []string{"ana", "bo"}, together([]diary.Piece[string]{
		folder("/study/bo/DCIM/100", 300, 900), folder("/study/ana/DCIM/100", 0, 600), folder("/study/cy/DCIM/100", 900, 1200),
	}))
}
