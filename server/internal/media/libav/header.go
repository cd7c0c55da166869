package libav

// #include "libav.h"
import "C"

import (
	"image"
	"math"
	"slices"
	"strings"
	"unsafe"

	"egolens/server/internal/media/vision"
)

// Container is ffmpeg's name for the file's format: "mov" for MP4 too, and
// "matroska" for WebM.
func (f *File) Container() string {
	name, _, _ := strings.Cut(C.GoString(f.format.iformat.name), ",")
	return name
}

// Indexed reports whether the header lists every frame, so that its Start and
// Duration are exact, and Open has already found that the file is whole.
func (f *File) Indexed() bool {
	return f.Container() == "mov" && f.video.nb_frames > 0 && f.Duration() > 0 && !math.IsNaN(f.Start())
}

// Stream is the video's index among the file's streams.
func (f *File) Stream() int { return int(f.video.index) }

// Codec is ffmpeg's name for the video's codec, such as "h264".
func (f *File) Codec() string { return C.GoString(C.avcodec_get_name(f.video.codecpar.codec_id)) }

// Plain reports whether the video has 8-bit 4:2:0 colour, which is all that
// some browsers decode.
func (f *File) Plain() bool {
	format := f.video.codecpar.format
	return format == C.AV_PIX_FMT_YUV420P || format == C.AV_PIX_FMT_YUVJ420P
}

// Interlaced reports whether a frame has two fields, which may lie in two packets.
func (f *File) Interlaced() bool { return f.video.codecpar.field_order > C.AV_FIELD_PROGRESSIVE }

// Start is the time of the first frame on the file's own clock, or NaN.
func (f *File) Start() float64 { return seconds(f.video.start_time, f.video.time_base) }

// Lead is how long other streams run before the video's first frame.
func (f *File) Lead() float64 {
	if lead := f.Start() - seconds(f.format.start_time, microseconds); lead > 0 {
		return lead
	}
	return 0
}

// Duration is the video's length as the header gives it, or NaN.
func (f *File) Duration() float64 { return seconds(f.video.duration, f.video.time_base) }

// Rate is the frames that play each second, on average, or 0 if that is unknown.
func (f *File) Rate() float64 {
	for _, rate := range []C.AVRational{f.video.avg_frame_rate, C.av_guess_frame_rate(f.format, f.video, nil)} {
		if rate.num > 0 && rate.den > 0 {
			return float64(rate.num) / float64(rate.den)
		}
	}
	return 0
}

// HasSound reports whether the file has a sound track.
func (f *File) HasSound() bool {
	return slices.ContainsFunc(f.streams(), func(s *C.AVStream) bool { return s.codecpar.codec_type == C.AVMEDIA_TYPE_AUDIO })
}

// Tag returns a piece of the file's or else the video stream's metadata, or "".
func (f *File) Tag(name string) string {
	key := C.CString(name)
	defer C.free(unsafe.Pointer(key))
	for _, tags := range []*C.AVDictionary{f.format.metadata, f.video.metadata} {
		if entry := C.av_dict_get(tags, key, nil, 0); entry != nil {
			return C.GoString(entry.value)
		}
	}
	return ""
}

// Size is the size at which the video shows: upright, and with square pixels.
func (f *File) Size() image.Point {
	size := codedSize(f.video)
	if shape := C.av_guess_sample_aspect_ratio(f.format, f.video, nil); shape.num > 0 && shape.den > 0 {
		size.X = max(1, int(math.Round(float64(size.X)*float64(shape.num)/float64(shape.den))))
	}
	if f.orientation().Transpose {
		size.X, size.Y = size.Y, size.X
	}
	return size
}

// orientation reads the display matrix, which takes a stored point (x, y) to
// (m0 x + m3 y, m1 x + m4 y), to the nearest quarter turn.
func (f *File) orientation() vision.Orientation {
	matrix := C.display_matrix(f.video)
	if matrix == nil {
		return vision.Orientation{}
	}
	m := unsafe.Slice(matrix, 9)
	if math.Abs(float64(m[1])) > math.Abs(float64(m[0])) {
		return vision.Orientation{Transpose: true, FlipX: m[3] < 0, FlipY: m[1] < 0}
	}
	return vision.Orientation{FlipX: m[0] < 0, FlipY: m[4] < 0}
}
