package model

import (
	"context"
	"encoding/json"
	"math"

	"egolens/shared/head"
	"egolens/shared/svm"
)

// meanTuner makes heads that answer with the nearest class mean. The real
// tuner needs ONNX Runtime, and the commands' tests run it.
type meanTuner struct{}

type meanHead [][]float32

func (meanTuner) Tune(_ context.Context, rows [][]float32, labels []int, classes int, _ head.Options) (head.Head, error) {
	means := make(meanHead, classes)
	for class := range means {
		means[class] = make([]float32, len(rows[0]))
		for i, row := range rows {
			if labels[i] == class {
				svm.AddScaled(means[class], 1, row)
			}
		}
		resize(1, means[class])
	}
	return means, nil
}

func (meanTuner) Load(_ context.Context, data []byte) (head.Head, error) {
	var h meanHead
	err := json.Unmarshal(data, &h)
	return h, err
}

func (h meanHead) MarshalBinary() ([]byte, error) { return json.Marshal(h) }

func (h meanHead) Run(rows [][]float32) ([]head.Output, error) {
	outputs := make([]head.Output, len(rows))
	for i, row := range rows {
		var total float32
		for _, mean := range h {
			odds := float32(math.Exp(20 * float64(svm.Dot(mean, row))))
			outputs[i].Prob, total = append(outputs[i].Prob, odds), total+odds
		}
		multiply(outputs[i].Prob, 1/total)
		outputs[i].FC6 = row
	}
	return outputs, nil
}
