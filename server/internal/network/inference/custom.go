package inference

import (
	"errors"
	"fmt"
	"slices"

	"egolens/server/internal/network/backbone"
	"egolens/shared/feature"
)

// custom is the program of a user's ONNX file. It takes a picture at a time,
// as many published networks fix their batch at one.
type custom struct {
	*customFile
	before, body, after session
	dense               bool
}

func compileCustom(path string, network feature.Network) (loader, error) {
	if path == "" {
		return nil, errors.New("these vectors come from an ONNX file, which only the commands can run; name it with --onnx")
	}
	f, err := readCustom(path, network.Custom)
	if err == nil && f.Custom != network.Custom {
		err = errOtherNetwork
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	reading, reads := backbone.Reading(network.Shape(), network.Layer, f.outputShapes[0]), f.outputs[:1]
	if network.Layer.IsDense() {
		reads = f.outputs
	}
	return func(threads int, more ...configure) (program, error) {
		c := &custom{customFile: f, dense: network.Layer.IsDense()}
		var errs [3]error
		c.before, errs[0] = newSession(f.preparation, []string{backbone.Input}, []string{backbone.Prepared}, 1)
		c.body, errs[1] = f.bodySession(threads, more...)
		c.after, errs[2] = newSession(reading, reads, []string{backbone.Output}, 1)
		if err := errors.Join(errs[:]...); err != nil {
			return nil, errors.Join(err, c.close())
		}
		return c, nil
	}, nil
}

func (c *custom) run(vectors []float32, pixels []byte) error {
	prepared := tensorOf(make([]float32, count(c.inputShape)), c.inputShape...)
	var outputs, reads []tensor
	for i, shape := range c.outputShapes {
		values := make([]float32, count(shape))
		outputs = append(outputs, tensorOf(values, shape...))
		if i == 0 {
			reads = append(reads, outputs[0])
		} else if c.dense {
			reads = append(reads, tensorOf(values, 1, len(values)))
		}
	}
	side := c.Backbone().Side
	width := len(vectors) / (len(pixels) / feature.PictureLen(side))
	for picture := range slices.Chunk(pixels, feature.PictureLen(side)) {
		if err := c.before.fill([]tensor{prepared}, tensorOf(picture, 1, side, side, 3)); err != nil {
			return err
		}
		if err := c.body.fill(outputs, prepared); err != nil {
			return err
		}
		if err := c.after.fill([]tensor{tensorOf(vectors[:width], 1, width)}, reads...); err != nil {
			return err
		}
		vectors = vectors[width:]
	}
	return nil
}

func (c *custom) close() error {
	return errors.Join(c.before.close(), c.body.close(), c.after.close())
}
