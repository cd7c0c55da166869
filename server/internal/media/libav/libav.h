// What cgo cannot reach by itself: macros, bit fields, pointers to pointers, and
// the calls that differ between releases.

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswscale/swscale.h>
#include <stdbool.h>

enum { STATUS_AGAIN = AVERROR(EAGAIN), STATUS_END = AVERROR_EOF };

static inline void close_file(AVFormatContext *format) { avformat_close_input(&format); }
static inline void free_codec(AVCodecContext *codec) { avcodec_free_context(&codec); }
static inline void free_packet(AVPacket *packet) { av_packet_free(&packet); }
static inline void free_frame(AVFrame *frame) { av_frame_free(&frame); }

// open_file returns NULL unless url is a local file in one of the formats.
static inline AVFormatContext *open_file(const char *url, const char *formats) {
  AVFormatContext *format = NULL;
  AVDictionary *options = NULL;
  av_dict_set(&options, "protocol_whitelist", "file", 0);
  av_dict_set(&options, "format_whitelist", formats, 0);
  avformat_open_input(&format, url, NULL, &options);
  av_dict_free(&options);
  return format;
}

// find_streams completes the streams' parameters, which may decode a few frames.
static inline int find_streams(AVFormatContext *format, int64_t max_pixels) {
  unsigned count = format->nb_streams;
  AVDictionary **options = av_calloc(count + 1, sizeof *options);
  if (!options) return AVERROR(ENOMEM);
  for (unsigned i = 0; i < count; i++) {
    av_dict_set_int(&options[i], "max_pixels", max_pixels, 0);
    av_dict_set(&options[i], "skip_loop_filter", "all", 0);  // nobody sees these frames
  }
  int status = avformat_find_stream_info(format, options);
  for (unsigned i = 0; i < count; i++) av_dict_free(&options[i]);
  av_free(options);
  return status;
}

static inline int64_t index_entry_size(const AVIndexEntry *entry) { return entry->size; }

// display_matrix returns a stream's nine values, or NULL.
static inline const int32_t *display_matrix(const AVStream *stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
  const AVCodecParameters *codec = stream->codecpar;
  const AVPacketSideData *side =
      av_packet_side_data_get(codec->coded_side_data, codec->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
  return side ? (const int32_t *)side->data : NULL;
#else
  return (const int32_t *)av_stream_get_side_data(stream, AV_PKT_DATA_DISPLAYMATRIX, NULL);
#endif
}

// new_scaler returns a converter from frames like this one to packed RGB.
static inline struct SwsContext *new_scaler(const AVFrame *frame, int width, int height, bool deep) {
  int filter = width <= frame->width && height <= frame->height ? SWS_AREA : SWS_BILINEAR;
  struct SwsContext *scaler =
      sws_getContext(frame->width, frame->height, frame->format, width, height,
                     deep ? AV_PIX_FMT_RGB48LE : AV_PIX_FMT_RGB24,
                     filter | SWS_FULL_CHR_H_INT | SWS_ACCURATE_RND, NULL, NULL, NULL);
  int *from, *to, from_full, to_full, brightness, contrast, saturation;
  if (scaler && sws_getColorspaceDetails(scaler, &from, &from_full, &to, &to_full, &brightness, &contrast, &saturation) >= 0) {
    const int *matrix = sws_getCoefficients(frame->colorspace);
    sws_setColorspaceDetails(scaler, matrix, from_full || frame->color_range == AVCOL_RANGE_JPEG, matrix, to_full,
                             brightness, contrast, saturation);
  }
  return scaler;
}

static inline int scale_frame(struct SwsContext *scaler, const AVFrame *frame, uint8_t *pixels, int stride) {
  uint8_t *planes[4] = {pixels};
  int strides[4] = {stride};
  return sws_scale(scaler, (const uint8_t *const *)frame->data, frame->linesize, 0, frame->height, planes, strides);
}
