// Package libav binds as much of ffmpeg's libraries as reading a video takes.
// It builds against ffmpeg 5.1 to 8.
//
// The ffmpeg command would cost more to start than a short clip costs to decode,
// and cannot be told, packet by packet, what it may leave out.
package libav

/*
#cgo pkg-config: libavformat libavcodec libswscale libavutil
#include "libav.h"
*/
import "C"

import (
	"errors"
	"math"
)

// Formats lists the containers that are read. Playlists and the like are left
// out, because they can name other files and hosts.
const Formats = "mov,matroska,avi,mpegts,mpeg,asf,flv,ogg,dv,mxf,yuv4mpegpipe"

// The ways in which a file is no usable video.
var (
	errFormat   = errors.New("file is not a video, or is cut short; copy it from the camera again, or save it as MP4")
	errNoVideo  = errors.New("file has sound but no picture; choose a video")
	errCutShort = errors.New("file is cut short; copy it from the camera again or, if it was recorded so, save what it holds with ffmpeg -i FILE -c copy NEW.mkv")
)

func init() {
	// Failures reach the caller as errors; the rest is noise on a user's terminal.
	C.av_log_set_level(C.AV_LOG_QUIET)
}

// Version names the ffmpeg release that the libraries come from.
func Version() string { return C.GoString(C.av_version_info()) }

// status is a negative result of a library call.
type status C.int

func (s status) Error() string {
	var text [C.AV_ERROR_MAX_STRING_SIZE]C.char
	C.av_strerror(C.int(s), &text[0], C.size_t(len(text)))
	return C.GoString(&text[0])
}

// microseconds is the time base of a whole file's stamps.
var microseconds = C.AVRational{1, C.AV_TIME_BASE}

// seconds converts a time stamp. A missing one becomes NaN.
func seconds(stamp C.int64_t, base C.AVRational) float64 {
	if stamp == math.MinInt64 {
		return math.NaN()
	}
	return float64(stamp) * float64(base.num) / float64(base.den)
}
