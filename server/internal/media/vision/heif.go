package vision

/*
#cgo pkg-config: libheif
#include <libheif/heif.h>
*/
import "C"

import (
	"errors"
	"image"
	"slices"
	"sync"
	"unsafe"
)

// loadHEIFDecoders finds the decoders that newer builds of libheif keep in plugins.
var loadHEIFDecoders = sync.OnceFunc(func() { C.heif_init(nil) })

// isHEIF goes by the brand, since an MP4 video begins with the same box.
func isHEIF(head []byte) bool {
	brands := []string{"heic", "heix", "heim", "heis", "mif1", "avif", "avis"}
	return len(head) >= 12 && string(head[4:8]) == "ftyp" && slices.Contains(brands, string(head[8:12]))
}

// decodeHEIF returns a HEIC or AVIF file's main image, upright. Neither OpenCV nor
// ffmpeg before version 7 reads the format.
func decodeHEIF(data []byte) (Image, error) {
	loadHEIFDecoders()
	file := C.heif_context_alloc()
	defer C.heif_context_free(file)
	if err := heifError(C.heif_context_read_from_memory(file, unsafe.Pointer(&data[0]), C.size_t(len(data)), nil)); err != nil {
		return Image{}, err
	}
	var handle *C.struct_heif_image_handle
	if err := heifError(C.heif_context_get_primary_image_handle(file, &handle)); err != nil { //nolint:gocritic // It objects to what cgo generates.
		return Image{}, err
	}
	defer C.heif_image_handle_release(handle)
	if err := CheckSize(image.Pt(int(C.heif_image_handle_get_width(handle)), int(C.heif_image_handle_get_height(handle))), MaxPixels); err != nil {
		return Image{}, err
	}

	options := C.heif_decoding_options_alloc()
	defer C.heif_decoding_options_free(options)
	options.convert_hdr_to_8bit = 1
	var decoded *C.struct_heif_image
	if err := heifError(C.heif_decode_image(handle, &decoded, C.heif_colorspace_RGB, C.heif_chroma_interleaved_RGB, options)); err != nil { //nolint:gocritic // It objects to what cgo generates.
		return Image{}, err
	}
	defer C.heif_image_release(decoded)

	const channel = C.heif_channel_interleaved
	size := image.Pt(int(C.heif_image_get_width(decoded, channel)), int(C.heif_image_get_height(decoded, channel)))
	var stride C.int
	plane := C.heif_image_get_plane_readonly(decoded, channel, &stride)
	if plane == nil {
		return Image{}, errDamaged
	}
	pixels := make([]byte, 0, 3*size.X*size.Y)
	for row := range slices.Chunk(unsafe.Slice((*byte)(plane), int(stride)*size.Y), int(stride)) {
		pixels = append(pixels, row[:3*size.X]...)
	}
	return Image{size, pixels}, nil
}

func heifError(result C.struct_heif_error) error {
	switch {
	case result.code == C.heif_error_Ok:
		return nil
	case result.subcode == C.heif_suberror_Unsupported_codec || result.code == C.heif_error_Plugin_loading_error:
		return errors.New("libheif has no decoder for this picture; install libheif-plugin-libde265 for HEIC (Fedora: libheif-freeworld), or libheif-plugin-dav1d for AVIF")
	}
	return errDamaged
}
