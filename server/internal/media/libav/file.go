package libav

// #include "libav.h"
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"unsafe"

	"egolens/server/internal/media/vision"
)

// shortfall is how many seconds a whole file may seem to hold less than it
// declares, beside its last frame, whose duration may not be stored.
const shortfall = 0.5

// File reads the packets of a container's video stream. It is not safe for
// concurrent use.
type File struct {
	path    string
	format  *C.AVFormatContext
	video   *C.AVStream
	reach   float64   // the furthest end of any stream's packets so far
	pause   float64   // the longest step by which reach has grown
	torn    bool      // the last packet was incomplete
	extent  int64     // the byte at which the last frame ends
	stalled C.int64_t // the byte at which ffmpeg last failed to find a packet
	damage  damage
}

// Open reads the header of a regular file. The caller closes the File.
func Open(path string) (*File, error) {
	url, formats := C.CString("file:"+path), C.CString(Formats)
	defer C.free(unsafe.Pointer(url))
	defer C.free(unsafe.Pointer(formats))
	f := &File{path: path, format: C.open_file(url, formats)}
	if f.format == nil {
		return nil, errFormat
	}
	if err := f.findVideo(); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Close releases the file.
func (f *File) Close() { C.close_file(f.format) }

func (f *File) streams() []*C.AVStream { return unsafe.Slice(f.format.streams, f.format.nb_streams) }

func (f *File) findVideo() error {
	size := C.avio_size(f.format.pb)
	for _, stream := range f.streams() {
		if err := vision.CheckSize(codedSize(stream), vision.MaxPixels); err != nil {
			return err
		}
		last := C.avformat_index_get_entry(stream, C.avformat_index_get_entries_count(stream)-1)
		if last != nil && (last.pos >= size || f.Container() == "mov" && last.pos+C.index_entry_size(last) > size) {
			return errCutShort
		}
	}
	if C.find_streams(f.format, vision.MaxPixels) < 0 {
		return errFormat
	}

	problem := errFormat
	for _, stream := range f.streams() {
		switch kind := stream.codecpar.codec_type; {
		case kind == C.AVMEDIA_TYPE_AUDIO:
			problem = errNoVideo
		case kind != C.AVMEDIA_TYPE_VIDEO || stream.disposition&C.AV_DISPOSITION_ATTACHED_PIC != 0:
		case f.video == nil || stream.codecpar.width > f.video.codecpar.width: // the narrower are previews
			f.video = stream
		}
	}
	switch {
	case f.video == nil:
		return problem
	case f.video.codecpar.width <= 0 || f.video.codecpar.height <= 0:
		return errFormat
	}
	return nil
}

func codedSize(stream *C.AVStream) image.Point {
	return image.Pt(int(stream.codecpar.width), int(stream.codecpar.height))
}

// Packet is one frame, still compressed. Whoever holds it frees it.
type Packet struct {
	// Time is when the frame shows, on the file's own clock, or NaN if the
	// container does not say.
	Time float64
	// Order is its decoding time, which rises even where Time goes back and
	// forth, or NaN.
	Order    float64
	Duration float64
	Bytes    int
	// Key marks a packet at which decoding can start.
	Key bool
	// Hidden marks a frame that is trimmed off: others may build on it, but it
	// never shows.
	Hidden bool

	packet *C.AVPacket
}

// Free releases the packet.
func (p *Packet) Free() { C.free_packet(p.packet) }

// Data returns the packet's bytes, which are valid until it is freed.
func (p *Packet) Data() []byte { return unsafe.Slice((*byte)(p.packet.data), p.packet.size) }

// Read returns the next packet in decoding order. After the last it returns
// io.EOF, or another error if the file should have held more.
func (f *File) Read() (*Packet, error) {
	packet := C.av_packet_alloc()
	for {
		result := C.av_read_frame(f.format, packet)
		// ffmpeg gives up looking for a transport stream's next packet every 64 KB,
		// and dash cameras leave more zeros than that after the last.
		if at := C.avio_seek(f.format.pb, 0, io.SeekCurrent); result < 0 && result != C.STATUS_END && f.Container() == "mpegts" && at > f.stalled {
			f.stalled = at
			continue
		}
		if result < 0 {
			C.free_packet(packet)
			return nil, f.ending(result)
		}
		stream := f.streams()[packet.stream_index]
		duration := seconds(packet.duration, stream.time_base)
		for _, stamp := range []C.int64_t{packet.pts, packet.dts} {
			if end := seconds(stamp, stream.time_base) + duration; end > f.reach {
				if f.reach > 0 {
					f.pause = max(f.pause, end-f.reach)
				}
				f.reach = end
			}
		}
		f.torn = packet.flags&C.AV_PKT_FLAG_CORRUPT != 0
		if stream == f.video && packet.size > 0 {
			f.extent = int64(packet.pos) + int64(packet.size)
			p := &Packet{
				Time:     seconds(packet.pts, stream.time_base),
				Order:    seconds(packet.dts, stream.time_base),
				Duration: duration,
				Bytes:    int(packet.size),
				Key:      packet.flags&C.AV_PKT_FLAG_KEY != 0,
				Hidden:   packet.flags&C.AV_PKT_FLAG_DISCARD != 0,
				packet:   packet,
			}
			f.damage.count(p.Time-f.Start(), f.holdsFrame(p.Data()))
			return p, nil
		}
		C.av_packet_unref(packet)
	}
}

// ending says why there are no more packets.
func (f *File) ending(result C.int) error {
	switch {
	case f.format.pb.error < 0:
		return fmt.Errorf("reading failed: %w; check the disk or card", status(f.format.pb.error))
	case f.torn || f.cutShort():
		return errCutShort
	case result != C.STATUS_END:
		return errors.New("file is damaged or cut short; copy it from the camera again")
	}
	return cmp.Or(f.damage.err(f.Rate()), io.EOF)
}

// cutShort reports whether a file that has been read through should have held
// more. ffmpeg takes most files that stop early for whole ones.
func (f *File) cutShort() bool {
	size := int64(C.avio_size(f.format.pb))
	lacks := func(declared float64) bool { return f.reach < declared-f.pause-shortfall }
	switch f.Container() {
	case "avi": // ffmpeg scales the duration to what is left of the file, but not the count.
		return lacks(seconds(f.video.nb_frames, f.video.time_base))
	case "dv", "yuv4mpegpipe": // these hold nothing but frames
		return f.extent != size
	case "matroska":
		if f.format.duration_estimation_method == C.AVFMT_DURATION_FROM_STREAM && f.format.duration > 0 {
			return lacks(seconds(f.format.duration, microseconds))
		}
	}
	file, err := os.Open(f.path)
	if err != nil {
		return false // it has been moved since it was opened
	}
	defer file.Close()
	return cutMidUnit(f.Container(), file, written(f.Container(), file, size))
}

// Jump moves to a key packet at or before a time from the first frame, and says
// whether it could. Other containers than these may land after the time.
func (f *File) Jump(time float64) bool {
	if container := f.Container(); container != "mov" && container != "matroska" || math.IsNaN(f.Start()) {
		return false
	}
	stamp := math.Floor(min((f.Start()+time)/seconds(1, f.video.time_base), 1<<62))
	return C.av_seek_frame(f.format, f.video.index, C.int64_t(stamp), C.AVSEEK_FLAG_BACKWARD) >= 0
}
