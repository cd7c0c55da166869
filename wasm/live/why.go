package live

import (
	"slices"

	"egolens/shared/feature"
	"egolens/shared/timeline"
	"egolens/wasm/learner"
)

// Why says where an activity's score came from.
type Why struct {
	// Label is the activity explained: the one asked for, else the likeliest.
	Label string `json:"label"`
	// Score is the SVM's decision value, and the sum of the streams' shares.
	Score   float64       `json:"score"`
	Streams []StreamShare `json:"streams"`
	// Regions and Parts, such as "first half", say what those of a StreamShare stand for.
	Regions     []Region         `json:"regions"`
	Parts       []string         `json:"parts"`
	Nearest     *learner.Nearest `json:"nearest"`
	Activations []Activation     `json:"activations"`
	// Matches are those of a model of words. It has Streams only where takes tell the activity from another.
	Matches []Match `json:"matches"`
}

// StreamShare is a stream's share of a score, and that share split by region and by part of the window.
type StreamShare struct {
	Stream  feature.Streams `json:"stream"`
	Value   float64         `json:"value"`
	Regions []float64       `json:"regions"`
	Parts   []float64       `json:"parts"`
}

// Region has edges that are fractions of the picture. Regions overlap.
type Region struct {
	Name   string  `json:"name"`
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Right  float64 `json:"right"`
	Bottom float64 `json:"bottom"`
}

// Activation says how strongly each region answers in each sample of the window, oldest first.
type Activation struct {
	Stream  feature.Streams `json:"stream"`
	Samples [][]float64     `json:"samples"`
}

// Explain turns explanations on, for a label or else for the likeliest activity, or off.
func (r *Recogniser) Explain(args struct {
	On    bool
	Label string
}) error {
	if r.explaining = nil; args.On {
		r.explaining = &args.Label
	}
	return nil
}

// explain says why the window scores as it does for an activity. It returns nil for a model that is neither linear nor of words.
func (r *Recogniser) explain(window []feature.Sample, activity string, answer timeline.Answer) *Why {
	explanation, err := r.model.Explain(window, activity, r.model.View)
	if err != nil && !r.model.Recipe.UsesWords() {
		return nil
	}
	spec := r.model.Recipe.Spec
	w := &Why{
		Label: r.workspace.Project().NameOf(activity), Score: explanation.Score,
		Regions: regions(spec), Activations: activations(spec, window), Nearest: r.trainer.Nearest(window, activity),
		Streams: []StreamShare{}, Parts: []string{}, Matches: r.matches(window, activity, answer),
	}
	if err != nil {
		return w
	}
	for _, share := range explanation.Shares {
		if !slices.Contains(w.Parts, share.Part) {
			w.Parts = append(w.Parts, share.Part)
		}
	}
	for _, stream := range spec.Streams.List() {
		total := StreamShare{stream, 0, make([]float64, len(w.Regions)), make([]float64, len(w.Parts))}
		for _, share := range explanation.Shares {
			if share.Stream == stream {
				// What belongs to no one region, such as a dense layer, counts for the whole picture.
				at := max(0, slices.IndexFunc(w.Regions, func(r Region) bool { return r.Name == share.Region }))
				total.Value += share.Value
				total.Regions[at] += share.Value
				total.Parts[slices.Index(w.Parts, share.Part)] += share.Value
			}
		}
		w.Streams = append(w.Streams, total)
	}
	return w
}

// regions returns those of the last stream's network, as the picture tower's vector has none.
func regions(spec feature.Spec) (all []Region) {
	backbone := spec.Network(feature.Motion).Shape()
	edge := func(cell int) float64 { return float64(cell) / float64(backbone.Grid) }
	for _, r := range feature.Regions(backbone.Grid) {
		all = append(all, Region{r.Name, edge(r.Cells.Min.X), edge(r.Cells.Min.Y), edge(r.Cells.Max.X), edge(r.Cells.Max.Y)})
	}
	return all
}

// activations returns each region's mean over its channels, where the vectors are MMSP.
func activations(spec feature.Spec, window []feature.Sample) []Activation {
	all := []Activation{}
	for _, stream := range spec.Streams.List() {
		if spec.Network(stream).Layer != feature.MMSP {
			continue
		}
		a := Activation{Stream: stream}
		for _, sample := range window {
			values := spec.Slice(sample.Vector, stream)
			means := values[:len(values)/2]
			var row []float64
			for channels := range slices.Chunk(means, len(means)/feature.RegionCount) {
				var sum float32
				for _, value := range channels {
					sum += value
				}
				row = append(row, float64(sum)/float64(len(channels)))
			}
			a.Samples = append(a.Samples, row)
		}
		all = append(all, a)
	}
	return all
}
