package learner

import (
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/diary"
)

func TestHoursOfLabelsAreCutDownToSomeOfEachActivity(t *testing.T) {
	const budget = 10 * diary.Minute
	whole := excerpt{Span: diary.Span{End: 5 * diary.Hour}}
	label := func(start, length int64, activity string, edit int64) {
		whole.labels = whole.labels.Paint(diary.Span{Start: start, End: start + length}, take{activity: activity, edit: edit})
	}
	label(0, 5*diary.Hour, diary.NoActivity, 1)
	label(diary.Hour, 2*diary.Hour, "long", 2)
	label(4*diary.Hour, 3*diary.Second, "rare", 3)
	correction := 3*diary.Hour + 777*diary.Second
	label(correction, diary.Second, "long", 4)
	require.Equal(t, []excerpt{whole}, limit([]excerpt{whole}, 3, whole.Len()))

	var total int64
	var labels diary.Track[take]
	shown := map[string]int64{}
	for _, e := range limit([]excerpt{whole}, 3, budget) {
		total, labels = total+e.Len(), append(labels, e.labels...)
		require.Equal(t, e.Len(), e.labels.Within(e.Span).Len())
		for _, label := range e.labels {
			shown[label.Value.activity] += label.Len()
		}
	}
	require.InDelta(t, budget-diary.Minute, total, float64(diary.Minute))
	require.Equal(t, 3*diary.Second, shown["rare"])
	require.Greater(t, min(shown["long"], shown[diary.NoActivity]), 2*diary.Minute)
	corrected, _ := labels.At(correction)
	require.Equal(t, "long", corrected.activity)
}
