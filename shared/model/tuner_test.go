package model_test

import (
	"context"
	"encoding/json"
	"math"

	"egolens/shared/fclayers"
	"egolens/shared/vec"
)

// meanTuner makes layers that answer with the nearest class mean. The real
// tuner needs ONNX Runtime, and the commands' tests run it.
type meanTuner struct{}

type meanLayers [][]float32

func (meanTuner) Tune(_ context.Context, rows [][]float32, labels []int, classes int, _ fclayers.Options) (fclayers.Layers, error) {
	means := make(meanLayers, classes)
	for class := range means {
		means[class] = make([]float32, len(rows[0]))
		for i, row := range rows {
			if labels[i] == class {
				vec.AddScaled(means[class], 1, row)
			}
		}
		vec.Normalise(1, means[class])
	}
	return means, nil
}

func (meanTuner) Load(_ context.Context, data []byte) (fclayers.Layers, error) {
	var h meanLayers
	err := json.Unmarshal(data, &h)
	return h, err
}

func (h meanLayers) MarshalBinary() ([]byte, error) { return json.Marshal(h) }

func (h meanLayers) Run(rows [][]float32) ([]fclayers.Output, error) {
	outputs := make([]fclayers.Output, len(rows))
	for i, row := range rows {
		var total float32
		for _, mean := range h {
			odds := float32(math.Exp(20 * float64(vec.Dot(mean, row))))
			outputs[i].Prob, total = append(outputs[i].Prob, odds), total+odds
		}
		vec.Scale(outputs[i].Prob, 1/total)
		outputs[i].FC6 = row
	}
	return outputs, nil
}
