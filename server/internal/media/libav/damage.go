package libav

// #include "libav.h"
import "C"

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"unsafe"
)

// A file whose copying was broken off can have its full length and a whole index,
// with zeros or old data where its later frames should be. ffmpeg hands those
// bytes out as packets, and a decoder passes over them without a word.

// damage counts the packets that hold no frame.
type damage struct {
	packets, lost int
	from          float64 // the time of the first that is lost
}

func (d *damage) count(time float64, holdsFrame bool) {
	if d.packets++; !holdsFrame {
		if d.lost++; d.lost == 1 {
			d.from = time
		}
	}
}

// err reports the loss of more than a second, at rate frames a second, or of more
// than a tenth of the video. Less than that is passed over, as a player would.
func (d *damage) err(rate float64) error {
	if d.lost > 1 && (float64(d.lost) > rate || 10*d.lost > d.packets) {
		return fmt.Errorf("file is damaged: %d of its %d frames are lost, the first at %.1f s; "+
			"copy it from the camera again or, if it was recorded so, save what it holds with ffmpeg -i FILE NEW.mp4", d.lost, d.packets, d.from)
	}
	return nil
}

// holdsFrame reports whether a packet's bytes can be a frame of the file's video.
func (f *File) holdsFrame(data []byte) bool {
	codec := f.video.codecpar
	if codec.codec_id == C.AV_CODEC_ID_RAWVIDEO { // any bytes are
		return true
	}
	// With such a record (ISO/IEC 14496-15), a packet is units that begin with their lengths, in four bytes.
	record := unsafe.Slice((*byte)(codec.extradata), codec.extradata_size)
	lengthAt := map[C.enum_AVCodecID]int{C.AV_CODEC_ID_H264: 4, C.AV_CODEC_ID_HEVC: 21}[codec.codec_id]
	if lengthAt > 0 && len(record) > lengthAt && record[0] == 1 && record[lengthAt]&3 == 3 && len(data) > 4 {
		length := int64(binary.BigEndian.Uint32(data))
		return length > 0 && length <= int64(len(data)-4)
	}
	const shortest = 8 // A packet that only repeats a frame can be a byte or two.
	return len(data) < shortest || len(bytes.TrimLeft(data, "\x00")) > 0 && bytes.Count(data, []byte{0xff}) < len(data)
}
