package rejection

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/model/pooled"
	"egolens/shared/model/sections"
	"egolens/shared/model/trainset"
	"egolens/shared/recipes"
	"egolens/shared/vec"
)

var motion = recipes.Recipe{Spec: feature.Spec{Backbone: "vgg16", Layer: feature.MMSP, Streams: feature.Motion}, Pooling: "mean"}

// shown makes up a row in which the scene counts for far more than the activity, the person or chance.
func shown(activity, person int, chance *rand.Rand) *trainset.Entry {
	vector := make([]float32, pooled.Len(motion, pooled.Motion))
	for weight, random := range map[float64]*rand.Rand{
		4: rand.New(rand.NewPCG(0, 0)), 1: rand.New(rand.NewPCG(1, uint64(activity))), 0.5: rand.New(rand.NewPCG(2, uint64(person))), 0.25: chance,
	} {
		for i := range vector {
			vector[i] += float32(weight * float64(random.IntN(2)))
		}
	}
	row := &pooled.Row{Vectors: [2][]float32{pooled.Motion: vector}}
	name := fmt.Sprint("person ", person)
	return &trainset.Entry{Row: row.Sketched(), Source: &trainset.Source{Label: fmt.Sprint(activity), Group: name, Person: name}}
}

func taughtBy(people int, chance *rand.Rand) *trainset.Set {
	var entries []*trainset.Entry
	for i := range people * 12 {
		entries = append(entries, shown(i%3, i/12, chance))
	}
	return trainset.New(motion, entries, nil)
}

func TestThreePeopleLetAnUntaughtActionBeRejected(t *testing.T) {
	chance := rand.New(rand.NewPCG(3, 3))
	fit := func(p Prototypes, activity int) float64 {
		return p.Fit(shown(activity, 9, chance).Row, feature.Motion, []float64{1, 0, 0}, nil)
	}
	ofTwo, ofThree := Learn(taughtBy(2, chance)), Learn(taughtBy(3, chance))
	require.Positive(t, fit(ofTwo, 0))
	require.Positive(t, fit(ofTwo, 7))
	require.Positive(t, fit(ofThree, 0))
	require.Negative(t, fit(ofThree, 7))
}

func TestHeldOutMissesAreThoseOfTrainingAgain(t *testing.T) {
	set := taughtBy(3, rand.New(rand.NewPCG(4, 4)))
	misses := regress(set).heldOutMisses([]int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11})
	rest := regress(trainset.New(motion, set.Entries[12:], nil))
	for i, e := range set.Entries[:12] {
		a := set.Labels[i]
		require.InDelta(t, vec.Dot(rest.weights(a), e.Sketches[pooled.Motion]), 1-misses[i][a], 1e-3)
	}
}

func TestContrastsAreStored(t *testing.T) {
	learnt := Learn(taughtBy(3, rand.New(rand.NewPCG(5, 5))))
	require.NotNil(t, learnt[0][pooled.Motion].Contrast)
	limits, err := json.Marshal(learnt)
	require.NoError(t, err)
	var file bytes.Buffer
	writer := sections.NewWriter()
	learnt.Encode(writer)
	require.NoError(t, writer.Flush(&file))
	reader, err := sections.Open(&file)
	require.NoError(t, err)
	var read Prototypes
	require.NoError(t, json.Unmarshal(limits, &read))
	require.NoError(t, read.Decode(reader, motion))
	require.Equal(t, learnt, read)
}
