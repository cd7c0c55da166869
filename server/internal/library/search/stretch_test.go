package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// tell finds the stretches in a drawing of photos 30 seconds apart, and writes each as its
// first photo, its end and its best. A digit is a photo's dot product in steps of 0.025, of
// which 5 or more is wanted, and a full stop is one that is not indexed. A bar starts
// an event, a slash one with another label, and a space is a photo's time without footage.
func tell(drawing string, untimed bool) string {
	const pace = 30 * diary.Second
	var (
		scope    = Scope{Recording: store.Recording{Kind: store.Photos, Untimed: untimed}}
		pictures []Picture
		time     int64
		label    string
		cut      = true
	)
	for _, sign := range drawing {
		switch sign {
		case '/':
			cut, label = true, label+"'"
		case '|':
			cut = true
		case ' ':
			cut, time = true, time+pace
		default:
			if cut {
				scope.Events, cut = append(scope.Events, diary.Piece[string]{Span: diary.Span{Start: time}, Value: label}), false
			}
			if sign != '.' {
				pictures = append(pictures, Picture{time / pace, time, float32(sign-'0') * 0.025})
			}
			time += pace
			scope.Events[len(scope.Events)-1].End = time
		}
	}
	var told []string
	for _, s := range scope.stretches(pictures, func(p Picture) bool { return p.Dot > 0.12 }) {
		told = append(told, fmt.Sprintf("%02d-%02d@%d", s.Start/pace, s.End/pace, s.Best.Moment))
	}
	slices.Sort(told)
	return strings.Join(told, " ")
}

func TestStretches(t *testing.T) {
	for _, c := range []struct{ name, drawing, want string }{
		{"neighbours are one stretch", "0089880", "02-06@3"},
		{"nothing is wanted", "0123432", ""},
		{"a look away does not end it", "98000089", "00-08@0"},
		{"a longer lapse does", "980000089", "00-02@0 07-09@8"},
		{"it runs on into the next event", "098|880", "01-05@1"},
		{"it ends where a person's label does", "098/880", "01-03@1 03-05@3"},
		{"it ends where the footage does", "98 89", "00-02@0 03-05@4"},
		{"its surroundings are no hits", "5669666655", "03-04@3"},
		{"a lesser match in another event is one", "0900|0660", "01-02@1 05-07@5"},
		{"a picture stands for those that are not indexed yet", "9...8..|0...", "00-07@0"},
		{"a lapse among few pictures is too long", "9.....0.....9", "00-06@0 12-13@12"},
	} {
		require.Equal(t, c.want, tell(c.drawing, false), c.name)
	}
}

func TestPhotosWithoutATimeAreNeverJoined(t *testing.T) {
	require.Equal(t, "01-02@1 02-03@2 03-04@3", tell("09950", true))
}
