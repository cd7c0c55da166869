package libav

// #include "libav.h"
import "C"

import (
	"fmt"
	"image"
	"runtime"
	"unsafe"

	"egolens/server/internal/media/vision"
)

const (
	// pixelsPerThread keeps small videos on one thread, where more would cost
	// more than they save.
	pixelsPerThread = 400_000
	// maxThreads bounds memory, since each thread has frames of its own.
	maxThreads = 6
)

// Decoder turns a File's packets into frames. It is not safe for concurrent use.
type Decoder struct {
	codec       *C.AVCodecContext
	orientation vision.Orientation
	skips       bool // the codec marks the frames that no other builds on
	count       int
	scaler      *C.struct_SwsContext
	scaling     scaling // what scaler was made for
}

type scaling struct {
	from, to image.Point
	format   C.int
	space    C.enum_AVColorSpace
	levels   C.enum_AVColorRange
	deep     bool
}

// NewDecoder returns a decoder for the file's video. The caller closes it.
func (f *File) NewDecoder() (*Decoder, error) {
	codec := C.avcodec_find_decoder(f.video.codecpar.codec_id)
	if codec == nil {
		return nil, fmt.Errorf("this ffmpeg cannot decode %s video; install a full build of it, or save the file as H.264", f.Codec())
	}
	d := &Decoder{codec: C.avcodec_alloc_context3(codec), orientation: f.orientation(), skips: marksSpareFrames(f.video.codecpar)}
	result := C.avcodec_parameters_to_context(d.codec, f.video.codecpar)
	size := codedSize(f.video)
	d.codec.thread_count = C.int(min(1+size.X*size.Y/pixelsPerThread, runtime.GOMAXPROCS(0), maxThreads))
	d.codec.pkt_timebase = f.video.time_base
	d.codec.max_pixels = vision.MaxPixels
	if result >= 0 {
		result = C.avcodec_open2(d.codec, codec, nil)
	}
	if result < 0 {
		d.Close()
		return nil, fmt.Errorf("cannot decode its %s video: %w; save the file as H.264", f.Codec(), status(result))
	}
	return d, nil
}

func marksSpareFrames(codec *C.AVCodecParameters) bool {
	switch codec.codec_id {
	case C.AV_CODEC_ID_H264, C.AV_CODEC_ID_MPEG2VIDEO:
		return true
	case C.AV_CODEC_ID_HEVC:
		// The mark speaks only for a frame's own temporal layer, so there must be
		// just one. The count is in the hvcC record (ISO/IEC 14496-15).
		record := unsafe.Slice(codec.extradata, codec.extradata_size)
		return len(record) > 21 && record[0] == 1 && record[21]>>3&7 == 1
	}
	return false
}

// Close releases the decoder. Its frames stay valid until they are freed.
func (d *Decoder) Close() {
	C.free_codec(d.codec)
	C.sws_freeContext(d.scaler)
}

// Frame is a decoded frame. Whoever holds it frees it.
type Frame struct {
	// Time is when it shows, on the file's own clock, or NaN.
	Time float64

	frame *C.AVFrame
}

// Free releases the frame.
func (f *Frame) Free() { C.free_frame(f.frame) }

// Decode returns the frames that are ready after one more packet, in showing
// order. A packet that is not wanted for its own sake is decoded only if other
// frames build on it. A damaged one is passed over, as a player would.
func (d *Decoder) Decode(p *Packet, wanted bool) []*Frame {
	d.codec.skip_frame = C.AVDISCARD_DEFAULT
	if !wanted && d.skips {
		d.codec.skip_frame = C.AVDISCARD_NONREF
	}
	C.avcodec_send_packet(d.codec, p.packet)
	return d.receive()
}

// Count is the number of frames decoded so far.
func (d *Decoder) Count() int { return d.count }

// Drain returns the frames that the decoder still holds, and readies it for a
// key packet from anywhere in the file.
func (d *Decoder) Drain() []*Frame {
	C.avcodec_send_packet(d.codec, nil)
	defer C.avcodec_flush_buffers(d.codec)
	return d.receive()
}

func (d *Decoder) receive() (frames []*Frame) {
	// Each thread can report one damaged packet before the frames behind it.
	for failures := 0; failures <= maxThreads; {
		frame := C.av_frame_alloc()
		result := C.avcodec_receive_frame(d.codec, frame)
		if result >= 0 {
			frames = append(frames, &Frame{seconds(frame.best_effort_timestamp, d.codec.pkt_timebase), frame})
			d.count++
			continue
		}
		C.free_frame(frame)
		if result == C.STATUS_AGAIN || result == C.STATUS_END {
			break
		}
		failures++
	}
	return frames
}

// Image returns a frame upright, in ordinary colour, and scaled to size: with an
// area filter when it shrinks.
func (d *Decoder) Image(f *Frame, size image.Point) (vision.Image, error) {
	if d.orientation.Transpose {
		size.X, size.Y = size.Y, size.X
	}
	var curve *vision.ToneCurve
	switch f.frame.color_trc {
	case C.AVCOL_TRC_ARIB_STD_B67:
		curve = vision.HLG()
	case C.AVCOL_TRC_SMPTE2084:
		curve = vision.PQ()
	}

	from := image.Pt(int(f.frame.width), int(f.frame.height))
	want := scaling{from, size, f.frame.format, f.frame.colorspace, f.frame.color_range, curve != nil}
	if d.scaler == nil || d.scaling != want {
		C.sws_freeContext(d.scaler)
		d.scaler, d.scaling = C.new_scaler(f.frame, C.int(size.X), C.int(size.Y), C.bool(want.deep)), want
	}
	stride := 3 * size.X
	if want.deep {
		stride *= 2
	}
	// The scaler's vector code may write a little past the last row.
	pixels := make([]byte, stride*size.Y, stride*size.Y+C.AV_INPUT_BUFFER_PADDING_SIZE)
	if d.scaler == nil || C.scale_frame(d.scaler, f.frame, (*C.uint8_t)(&pixels[0]), C.int(stride)) < 0 {
		return vision.Image{}, fmt.Errorf("cannot scale a frame of %d x %d pixels; save the file as H.264", from.X, from.Y)
	}
	if want.deep {
		pixels = curve.Map(pixels)
	}
	return vision.Image{Size: size, Pix: pixels}.Upright(d.orientation)
}
