package library

import (
	"maps"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/eval"
	"egolens/shared/testkit"
)

// Each of GTEA's videos is proposed for while the other six are fully labelled. The
// measures are those of `evaluate --timeline`, on the events that the day shows.
func TestAccuracyOnRealWholeVideos(t *testing.T) {
	testkit.Accuracy(t)
	f := newFixture(t)
	videos, actions := map[string]diary.Span{}, map[string][]Mark{}
	for _, row := range footageRows(t, "gtea/segments.csv") {
		if _, added := videos[row[0]]; !added {
			videos[row[0]] = f.addClip(testkit.Footage(t, "gtea/"+row[0]))
		}
		at := func(cell string) int64 {
			seconds, err := strconv.ParseFloat(cell, 64)
			require.NoError(t, err)
			return videos[row[0]].Start + int64(1000*seconds+0.5)
		}
		actions[row[0]] = append(actions[row[0]], Mark{diary.Span{Start: at(row[2]), End: at(row[3])}, row[1]})
	}

	measure := func(title string) {
		var score eval.Segmentation
		for _, held := range slices.Sorted(maps.Keys(videos)) {
			var marks []Mark
			for name, span := range videos {
				if name != held {
					marks = slices.Concat(marks, []Mark{{span, diary.NoActivity}}, actions[name])
				}
			}
			f.labelInTurn([][]Mark{marks}, func([]Mark) {
				var proposed []Mark
				for _, event := range f.propose(ownersDay).Events {
					proposed = append(proposed, Mark{event.Span, event.Activity})
				}
				score.Add(frameLabels(videos[held], actions[held]), frameLabels(videos[held], proposed))
			})
		}
		testkit.Floor(t, title+": frames right", score.Accuracy)
		testkit.Floor(t, title+": F1@50", score.F1[50])
	}
	measure("whole videos in the Library")
	f.index(store.Indexed)
	measure("whole videos in the Library, indexed")
}

// frameLabels returns the label of each of a GTEA video's frames, which is "" for no activity.
func frameLabels(video diary.Span, marks []Mark) (labels []string) {
	const frameRate = 15
	var track diary.Track[string]
	for _, mark := range marks {
		if mark.Activity != diary.NoActivity {
			track = track.Paint(mark.Span, mark.Activity)
		}
	}
	for frame := range video.Len() * frameRate / diary.Second {
		label, _ := track.At(video.Start + (2*frame+1)*diary.Second/(2*frameRate))
		labels = append(labels, label)
	}
	return labels
}
