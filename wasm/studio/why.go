package studio

import (
	"slices"

	"egolens/shared/feature"
	"egolens/wasm/learner"
)

type why struct {
	Label       string           `json:"label"`
	Score       float64          `json:"score"`
	Streams     []streamShare    `json:"streams"`
	Regions     []region         `json:"regions"`
	Parts       []string         `json:"parts"`
	Nearest     *learner.Nearest `json:"nearest"`
	Activations []activation     `json:"activations"`
}

type streamShare struct {
	Stream  feature.Streams `json:"stream"`
	Value   float64         `json:"value"`
	Regions []float64       `json:"regions"`
	Parts   []float64       `json:"parts"`
}

type region struct {
	Name   string  `json:"name"`
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Right  float64 `json:"right"`
	Bottom float64 `json:"bottom"`
}

type activation struct {
	Stream  feature.Streams `json:"stream"`
	Samples [][]float64     `json:"samples"`
}

func (s *Studio) explain(args struct {
	On    bool
	Label string
}) error {
	if s.explaining = nil; args.On {
		s.explaining = &args.Label
		s.desk.nudge() // the nearest example needs the takes in memory
	}
	return nil
}

// explain says why the window scores as it does for label. It returns nil for a model that is not linear.
func (d *desk) explain(window []feature.Sample, label string) *why {
	view, spec := d.scoring().view, d.Recipe.Spec
	explanation, err := d.model.Explain(window, label, view)
	if err != nil {
		return nil
	}
	w := &why{
		Label: label, Score: explanation.Score,
		Regions: regions(spec), Activations: activations(spec, window),
		Nearest: d.learner.Nearest(d.Teaching, window, label, view),
	}
	for _, share := range explanation.Shares {
		if !slices.Contains(w.Parts, share.Part) {
			w.Parts = append(w.Parts, share.Part)
		}
	}
	for _, stream := range streams(spec) {
		total := streamShare{stream, 0, make([]float64, len(w.Regions)), make([]float64, len(w.Parts))}
		for _, share := range explanation.Shares {
			if share.Stream == stream {
				// What belongs to no one region, such as a dense layer, counts for the whole picture.
				at := max(0, slices.IndexFunc(w.Regions, func(r region) bool { return r.Name == share.Region }))
				total.Value += share.Value
				total.Regions[at] += share.Value
				total.Parts[slices.Index(w.Parts, share.Part)] += share.Value
			}
		}
		w.Streams = append(w.Streams, total)
	}
	return w
}

func streams(spec feature.Spec) []feature.Streams {
	if spec.Streams == feature.Both {
		return []feature.Streams{feature.Appearance, feature.Motion}
	}
	return []feature.Streams{spec.Streams}
}

func regions(spec feature.Spec) (all []region) {
	backbone, _ := feature.FindBackbone(spec.Backbone) // a project's spec is valid
	edge := func(cell int) float64 { return float64(cell) / float64(backbone.Grid) }
	for _, r := range feature.Regions(backbone.Grid) {
		all = append(all, region{r.Name, edge(r.Cells.Min.X), edge(r.Cells.Min.Y), edge(r.Cells.Max.X), edge(r.Cells.Max.Y)})
	}
	return all
}

// activations returns each region's mean over its channels, where the vectors are MMSP.
func activations(spec feature.Spec, window []feature.Sample) []activation {
	all := []activation{}
	if spec.Layer != feature.MMSP {
		return all
	}
	for i, stream := range streams(spec) {
		a := activation{Stream: stream}
		for _, sample := range window {
			means := sample.Vector[i*spec.StreamLen():][:spec.StreamLen()/2]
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
