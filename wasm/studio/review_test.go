package studio

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func (t *tab) export(name string, a args) (File, string) {
	t.Helper()
	file := decode[File](t, t.do(name, a))
	return file, string(t.browser.content(file))
}

func TestAVideoIsCutIntoEpisodesAcrossALostConnection(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		video := t.pick("day.mp4", seconds(20, "wave")+seconds(20, "cook")+seconds(20, "clap"))
		done := t.start("review", args{"files": []picked{video}})
		t.wait(5)
		require.InDelta(t, 0.4, t.state().Job.Progress, 0.2)
		t.extractor.set(func() { t.extractor.down = true })
		t.wait(5)
		t.extractor.set(func() { t.extractor.down = false })
		done()

		requireEpisodes := func(labels ...string) {
			r := t.state().Review
			require.False(t, r.Stale)
			// A window across a change shows neither activity.
			long := slices.DeleteFunc(r.Episodes, func(e episode) bool { return e.End-e.Start <= 2 })
			require.Len(t, long, len(labels))
			for i, label := range labels {
				require.Equal(t, label, orNone(long[i].Label))
				require.InDelta(t, 20*(i+1), long[i].End, 1.5)
			}
		}
		requireEpisodes("wave", "none of these", "clap")
		file, text := t.export("exportEpisodes", args{"format": "vtt"})
		require.Equal(t, "day.vtt", file.Name)
		require.Contains(t, text, "clap")

		cook := decode[string](t, t.do("addActivity", args{"name": "cook"}))
		t.refuses("teachStretch", args{"start": 70, "end": 80, "activity": cook}, "no frame in that stretch")
		t.do("teachStretch", args{"start": 25, "end": 35, "activity": cook})
		require.Equal(t, 40, t.takes()[4].Samples)
		require.True(t, t.state().Review.Stale)
		t.do("rescan", nil)
		requireEpisodes("wave", "cook", "clap")
	})
}

func TestCancellingAReviewKeepsWhatItFound(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		done := t.start("review", args{"files": []picked{t.pick("day.mp4", seconds(3600, "wave"))}})
		t.wait(5)
		t.do("cancelJob", nil)
		done()
		require.Nil(t, t.state().Job)
		require.InDelta(t, 22, t.state().Review.Scanned, 6)
		require.Equal(t, "wave", *t.state().Review.Episodes[0].Label)
		t.refuses("review", args{"files": []picked{t.pick("cut.mp4", "")}}, "cut.mp4: file is empty")
		require.Equal(t, "day.mp4", t.state().Review.Name)
	})
}

func TestPhotosAreReviewedInTheOrderOfTheirNames(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "=clap")
		t.do("setSensitivity", args{"value": 1})
		photos := []picked{t.pick("day/0.jpg", ""), t.pick("day/5.mov", "wave")}
		for i := 20; i > 0; i-- {
			photos = append(photos, t.pick(fmt.Sprintf("day/%d.jpg", i), map[bool]string{true: "wave", false: "=clap"}[i <= 9]))
		}
		require.JSONEq(t, `["day/5.mov: it is a video among photos; open it by itself", "day/0.jpg: file is empty"]`, string(t.do("review", args{"files": photos})))
		file, text := t.export("exportEpisodes", args{"format": "csv"})
		require.Equal(t, "day.csv", file.Name)
		require.Regexp(t, `(?s)day/1.jpg,day/9.jpg,wave,.*day/10.jpg,day/20.jpg,'=clap,`, text)
		require.Equal(t, "10.jpg", decode[File](t, t.do("reviewMedia", args{"index": 10})).Name)
		t.do("teachStretch", args{"start": 1, "end": 4, "activity": t.activity("wave")})
		require.Len(t, t.takes(), 7)
	})
}
