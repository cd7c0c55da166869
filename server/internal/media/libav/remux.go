package libav

/*
#include <libavutil/opt.h>

#include "libav.h"

// open_output returns a negative status, or 0 and a format that close_output must end.
static int open_output(AVFormatContext **out, const char *muxer, const char *url) {
  int status = avformat_alloc_output_context2(out, NULL, muxer, url);
  return status < 0 ? status : avio_open(&(*out)->pb, url, AVIO_FLAG_WRITE);
}

static int close_output(AVFormatContext *out) {
  int status = out ? avio_closep(&out->pb) : 0;
  avformat_free_context(out);
  return status;
}

// copy_stream adds a stream like another to a format.
static int copy_stream(AVFormatContext *out, const AVStream *from) {
  AVStream *to = avformat_new_stream(out, NULL);
  if (!to) return AVERROR(ENOMEM);
  int status = avcodec_parameters_copy(to->codecpar, from->codecpar);
  if (status < 0) return status;
  if (!out->oformat->codec_tag || av_codec_get_id(out->oformat->codec_tag, to->codecpar->codec_tag) != to->codecpar->codec_id)
    to->codecpar->codec_tag = 0;
  // The stamps already allow for the decoder's delay, and Matroska would take it off again.
  if (!strcmp(out->oformat->name, "matroska")) to->codecpar->initial_padding = 0;
  to->time_base = from->time_base;
  to->avg_frame_rate = from->avg_frame_rate;
  to->sample_aspect_ratio = from->sample_aspect_ratio;
  to->disposition = from->disposition;
#if LIBAVCODEC_VERSION_INT < AV_VERSION_INT(60, 31, 100)
  for (int i = 0; i < from->nb_side_data; i++) {
    uint8_t *data = av_stream_new_side_data(to, from->side_data[i].type, from->side_data[i].size);
    if (!data) return AVERROR(ENOMEM);
    memcpy(data, from->side_data[i].data, from->side_data[i].size);
  }
#endif
  return av_dict_copy(&to->metadata, from->metadata, 0);
}

// write_header keeps a camcorder's transport stream in its own variant, which its sound may need.
static int write_header(AVFormatContext *out, AVFormatContext *from) {
  int64_t packet_size = 0;
  AVDictionary *options = NULL;
  av_opt_get_int(from, "ts_packetsize", AV_OPT_SEARCH_CHILDREN, &packet_size);
  av_dict_set_int(&options, "mpegts_m2ts_mode", packet_size == 192, 0);
  av_dict_copy(&out->metadata, from->metadata, 0);
  int status = avformat_write_header(out, &options);
  av_dict_free(&options);
  return status;
}
*/
import "C"

import (
	"cmp"
	"fmt"
	"syscall"
	"unsafe"
)

// muxers has, by container, the format in which a file is written again. Others
// become Matroska, because they cannot hold a gap or would lose their date.
var muxers = map[string]string{"mov": "mov", "mpegts": "mpegts"}

// BecomesMatroska reports whether Remux writes a container other than the file's own.
func (f *File) BecomesMatroska() bool {
	return muxers[f.Container()] == "" && f.Container() != "matroska"
}

// Remux writes the file to a path with its metadata, and with the packets for
// which keep returns true as they are. If the video loses its first frames, the
// first that stays shows from the start, so that times still count from there.
func (f *File) Remux(path string, keep func(Entry) (bool, error)) (err error) {
	muxer := cmp.Or(muxers[f.Container()], "matroska")
	if muxer == "mov" && f.Tag("major_brand") != "qt  " {
		muxer = "mp4"
	}
	name, url := C.CString(muxer), C.CString("file:"+path)
	defer C.free(unsafe.Pointer(name))
	defer C.free(unsafe.Pointer(url))
	var out *C.AVFormatContext
	err = writeError(C.open_output(&out, name, url)) //nolint:gocritic // It objects to what cgo generates.
	defer func() { err = cmp.Or(err, writeError(C.close_output(out))) }()
	if err != nil {
		return err
	}

	copies := map[int]*C.AVStream{}
	for i, stream := range f.streams() {
		if holds(out, stream) {
			if err := writeError(C.copy_stream(out, stream)); err != nil {
				return err
			}
			copies[i] = unsafe.Slice(out.streams, out.nb_streams)[out.nb_streams-1]
		}
	}
	if err := writeError(C.write_header(out, f.format)); err != nil {
		return err
	}

	var first *struct{ pts, dts C.int64_t }
	started := false
	err = f.eachPacket(func(entry Entry, packet *C.AVPacket) error {
		kept, err := keep(entry)
		if entry.Stream == f.Stream() && !started {
			if first == nil {
				first = &struct{ pts, dts C.int64_t }{packet.pts, packet.dts}
			}
			if started = kept; kept {
				packet.pts, packet.dts = first.pts, first.dts
			}
		}
		to := copies[entry.Stream]
		if err != nil || !kept || to == nil {
			return err
		}
		C.av_packet_rescale_ts(packet, f.streams()[entry.Stream].time_base, to.time_base)
		packet.stream_index = to.index
		return writeError(C.av_interleaved_write_frame(out, packet))
	})
	if err != nil {
		return err
	}
	return writeError(C.av_write_trailer(out))
}

// holds reports whether a format can be given a stream. For picture and sound it
// has to, since losing them is worse than failing.
func holds(format *C.AVFormatContext, stream *C.AVStream) bool {
	codec := stream.codecpar
	return codec.codec_type == C.AVMEDIA_TYPE_VIDEO || codec.codec_type == C.AVMEDIA_TYPE_AUDIO ||
		codec.codec_id != C.AV_CODEC_ID_NONE && C.avformat_query_codec(format.oformat, codec.codec_id, C.FF_COMPLIANCE_NORMAL) != 0
}

func writeError(result C.int) error {
	switch {
	case result >= 0:
		return nil
	case syscall.Errno(-result) == syscall.ENOSPC:
		return syscall.ENOSPC
	}
	return fmt.Errorf("writing failed: %w", status(result))
}
