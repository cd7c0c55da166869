package library

import (
	"bytes"
	"cmp"
	"context"
	"flag"
	"fmt"
	"image"
	"image/jpeg"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/ingest"
	"egolens/shared/diary"
	"egolens/shared/practice"
)

var keepIn = flag.String("keep", "", "keep the generated Libraries in this folder, and use them again")

// BenchmarkScale times a Library of 560,000 photos, as a study's and as one
// person's, and one of 60,000. Everyone has labelled half of their events. The
// large ones take 2.5 GB and a minute or two to generate, which -keep saves.
func BenchmarkScale(b *testing.B) {
	for _, size := range []struct{ people, days int }{{40, 7}, {1, 280}, {1, 30}} {
		b.Run(fmt.Sprintf("%dx%d", size.people, size.days), func(b *testing.B) {
			people := study(b, size.people, size.days)
			f, long := people[0], Day{Date: date}
			timeline := f.open(long)
			events, moments := timeline.Events, timeline.Moments
			// someDay picks a person's day for one of ten who work at once.
			someDay := func(worker int) (fixture, Day) {
				return people[worker%len(people)], Day{Date: date.Add(rand.IntN(size.days))}
			}
			correct := func(f fixture, day Day) error {
				start := day.Date.In(madrid).Start + 7*diary.Hour + rand.Int64N(10*diary.Hour)
				marks := []Mark{{diary.Span{Start: start, End: start + diary.Minute}, fmt.Sprint("scene ", rand.IntN(scenes))}}
				return failure(f.Edit(b.Context(), Edit{Day: day, Verb: Label, Marks: marks, Force: true}))
			}

			timeEach(b, "day", 10, func(worker int) error {
				f, day := someDay(worker)
				return failure(f.Timeline(b.Context(), day))
			})
			timeEach(b, "label", 10, func(worker int) error { return correct(someDay(worker)) })
			timeEach(b, "proposals", 1, func(int) error {
				f.edit(Label, events[rand.IntN(len(events))].Span, fmt.Sprint("scene ", rand.IntN(scenes)))
				return failure(f.Propose(b.Context(), long))
			})
			timeEach(b, "similar", 1, func(int) error {
				return failure(f.Search(b.Context(), Filter{Like: moments[rand.IntN(len(moments))].ID}, nil))
			})
			timeEach(b, "month", 1, func(int) error { return failure(f.Overview(b.Context(), Period{From: date, To: date.Add(30)})) })
			timeEach(b, "calendar", 1, func(int) error { return failure(f.Calendar(b.Context())) })

			// Two more people keep both cores busy with training.
			var learning sync.WaitGroup
			ctx, stop := context.WithCancel(b.Context())
			for worker := range 2 {
				learning.Go(func() {
					for f, day := someDay(worker); ctx.Err() == nil; {
						_ = cmp.Or(correct(f, day), failure(f.Propose(ctx, day))) // the same calls are checked above
					}
				})
			}
			timeEach(b, "label while learning", 10, func(worker int) error { return correct(someDay(worker)) })
			stop()
			learning.Wait()
		})
	}
}

// timeEach reports the median and 95th percentile of a call that several
// workers make at once, its processor time, and the process's peak memory so far.
func timeEach(b *testing.B, name string, workers int, call func(worker int) error) {
	b.Run(name, func(b *testing.B) {
		var all []time.Duration
		before := usage(b)
		for b.Loop() {
			var group sync.WaitGroup
			times, errs := make([]time.Duration, workers), make([]error, workers)
			for worker := range workers {
				group.Go(func() {
					start := time.Now()
					errs[worker] = call(worker)
					times[worker] = time.Since(start)
				})
			}
			group.Wait()
			require.Equal(b, make([]error, workers), errs)
			all = append(all, times...)
		}
		slices.Sort(all)
		b.ReportMetric(all[len(all)/2].Seconds()*1000, "ms-median")
		b.ReportMetric(all[len(all)*95/100].Seconds()*1000, "ms-p95")
		now := usage(b)
		b.ReportMetric(float64(now.Utime.Nano()+now.Stime.Nano()-before.Utime.Nano()-before.Stime.Nano())/1e6/float64(len(all)), "ms-cpu")
		if runtime.GOOS == "linux" {
			b.ReportMetric(float64(now.Maxrss)/1000, "MB-peak")
		}
	})
}

func usage(b *testing.B) (usage syscall.Rusage) {
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return usage
}

// study returns people with days of 2,000 photos, but 3,000 on the first.
func study(b *testing.B, people, days int) []fixture {
	data := filepath.Join(cmp.Or(*keepIn, b.TempDir()), fmt.Sprintf("%dx%d", people, days))
	made := Exists(data)
	all := []fixture{openFixture(b, data)}
	for i := 1; i < people; i++ {
		if made {
			all = append(all, fixture{b, all[0].lib.As(int64(i + 1)), data})
		} else {
			all = append(all, all[0].guest(fmt.Sprint("person ", i)))
		}
	}
	for i := 0; i < people && !made; i++ {
		var later []diary.Date
		for day := 1; day < days; day++ {
			later = append(later, date.Add(day))
		}
		events := append(generate(all[i], []diary.Date{date}, 3000), generate(all[i], later, (2000*days-3000)/(days-1))...)
		labelled := slices.DeleteFunc(events, func(Mark) bool { return rand.IntN(2) == 0 })
		require.NoError(b, failure(all[i].Edit(b.Context(), Edit{Verb: Label, Marks: labelled})))
	}
	return all
}

// BenchmarkImport imports 3-megapixel photos whole: copies, checks, thumbnails, vectors and events.
func BenchmarkImport(b *testing.B) {
	const count = 400
	frame := image.NewRGBA(image.Rect(0, 0, 2048, 1536))
	practice.Figure(1).Draw(frame, practice.Waving, 0)
	for i := range frame.Pix { // a sensor's grain, which makes the file as large and slow as a real one
		frame.Pix[i] = uint8(max(0, min(255, int(frame.Pix[i])+rand.IntN(21)-10)))
	}
	var photo bytes.Buffer
	require.NoError(b, jpeg.Encode(&photo, frame, &jpeg.Options{Quality: 90}))
	folder := b.TempDir()
	for i := range count {
		name := nine.Add(time.Duration(i) * 30 * time.Second).Format("20060102_150405.jpg")
		require.NoError(b, os.WriteFile(filepath.Join(folder, name), append(photo.Bytes(), name...), 0o600))
	}
	for b.Loop() {
		require.Equal(b, count, newFixture(b).add(ingest.Options{}, folder).Added)
	}
	b.ReportMetric(float64(count*b.N)/b.Elapsed().Seconds(), "photos/s")
	b.ReportMetric(float64(photo.Len())/1e6, "MB/photo")
}
