package learner

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/recipes"
	"egolens/wasm/clock"
	"egolens/wasm/project"
)

// class is a project of random takes that counts how often they are read.
type class struct {
	project.Teaching
	records project.Records
	reads   int
}

func newClass(layer feature.Layer) *class {
	c := &class{Teaching: project.Teaching{Recipe: recipes.DefaultVideo()}, records: project.Records{}}
	c.Recipe.Spec.Layer = layer
	return c
}

func (c *class) read(key string) ([]byte, error) {
	c.reads++
	return c.records[key], nil
}

// add records four seconds, in which a vector is its activity's, plus its take's, plus its own.
func (c *class) add(tb testing.TB, activity int) {
	id, err := c.Ensure(fmt.Sprint("activity ", activity))
	require.NoError(tb, err)
	take := project.Take{ID: project.NewID(), Activity: id, Samples: 16, Duration: 4, End: 4}
	number := uint64(len(c.Takes))
	noise := rand.NewPCG(number, 2)
	for n := range take.Samples {
		sources := []*rand.PCG{rand.NewPCG(uint64(activity), 0), rand.NewPCG(number, 1), noise}
		vector := make([]float32, c.Recipe.Spec.Len())
		for i := range vector {
			for _, source := range sources {
				vector[i] += float32(source.Uint64()>>56) / 256
			}
		}
		c.records[take.VectorsKey()] = project.AppendSample(c.records[take.VectorsKey()], feature.Sample{Time: float64(n) / 4, Vector: vector})
	}
	c.Takes = append(c.Takes, take)
}

func (c *class) train(tb testing.TB, l *Learner) *model.Model {
	require.NoError(tb, l.Load(tb.Context(), c.Teaching, nil))
	m, err := l.Train(tb.Context())
	require.NoError(tb, err)
	return m
}

func TestAChangeReadsOnlyTheTakesThatItTouches(t *testing.T) {
	c := newClass(feature.Mean)
	for i := range 9 {
		c.add(t, i%3)
	}
	l := New(c.read, new(clock.Pause))
	c.train(t, l)
	c.reads = 0
	c.Takes = c.Takes[1:]
	c.Takes[0].Activity = c.Takes[1].Activity
	c.Takes[2].Start = 1
	c.add(t, 3)
	followed := c.train(t, l)
	require.Equal(t, 2, c.reads)

	window, err := c.Takes[3].DecodeSamples(c.Recipe, c.records[c.Takes[3].VectorsKey()])
	require.NoError(t, err)
	got, err := followed.Explain(window[:8], c.Activities[1].ID, model.View{})
	require.NoError(t, err)
	want, err := c.train(t, New(c.read, new(clock.Pause))).Explain(window[:8], c.Activities[1].ID, model.View{})
	require.NoError(t, err)
	require.InEpsilon(t, want.Score, got.Score, 0.05, "the solver's tolerance")
}

func TestStoredProductsGiveTheSameModel(t *testing.T) {
	c := newClass(feature.Mean)
	for i := range minStoredTakes {
		c.add(t, i%3)
	}
	l := New(c.read, new(clock.Pause))
	c.train(t, l)
	products := l.Products()
	require.NotEmpty(t, products)

	c.Takes[0], c.Takes[5] = c.Takes[5], c.Takes[0]
	c.Takes[2].Start = 1
	c.add(t, 1)
	c.Takes = slices.Delete(c.Takes, 7, 8)
	encoded := func(stored []byte) []byte {
		c.records[project.ProductsKey] = stored
		record, err := project.EncodeModel(c.train(t, New(c.read, new(clock.Pause))))
		require.NoError(t, err)
		return record
	}
	want := encoded(nil)
	require.Equal(t, want, encoded(products))
	require.Equal(t, want, encoded(products[:len(products)/2]), "a record that is cut short")
}

func TestTrimKeepsAtLeastOneSample(t *testing.T) {
	samples := []feature.Sample{{Time: 0}, {Time: 0.25}, {Time: 0.5}, {Time: 0.75}}
	require.Equal(t, samples[1:3], trim(samples, 0.25, 0.75))
	require.Equal(t, samples[1:2], trim(samples, 0.3, 0.4))
	require.Equal(t, samples[3:], trim(samples, 0.8, 1))
}

// BenchmarkRetrain adds a take to five activities of 6 and of 60. As
// WebAssembly, stall-ms is the longest that the live view had to wait.
func BenchmarkRetrain(b *testing.B) {
	for _, takes := range []int{30, 300} {
		b.Run(fmt.Sprint(takes, " takes"), func(b *testing.B) {
			c := newClass(feature.MMSP)
			for i := range takes {
				c.add(b, i%5)
			}
			l := New(c.read, new(clock.Pause))
			began := time.Now()
			c.train(b, l)
			first := time.Since(began)
			c.records[project.ProductsKey], began = l.Products(), time.Now()
			c.train(b, New(c.read, new(clock.Pause)))
			reopened := time.Since(began)

			var stall, scoring time.Duration
			for b.Loop() {
				b.StopTimer()
				c.add(b, 0)
				longest := watchStalls()
				b.StartTimer()
				c.train(b, l)
				b.StopTimer()
				began := time.Now()
				_, err := l.Measure(b.Context())
				require.NoError(b, err)
				scoring, stall = time.Since(began), max(stall, longest())
				b.StartTimer()
			}
			b.ReportMetric(first.Seconds(), "first-s")
			b.ReportMetric(reopened.Seconds(), "reopened-s")
			b.ReportMetric(scoring.Seconds(), "score-s")
			b.ReportMetric(float64(stall.Milliseconds()), "stall-ms")
		})
	}
}

// watchStalls returns a function that ends the watch, and gives the longest wait for a timer.
func watchStalls() func() time.Duration {
	result := make(chan time.Duration)
	last := time.Now()
	go func() {
		for longest := time.Duration(0); ; last = time.Now() {
			select {
			case result <- longest:
				return
			case <-time.After(time.Millisecond):
				longest = max(longest, time.Since(last))
			}
		}
	}()
	return func() time.Duration { return <-result }
}
