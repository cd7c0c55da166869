package inference

import (
	"errors"
	"slices"

	ort "github.com/yalue/onnxruntime_go"
)

// session is a graph that is ready to run. Runs may be concurrent.
type session struct {
	*ort.DynamicAdvancedSession
}

// configure adjusts the options of a session.
type configure func(*ort.SessionOptions) error

// newSession prepares a graph to run on that many threads of the CPU, or on
// whatever provider the other options add.
func newSession(graph []byte, inputs, outputs []string, threads int, more ...configure) (session, error) {
	if _, err := Runtime(); err != nil {
		return session{}, err
	}
	options, err := ort.NewSessionOptions()
	if err != nil {
		return session{}, err
	}
	defer options.Destroy() //nolint:errcheck // it only frees memory
	err = errors.Join(
		// Left alone, the runtime counts the machine's cores and not the container's.
		options.SetIntraOpNumThreads(threads),
		// A thread that spins between runs takes a core from ffmpeg and OpenCV.
		options.AddSessionConfigEntry("session.force_spinning_stop", "1"),
		options.AddSessionConfigEntry("session.intra_op.spin_duration_us", "200"),
		options.SetLogSeverityLevel(ort.LoggingLevelFatal),
		useArena(options),
	)
	for _, apply := range more {
		err = errors.Join(err, apply(options))
	}
	if err != nil {
		return session{}, err
	}
	s, err := ort.NewDynamicAdvancedSessionWithONNXData(graph, inputs, outputs, options)
	return session{s}, err
}

// tensor is Go memory for a session to read or write.
type tensor func() (ort.Value, error)

func tensorOf[T ort.TensorData](values []T, shape ...int) tensor {
	return func() (ort.Value, error) {
		dims := make(ort.Shape, len(shape))
		for i, length := range shape {
			dims[i] = int64(length)
		}
		return ort.NewTensor(dims, values)
	}
}

// fill runs the graph on Go's memory, without copying it.
func (s session) fill(outputs []tensor, inputs ...tensor) error {
	var values []ort.Value
	defer func() { destroy(values) }()
	for _, t := range slices.Concat(inputs, outputs) {
		value, err := t()
		if err != nil {
			return err
		}
		values = append(values, value)
	}
	return s.Run(values[:len(inputs)], values[len(inputs):])
}

// shapes runs the graph, and returns the shapes of its n outputs.
func (s session) shapes(n int, input tensor) ([][]int, error) {
	in, err := input()
	if err != nil {
		return nil, err
	}
	values := append(make([]ort.Value, n), in) // the runtime allocates those that are nil
	defer destroy(values)
	if err := s.Run(values[n:], values[:n]); err != nil {
		return nil, err
	}
	shapes := make([][]int, n)
	for i := range shapes {
		for _, length := range values[i].GetShape() {
			shapes[i] = append(shapes[i], int(length))
		}
	}
	return shapes, nil
}

func destroy(values []ort.Value) {
	for _, value := range values {
		if value != nil {
			_ = value.Destroy() // it only frees memory
		}
	}
}

func (s session) close() error {
	if s.DynamicAdvancedSession == nil {
		return nil
	}
	return s.Destroy()
}
