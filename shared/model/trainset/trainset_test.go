package trainset

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/model/pooled"
	"egolens/shared/recipes"
	"egolens/shared/vec"
)

func TestFoldsKeepGroupsOrElseTakesWhole(t *testing.T) {
	for name, c := range map[string]struct {
		group  func(take int) int
		unitOf func(*Entry) Unit
	}{
		"each person shows both activities": {func(take int) int { return take / 2 }, (*Entry).Group},
		"each person shows one activity":    {func(take int) int { return take % 2 }, (*Entry).Take},
	} {
		var entries []*Entry
		for take := range 6 {
			source := &Source{ID: take, Label: fmt.Sprint(take % 2), Group: fmt.Sprint(c.group(take))}
			entries = append(entries, &Entry{Source: source}, &Entry{Source: source}, &Entry{Source: source})
		}
		tested := 0
		for _, f := range New(recipes.DefaultVideo(), entries, nil).Folds() {
			tested += len(f.Test)
			for _, i := range f.Test {
				for _, j := range f.Train {
					require.NotEqual(t, c.unitOf(entries[i]), c.unitOf(entries[j]), name)
				}
			}
		}
		require.Equal(t, len(entries), tested, name)
	}
}

func TestThereAreNoProductsForMoreRowsThanDimensions(t *testing.T) {
	r, row := recipes.FastPhotos(), &pooled.Row{Vectors: [2][]float32{{3, 4}}}
	var cache Cache
	first := cache.Add(&Source{}, row)
	set := New(r, []*Entry{first}, nil)
	require.NoError(t, cache.Supply(t.Context(), set))
	require.InDelta(t, 25, set.Product(pooled.Appearance, first, first), 0)

	for range r.Spec.Len() {
		cache.Add(&Source{}, row)
	}
	set = New(r, []*Entry{first}, nil)
	require.NoError(t, cache.Supply(t.Context(), set))
	require.False(t, set.HasProducts())
	require.Zero(t, cache.grams)
}

func TestRecalledProductsFindTheirRowsByValue(t *testing.T) {
	supply := func(stored []byte, vectors ...[]float32) (*Cache, *Set) {
		cache, entries := new(Cache), []*Entry{}
		for _, vector := range vectors {
			entries = append(entries, cache.Add(&Source{}, (&pooled.Row{Vectors: [2][]float32{vector}}).Sketched()))
		}
		cache.RecallProducts(stored)
		for _, e := range entries {
			vec.Scale(e.Vectors[0], 10) // so a product that is computed again differs from one that is recalled
		}
		set := New(recipes.FastPhotos(), entries, nil)
		require.NoError(t, cache.Supply(t.Context(), set))
		return cache, set
	}
	earlier, _ := supply(nil, []float32{1, 2}, []float32{5, 5}, []float32{3, 4})
	_, set := supply(earlier.AppendProducts(nil), []float32{30, 40}, []float32{1, 0}, []float32{10, 20})
	product := func(a, b int) float32 { return set.Product(pooled.Appearance, set.Entries[a], set.Entries[b]) }
	require.Equal(t, []float32{2500, 1100, 500}, []float32{product(0, 0), product(0, 2), product(2, 2)}, "recalled")
	require.Equal(t, []float32{3000, 100, 1000}, []float32{product(1, 0), product(1, 1), product(1, 2)}, "computed")
}
