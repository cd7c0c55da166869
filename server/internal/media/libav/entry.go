package libav

// #include "libav.h"
import "C"

import (
	"io"
	"math"
)

// Entry describes a packet of any stream: a frame, a block of sound, a subtitle or telemetry.
type Entry struct {
	Stream int
	Video  bool
	// Time is the seconds from the video's first frame at which it shows.
	Time, Duration float64
	// Key marks a packet at which decoding can start.
	Key bool
	// Timeless marks a packet that describes the whole file, such as its time code or cover.
	Timeless bool
	// Offset is where its bytes lie in an MP4 file.
	Offset, Size int64
}

// Entries calls do for each remaining packet, in the file's order, until do
// returns an error. Entries returns that error, unless it is io.EOF.
func (f *File) Entries(do func(Entry) error) error {
	return f.eachPacket(func(entry Entry, _ *C.AVPacket) error { return do(entry) })
}

// eachPacket is Entries with the packets, each of which is valid during its call.
func (f *File) eachPacket(do func(Entry, *C.AVPacket) error) error {
	packet := C.av_packet_alloc()
	defer C.free_packet(packet)
	clocks, origin := map[C.int]*streamClock{}, f.Start()
	for {
		switch result := C.av_read_frame(f.format, packet); {
		case result == C.STATUS_END && f.format.pb.error >= 0:
			return nil
		case result < 0:
			return f.ending(result)
		}
		stream := f.streams()[packet.stream_index]
		video := stream.codecpar.codec_type == C.AVMEDIA_TYPE_VIDEO
		if clocks[packet.stream_index] == nil {
			clocks[packet.stream_index] = &streamClock{base: stream.time_base, video: video}
		}
		timeless := f.timeless(stream, packet)
		time, duration := clocks[packet.stream_index].place(packet)
		if math.IsNaN(origin) {
			origin = time
		}
		err := do(Entry{
			Stream: int(packet.stream_index), Video: video, Time: time - origin, Duration: duration,
			Key: !video || packet.flags&C.AV_PKT_FLAG_KEY != 0, Timeless: timeless,
			Offset: int64(packet.pos), Size: int64(packet.size),
		}, packet)
		if C.av_packet_unref(packet); err == io.EOF { //nolint:errorlint // only the callback's own signal
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (f *File) timeless(stream *C.AVStream, packet *C.AVPacket) bool {
	if stream.codecpar.codec_type != C.AVMEDIA_TYPE_DATA {
		return stream.disposition&C.AV_DISPOSITION_ATTACHED_PIC != 0
	}
	const nearly = 0.05
	duration := seconds(packet.duration, stream.time_base)
	return f.Indexed() && (duration > f.Duration()-nearly || duration == 0 && packet.pts == 0)
}

// streamClock gives every packet of a stream both of its stamps, in an order that can be written.
type streamClock struct {
	base           C.AVRational
	video, started bool
	// last is the decoding stamp of the packet before, and step its duration.
	last, step C.int64_t
	// shift is what is added to the stamps after a place where two files were joined.
	shift C.int64_t
}

// place mends a packet's stamps, and returns in seconds when and how long it shows.
func (c *streamClock) place(packet *C.AVPacket) (time, duration float64) {
	const (
		missing = math.MinInt64
		restart = 2 // seconds; a longer step back is where two files were joined
		// firstFramesAhead is how many frames can be decoded before the first one shows.
		firstFramesAhead = 16
	)
	if packet.dts == missing {
		switch {
		case packet.pts == missing:
			packet.dts = c.last + c.step - c.shift
		case c.started:
			packet.dts = c.last + 1 - c.shift
		default:
			packet.dts = packet.pts - firstFramesAhead
		}
	}
	if packet.pts == missing {
		packet.pts = packet.dts
	}
	if c.started && seconds(c.last-packet.dts-c.shift, c.base) > restart {
		c.shift = c.last + c.step - packet.dts
	}
	packet.dts, packet.pts = packet.dts+c.shift, packet.pts+c.shift

	// Sound or telemetry from before an earlier cut lasts as long as that cut, but holds none of its time.
	shows := packet.duration
	if c.started && !c.video {
		shows = min(shows, 2*max(c.step, packet.dts-c.last))
	}
	if c.started {
		packet.dts = max(packet.dts, c.last+1)
	}
	time = seconds(packet.pts, c.base)
	packet.pts = max(packet.pts, packet.dts)
	c.started, c.last, c.step = true, packet.dts, packet.duration
	return time, seconds(shows, c.base)
}
