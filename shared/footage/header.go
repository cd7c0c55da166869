package footage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Header is what a video's file and its sidecars say, before its maker's habits
// are taken into account.
type Header struct {
	// Capture has the time that the camera noted in a format of its own, if any.
	Capture
	// Marks is all the text that may name the maker.
	Marks string
	// Created is the container's time, as it is written.
	Created Capture
	// Zone is the camera's, if that is recorded apart from the time.
	Zone *time.Location
	// Length is how long the video plays, or 0 if the header does not say.
	Length time.Duration
}

// Resolve returns when the video began, given what its name tells.
func (h Header) Resolve(named Capture) Capture {
	var m maker
	marks := strings.ToLower(h.Marks)
	if i := slices.IndexFunc(makers, func(m maker) bool { return m.mark != nil && m.mark.MatchString(marks) }); i >= 0 {
		m = makers[i]
	}

	// The container's time is that of the last save, so a dated name is better.
	capture := h.Or(named)
	if capture.Known < Local && h.Created.Known >= Local {
		capture.Known, capture.Time = h.Created.Known, h.Created.Time
		switch {
		case m.stamp == utcAtEnd:
			capture.Time = capture.Time.Add(-capture.OnClock(h.Length))
		case m.stamp == localAtStart && h.Zone == nil:
			capture.Known, capture.Time = Local, Reading(capture.Time)
		}
	}
	if h.Zone != nil && (capture.Known == Local || capture.Known == Instant) {
		capture.Known, capture.Time = Zoned, capture.In(h.Zone, time.Time{})
	}
	if m.sharedStart && h.Created.Known >= Local {
		capture.Camera = CameraName(m.name, strings.TrimPrefix(capture.Camera, m.name))
		capture.Recording = fmt.Sprint(capture.Camera, " ", cmp.Or(h.Recording, h.Created.Time.String()))
	}
	return capture
}
