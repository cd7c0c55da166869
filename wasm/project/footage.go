package project

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
)

// Pair is the frames of one sample, as JPEG.
type Pair struct {
	Time float64
	// Gap is the seconds from First to Second, which is empty without motion.
	Gap           float64
	First, Second []byte
}

// pairHeader starts a frames record. First and then Second follow it.
type pairHeader struct {
	Time, Gap float64
	FirstLen  uint32
}

// Encode returns the pair's record.
func (p Pair) Encode() []byte {
	header, _ := binary.Append(nil, binary.LittleEndian, pairHeader{p.Time, p.Gap, uint32(len(p.First))}) // its size is fixed
	return slices.Concat(header, p.First, p.Second)
}

// DecodePair reads what Encode wrote. The frames alias the record.
func DecodePair(record []byte) (Pair, error) {
	var h pairHeader
	n, err := binary.Decode(record, binary.LittleEndian, &h)
	frames := record[n:]
	sound := h.Time >= 0 && h.Time <= MaxTakeSeconds && h.Gap >= 0 && h.Gap <= 2*timeline.MaxGap
	if err != nil || !sound || h.FirstLen == 0 || uint64(h.FirstLen) > uint64(len(frames)) {
		return Pair{}, damaged(errors.New("a take's frame is missing or cut short"))
	}
	return Pair{h.Time, h.Gap, frames[:h.FirstLen], frames[h.FirstLen:]}, nil
}

// AppendSample adds a sample to a vectors record: its time as a float64, then
// its values as 16-bit floats.
func AppendSample(record []byte, sample feature.Sample) []byte {
	record = binary.LittleEndian.AppendUint64(record, math.Float64bits(sample.Time))
	return feature.Float16.Append(record, sample.Vector)
}

// VectorsLen is the size of the take's vectors record.
func (t Take) VectorsLen(recipe recipes.Recipe) int {
	return t.Samples * (8 + t.Spec(recipe).Len()*int(feature.Float16))
}

// DecodeSamples reads the take's vectors record. Their times rise, and all their values are finite.
func (t Take) DecodeSamples(recipe recipes.Recipe, record []byte) ([]feature.Sample, error) {
	if len(record) != t.VectorsLen(recipe) {
		return nil, damaged(fmt.Errorf("a take's vectors have %d bytes, not %d", len(record), t.VectorsLen(recipe)))
	}
	samples := make([]feature.Sample, 0, t.Samples)
	last := -1.0
	for row := range slices.Chunk(record, len(record)/t.Samples) {
		time := math.Float64frombits(binary.LittleEndian.Uint64(row))
		vector, err := feature.Float16.Parse(row[8:])
		inOrder := time >= 0 && time > last && time <= t.Duration
		if err != nil || !inOrder || !finite(vector) {
			return nil, damaged(errors.New("a take's vectors hold impossible numbers"))
		}
		samples, last = append(samples, feature.Sample{Time: time, Vector: vector}), time
	}
	return samples, nil
}

// finite needs only the sum, as 16-bit floats cannot overflow it.
func finite(vector []float32) bool {
	var sum float32
	for _, value := range vector {
		sum += value
	}
	return math.Abs(float64(sum)) <= math.MaxFloat32
}
