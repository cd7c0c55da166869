package studio

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/wasm/media"
	"egolens/wasm/outcome"
	"egolens/wasm/review"
	"egolens/wasm/workspace"
)

func (t *tab) export(name string, a args) (media.File, string) {
	t.Helper()
	file := decode[media.File](t, t.do(name, a))
	return file, string(t.browser.content(file))
}

func TestAVideoIsCutIntoEpisodesAcrossALostConnection(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		video := t.pick("day.mp4", seconds(20, "wave")+seconds(20, "cook")+seconds(20, "clap"))
		done := t.start("review", args{"files": []media.Picked{video}})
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
			long := slices.DeleteFunc(r.Episodes, func(e workspace.Episode) bool { return e.End-e.Start <= 2 })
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
		t.refuses("teachStretch", args{"start": 70, "end": 80, "activity": cook}, "no picture in that stretch")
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
		done := t.launch("review", args{"files": []media.Picked{t.pick("day.mp4", seconds(3600, "wave"))}})
		t.wait(5)
		t.refuses("exportEpisodes", args{"format": "csv"}, "only 0% of day.mp4 has been looked at")
		t.do("cancelJob", nil)
		t.requireCancelled(done(), "Stopped reading day.mp4.")
		t.refuses("exportEpisodes", args{"format": "vtt"}, "only 0% of day.mp4")
		require.Nil(t, t.state().Job)
		require.InDelta(t, 30, t.state().Review.Scanned, 6)
		require.Equal(t, "wave", *t.state().Review.Episodes[0].Label)
		t.refuses("review", args{"files": []media.Picked{t.pick("cut.mp4", "")}}, "cut.mp4: file is empty")
		require.Equal(t, "day.mp4", t.state().Review.Name)
	})
}

func TestEpisodesOfADeletedActivityAreNotShownAsNone(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap", "nod")
		t.do("review", args{"files": []media.Picked{t.pick("day.mp4", seconds(8, "wave"))}})
		t.do("deleteActivity", args{"id": t.activity("wave")})
		require.Empty(t, t.state().Review.Episodes)
		t.refuses("exportEpisodes", args{"format": "csv"}, "has been deleted; look again")
		t.do("undo", nil)
		require.Equal(t, "wave", *t.state().Review.Episodes[0].Label)
	})
}

func TestPhotosWithoutTimesAreReviewedInTheOrderOfTheirNames(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "=clap")
		t.do("setView", args{"sensitivity": 1})
		photos := []media.Picked{t.pick("day/0.jpg", ""), t.pick("day/5.mov", "wave")}
		for i := 20; i > 0; i-- {
			photos = append(photos, t.pick(fmt.Sprintf("day/%d.jpg", i), map[bool]string{true: "wave", false: "=clap"}[i <= 9]))
		}
		require.Equal(t, []string{"day/5.mov: it is a video among photos; open it by itself", "day/0.jpg: file is empty"}, t.report("review", args{"files": photos}).Skipped)
		file, text := t.export("exportEpisodes", args{"format": "csv"})
		require.Equal(t, "day.csv", file.Name)
		require.Regexp(t, `(?s)day/1.jpg,day/9.jpg,wave,.*day/10.jpg,day/20.jpg,'=clap,`, text)
		require.Equal(t, "10.jpg", decode[media.File](t, t.do("reviewMedia", args{"index": 10})).Name)
		t.do("teachStretch", args{"start": 1, "end": 4, "activity": t.activity("wave")})
		require.Len(t, t.takes(), 7)
	})
}

// takenAt returns a JPEG's header, with a DateTimeOriginal and no picture.
func takenAt(date string) string {
	const tiff = "MM\x00*\x00\x00\x00\x08" +
		"\x00\x01\x87\x69\x00\x04\x00\x00\x00\x01\x00\x00\x00\x1a\x00\x00\x00\x00" + // IFD0 points at 26
		"\x00\x01\x90\x03\x00\x02\x00\x00\x00\x14\x00\x00\x00\x2c\x00\x00\x00\x00" // where one tag's text is at 44
	return "\xff\xd8\xff\xe1\x00\x48Exif\x00\x00" + tiff + date + "\x00\xff\xd9"
}

func TestPhotosAreReviewedAsTheyWereTakenAndNoEpisodeCrossesAGap(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		t.do("setView", args{"sensitivity": 1})
		var photos []media.Picked
		for _, clock := range []string{"235900", "235930", "000010", "210000", "210030"} {
			photos = append(photos, t.pick("night/"+clock+".jpg", "wave"))
		}
		t.do("review", args{"files": photos})
		t.do("rescan", nil)
		_, text := t.export("exportEpisodes", args{"format": "csv"})
		require.Regexp(t, `path\nnight/210000.jpg,night/210030.jpg,wave,.*\nnight/235900.jpg,night/000010.jpg,wave,.*\n$`, text)
		require.Equal(t, []review.PhotoTime{{Clock: "21:00"}, {Clock: "21:00"}, {Clock: "23:59"}, {Clock: "23:59"}, {Clock: "00:00"}},
			decode[[]review.PhotoTime](t, t.do("photoTimes", nil)))

		// A camera's counter starts again after 9999.
		t.do("review", args{"files": []media.Picked{
			t.pick("IMG_0001.JPG", takenAt("2024:05:01 10:00:30")), t.pick("IMG_9999.JPG", takenAt("2024:05:01 10:00:00")),
		}})
		require.Equal(t, "IMG_9999.JPG", decode[media.File](t, t.do("reviewMedia", args{"index": 0})).Name)
		require.Equal(t, review.PhotoTime{Day: "1 May", Clock: "10:00"}, decode[[]review.PhotoTime](t, t.do("photoTimes", nil))[0])
	})
}

func TestFilesOfOtherKindsAreNamedUnlessASystemMadeThem(t *testing.T) {
	inTab(t, func(t *tab) {
		var files []media.Picked
		for _, name := range []string{"1.mp4", "2.CR2", "10.cr2", "notes.txt", "1.THM", "Thumbs.db", ".DS_Store", "__MACOSX/a.txt"} {
			files = append(files, t.pick("wave/"+name, seconds(4, "wave")))
		}
		for _, command := range []string{"addFiles", "review"} {
			skipped := decode[outcome.Report](t, t.do(command, args{"files": files})).Skipped
			require.Len(t, skipped, 2, command)
			require.Contains(t, skipped[0], "wave/2.CR2 and 1 more like it: left out")
			require.Contains(t, skipped[1], "wave/notes.txt: left out")
		}
		require.Len(t, t.takes(), 1)
	})
}
