package vision

/*
#include <stdlib.h>
#include "opencv.h"
*/
import "C"

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"unsafe"

	"gocv.io/x/gocv"

	"egolens/shared/feature"
)

// The settings in pixels hold for pictures of referenceSide, and scale with the side.
const (
	referenceSide = 224
	// flowWindow is the width, in pixels, over which Farneback's method averages.
	flowWindow = 15
	// flowUnit is the time, in seconds, that flow is measured over.
	flowUnit = 0.1
	// flowFloor is the least speed, in pixels a flowUnit, that is drawn in full
	// colour. Without it a still camera's noise would fill the colour range.
	flowFloor = 2
)

// cores limits the flows under way to one for each core. Go does not limit threads
// inside C, and more would only push each other out of the cache.
var cores = make(chan struct{}, runtime.GOMAXPROCS(0))

// FlowPicture draws the motion from frame a to frame b, gap seconds later: hue
// is direction, saturation is speed, and still is white. It is all white where
// b is nil or the same as a. The picture has the side of the two frames.
func FlowPicture(a, b feature.Picture, gap float64, flow feature.Flow) (feature.Picture, error) {
	if b == nil || bytes.Equal(a, b) {
		return still(a), nil
	}
	if !(gap > 0) {
		return nil, fmt.Errorf("the frames are %g s apart; the second must come after the first", gap)
	}
	var changed changeMap
	if flow.Levelled {
		if changed = findChanges(a, b); changed == (changeMap{}) {
			return still(a), nil
		}
		a, b = stretch(a, b)
	}
	cores <- struct{}{}
	defer func() { <-cores }()
	field := gocv.NewMat()
	defer field.Close()
	if err := denseFlow(a, b, flow.Method, &field); err != nil {
		return nil, err
	}
	shifts, err := field.DataPtrFloat32()
	if err != nil {
		return nil, err
	}
	if flow.Steady {
		subtractCamera(shifts, a.Side())
	}
	if flow.Levelled {
		changed.fade(shifts, a.Side())
	}
	scale := float64(a.Side()) / referenceSide
	return drawFlow(field, float32(flowFloor*scale*gap/flowUnit))
}

// still returns the flow picture of no motion, at the side of a frame.
func still(frame feature.Picture) feature.Picture { return bytes.Repeat([]byte{255}, len(frame)) }

// denseFlow fills field, which must be empty, with each pixel's shift in x and y.
func denseFlow(a, b feature.Picture, method feature.FlowMethod, field *gocv.Mat) error {
	first, err := square(a).convert(gocv.ColorRGBToGray)
	if err != nil {
		return err
	}
	defer first.Close()
	second, err := square(b).convert(gocv.ColorRGBToGray)
	if err != nil {
		return err
	}
	defer second.Close()

	window := flowWindow*a.Side()/referenceSide | 1 // it must be odd
	message := C.dense_flow(method == feature.DIS, C.int(window), unsafe.Pointer(first.Ptr()), unsafe.Pointer(second.Ptr()), unsafe.Pointer(field.Ptr()))
	if message != nil {
		defer C.free(unsafe.Pointer(message))
		return errors.New("optical flow failed: " + C.GoString(message))
	}
	return nil
}
