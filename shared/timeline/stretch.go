package timeline

import "slices"

// Stretch is a span with a label.
type Stretch struct {
	Span
	Label string `json:"label"`
}

// LabelsAt returns the label at each of some rising times, or nil where a time
// lies in no stretch. Of two stretches that overlap, the later in the list counts.
func LabelsAt(stretches []Stretch, times []float64) []*string {
	labels := make([]*string, len(times))
	for i, stretch := range stretches {
		first, _ := slices.BinarySearch(times, stretch.Start)
		for t := first; t < len(times) && times[t] < stretch.End; t++ {
			labels[t] = &stretches[i].Label
		}
	}
	return labels
}
